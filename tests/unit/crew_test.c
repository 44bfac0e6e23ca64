/* Lives, score, and players who come and go. */
#include "server/sim/world_internal.h"
#include "tests/support/flight.h"

/* Seat 0 is rammed at 4.3 s, and so is whatever is in its place every 5 s after. */
static const char *rammers(Flight *flight, int count)
{
    return enemy_at(flight, 4, "basic", (Point){4, 23},
                    desk_format(flight->desk, "'count':%d,'interval':5", count));
}

static const char *idle_boss(Flight *flight, Point at)
{
    return enemy_at(flight, 0, "boss", at, "'speed':0,'behavior':{'type':'wait','duration':9}");
}

static void a_hit_costs_a_life_and_the_ship_returns_shielded_for_150_ticks(void **state)
{
    Flight *flight = *state;

    /* The boss sits on the ship's home, so each hit comes as soon as it can. */
    flight_start_level(flight, 1,
                       "{'enemies':{'wall':{'sprite':'huge','boss':true,'speed':0,"
                       "'health':999}},'commands':[%s]}",
                       enemy_at(flight, 0, "wall", (Point){0, 15}, ""));
    flight_run_to(flight, EXPOSED_TICK);
    assert_int_equal(flight->scene->seats[0].lives, 2);
    assert_int_equal(flight->scene->seats[0].flying_from, EXPOSED_TICK + 60);
    flight_await(flight, EVENT_RUN_OVER);
    assert_string_equal(flight_ticks(flight, EVENT_SHIP_HIT), "180 390 600 ");
}

static void unlimited_lives_never_run_out(void **state)
{
    Flight *flight = *state;

    flight->def.lives = 0;
    FLIGHT_START(flight, 1, rammers(flight, 10));
    flight_run_to(flight, 60 * TICKS_PER_SECOND);
    assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 10);
    assert_int_equal(flight->scene->seats[0].state, SEAT_FLYING);
}

static void when_all_are_out_the_results_show_for_ten_seconds(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, rammers(flight, 9), idle_boss(flight, (Point){60, 27}));
    assert_int_equal(flight_await(flight, EVENT_RUN_OVER).value, 0);
    assert_int_equal(flight->scene->run.phase, PHASE_DEFEAT);
    assert_int_equal(flight_bodies(flight, BODY_ENEMY), 0);
    assert_int_equal(world_enemies_left(flight->world), 0);
    assert_int_equal(world_ranked_score(flight->world), 30);

    flight_run_to(flight, flight_tick(flight) + 10 * TICKS_PER_SECOND - 1);
    assert_false(world_is_finished(flight->world));
    flight_step(flight);
    assert_true(world_is_finished(flight->world));
}

static void a_player_who_is_out_watches_and_returns_with_one_life_when_a_boss_falls(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 2, rammers(flight, 3), idle_boss(flight, (Point){60, 27}));
    flight_run_to(flight, 20 * TICKS_PER_SECOND);
    assert_int_equal(flight->scene->seats[0].state, SEAT_OUT);
    assert_int_equal(flight->scene->run.phase, PHASE_PLAYING);

    flight_kill_all(flight);
    assert_int_equal(flight->scene->seats[0].state, SEAT_FLYING);
    assert_int_equal(flight->scene->seats[0].lives, 1);
    assert_int_equal(flight->scene->seats[1].lives, 3);
}

static void the_last_hit_scores(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 2, enemy_at(flight, 0, "tank", (Point){20, 22}, "'speed':0"));
    for (int hit = 0; hit < 3; hit++) {
        assert_int_equal(flight_await(flight, EVENT_ENEMY_HIT).seat, 0);
    }
    flight->inputs[0].crown = 1 + 40;
    flight->inputs[1].crown = 1 + 24;
    flight_await(flight, EVENT_KILL);
    assert_int_equal(flight->scene->seats[0].score, 0);
    assert_int_equal(flight->scene->seats[1].score, 40);
}

static void scores_saturate(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, rammers(flight, 1));
    flight->world->scene.seats[0].score = flight->world->ranked_score = UINT64_MAX - 1;
    flight_await(flight, EVENT_KILL);
    assert_int_equal(flight->scene->seats[0].score, UINT64_MAX);
    assert_int_equal(world_ranked_score(flight->world), UINT64_MAX);
}

static void a_newcomer_arrives_shielded_with_fresh_lives(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 0, rammers(flight, 2));
    flight_run_to(flight, 200);
    world_join(flight->world, 0, 7);
    flight_run_to(flight, 500);
    assert_string_equal(flight_ticks(flight, EVENT_KILL), "258 ");
    assert_int_equal(flight->scene->seats[0].lives, 3);
    flight_await(flight, EVENT_SHIP_HIT);
}

