#include "tests/soak/visitor.h"

#define PICK(visitor, choices) ((choices)[random_below(&(visitor)->random, COUNT_OF(choices))])

static const LinkDef links[] = {{150, 20, 5}, {150, 20, 5}, {60, 30, 2}, {400, 80, 15}};

static bool one_in(Visitor *visitor, int odds)
{
    return random_below(&visitor->random, odds) == 0;
}

static void wait_up_to(Visitor *visitor, int seconds)
{
    visitor->next_action_due =
        clock_now() + random_below(&visitor->random, seconds * US_PER_SECOND);
}

static void arrive(Visitor *visitor)
{
    static const char *const names[] = {NULL, "Ann", "Zo\xC3\xAB"};
    static const char *const rooms[] = {NULL, NULL, NULL, "den", "loft"};
    static const char *const questions[] = {"/api/v1/rooms", "/api/v1/boards", "/api/v1/runs"};
    JoinDef join = {0};

    if (!key_is_set(&visitor->identity) || one_in(visitor, 2)) {
        visitor->identity = key_random();
        visitor->mode = (Mode)random_below(&visitor->random, MODE_COUNT);
        join.room = PICK(visitor, rooms);
    }
    join.mode = mode_name(visitor->mode);
    join.identity = visitor->identity;
    join.name = PICK(visitor, names);
    join.spectate = visitor->is_spectator = one_in(visitor, 8);
    join.question = one_in(visitor, 8) ? PICK(visitor, questions) : NULL;
    visitor->autopilot.skill = one_in(visitor, 4) ? SKILL_DODGE : SKILL_RANDOM;
    visitor->uses_websocket = one_in(visitor, 3);
    visitor->session =
        visitor->uses_websocket
            ? session_open(&visitor->websocket.transport, &visitor->websocket.address, &join,
                           clock_now())
            : session_open(&enet_client_transport, &visitor->relay.door, &join, clock_now());
    visitor->has_got_in = visitor->has_had_outage = false;
}

static bool was_dropped(const Session *session)
{
    uint32_t reason = session_disconnect_reason(session);

    return session_reconnects(session) > 0 || session_state(session) == SESSION_RECONNECTING ||
           (session_state(session) == SESSION_ENDED &&
            (reason == DISCONNECT_LOST || reason == DISCONNECT_NO_HELLO));
}

static void leave(Visitor *visitor)
{
    const Client *client = session_client(visitor->session);

    if (client != NULL) {
        visitor->tally->snapshots += client_stats(client).snapshots;
        visitor->tally->desyncs += client_stats(client).desyncs;
        visitor->tally->answered += client_answer(client).status == 200;
    }
    visitor->tally->dropped +=
        visitor->has_steady_server && !visitor->has_had_outage && was_dropped(visitor->session);
    visitor->tally->reconnects += session_reconnects(visitor->session);
    if (visitor->uses_websocket && visitor->relay.link.loss_percent == 100) {
        session_close_keeping_seat(visitor->session);
    } else {
        session_close(visitor->session);
    }
    visitor->session = NULL;
    wait_up_to(visitor, 5);
}

/* If it leaves while the link is down, the server gets no disconnect. */
static void act_at_random(Visitor *visitor)
{
    bool is_cut_off = visitor->relay.link.loss_percent == 100;

    if (visitor->session != NULL && one_in(visitor, 2)) {
        ++*(is_cut_off ? &visitor->tally->vanished : &visitor->tally->left);
        leave(visitor);
    } else if (visitor->session != NULL && !is_cut_off) {
        visitor->relay.link.loss_percent = 100;
        wait_up_to(visitor, 12);
    } else {
        visitor->relay.link = PICK(visitor, links);
        if (visitor->loss_percent != 0) {
            visitor->relay.link.loss_percent = visitor->loss_percent;
        }
        if (visitor->session == NULL) {
            arrive(visitor);
        }
        wait_up_to(visitor, one_in(visitor, 4) ? 120 : 20);
    }
}

static bool is_explained(const Visitor *visitor, uint32_t reason)
{
    if (reason == DISCONNECT_TOO_SLOW) {
        return visitor->has_had_outage; /* which can stall a download for ten seconds */
    }
    if (reason == DISCONNECT_ROOM_CLOSED) {
        return visitor->is_spectator; /* a room never closes with a player in it */
    }
    return reason == DISCONNECT_LOST || reason == DISCONNECT_LEFT ||
           reason == DISCONNECT_SERVER_STOPPING || reason == DISCONNECT_NO_HELLO ||
           reason == DISCONNECT_ROOM_FULL || reason == DISCONNECT_ROOM_PLAYS_OTHER ||
           reason == DISCONNECT_NO_SUCH_ROOM;
}

static void play(Visitor *visitor)
{
    Session *session = visitor->session;

    visitor->has_had_outage |= visitor->relay.link.loss_percent == 100;
    if (visitor->uses_websocket && visitor->relay.link.loss_percent == 100) {
        return;
    }
    session_update(session, autopilot_pilot(&visitor->autopilot), clock_now());
    if (session_state(session) == SESSION_ENDED) {
        if (!is_explained(visitor, session_disconnect_reason(session))) {
            fail_msg("A visit ended: %s", session_sentence(session));
        }
        leave(visitor);
    } else if (session_state(session) == SESSION_PLAYING && !visitor->has_got_in) {
        const View *view = client_view(session_client(session));
        visitor->has_got_in = true;
        visitor->tally->websocket_visits += visitor->uses_websocket && !view->spectating;
        ++*(view->spectating ? &visitor->tally->watched : &visitor->tally->visits[visitor->mode]);
    }
}

void visitor_start(Visitor *visitor, const Address *server, uint16_t web_port, uint64_t seed,
                   int loss_percent, Tally *tally)
{
    char link[sizeof "http://127.0.0.1:65535/"], problem[SENTENCE_BYTES];

    *visitor = (Visitor){.tally = tally,
                         .loss_percent = loss_percent,
                         .random.seed = splitmix(seed, 1),
                         .autopilot = autopilot_make(SKILL_RANDOM, splitmix(seed, 2))};
    lossy_relay_open(&visitor->relay, server, links[0], splitmix(seed, 3));
    (void)snprintf(link, sizeof link, "http://127.0.0.1:%u/", web_port);
    assert_true(websocket_client_parse(&visitor->websocket, link, problem));
    assert_true(websocket_client_resolve(&visitor->websocket, problem));
}

void visitor_update(Visitor *visitor)
{
    if (clock_now() >= visitor->next_action_due) {
        act_at_random(visitor);
    }
    lossy_relay_forward(&visitor->relay);
    if (visitor->session != NULL) {
        play(visitor);
    }
}

void visitor_stop(Visitor *visitor)
{
    if (visitor->session != NULL) {
        leave(visitor);
    }
    lossy_relay_close(&visitor->relay);
}
