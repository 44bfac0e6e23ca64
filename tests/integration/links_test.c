/* A real server, over links that lose datagrams or cannot carry large ones. */
#include "proto/enet_datagrams.h"
#include "tests/support/lossy_relay.h"

enum { CREW = 12, SMALLEST_PATH_BYTES = 576 - 28 /* less the IP and UDP headers */ };

typedef struct Crew {
    ServerFixture *fixture;
    int count;
    LossyRelay relays[CREW];
} Crew;

static LossyRelay *add_player_with(Crew *crew, LinkDef link, JoinDef join)
{
    ServerFixture *fixture = crew->fixture;
    LossyRelay *relay = &crew->relays[crew->count++];
    Player *player = &fixture->players[fixture->player_count++];

    lossy_relay_open(relay, &fixture->address, link, (uint64_t)crew->count);
    player->autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)crew->count);
    player->session = session_open(&enet_client_transport, &relay->door, &join, clock_now());
    return relay;
}

static LossyRelay *add_player(Crew *crew, LinkDef link)
{
    return add_player_with(crew, link, (JoinDef){0});
}

/* Forwards, and gives whether each player has had this many snapshots. */
static bool have_played(Crew *crew, uint64_t snapshots)
{
    bool have_all = true;

    for (int i = 0; i < crew->count; i++) {
        const Player *player = &crew->fixture->players[i];
        lossy_relay_forward(&crew->relays[i]);
        if (session_state(player->session) == SESSION_ENDED) {
            fail_msg("Player %d was turned away: %s", i, session_sentence(player->session));
        }
        have_all &= player_is_playing(player) && player_stats(player).snapshots >= snapshots;
    }
    return have_all;
}

static void assert_in_step_and_close(Crew *crew, uint64_t reconnects)
{
    for (int i = 0; i < crew->count; i++) {
        assert_int_equal(session_reconnects(crew->fixture->players[i].session), reconnects);
        assert_int_equal(player_stats(&crew->fixture->players[i]).desyncs, 0);
        lossy_relay_close(&crew->relays[i]);
    }
}

static void at_a_quarter_loss_everybody_joins_and_stays(void **state)
{
    Crew crew = {.fixture = *state};

    server_fixture_serve(crew.fixture, WORDS("--lives", "0"));
    for (int i = 0; i < CREW; i++) {
        add_player(&crew, (LinkDef){i % 2 == 0 ? 150 : 400, 20, 25});
    }
    AWAIT(crew.fixture, have_played(&crew, 100));
    assert_in_step_and_close(&crew, 0);
}

static bool opens_with_acknowledgement(Bytes datagram)
{
    return !datagram_is_play(datagram) &&
           first_command_of(datagram_commands(datagram)) == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE;
}

static bool loses_acknowledgements(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    (void)relay, (void)is_for_server;
    return opens_with_acknowledgement(datagram);
}

static void play_counts_as_life_when_every_ping_goes_unanswered(void **state)
{
    Crew crew = {.fixture = *state};

    server_fixture_serve(crew.fixture, WORDS("--lives", "0"));
    LossyRelay *relay = add_player(&crew, (LinkDef){0});
    AWAIT(crew.fixture, have_played(&crew, 10));
    relay->loses = loses_acknowledgements;
    AWAIT(crew.fixture, have_played(&crew, 10 + 11 * TICKS_PER_SECOND / TICKS_PER_PACKET));
    assert_in_step_and_close(&crew, 0);
}

static bool loses_the_first_answers(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    (void)datagram;
    return !is_for_server && relay->seen[false] <= 6;
}

static bool loses_the_first_acknowledgements(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    return is_for_server && relay->seen[true] <= 8 && opens_with_acknowledgement(datagram);
}

/* As if the link went down just after the answer, and came back for the next dial. */
static bool loses_the_first_connection(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    (void)datagram;
    return is_for_server && relay->client_ports == 1 && relay->seen[false] > 0;
}

static void a_run_of_losses_in_the_handshake_turns_nobody_away(void **state)
{
    Crew crew = {.fixture = *state};

    server_fixture_serve(crew.fixture, WORDS("--lives", "0"));
    add_player(&crew, (LinkDef){0})->loses = loses_the_first_answers;
    add_player(&crew, (LinkDef){0})->loses = loses_the_first_acknowledgements;
    add_player(&crew, (LinkDef){0})->loses = loses_the_first_connection;
    AWAIT(crew.fixture, have_played(&crew, 10));
    assert_in_step_and_close(&crew, 0);
}