static void a_full_crew_starts_with_no_two_ships_overlapping(void **state)
{
    Flight *flight = *state;

    flight_start_mode(flight, MODE_ENDLESS, SEAT_MAX);
    const Assets *assets = &flight->stages->assets;
    for (int a = 0; a < SEAT_MAX; a++) {
        for (int b = 0; b < a; b++) {
            assert_false(
                boxes_overlap(sprite_box(assets, assets->ship, flight_ship_at(flight, a)),
                              sprite_box(assets, assets->ship, flight_ship_at(flight, b))));
        }
    }
}

static void leaving_and_coming_back_restores_a_player_in_any_seat(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 2, rammers(flight, 1), power_up_at(flight, 0, "line", (Point){8, 24}));
    flight_await(flight, EVENT_SHIP_HIT);
    world_leave(flight->world, 0);
    flight_run_to(flight, 600);
    world_join(flight->world, 5, 1);
    assert_int_equal(flight->scene->seats[5].lives, 2);
    assert_int_equal(flight->scene->seats[5].score, 10);
    assert_int_equal(flight->scene->seats[5].special, SPECIAL_LINE);
    assert_int_equal(flight->scene->seats[5].special_count, 2);
}

static void a_player_who_was_out_comes_back_out(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 2, rammers(flight, 3));
    flight_run_to(flight, 20 * TICKS_PER_SECOND);
    world_leave(flight->world, 0);
    world_join(flight->world, 0, 1);
    assert_int_equal(flight->scene->seats[0].state, SEAT_OUT);
    assert_int_equal(flight->scene->seats[0].lives, 0);
}

static void a_run_remembers_the_last_32_who_left(void **state)
{
    Flight *flight = *state;

    for (PlayerId others = 31; others <= 32; others++) {
        FLIGHT_START(flight, 1, rammers(flight, 1));
        flight_await(flight, EVENT_SHIP_HIT);
        for (PlayerId other = 1; other <= others; other++) {
            world_leave(flight->world, 0);
            world_join(flight->world, 0, 100 + other);
        }
        world_leave(flight->world, 0);
        world_join(flight->world, 0, 1);
        assert_int_equal(flight->scene->seats[0].score, others == 31 ? 10 : 0);
    }
}

static void a_named_room_waits_until_all_its_players_are_ready(void **state)
{
    Flight *flight = *state;

    flight->def.wait_until_ready = true;
    FLIGHT_START(flight, 2, enemy_at(flight, 1, "rock", (Point){70, 5}, ""));
    flight->inputs[0].buttons = BUTTON_READY;
    flight_run_to(flight, 599);
    assert_int_equal(flight->scene->run.phase, PHASE_WAITING);
    flight->inputs[1].buttons = BUTTON_READY;
    flight_run_to(flight, 700);
    assert_string_equal(flight_ticks(flight, EVENT_SPAWN), "660 ");
}

static void a_bosss_health_grows_with_the_crew(void **state)
{
    Flight *flight = *state;

    for (int crew = 1; crew <= 4; crew++) {
        FLIGHT_START(flight, crew, idle_boss(flight, (Point){60, 15}));
        flight_await(flight, EVENT_KILL);
        assert_int_equal(flight_count(flight, EVENT_ENEMY_HIT) + 1, 40 + 32 * (crew - 1));
    }
}

static void a_boss_grows_for_one_who_joins_its_fight_and_does_not_shrink(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, idle_boss(flight, (Point){60, 15}));
    for (int hit = 0; hit < 20; hit++) {
        flight_await(flight, EVENT_ENEMY_HIT);
    }
    for (int visit = 0; visit < 2; visit++) {
        world_join(flight->world, 1, 2);
        world_leave(flight->world, 1);
        flight_step(flight);
        assert_int_equal(flight->scene->run.boss_health, BOSS_HEALTH_FULL / 2);
    }
    flight_await(flight, EVENT_KILL);
    assert_int_equal(flight_count(flight, EVENT_ENEMY_HIT) + 1, 20 + 72 / 2);
}

static void start_endless_up_to(Flight *flight, uint64_t wave)
{
    flight->def.lives = 0;
    flight_start_mode(flight, MODE_ENDLESS, 2);
    while (flight->scene->run.wave < wave) {
        flight_step(flight);
    }
}

static uint64_t crew_score(const Flight *flight)
{
    uint64_t sum = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        sum += flight->scene->seats[seat].score;
    }
    return sum;
}

static void the_ranked_score_stops_when_a_newcomer_joins_after_wave_five(void **state)
{
    Flight *flight = *state;

    for (uint64_t wave = 5; wave <= 6; wave++) {
        start_endless_up_to(flight, wave);
        uint64_t before = crew_score(flight);
        world_join(flight->world, 2, 3);
        flight_run_to(flight, 90 * TICKS_PER_SECOND);
        assert_true(crew_score(flight) > before);
        assert_int_equal(flight->scene->run.ranking_closed, wave == 6);
        assert_int_equal(world_ranked_score(flight->world),
                         wave == 6 ? before : crew_score(flight));
        assert_int_equal(world_crew_size(flight->world), wave == 6 ? 2 : 3);
    }
}

