/* Lives, score, and players who come and go. */
#include "server/sim/world_internal.h"
#include "tests/support/world_fixture.h"

/* Seat 0 is rammed at 4.3 s, and so is whatever is in its place every 5 s after. */
static const char *rammers(WorldFixture *sim, int count)
{
    return enemy_at(sim, 4, "basic", (Point){4, 23},
                    level_fixture_format(sim->files, "'count':%d,'interval':5", count));
}

static const char *idle_boss(WorldFixture *sim, Point at)
{
    return enemy_at(sim, 0, "boss", at, "'speed':0,'behavior':{'type':'wait','duration':9}");
}

static void a_hit_costs_a_life_and_the_ship_returns_shielded_for_150_ticks(void **state)
{
    WorldFixture *sim = *state;

    /* The boss sits on the ship's home, so each hit comes as soon as it can. */
    world_fixture_start_level(sim, 1,
                              "{'enemies':{'wall':{'sprite':'huge','boss':true,'speed':0,"
                              "'health':999}},'commands':[%s]}",
                              enemy_at(sim, 0, "wall", (Point){0, 15}, ""));
    world_fixture_run_to(sim, EXPOSED_TICK);
    assert_int_equal(sim->scene->seats[0].lives, 2);
    assert_int_equal(sim->scene->seats[0].flying_from, EXPOSED_TICK + 60);
    world_fixture_await(sim, EVENT_RUN_OVER);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "180 390 600 ");
}

static void unlimited_lives_never_run_out(void **state)
{
    WorldFixture *sim = *state;

    sim->def.lives = 0;
    WORLD_FIXTURE_START(sim, 1, rammers(sim, 10));
    world_fixture_run_to(sim, 60 * TICKS_PER_SECOND);
    assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 10);
    assert_int_equal(sim->scene->seats[0].state, SEAT_FLYING);
}

static void when_all_are_out_the_results_show_for_ten_seconds(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, rammers(sim, 9), idle_boss(sim, (Point){60, 27}));
    assert_int_equal(world_fixture_await(sim, EVENT_RUN_OVER).value, 0);
    assert_int_equal(sim->scene->run.phase, PHASE_DEFEAT);
    assert_int_equal(world_fixture_bodies(sim, BODY_ENEMY), 0);
    assert_int_equal(world_enemies_left(sim->world), 0);
    assert_int_equal(world_ranked_score(sim->world), 30);

    world_fixture_run_to(sim, world_fixture_tick(sim) + 10 * TICKS_PER_SECOND - 1);
    assert_false(world_is_finished(sim->world));
    world_fixture_step(sim);
    assert_true(world_is_finished(sim->world));
}

static void a_player_who_is_out_watches_and_returns_with_one_life_when_a_boss_falls(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 2, rammers(sim, 3), idle_boss(sim, (Point){60, 27}));
    world_fixture_run_to(sim, 20 * TICKS_PER_SECOND);
    assert_int_equal(sim->scene->seats[0].state, SEAT_OUT);
    assert_int_equal(sim->scene->run.phase, PHASE_PLAYING);

    world_fixture_kill_all(sim);
    assert_int_equal(sim->scene->seats[0].state, SEAT_FLYING);
    assert_int_equal(sim->scene->seats[0].lives, 1);
    assert_int_equal(sim->scene->seats[1].lives, 3);
}

static void the_last_hit_scores(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 2, enemy_at(sim, 0, "tank", (Point){20, 22}, "'speed':0"));
    for (int hit = 0; hit < 3; hit++) {
        assert_int_equal(world_fixture_await(sim, EVENT_ENEMY_HIT).seat, 0);
    }
    sim->inputs[0].crown = 1 + 40;
    sim->inputs[1].crown = 1 + 24;
    world_fixture_await(sim, EVENT_KILL);
    assert_int_equal(sim->scene->seats[0].score, 0);
    assert_int_equal(sim->scene->seats[1].score, 40);
}

static void scores_saturate(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, rammers(sim, 1));
    sim->world->scene.seats[0].score = sim->world->ranked_score = UINT64_MAX - 1;
    world_fixture_await(sim, EVENT_KILL);
    assert_int_equal(sim->scene->seats[0].score, UINT64_MAX);
    assert_int_equal(world_ranked_score(sim->world), UINT64_MAX);
}

static void a_newcomer_arrives_shielded_with_fresh_lives(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, rammers(sim, 2));
    world_fixture_run_to(sim, 200);
    world_join(sim->world, 0, 7);
    world_fixture_run_to(sim, 500);
    assert_string_equal(world_fixture_ticks(sim, EVENT_KILL), "258 ");
    assert_int_equal(sim->scene->seats[0].lives, 3);
    world_fixture_await(sim, EVENT_SHIP_HIT);
}

