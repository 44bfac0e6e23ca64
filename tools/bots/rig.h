/* rig.h: a lobby and its clients joined in memory by a simulated link, faster than real time. */
#pragma once

#include "client/core/client.h"
#include "server/rooms/lobby.h"
#include "tools/bots/autopilot.h"
#include "tools/bots/link.h"

/* As in ENet, reliable packets keep their order, and an overtaken unreliable one is dropped. */
typedef struct Rig Rig;

typedef struct RigPlayer {
    Client *client; /* outlasts its connection */
    bool connected;
    DisconnectReason reason; /* once it is not */
    LinkDef link;
    uint32_t address; /* as the lobby is told */
    Autopilot autopilot;
    Pilot pilot; /* the autopilot, unless the caller sets another */
    uint64_t packets_sent;
    size_t largest_snapshot;
} RigPlayer;

/* The rig supplies the def's transport. `seed` decides the link's luck and the bots'. */
Rig *rig_create(LobbyDef def, uint64_t seed);
void rig_destroy(Rig *rig);
Lobby *rig_lobby(Rig *rig);

/* The player lives as long as the rig. */
RigPlayer *rig_join(Rig *rig, const JoinDef *join, Skill skill, LinkDef link);
void rig_leave(Rig *rig, RigPlayer *player);
/* Sends as the player's client would, for tests of other clients' bytes. */
void rig_send(RigPlayer *player, Channel channel, Bytes packet);

/* Each tick of the server is followed by one frame of every client. */
void rig_run(Rig *rig, int ticks);
