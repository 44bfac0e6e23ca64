/* visitor.h: a bot on a bad link of its own, which comes and goes in every way that a player can.
 */
#pragma once

#include "tests/support/lossy_relay.h"
#include "tools/bots/websocket_client.h"

/* Of visits that have ended. */
typedef struct Tally {
    uint64_t visits[MODE_COUNT]; /* that got a seat */
    uint64_t websocket_visits;   /* of those */
    uint64_t watched, answered;
    uint64_t left, vanished, reconnects;
    uint64_t dropped; /* cut off or turned away, though the server and the link were up */
    uint64_t snapshots, desyncs;
} Tally;

typedef struct Visitor {
    Tally *tally;
    Random random;
    LossyRelay relay;
    WebSocketClient websocket; /* straight to the server; an outage is a time of not reading */
    Key identity;
    Mode mode;
    Autopilot autopilot;
    Session *session;                              /* NULL between visits */
    int loss_percent;                              /* on every link, or 0 for each link's own */
    bool has_steady_server;                        /* which never restarts */
    bool uses_websocket;                           /* in this visit */
    bool is_spectator, has_got_in, has_had_outage; /* in this visit */
    Microseconds next_action_due;
} Visitor;

void visitor_start(Visitor *visitor, const Address *server, uint16_t web_port, uint64_t seed,
                   int loss_percent, Tally *tally);
/* Once a frame. Fails the test if a visit ends for a reason that chance cannot explain. */
void visitor_update(Visitor *visitor);
void visitor_stop(Visitor *visitor);
