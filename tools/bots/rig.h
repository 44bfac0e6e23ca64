/* rig.h: a lobby and its clients joined in memory by a simulated link, faster than real time. */
#pragma once

#include "client/autopilot/autopilot.h"
#include "client/core/client.h"
#include "server/edge/edge.h"
#include "tools/bots/link.h"

/* As in ENet, reliable packets keep their order, and an overtaken unreliable one is dropped. */
typedef struct Rig Rig;

typedef struct RigPlayer {
    Client *client; /* outlasts its connection */
    bool connected;
    DisconnectReason reason; /* once it is not */
    LinkDef link;            /* even at 100% loss, a reliable packet gets through in the end */
    bool is_unreachable;     /* nothing more is sent either way, not even a keep-alive */
    bool loses_snapshots;    /* all of them, though its own packets get through */
    int ticks_per_frame;     /* 0 for a frame in every tick */
    Autopilot autopilot;
    Pilot pilot; /* the autopilot, unless the caller sets another */
    uint64_t packets_sent;
    size_t largest_snapshot;
} RigPlayer;

/* `seed` decides the link's losses and delays, and the bots' choices. */
Rig *rig_create(LobbyDef def, uint64_t seed);
void rig_destroy(Rig *rig);
Lobby *rig_lobby(Rig *rig);
/* The in-memory link is its first transport. rig_run() drives any others that are added. */
Edge *rig_edge(Rig *rig);

/* The player lives as long as the rig, and has an address of its own. */
RigPlayer *rig_join(Rig *rig, const JoinDef *join, Skill skill, LinkDef link);
RigPlayer *rig_join_from(Rig *rig, IpAddress address, const JoinDef *join, Skill skill,
                         LinkDef link);
void rig_leave(Rig *rig, RigPlayer *player);
/* Sends as the player's client would, for tests of other clients' bytes. */
void rig_send(RigPlayer *player, Channel channel, Bytes packet);

/* Each tick of the server is followed by one frame of every client. */
void rig_run(Rig *rig, int ticks);
