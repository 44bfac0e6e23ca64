#include "tests/support/router.h"

#include <signal.h>

static bool has_scored(const Player *player)
{
    return player_is_playing(player) && player_status(player).score > 0;
}

static void a_client_whose_port_changes_gets_its_seat_back_by_itself(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--lives", "0", "--mode", "survival"));
    Router router;
    Player *player = &venue->players[venue->player_count++];

    router_open(&router, &venue->address, (LinkDef){0}, 1);
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    player->session = session_open(&router.door, &(JoinDef){0}, clock_now());
    AWAIT(venue, (router_forward(&router), has_scored(player)));
    uint64_t score = player_status(player).score;

    router_forget_mapping(&router);
    AWAIT(venue, (router_forward(&router), session_reconnects(player->session) > 0));
    assert_true(player_status(player).score >= score);
    assert_int_equal(player_view(player)->seat, 0);
    assert_int_equal(venue_status(venue, "players"), 1);
    assert_int_equal(venue_status(venue, "rooms"), 1);
    router_close(&router);
}

static void a_restarted_client_returns_and_one_that_was_displaced_stays_out(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--password", "sesame"));
    JoinDef join = {.identity = key_random(), .password = "sesame"};

    venue_join(venue, (JoinDef){.room = "den", .password = "sesame"});
    join.room = "den";
    Player *first = venue_join(venue, join);
    join.room = NULL;
    Player *second = venue_join(venue, join);

    assert_string_equal(player_view(second)->room, "den");
    assert_int_equal(player_view(second)->seat, 1);
    AWAIT(venue, session_state(first->session) == SESSION_ENDED);
    assert_mentions(session_sentence(first->session), "somewhere else");
}

static void half_open_connections_in_every_slot_keep_nobody_out(void **state)
{
    Venue *venue = *state;
    ENetPeer *silent[100];

    venue_serve(venue, WORDS("--max-clients", "2"));
    Player *bystander = venue_join(venue, (JoinDef){0});
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        silent[i] = raw_peer_dial(venue, CONNECT_DATA);
    }
    venue_join(venue, (JoinDef){0});
    venue_assert_undisturbed(venue, bystander);
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        enet_host_destroy(silent[i]->host);
    }
}

static void whoever_finds_their_public_room_full_on_returning_gets_another(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){0});
    Session *set_aside = player->session;

    player->session = NULL;
    assert_int_equal(venue_end_server(venue, SIGTERM), 0);
    venue_serve(venue, WORDS("--port", venue_format(venue, "%u", venue->address.port), "--data",
                             "other", "--room-size", "1"));
    assert_string_equal(player_view(venue_join(venue, (JoinDef){0}))->room, "public-1");

    player->session = set_aside;
    AWAIT(venue, session_reconnects(player->session) > 0 ||
                     session_state(player->session) == SESSION_ENDED);
    assert_true(player_is_playing(player));
    assert_string_equal(player_view(player)->room, "public-2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_client_whose_port_changes_gets_its_seat_back_by_itself),
        VENUE_TEST(a_restarted_client_returns_and_one_that_was_displaced_stays_out),
        VENUE_TEST(half_open_connections_in_every_slot_keep_nobody_out),
        VENUE_TEST(whoever_finds_their_public_room_full_on_returning_gets_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