static void a_full_crew_starts_with_no_two_ships_overlapping(void **state)
{
    WorldFixture *sim = *state;

    world_fixture_start_mode(sim, MODE_ENDLESS, SEAT_MAX);
    const Assets *assets = &sim->stages->assets;
    for (int a = 0; a < SEAT_MAX; a++) {
        for (int b = 0; b < a; b++) {
            assert_false(
                boxes_overlap(sprite_box(assets, assets->ship, world_fixture_ship_at(sim, a)),
                              sprite_box(assets, assets->ship, world_fixture_ship_at(sim, b))));
        }
    }
}

static void leaving_and_coming_back_restores_a_player_in_any_seat(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 2, rammers(sim, 1), power_up_at(sim, 0, "line", (Point){8, 24}));
    world_fixture_await(sim, EVENT_SHIP_HIT);
    world_leave(sim->world, 0);
    world_fixture_run_to(sim, 600);
    world_join(sim->world, 5, 1);
    assert_int_equal(sim->scene->seats[5].lives, 2);
    assert_int_equal(sim->scene->seats[5].score, 10);
    assert_int_equal(sim->scene->seats[5].special, PICKUP_LINE);
    assert_int_equal(sim->scene->seats[5].special_count, 2);
}

static void a_player_who_was_out_comes_back_out(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 2, rammers(sim, 3));
    world_fixture_run_to(sim, 20 * TICKS_PER_SECOND);
    world_leave(sim->world, 0);
    world_join(sim->world, 0, 1);
    assert_int_equal(sim->scene->seats[0].state, SEAT_OUT);
    assert_int_equal(sim->scene->seats[0].lives, 0);
}

static void a_run_remembers_the_last_32_who_left(void **state)
{
    WorldFixture *sim = *state;

    for (PlayerId others = 31; others <= 32; others++) {
        WORLD_FIXTURE_START(sim, 1, rammers(sim, 1));
        world_fixture_await(sim, EVENT_SHIP_HIT);
        for (PlayerId other = 1; other <= others; other++) {
            world_leave(sim->world, 0);
            world_join(sim->world, 0, 100 + other);
        }
        world_leave(sim->world, 0);
        world_join(sim->world, 0, 1);
        assert_int_equal(sim->scene->seats[0].score, others == 31 ? 10 : 0);
    }
}

static void a_named_room_waits_until_all_its_players_are_ready(void **state)
{
    WorldFixture *sim = *state;

    sim->def.wait_until_ready = true;
    WORLD_FIXTURE_START(sim, 2, enemy_at(sim, 1, "rock", (Point){70, 5}, ""));
    sim->inputs[0].buttons = BUTTON_READY;
    world_fixture_run_to(sim, 599);
    assert_int_equal(sim->scene->run.phase, PHASE_WAITING);
    sim->inputs[1].buttons = BUTTON_READY;
    world_fixture_run_to(sim, 700);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPAWN), "660 ");
}

static void a_bosss_health_grows_with_the_crew(void **state)
{
    WorldFixture *sim = *state;

    for (int crew = 1; crew <= 4; crew++) {
        WORLD_FIXTURE_START(sim, crew, idle_boss(sim, (Point){60, 15}));
        world_fixture_await(sim, EVENT_KILL);
        assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT) + 1, 40 + 32 * (crew - 1));
    }
}

static void a_boss_grows_for_one_who_joins_its_fight_and_does_not_shrink(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, idle_boss(sim, (Point){60, 15}));
    for (int hit = 0; hit < 20; hit++) {
        world_fixture_await(sim, EVENT_ENEMY_HIT);
    }
    for (int visit = 0; visit < 2; visit++) {
        world_join(sim->world, 1, 2);
        world_leave(sim->world, 1);
        world_fixture_step(sim);
        assert_int_equal(sim->scene->run.boss_health, BOSS_HEALTH_FULL / 2);
    }
    world_fixture_await(sim, EVENT_KILL);
    assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT) + 1, 20 + 72 / 2);
}

static void start_endless_up_to(WorldFixture *sim, uint64_t wave)
{
    sim->def.lives = 0;
    world_fixture_start_mode(sim, MODE_ENDLESS, 2);
    while (sim->scene->run.wave < wave) {
        world_fixture_step(sim);
    }
}

static uint64_t crew_score(const WorldFixture *sim)
{
    uint64_t sum = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        sum += sim->scene->seats[seat].score;
    }
    return sum;
}

static void the_ranked_score_stops_when_a_newcomer_joins_after_wave_five(void **state)
{
    WorldFixture *sim = *state;

    for (uint64_t wave = 5; wave <= 6; wave++) {
        start_endless_up_to(sim, wave);
        uint64_t before = crew_score(sim);
        world_join(sim->world, 2, 3);
        world_fixture_run_to(sim, 90 * TICKS_PER_SECOND);
        assert_true(crew_score(sim) > before);
        assert_int_equal(sim->scene->run.ranking_closed, wave == 6);
        assert_int_equal(world_ranked_score(sim->world), wave == 6 ? before : crew_score(sim));
        assert_int_equal(world_crew_size(sim->world), wave == 6 ? 2 : 3);
    }
}

