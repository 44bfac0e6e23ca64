/* Each command, and the timeline's edges. See also dry_run_test.c. */
#include "tests/support/rig_fixture.h"
#include "tests/support/world_fixture.h"

#define ASIDE ((Point){70, 8})

/* Its tick shows when the timeline got there. */
static const char *marker(WorldFixture *sim, double seconds)
{
    return command_at(sim, seconds, "ShowMessage", "'text':'here'");
}

static void commands_run_in_time_order_and_ties_in_file_order(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 2, "rock", (Point){70, 30}, ""),
                        enemy_at(sim, 1, "rock", (Point){70, 20}, ""),
                        enemy_at(sim, 1, "rock", (Point){70, 10}, ""));
    world_fixture_run_to(sim, 200);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPAWN), "60 60 120 ");
    assert_int_equal(world_fixture_nth(sim, EVENT_SPAWN, 0).event.at.y, 20);
}

static void a_wait_holds_back_a_spawn_of_its_own_timestamp_only_if_that_follows_it(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, command_at(sim, 1, "WaitUntilClear", ""),
                        enemy_at(sim, 1, "rock", ASIDE, ""),
                        command_at(sim, 1, "WaitTime", "'duration':2"),
                        enemy_at(sim, 1, "rock", ASIDE, ""), marker(sim, 2));
    world_fixture_run_to(sim, 300);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPAWN), "60 181 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_MESSAGE), "240 ");
}

static void wait_until_clear_waits_for_the_rest_of_a_group(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 1, "rock", ASIDE, "'count':2,'interval':5"),
                        command_at(sim, 1, "WaitUntilClear", ""), marker(sim, 1));
    world_fixture_run_to(sim, 100);
    world_fixture_kill_all(sim);
    world_fixture_run_to(sim, 399);
    world_fixture_kill_all(sim);
    world_fixture_step(sim);
    assert_string_equal(world_fixture_ticks(sim, EVENT_MESSAGE), "401 ");
}

static void wait_for_kills_counts_only_those_after_it_began(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 0, "rock", ASIDE, "'count':9"),
                        command_at(sim, 1.5, "WaitForKills", "'kills':2"), marker(sim, 1.5));
    while (world_fixture_count(sim, EVENT_MESSAGE) == 0) {
        world_fixture_kill_all(sim);
    }
    assert_string_equal(world_fixture_ticks(sim, EVENT_KILL), "2 62 122 182 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_MESSAGE), "183 ");
}

static void wait_for_kills_ends_when_none_is_left_to_kill(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 0, "fast", ASIDE, ""),
                        command_at(sim, 0, "WaitForKills", "'kills':1"));
    world_fixture_await(sim, EVENT_ESCAPE);
    world_fixture_step(sim);
    assert_int_equal(world_fixture_count(sim, EVENT_WAIT_END), 1);
}

static void start_boss_and_wait(WorldFixture *sim, const char *keys)
{
    WORLD_FIXTURE_START(sim, 1,
                        command_at(sim, 0, "SpawnBoss",
                                   "'enemyId':'rock','position':{'x':20,'y':25},'behavior':"
                                   "{'type':'sequence','children':[{'type':'health','atMost':0.9},"
                                   "{'type':'phase','phase':3}]}"),
                        command_at(sim, 0, "WaitForBossPhase", keys));
}

static void wait_for_boss_phase_ends_at_that_health_or_that_phase_or_a_later_one(void **state)
{
    static const struct {
        const char *keys;
        int hits;
    } cases[] = {{"'health':0.75", 25}, {"'phase':3", 10}, {"'phase':2", 10}, {"'phase':4", 99}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_boss_and_wait(*state, cases[i].keys);
        assert_int_equal(world_fixture_await(*state, EVENT_WAIT_END).value, 0);
        assert_int_equal(world_fixture_count(*state, EVENT_ENEMY_HIT), cases[i].hits);
    }
}

