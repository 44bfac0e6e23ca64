/* Joining and redialling, against a real lobby, with no socket and no real clock. */
#include "client/session/session.h"
#include "shared/memory.h"
#include "tests/support/memory_network.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>

typedef struct Fixture {
    MemoryNetwork network;
    Content *content;
    Session *player, *other;
    Autopilot autopilot, other_autopilot;
    Microseconds now;
    int protocol;
} Fixture;

static void start_server(Fixture *fixture, int room_size)
{
    LobbyDef def = default_lobby();

    def.content = fixture->content;
    def.mode = MODE_SURVIVAL;
    def.lives = 0;
    def.room_size = room_size;
    memory_network_start_server(&fixture->network, def);
}

static int set_up(void **state)
{
    Fixture *fixture = *state = allocate(1, sizeof *fixture);

    fixture->content = load_shipped(NULL);
    fixture->autopilot = autopilot_make(SKILL_DODGE, 1);
    fixture->other_autopilot = autopilot_make(SKILL_DODGE, 2);
    memory_network_init(&fixture->network);
    start_server(fixture, SEAT_MAX);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;

    session_close(fixture->player);
    session_close(fixture->other);
    int leaked = fixture->network.open_connections;
    memory_network_stop_server(&fixture->network);
    content_release(fixture->content);
    free(fixture);
    return leaked;
}

static void run(Fixture *fixture, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        fixture->now += 1000000 / TICKS_PER_SECOND;
        memory_network_tick(&fixture->network);
        /* First, so that it wins a race for a seat. */
        if (fixture->other != NULL) {
            session_update(fixture->other, autopilot_pilot(&fixture->other_autopilot),
                           fixture->now);
        }
        session_update(fixture->player, autopilot_pilot(&fixture->autopilot), fixture->now);
    }
}

static Session *open_session(Fixture *fixture, const char *room)
{
    return session_open(&fixture->network.transport, &(Address){.host = "somewhere"},
                        &(JoinDef){.room = room, .protocol = fixture->protocol}, fixture->now);
}

static void join(Fixture *fixture, const char *room)
{
    session_close(fixture->player);
    fixture->player = open_session(fixture, room);
    run(fixture, SECONDS(1));
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
}

static const View *player_view(const Fixture *fixture)
{
    return client_view(session_client(fixture->player));
}

static void a_first_dial_that_is_not_answered_ends_after_four_seconds(void **state)
{
    Fixture *fixture = *state;

    fixture->network.is_down = true;
    fixture->player = open_session(fixture, NULL);
    run(fixture, SECONDS(4) - 1);
    assert_int_equal(session_state(fixture->player), SESSION_CONNECTING);
    run(fixture, 2);
    assert_int_equal(session_state(fixture->player), SESSION_ENDED);
    assert_string_equal(session_sentence(fixture->player), "somewhere is silent.");
    assert_null(session_client(fixture->player));
    assert_int_equal(fixture->network.dials, 1);
}

static void a_first_dial_that_fails_gives_the_transports_reason(void **state)
{
    Fixture *fixture = *state;

    fixture->network.dial_fails = true;
    fixture->player = open_session(fixture, NULL);
    assert_int_equal(session_state(fixture->player), SESSION_ENDED);
    assert_string_equal(session_sentence(fixture->player), "Cannot dial somewhere.");
}

static void after_an_outage_the_player_has_the_same_seat_and_score(void **state)
{
    Fixture *fixture = *state;

    fixture->other = open_session(fixture, "den");
    join(fixture, "den");
    run(fixture, SECONDS(20));
    uint64_t score = player_view(fixture)->scene->seats[1].score;
    assert_true(score > 0);

    fixture->network.is_down = true;
    run(fixture, SECONDS(3) - 3);
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
    run(fixture, 6);
    assert_int_equal(session_state(fixture->player), SESSION_RECONNECTING);
    assert_non_null(player_view(fixture));

    fixture->network.is_down = false;
    run(fixture, SECONDS(3));
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
    assert_int_equal(session_reconnects(fixture->player), 1);
    assert_int_equal(player_view(fixture)->seat, 1);
    assert_true(player_view(fixture)->scene->seats[1].score >= score);
}

static void it_redials_every_two_seconds_and_gives_up_after_five_minutes(void **state)
{
    Fixture *fixture = *state;

    join(fixture, NULL);
    memory_network_stop_server(&fixture->network);
    run(fixture, MINUTES(5) - SECONDS(1));
    assert_int_equal(session_state(fixture->player), SESSION_RECONNECTING);
    assert_in_range(fixture->network.dials, 148, 151);
    assert_int_equal(fixture->network.open_connections, 1);

    run(fixture, SECONDS(2));
    assert_int_equal(session_state(fixture->player), SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(fixture->player), DISCONNECT_SERVER_STOPPING);
    assert_int_equal(fixture->network.open_connections, 0);
}