static void coming_back_late_keeps_the_run_ranked_and_its_crew_size_is_its_peak(void **state)
{
    WorldFixture *sim = *state;

    start_endless_up_to(sim, 10);
    world_leave(sim->world, 0);
    world_leave(sim->world, 1);
    world_join(sim->world, 0, 2);
    assert_false(sim->scene->run.ranking_closed);
    assert_int_equal(world_crew_size(sim->world), 2);
}

static void joining_during_the_results_does_not_change_them(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, rammers(sim, 3));
    world_fixture_await(sim, EVENT_RUN_OVER);
    world_join(sim->world, 1, 2);
    world_fixture_step(sim);
    assert_int_equal(world_crew_size(sim->world), 1);
    assert_int_equal(sim->scene->run.phase, PHASE_DEFEAT);
}

static void start_two_levels(WorldFixture *sim, int crew, int rams)
{
    const char *levels[] = {
        level_fixture_format(sim->files, "[%s,%s]", rammers(sim, rams),
                             power_up_at(sim, 0, "laser", (Point){8, 24})),
        level_fixture_format(sim->files, "{'theme':'dark','commands':[%s]}",
                             enemy_at(sim, 1, "fast", (Point){84, 5}, "")),
    };
    world_fixture_start_campaign(sim, crew, levels, 2);
}

static void a_campaign_carries_lives_score_and_weapons_on_to_its_ending(void **state)
{
    WorldFixture *sim = *state;

    start_two_levels(sim, 1, 1);
    assert_int_equal(world_fixture_await(sim, EVENT_LEVEL_START).value, 2);
    assert_ptr_equal(world_stage(sim->world), &sim->stages[1]);
    assert_true(sim->scene->run.dark);
    assert_int_equal(sim->scene->seats[0].lives, 2);
    assert_int_equal(sim->scene->seats[0].score, 10);
    assert_int_equal(sim->scene->seats[0].special, PICKUP_LASER);

    assert_int_equal(world_fixture_await(sim, EVENT_RUN_OVER).value, 1);
    assert_int_equal(sim->scene->run.phase, PHASE_VICTORY);
    assert_int_equal(world_fixture_count(sim, EVENT_LEVEL_DONE), 2);
}

static void finishing_a_level_brings_back_a_player_who_was_out(void **state)
{
    WorldFixture *sim = *state;

    start_two_levels(sim, 2, 3);
    world_fixture_await(sim, EVENT_LEVEL_START);
    assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 3);
    assert_int_equal(sim->scene->seats[0].state, SEAT_FLYING);
    assert_int_equal(sim->scene->seats[0].lives, 1);
}

static void a_newcomer_closes_a_campaigns_ranking_after_the_first_level(void **state)
{
    WorldFixture *sim = *state;

    start_two_levels(sim, 1, 1);
    world_fixture_await(sim, EVENT_LEVEL_DONE);
    world_join(sim->world, 1, 2);
    assert_false(sim->scene->run.ranking_closed);
    world_fixture_await(sim, EVENT_LEVEL_START);
    world_join(sim->world, 2, 3);
    assert_true(sim->scene->run.ranking_closed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_hit_costs_a_life_and_the_ship_returns_shielded_for_150_ticks),
        WORLD_FIXTURE_TEST(unlimited_lives_never_run_out),
        WORLD_FIXTURE_TEST(when_all_are_out_the_results_show_for_ten_seconds),
        WORLD_FIXTURE_TEST(a_player_who_is_out_watches_and_returns_with_one_life_when_a_boss_falls),
        WORLD_FIXTURE_TEST(the_last_hit_scores),
        WORLD_FIXTURE_TEST(scores_saturate),
        WORLD_FIXTURE_TEST(a_newcomer_arrives_shielded_with_fresh_lives),
        WORLD_FIXTURE_TEST(a_full_crew_starts_with_no_two_ships_overlapping),
        WORLD_FIXTURE_TEST(leaving_and_coming_back_restores_a_player_in_any_seat),
        WORLD_FIXTURE_TEST(a_player_who_was_out_comes_back_out),
        WORLD_FIXTURE_TEST(a_run_remembers_the_last_32_who_left),
        WORLD_FIXTURE_TEST(a_named_room_waits_until_all_its_players_are_ready),
        WORLD_FIXTURE_TEST(a_bosss_health_grows_with_the_crew),
        WORLD_FIXTURE_TEST(a_boss_grows_for_one_who_joins_its_fight_and_does_not_shrink),
        WORLD_FIXTURE_TEST(the_ranked_score_stops_when_a_newcomer_joins_after_wave_five),
        WORLD_FIXTURE_TEST(coming_back_late_keeps_the_run_ranked_and_its_crew_size_is_its_peak),
        WORLD_FIXTURE_TEST(joining_during_the_results_does_not_change_them),
        WORLD_FIXTURE_TEST(a_campaign_carries_lives_score_and_weapons_on_to_its_ending),
        WORLD_FIXTURE_TEST(finishing_a_level_brings_back_a_player_who_was_out),
        WORLD_FIXTURE_TEST(a_newcomer_closes_a_campaigns_ranking_after_the_first_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