static void every_wait_gives_up_at_its_timeout(void **state)
{
    static const char *const waits[][2] = {
        {"WaitUntilClear", "'timeout':2"},
        {"WaitTime", "'timeout':2,'duration':9"},
        {"WaitForKills", "'timeout':2,'kills':1"},
        {"WaitForBossPhase", "'timeout':2,'health':0.5"},
        {"Cutscene", "'timeout':2,'duration':9,'sprite':'huge','text':'Hm'"},
    };
    WorldFixture *sim = *state;

    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 0, "boss", (Point){60, 14}, ""),
                            command_at(sim, 1, waits[i][0], waits[i][1]),
                            power_up_at(sim, 2, "line", ASIDE));
        assert_int_equal(world_fixture_await(sim, EVENT_WAIT_END).value, 1);
        assert_int_equal(sim->scene->run.cutscene, 0);
        world_fixture_await(sim, EVENT_PICKUP);
        assert_int_equal(world_fixture_tick(sim), 240);
    }
}

static void an_enemy_stuck_off_screen_is_removed_after_30_seconds(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 1, "rock", (Point){84, 20}, ""),
                        enemy_at(sim, 1, "rock", (Point){83, 20}, ""));
    assert_int_equal(world_fixture_await(sim, EVENT_STUCK).body, 0);
    assert_int_equal(world_fixture_tick(sim), 60 + LEAD_TICKS + SECONDS(30));
    world_fixture_run_to(sim, SECONDS(100));
    assert_int_equal(world_enemies_left(sim->world), 1);
}

static void a_message_shows_for_its_duration_while_play_goes_on(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, command_at(sim, 1, "ShowMessage", "'text':'Hello','duration':2"),
                        command_at(sim, 2, "SetTheme", "'theme':'dark'"));
    world_fixture_run_to(sim, 119);
    assert_false(sim->scene->run.dark);
    world_fixture_run_to(sim, 179);
    assert_true(sim->scene->run.dark);
    assert_string_equal(sim->stages->assets.texts[sim->scene->run.message - 1], "Hello");
    world_fixture_step(sim);
    assert_int_equal(sim->scene->run.message, 0);
}

static void a_cutscene_stops_the_clock_and_keeps_ships_safe_until_a_second_after(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1,
                        enemy_at(sim, 4, "basic", (Point){4, 23}, "'count':40,'interval':0.1"),
                        command_at(sim, 4, "Cutscene", "'sprite':'huge','text':'Hm','duration':2"),
                        power_up_at(sim, 4.5, "line", ASIDE));
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_int_equal(world_fixture_tick(sim), SECONDS(7));
    assert_string_equal(world_fixture_ticks(sim, EVENT_PICKUP), "390 ");
}

static void the_timeline_is_done_after_its_last_command_and_the_level_once_clear(void **state)
{
    WorldFixture *sim = *state;

    world_fixture_start_level(sim, 0, "[%s]", enemy_at(sim, 1, "rock", ASIDE, ""));
    world_fixture_run_to(sim, 499);
    world_fixture_kill_all(sim);
    world_fixture_run_to(sim, 600);
    assert_string_equal(world_fixture_ticks(sim, EVENT_TIMELINE_DONE), "60 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_LEVEL_DONE), "500 ");
}

static void an_enemy_flies_its_path_at_a_steady_speed_and_then_straight_on(void **state)
{
    static const Point each_second[] = {{80, 10}, {60, 10}, {50, 20}, {50, 40}};
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(
        sim, 0,
        enemy_at(sim, 1, "basic", each_second[0], "'path':[{'x':50,'y':10},{'x':50,'y':25}]"));
    for (Tick i = 0; i < COUNT_OF(each_second); i++) {
        world_fixture_run_to(sim, SECONDS(1 + i) + LEAD_TICKS);
        assert_at(world_fixture_body_at(sim, 0), each_second[i].x, each_second[i].y);
    }
    world_fixture_await(sim, EVENT_ESCAPE);
}

static void shot_times_count_from_when_an_enemy_appears(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 1, "fighter", ASIDE, "'speed':0,'shots':[0.5,2]"));
    world_fixture_run_to(sim, SECONDS(20));
    assert_string_equal(world_fixture_ticks(sim, EVENT_BULLET), "90 180 ");
    assert_int_equal(world_fixture_nth(sim, EVENT_BULLET, 0).event.motion.start,
                     world_fixture_nth(sim, EVENT_SPAWN, 0).event.motion.start + 30);
}