static bool loses_large(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    (void)relay, (void)is_for_server;
    return datagram.size > SMALLEST_PATH_BYTES;
}

static bool loses_large_from_the_server(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    (void)relay;
    return !is_for_server && datagram.size > 1000;
}

static void a_path_that_drops_large_datagrams_gets_small_ones(void **state)
{
    Crew crew = {.fixture = *state};

    server_fixture_serve(crew.fixture, WORDS("--lives", "0", "--start-wave", "121"));
    add_player(&crew, (LinkDef){150, 20, 5})->loses = loses_large;
    add_player(&crew, (LinkDef){0})->loses = loses_large_from_the_server;
    LossyRelay *wide = add_player(&crew, (LinkDef){0});
    AWAIT(crew.fixture, have_played(&crew, 60));
    assert_int_equal(wide->client_ports, 1);
    assert_in_step_and_close(&crew, 0);
}

static void a_player_whose_hello_came_in_fragments_is_still_heard(void **state)
{
    Crew crew = {.fixture = *state};
    const Player *player = crew.fixture->players;
    const char *level = server_fixture_format(crew.fixture, "%0220d", 1);
    const char *file = server_fixture_format(crew.fixture, "%s.json", level);

    server_fixture_write(crew.fixture, file,
                         "[{\"type\":\"SpawnEnemy\",\"timestamp\":0,\"enemyId\":\"fast\","
                         "\"position\":{\"x\":70,\"y\":20}}]");
    server_fixture_serve(crew.fixture, WORDS("--level", file, "--password", "x"));
    LossyRelay *relay = add_player_with(
        &crew, (LinkDef){0},
        (JoinDef){.room = "den", .level = level, .password = "x", .room_password = "y"});
    relay->loses = loses_large;
    AWAIT(crew.fixture, have_played(&crew, 10));
    assert_int_equal(relay->client_ports, 2);
    session_signal(player->session, SIGNAL_HELP);
    AWAIT(crew.fixture,
          have_played(&crew, 10) && player_view(player)->ships[0].signal == SIGNAL_HELP);
    assert_in_step_and_close(&crew, 0);
}

static void a_player_whose_new_path_is_narrow_gets_back_in(void **state)
{
    Crew crew = {.fixture = *state};

    server_fixture_serve(crew.fixture, WORDS("--lives", "0"));
    LossyRelay *relay = add_player(&crew, (LinkDef){0});
    AWAIT(crew.fixture, have_played(&crew, 10));
    relay->loses = loses_large;
    lossy_relay_forget_mapping(relay);
    AWAIT(crew.fixture,
          have_played(&crew, 10) && session_reconnects(crew.fixture->players->session) > 0);
    assert_in_step_and_close(&crew, 1);
}

static void status_gets_through_a_run_of_losses_to_an_address_pasted_with_blanks(void **state)
{
    Crew crew = {.fixture = *state};
    LossyRelay relay;

    server_fixture_serve(crew.fixture, NULL);
    lossy_relay_open(&relay, &crew.fixture->address, (LinkDef){0}, 1);
    relay.loses = loses_the_first_answers;
    const char *pasted =
        server_fixture_format(crew.fixture, "\t\u00A0127.0.0.1:%u\u200B \r\n", relay.door.port);
    Process *tool = server_fixture_start(crew.fixture, WORDS("crownfire-tool", "status", pasted));
    AWAIT(crew.fixture, (lossy_relay_forward(&relay), process_has_ended(tool)));
    assert_int_equal(json_line_number(process_output(tool), "players"), 0);
    lossy_relay_close(&relay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(at_a_quarter_loss_everybody_joins_and_stays),
        SERVER_FIXTURE_TEST(play_counts_as_life_when_every_ping_goes_unanswered),
        SERVER_FIXTURE_TEST(a_run_of_losses_in_the_handshake_turns_nobody_away),
        SERVER_FIXTURE_TEST(a_path_that_drops_large_datagrams_gets_small_ones),
        SERVER_FIXTURE_TEST(a_player_whose_hello_came_in_fragments_is_still_heard),
        SERVER_FIXTURE_TEST(a_player_whose_new_path_is_narrow_gets_back_in),
        SERVER_FIXTURE_TEST(status_gets_through_a_run_of_losses_to_an_address_pasted_with_blanks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
