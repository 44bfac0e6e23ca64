#include "tests/bench/greedy_visitor.h"

#include "client/autopilot/autopilot.h"
#include "client/platform/platform.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUND_US = 1000000 / 60, DIALS_PER_ROUND = 6 }; /* just under what a server admits */

typedef struct RoleDef {
    const char *name;
    int count;
    JoinDef join;
    bool has_own_room;
    bool stays;
    bool is_raw; /* has no session, which would say hello and hang up */
} RoleDef;

static const RoleDef roles[ROLE_COUNT] = {
    [ROLE_ROOM_OPENER] = {"rooms_abandoned", 64, .has_own_room = true},
    [ROLE_PLACE_TAKER] = {"places_taken", .stays = true},
    [ROLE_LINGERING_ASKER] = {"lingering_askers",
                              32,
                              {.question = "/api/v1/levels"},
                              .is_raw = true},
    [ROLE_ROOM_LISTER] = {"room_lists", 12, .join = {.question = "/api/v1/rooms"}},
    [ROLE_SCORE_LISTER] = {"score_lists", 8, .join = {.question = "/api/v1/scores"}},
    [ROLE_DOWNLOADER] = {"large_downloads", 100, .join = {.level = LONG_LEVEL}},
    [ROLE_BRIEF_RUNNER] = {"brief_runners", 2, {.level = BRIEF_LEVEL}, .stays = true},
    [ROLE_SILENT] = {"silent_connections", 420, .is_raw = true},
};

typedef struct Guest {
    Role role;
    const Way *way;
    Session *session;
    Autopilot autopilot;
    void *dialler, *connection; /* these three if it is raw */
    Client *client;
    bool has_succeeded;
} Guest;

const char *role_name(Role role)
{
    return roles[role].name;
}

static void send_raw(void *context, Channel channel, Bytes packet)
{
    const Guest *guest = context;
    guest->way->transport->send(guest->connection, channel, packet);
}

static void dial(Guest *guest, int number)
{
    const RoleDef *role = &roles[guest->role];
    const ClientTransport *transport = guest->way->transport;
    char room[NAME_BYTES_MAX], problem[SENTENCE_BYTES];
    JoinDef join = role->join;

    (void)snprintf(room, sizeof room, "room %d", number);
    join.room = role->has_own_room ? room : NULL;
    guest->has_succeeded = false;
    if (!role->is_raw) {
        guest->session = session_open(transport, &guest->way->address, &join, clock_now());
        return;
    }
    if (guest->dialler == NULL && transport->open_dialler != NULL) {
        guest->dialler = transport->open_dialler(&guest->way->address);
    }
    guest->connection =
        transport->dial(guest->dialler != NULL ? guest->dialler : transport->context,
                        &guest->way->address, CONNECT_DATA_V1, problem);
    if (guest->connection != NULL && join.question != NULL) {
        guest->client = client_create(&join, (Uplink){guest, send_raw});
    }
}

static void hang_up(Guest *guest)
{
    if (guest->session != NULL) {
        session_close_keeping_seat(guest->session);
    }
    if (guest->connection != NULL) {
        guest->way->transport->close(guest->connection, DISCONNECT_LOST);
    }
    if (guest->client != NULL) {
        client_destroy(guest->client);
    }
    guest->session = NULL;
    guest->connection = guest->client = NULL;
}

/* These two say whether it has what it came for. */
static bool update_raw(Guest *guest)
{
    const ClientTransport *transport = guest->way->transport;
    bool has_opened = false;

    for (ClientEvent event; transport->receive(guest->connection, &event);) {
        if (event.kind == CLIENT_EVENT_DISCONNECTED) {
            hang_up(guest);
            return false;
        }
        has_opened = true;
        if (event.kind == CLIENT_EVENT_PACKET && guest->client != NULL) {
            (void)client_receive(guest->client, event.channel, event.packet, clock_now());
        }
    }
    if (has_opened) {
        transport->flush(guest->connection);
    }
    return guest->client == NULL ? has_opened : client_answer(guest->client).status == 200;
}

static bool update_session(Guest *guest)
{
    session_update(guest->session, autopilot_pilot(&guest->autopilot), clock_now());

    const Client *client = session_client(guest->session);
    SessionState state = session_state(guest->session);
    bool has_it =
        state == SESSION_PLAYING || (client != NULL && client_answer(client).status == 200);

    if (state > SESSION_PLAYING || (has_it && !roles[guest->role].stays)) {
        hang_up(guest);
    }
    return has_it;
}

static Guest *make_guests(const GreedyVisitorDef *def, int *count)
{
    Guest *guests = NULL;

    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (int i = 0; i < (role == ROLE_PLACE_TAKER ? def->places : roles[role].count); i++) {
            guests = reallocate(guests, (size_t)*count + 1, sizeof *guests);
            guests[(*count)++] = (Guest){role, &def->ways[i % WAY_COUNT],
                                         .autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)i)};
        }
    }
    return guests;
}

/* The next of that role that is not connected, or NULL. */
static Guest *find_idle(Guest *guests, int count, Role role, int *cursor)
{
    for (int i = 0; i < count; i++) {
        Guest *guest = &guests[ *cursor = (*cursor + 1) % count];
        if (guest->role == role && guest->session == NULL && guest->connection == NULL) {
            return guest;
        }
    }
    return NULL;
}

void greedy_visitor_run(const GreedyVisitorDef *def, int successes[static ROLE_COUNT])
{
    int count = 0, dials = 0, turn = 0;
    int cursors[ROLE_COUNT] = {0};
    Guest *guests = make_guests(def, &count);

    for (Microseconds now; (now = clock_now()) < def->ends_at;) {
        int role_count = now < def->all_roles_at ? ROLE_PLACE_TAKER + 1 : ROLE_COUNT;
        int dials_end = dials + DIALS_PER_ROUND;

        for (int tries = 0; dials < dials_end && tries < DIALS_PER_ROUND * role_count; tries++) {
            Role role = (Role)(turn++ % role_count);
            Guest *idle = find_idle(guests, count, role, &cursors[role]);
            if (idle != NULL) {
                dial(idle, dials++);
            }
        }
        for (Guest *guest = guests; guest < guests + count; guest++) {
            bool has_it = guest->session != NULL ? update_session(guest)
                                                 : guest->connection != NULL && update_raw(guest);
            successes[guest->role] += has_it && !guest->has_succeeded;
            guest->has_succeeded |= has_it;
        }
        Microseconds spare = now + ROUND_US - clock_now();
        (void)usleep(spare > 0 ? (useconds_t)spare : 0);
    }
    for (Guest *guest = guests; guest < guests + count; guest++) {
        hang_up(guest);
        if (guest->dialler != NULL) {
            guest->way->transport->close_dialler(guest->dialler);
        }
    }
    free(guests);
}