static void starting_part_way_skips_all_before_but_the_theme(void **state)
{
    WorldFixture *sim = *state;

    sim->def.start_at_ticks = SECONDS(10);
    WORLD_FIXTURE_START(sim, 0, command_at(sim, 1, "SetTheme", "'theme':'dark'"),
                        enemy_at(sim, 2, "rock", ASIDE, ""),
                        command_at(sim, 3, "WaitUntilClear", ""),
                        enemy_at(sim, 11, "rock", ASIDE, ""));
    world_fixture_run_to(sim, 200);
    assert_true(sim->scene->run.dark);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPAWN), "60 ");
}

static Input hold(void *input, const View *view)
{
    (void)view;
    return *(const Input *)input;
}

static void a_pause_during_a_wait_counts_for_nothing(void **state)
{
    WorldFixture *sim = *state;
    const char *level = level_fixture_format(sim->files, "[%s,%s,%s]",
                                             command_at(sim, 1, "WaitTime", "'duration':5"),
                                             marker(sim, 2), marker(sim, 60));
    ContentSources sources = {FROZEN_DIR, NULL,
                              level_fixture_write(sim->files, "wait.json", level)};
    LobbyDef def = default_lobby();
    Input input = {0};

    def.content = content_load(&sources, NULL, &sim->files->report);
    Rig *rig = rig_create(def, 1);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
    player->pilot = (Pilot){&input, hold};
    rig_run(rig, SECONDS(3));
    input.buttons = BUTTON_PAUSE;
    rig_run(rig, SECONDS(30));
    const RunStatus *run = &view_of(player)->scene->run;
    assert_true(view_of(player)->paused);
    assert_int_equal(run->message_from, 0);

    input.buttons = 0;
    rig_run(rig, SECONDS(2));
    assert_int_equal(run->message_from, 0);
    rig_run(rig, SECONDS(6));
    assert_int_equal(run->message_from - run->wave_from, SECONDS(7));
    rig_destroy(rig);
    content_release(def.content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(commands_run_in_time_order_and_ties_in_file_order),
        WORLD_FIXTURE_TEST(a_wait_holds_back_a_spawn_of_its_own_timestamp_only_if_that_follows_it),
        WORLD_FIXTURE_TEST(wait_until_clear_waits_for_the_rest_of_a_group),
        WORLD_FIXTURE_TEST(wait_for_kills_counts_only_those_after_it_began),
        WORLD_FIXTURE_TEST(wait_for_kills_ends_when_none_is_left_to_kill),
        WORLD_FIXTURE_TEST(wait_for_boss_phase_ends_at_that_health_or_that_phase_or_a_later_one),
        WORLD_FIXTURE_TEST(every_wait_gives_up_at_its_timeout),
        WORLD_FIXTURE_TEST(an_enemy_stuck_off_screen_is_removed_after_30_seconds),
        WORLD_FIXTURE_TEST(a_message_shows_for_its_duration_while_play_goes_on),
        WORLD_FIXTURE_TEST(a_cutscene_stops_the_clock_and_keeps_ships_safe_until_a_second_after),
        WORLD_FIXTURE_TEST(the_timeline_is_done_after_its_last_command_and_the_level_once_clear),
        WORLD_FIXTURE_TEST(an_enemy_flies_its_path_at_a_steady_speed_and_then_straight_on),
        WORLD_FIXTURE_TEST(shot_times_count_from_when_an_enemy_appears),
        WORLD_FIXTURE_TEST(starting_part_way_skips_all_before_but_the_theme),
        WORLD_FIXTURE_TEST(a_pause_during_a_wait_counts_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
