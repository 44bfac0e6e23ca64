#include "tests/support/raw_peer.h"

#include <signal.h>

static void stall_server(ServerFixture *fixture, int ms)
{
    process_signal(fixture->server, SIGSTOP);
    server_fixture_pass_ms(fixture, ms);
    process_signal(fixture->server, SIGCONT);
}

static double seconds_since(Microseconds start)
{
    return (double)(clock_now() - start) / US_PER_SECOND;
}

/* Watches for half a second. */
static bool plays_at_full_speed(ServerFixture *fixture, const Player *player)
{
    Microseconds start = clock_now();
    double ticks_before = server_fixture_status(fixture, "ticks");

    server_fixture_pass_ms(fixture, 500);
    double played = server_fixture_status(fixture, "ticks") - ticks_before;
    return played >= 0.9 * TICKS_PER_SECOND * seconds_since(start) && player_is_playing(player) &&
           !player_view(player)->stalled && player_stats(player).input_delay_ticks == 0 &&
           player_stats(player).ticks_ahead < LEAD_TICKS;
}

static void a_server_that_falls_behind_slows_down_and_recovers_with_no_burst(void **state)
{
    enum { STALL_COUNT = 5, STALL_MS = 300, FORGIVEN_TICKS = 5 }; /* for each stall */
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--lives", "0"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    Microseconds start = clock_now();
    double ticks_before = server_fixture_status(fixture, "ticks");

    for (int i = 0; i < STALL_COUNT; i++) {
        stall_server(fixture, STALL_MS);
        server_fixture_assert_undisturbed(fixture, player);
    }
    AWAIT(fixture, plays_at_full_speed(fixture, player));

    double played = server_fixture_status(fixture, "ticks") - ticks_before;
    int lost = STALL_COUNT * (STALL_MS * TICKS_PER_SECOND / 1000 - FORGIVEN_TICKS);
    assert_true(played <= seconds_since(start) * TICKS_PER_SECOND - lost);
    assert_int_equal(session_reconnects(player->session), 0);
    assert_int_equal(player_stats(player).desyncs, 0);
}

static void players_who_gave_a_stalled_server_up_get_their_seats_back(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--lives", "0", "--max-clients", "2"));
    Player *players[] = {server_fixture_join(fixture, (JoinDef){0}),
                         server_fixture_join(fixture, (JoinDef){0})};

    process_signal(fixture->server, SIGSTOP);
    AWAIT(fixture, !player_is_playing(players[0]) && !player_is_playing(players[1]));
    process_signal(fixture->server, SIGCONT);
    for (int seat = 0; seat < 2; seat++) {
        AWAIT(fixture, player_is_playing(players[seat]));
        server_fixture_assert_undisturbed(fixture, players[seat]);
        assert_int_equal(player_view(players[seat])->seat, seat);
    }
    assert_int_equal(server_fixture_status(fixture, "rooms"), 1);
}

static int count_new_connections(ENetHost *host)
{
    int count = 0;

    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        count += event.type == ENET_EVENT_TYPE_CONNECT;
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_packet_destroy(event.packet);
        }
    }
    return count;
}

static void one_address_gets_400_connects_at_once_and_then_400_a_second(void **state)
{
    enum { ALLOWANCE = 400, DIALS = 2 * ALLOWANCE, DIALS_A_STEP = 20 };
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--max-clients", "1000"));
    Player *bystander = server_fixture_join(fixture, (JoinDef){0});
    ENetAddress server = {fixture->address.ip, fixture->address.port};
    ENetHost *host = enet_host_create(&(ENetAddress){server.host, 0}, DIALS, CHANNEL_COUNT, 0, 0);
    Microseconds start = clock_now();

    for (int dialled = 0, connected = 0; connected < DIALS; server_fixture_step(fixture)) {
        for (int i = 0; i < DIALS_A_STEP && dialled < DIALS; i++, dialled++) {
            assert_non_null(enet_host_connect(host, &server, CHANNEL_COUNT, CONNECT_DATA_V1));
        }
        connected += count_new_connections(host);
        assert_true(connected <= ALLOWANCE * (1 + seconds_since(start)));
        server_fixture_check_patience(fixture, start, "every dial to be answered");
    }
    server_fixture_assert_undisturbed(fixture, bystander);
    enet_host_destroy(host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_server_that_falls_behind_slows_down_and_recovers_with_no_burst),
        SERVER_FIXTURE_TEST(players_who_gave_a_stalled_server_up_get_their_seats_back),
        SERVER_FIXTURE_TEST(one_address_gets_400_connects_at_once_and_then_400_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
