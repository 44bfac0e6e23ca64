/* client.h: one player's end of a game, with no socket and no clock of its own. */
#pragma once

#include "client/core/clock_sync.h"
#include "client/core/fairness.h"
#include "client/core/view.h"
#include "proto/control.h"
#include "shared/input.h"

typedef struct Client Client;

/* Texts are copied, and may be NULL to leave the choice to the server. */
typedef struct JoinDef {
    const char *name;
    const char *room;
    const char *mode;
    const char *level;
    const char *password;      /* the server's */
    const char *room_password; /* sets it, for whoever opens the room */
    const char *question;      /* a path in the public API: asks that, and joins no room */
    Key identity;              /* the secret seed; all zero for a fresh one */
    /* In protocol 1, whose proofs can be passed on, it plays under a key made for this name. */
    const char *server_name;
    int protocol; /* the only one to speak; 0 for the newest that the server does */
    bool spectate;
    bool is_bot;          /* keeps its runs off the players' boards */
    bool draw_late;       /* draws threats at the snapshot's tick: a baseline for unseen_hits */
    bool waits_for_kills; /* predicts no weapon's effect: a baseline, and cheaper for crowds of bots
                           */
    bool draws_nothing;   /* its view has statuses but no figures, which is cheaper still */
} JoinDef;

typedef struct Uplink {
    void *context;
    void (*send)(void *context, Channel channel, Bytes packet); /* copies the bytes */
} Uplink;

/* Whoever flies the ship. Asked once for each tick, and shown the tick before. Spectators need
 * none. */
typedef struct Pilot {
    void *context;
    Input (*decide)(void *context, const View *view);
} Pilot;

/* Totals since the client was made. */
typedef struct ClientStats {
    uint64_t snapshots;
    uint64_t snapshot_bytes;
    uint64_t desyncs;
    FAIRNESS_COUNTS(FAIRNESS_MEMBER)

    int ticks_ahead;       /* now: how far the ship is ahead of the newest snapshot */
    int input_delay_ticks; /* now: 0 unless the round trip is longer than the lead covers */
} ClientStats;

/* NULL if the server would accept these texts; otherwise a sentence that says what is wrong. */
const char *join_problem(const JoinDef *join);

/* The JoinDef must have no problem. The client sends nothing until the server's challenge. */
Client *client_create(const JoinDef *join, Uplink uplink);
/* For a new connection, on which it asks for the same room. Only its totals are kept. */
void client_restart(Client *client);
/* Protocol 2 has no challenge: call this once its handshake is done. */
void client_send_hello(Client *client, const Key *handshake_hash, Microseconds now);
/* For its next hellos: CAPABILITY_WAS_REDIRECTED or CAPABILITY_IS_RETURNING. */
void client_set_hello_flag(Client *client, Capability flag, bool is_set);
/* True if protocol 1's came from a server that speaks protocol 2, and so has had no hello. */
bool client_has_refused_challenge(const Client *client);
/* After a refusal: asks for any public room next. False if its player chose the room. */
bool client_give_up_room(Client *client);
void client_destroy(Client *client);

/* Takes any bytes. False if they are malformed, and the connection should end. */
bool client_receive(Client *client, unsigned channel, Bytes packet, Microseconds now);
/* Plays every tick that is due, and sends input 30 times a second however often it is called. */
void client_update(Client *client, Pilot pilot, Microseconds now);

/* Does nothing for SIGNAL_NONE, or unless the view says `can_signal`. The server may drop it. */
void client_signal(Client *client, Signal signal);
/* Does nothing unless the view says `has_room_news`. The news shows what came of it. */
void client_command(Client *client, RoomCommand command);

/* NULL until the world has arrived. Valid until the next client_receive() or client_update(). */
const View *client_view(const Client *client);
/* The answer to the JoinDef's `question`. The status is 0 until one has come, and a zero byte
 * follows the body. */
Answer client_answer(const Client *client);
ClientStats client_stats(const Client *client);
/* Adds how much each total has grown since `before`. The other fields are left alone. */
void client_stats_add(ClientStats *sum, ClientStats before, ClientStats now);