static void a_redial_that_fails_is_tried_again(void **state)
{
    Fixture *fixture = *state;

    join(fixture, "den");
    memory_network_stop_server(&fixture->network);
    fixture->network.dial_fails = true;
    run(fixture, SECONDS(10));
    fixture->network.dial_fails = false;
    start_server(fixture, SEAT_MAX);
    run(fixture, SECONDS(3));
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
    assert_string_equal(player_view(fixture)->room, "den");
}

static void a_server_that_answers_a_redial_and_then_hangs_is_dialled_again(void **state)
{
    Fixture *fixture = *state;

    join(fixture, "den");
    fixture->network.is_down = true;
    run(fixture, SECONDS(4));
    fixture->network.is_down = false;
    memory_network_inject(&fixture->network, (ClientEvent){.kind = CLIENT_EVENT_CONNECTED});
    run(fixture, SECONDS(9));
    assert_int_equal(session_state(fixture->player), SESSION_RECONNECTING);
    run(fixture, SECONDS(2));
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
}

static void only_a_temporary_reason_leads_to_a_redial(void **state)
{
    static const bool temporary[DISCONNECT_COUNT] = {
        [DISCONNECT_LOST] = true,           [DISCONNECT_SERVER_STOPPING] = true,
        [DISCONNECT_TOO_SLOW] = true,       [DISCONNECT_NO_HELLO] = true,
        [DISCONNECT_SERVER_FULL] = true,    [DISCONNECT_DRAINING] = true,
        [DISCONNECT_TOO_MANY_TRIES] = true,
    };
    Fixture *fixture = *state;

    fixture->protocol = PROTOCOL_PLAIN; /* which believes the transport */
    for (uint32_t reason = 0; reason < DISCONNECT_COUNT; reason++) {
        join(fixture, NULL);
        memory_network_inject(&fixture->network,
                              (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED, .reason = reason});
        run(fixture, SECONDS(3));
        assert_int_equal(session_state(fixture->player),
                         temporary[reason] ? SESSION_PLAYING : SESSION_ENDED);
        assert_int_equal(session_reconnects(fixture->player), temporary[reason]);
    }
}

/* The server restarts with rooms for one, and somebody else takes `room` first. */
static void lose_the_room(Fixture *fixture, const char *room)
{
    memory_network_stop_server(&fixture->network);
    start_server(fixture, 1);
    fixture->other = open_session(fixture, room);
    run(fixture, SECONDS(6));
}

static void a_public_room_that_has_filled_is_exchanged_for_another(void **state)
{
    Fixture *fixture = *state;

    join(fixture, NULL);
    lose_the_room(fixture, NULL);
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
    assert_string_equal(player_view(fixture)->room, "public-2");
}

static void a_chosen_room_that_has_filled_ends_the_session(void **state)
{
    Fixture *fixture = *state;

    join(fixture, "den");
    lose_the_room(fixture, "den");
    assert_int_equal(session_state(fixture->player), SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(fixture->player), DISCONNECT_ROOM_FULL);
}

static void a_malformed_packet_ends_the_session_and_the_server_is_told(void **state)
{
    static const uint8_t garbage[] = {0xFF};
    Fixture *fixture = *state;

    fixture->protocol = PROTOCOL_PLAIN;
    join(fixture, NULL);
    memory_network_inject(&fixture->network, (ClientEvent){.kind = CLIENT_EVENT_PACKET,
                                                           .channel = CHANNEL_COUNT,
                                                           .packet = {garbage, sizeof garbage}});
    run(fixture, SECONDS(3));
    assert_int_equal(session_state(fixture->player), SESSION_ENDED);
    assert_int_equal(fixture->network.close_reason, DISCONNECT_BAD_PACKET);
    assert_int_equal(fixture->network.dials, 1);
}

#define SESSION_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SESSION_TEST(a_first_dial_that_is_not_answered_ends_after_four_seconds),
        SESSION_TEST(a_first_dial_that_fails_gives_the_transports_reason),
        SESSION_TEST(after_an_outage_the_player_has_the_same_seat_and_score),
        SESSION_TEST(it_redials_every_two_seconds_and_gives_up_after_five_minutes),
        SESSION_TEST(a_redial_that_fails_is_tried_again),
        SESSION_TEST(a_server_that_answers_a_redial_and_then_hangs_is_dialled_again),
        SESSION_TEST(only_a_temporary_reason_leads_to_a_redial),
        SESSION_TEST(a_public_room_that_has_filled_is_exchanged_for_another),
        SESSION_TEST(a_chosen_room_that_has_filled_ends_the_session),
        SESSION_TEST(a_malformed_packet_ends_the_session_and_the_server_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
