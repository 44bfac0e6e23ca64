#include "tests/support/lossy_relay.h"

#include <signal.h>

static bool has_scored(const Player *player)
{
    return player_is_playing(player) && player_status(player).score > 0;
}

static void a_client_whose_port_changes_gets_its_seat_back_by_itself(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--lives", "0", "--mode", "survival"));
    LossyRelay relay;
    Player *player = &fixture->players[fixture->player_count++];

    lossy_relay_open(&relay, &fixture->address, (LinkDef){0}, 1);
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    player->session = session_open(&enet_client_transport, &relay.door, &(JoinDef){0}, clock_now());
    AWAIT(fixture, (lossy_relay_forward(&relay), has_scored(player)));
    uint64_t score = player_status(player).score;

    lossy_relay_forget_mapping(&relay);
    AWAIT(fixture, (lossy_relay_forward(&relay), session_reconnects(player->session) > 0));
    assert_true(player_status(player).score >= score);
    assert_int_equal(player_view(player)->seat, 0);
    assert_int_equal(server_fixture_status(fixture, "players"), 1);
    assert_int_equal(server_fixture_status(fixture, "rooms"), 1);
    lossy_relay_close(&relay);
}

static void a_restarted_client_returns_and_one_that_was_displaced_stays_out(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--password", "sesame"));
    JoinDef join = {.identity = key_random(), .password = "sesame"};

    server_fixture_join(fixture, (JoinDef){.room = "den", .password = "sesame"});
    join.room = "den";
    Player *first = server_fixture_join(fixture, join);
    join.room = NULL;
    Player *second = server_fixture_join(fixture, join);

    assert_string_equal(player_view(second)->room, "den");
    assert_int_equal(player_view(second)->seat, 1);
    AWAIT(fixture, session_state(first->session) == SESSION_ENDED);
    assert_mentions(session_sentence(first->session), "somewhere else");
}

static void half_open_connections_in_every_slot_keep_nobody_out(void **state)
{
    ServerFixture *fixture = *state;
    ENetPeer *silent[100];

    server_fixture_serve(fixture, WORDS("--max-clients", "2"));
    Player *bystander = server_fixture_join(fixture, (JoinDef){0});
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        silent[i] = raw_peer_dial(fixture, CONNECT_DATA_V1);
    }
    server_fixture_join(fixture, (JoinDef){0});
    server_fixture_assert_undisturbed(fixture, bystander);
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        enet_host_destroy(silent[i]->host);
    }
}

static void whoever_finds_their_public_room_full_on_returning_gets_another(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    Session *set_aside = player->session;

    player->session = NULL;
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    server_fixture_serve(fixture, WORDS("--port",
                                        server_fixture_format(fixture, "%u", fixture->address.port),
                                        "--data", "other", "--room-size", "1"));
    assert_string_equal(player_view(server_fixture_join(fixture, (JoinDef){0}))->room, "public-1");

    player->session = set_aside;
    AWAIT(fixture, session_reconnects(player->session) > 0 ||
                       session_state(player->session) == SESSION_ENDED);
    assert_true(player_is_playing(player));
    assert_string_equal(player_view(player)->room, "public-2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_client_whose_port_changes_gets_its_seat_back_by_itself),
        SERVER_FIXTURE_TEST(a_restarted_client_returns_and_one_that_was_displaced_stays_out),
        SERVER_FIXTURE_TEST(half_open_connections_in_every_slot_keep_nobody_out),
        SERVER_FIXTURE_TEST(whoever_finds_their_public_room_full_on_returning_gets_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