static void coming_back_late_keeps_the_run_ranked_and_its_crew_size_is_its_peak(void **state)
{
    Flight *flight = *state;

    start_endless_up_to(flight, 10);
    world_leave(flight->world, 0);
    world_leave(flight->world, 1);
    world_join(flight->world, 0, 2);
    assert_false(flight->scene->run.ranking_closed);
    assert_int_equal(world_crew_size(flight->world), 2);
}

static void joining_during_the_results_does_not_change_them(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, rammers(flight, 3));
    flight_await(flight, EVENT_RUN_OVER);
    world_join(flight->world, 1, 2);
    flight_step(flight);
    assert_int_equal(world_crew_size(flight->world), 1);
    assert_int_equal(flight->scene->run.phase, PHASE_DEFEAT);
}

static void start_two_levels(Flight *flight, int crew, int rams)
{
    const char *levels[] = {
        desk_format(flight->desk, "[%s,%s]", rammers(flight, rams),
                    power_up_at(flight, 0, "laser", (Point){8, 24})),
        desk_format(flight->desk, "{'theme':'dark','commands':[%s]}",
                    enemy_at(flight, 1, "fast", (Point){84, 5}, "")),
    };
    flight_start_campaign(flight, crew, levels, 2);
}

static void a_campaign_carries_lives_score_and_weapons_on_to_its_ending(void **state)
{
    Flight *flight = *state;

    start_two_levels(flight, 1, 1);
    assert_int_equal(flight_await(flight, EVENT_LEVEL_START).value, 2);
    assert_ptr_equal(world_stage(flight->world), &flight->stages[1]);
    assert_true(flight->scene->run.dark);
    assert_int_equal(flight->scene->seats[0].lives, 2);
    assert_int_equal(flight->scene->seats[0].score, 10);
    assert_int_equal(flight->scene->seats[0].special, SPECIAL_LASER);

    assert_int_equal(flight_await(flight, EVENT_RUN_OVER).value, 1);
    assert_int_equal(flight->scene->run.phase, PHASE_VICTORY);
    assert_int_equal(flight_count(flight, EVENT_LEVEL_DONE), 2);
}

static void finishing_a_level_brings_back_a_player_who_was_out(void **state)
{
    Flight *flight = *state;

    start_two_levels(flight, 2, 3);
    flight_await(flight, EVENT_LEVEL_START);
    assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 3);
    assert_int_equal(flight->scene->seats[0].state, SEAT_FLYING);
    assert_int_equal(flight->scene->seats[0].lives, 1);
}

static void a_newcomer_closes_a_campaigns_ranking_after_the_first_level(void **state)
{
    Flight *flight = *state;

    start_two_levels(flight, 1, 1);
    flight_await(flight, EVENT_LEVEL_DONE);
    world_join(flight->world, 1, 2);
    assert_false(flight->scene->run.ranking_closed);
    flight_await(flight, EVENT_LEVEL_START);
    world_join(flight->world, 2, 3);
    assert_true(flight->scene->run.ranking_closed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(a_hit_costs_a_life_and_the_ship_returns_shielded_for_150_ticks),
        FLIGHT_TEST(unlimited_lives_never_run_out),
        FLIGHT_TEST(when_all_are_out_the_results_show_for_ten_seconds),
        FLIGHT_TEST(a_player_who_is_out_watches_and_returns_with_one_life_when_a_boss_falls),
        FLIGHT_TEST(the_last_hit_scores),
        FLIGHT_TEST(scores_saturate),
        FLIGHT_TEST(a_newcomer_arrives_shielded_with_fresh_lives),
        FLIGHT_TEST(a_full_crew_starts_with_no_two_ships_overlapping),
        FLIGHT_TEST(leaving_and_coming_back_restores_a_player_in_any_seat),
        FLIGHT_TEST(a_player_who_was_out_comes_back_out),
        FLIGHT_TEST(a_run_remembers_the_last_32_who_left),
        FLIGHT_TEST(a_named_room_waits_until_all_its_players_are_ready),
        FLIGHT_TEST(a_bosss_health_grows_with_the_crew),
        FLIGHT_TEST(a_boss_grows_for_one_who_joins_its_fight_and_does_not_shrink),
        FLIGHT_TEST(the_ranked_score_stops_when_a_newcomer_joins_after_wave_five),
        FLIGHT_TEST(coming_back_late_keeps_the_run_ranked_and_its_crew_size_is_its_peak),
        FLIGHT_TEST(joining_during_the_results_does_not_change_them),
        FLIGHT_TEST(a_campaign_carries_lives_score_and_weapons_on_to_its_ending),
        FLIGHT_TEST(finishing_a_level_brings_back_a_player_who_was_out),
        FLIGHT_TEST(a_newcomer_closes_a_campaigns_ranking_after_the_first_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
