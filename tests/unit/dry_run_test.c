#include "tests/support/level_fixture.h"
#include "tools/authoring/dry_run_warnings.h"

#define STILL "'position':{'x':70,'y':20},'speed':0"
#define LATER "{'type':'SpawnEnemy','timestamp':2,'enemyId':'fast'," AT_84_20 "}"
#define FIRING(gun)                                               \
    "[" ENEMY(STILL ",'behavior':{'type':'sequence','children':[" \
                    "{'type':'fire','gun':" gun "},{'type':'wait','duration':99}]}") "]"

/* Lists the first 20 s of one kind of event: a bullet by its Angle, anything else by its tick. */
static const char *play(LevelFixture *files, const char *json, int32_t kill_after_ticks,
                        EventKind kind)
{
    DryRunDef def = dry_run_for_level(level_fixture_load(files, json));
    const char *list = "";

    def.kill_after_ticks = def.boss_kill_after_ticks = kill_after_ticks;
    def.kills_only_if_waited_for = false;
    def.duration_ticks = 20 * TICKS_PER_SECOND;

    DryRun *dry_run = dry_run_create(&def);
    while (dry_run_step(dry_run)) {
        for (int i = 0; i < dry_run->events->count; i++) {
            const Event *event = &dry_run->events->items[i];
            if (event->kind == kind) {
                list = level_fixture_format(files, "%s%u ", list,
                                            kind == EVENT_BULLET ? event->motion.angle
                                                                 : world_tick(dry_run->world));
            }
        }
    }
    dry_run_destroy(dry_run);
    return list;
}

static void a_wait_counts_a_spawn_of_its_own_timestamp(void **state)
{
    const char *level = "[" ENEMY(STILL) ",{'type':'WaitUntilClear','timestamp':1}," LATER "]";
    assert_string_equal(play(*state, level, 180, EVENT_SPAWN), "60 300 ");
    assert_string_equal(play(*state, level, NEVER_KILLED, EVENT_SPAWN), "60 ");
}

static void two_waits_in_a_row_add_up_and_a_timeout_cuts_one_short(void **state)
{
    const char *level =
        "[" ENEMY(STILL) ",{'type':'WaitTime','timestamp':1,'duration':1},"
                         "{'type':'WaitUntilClear','timestamp':1,'timeout':2}," LATER "]";
    assert_string_equal(play(*state, level, NEVER_KILLED, EVENT_SPAWN), "60 300 ");
}

static void a_boss_that_dies_before_its_phase_ends_the_wait(void **state)
{
    const char *level = "[{'type':'SpawnBoss','timestamp':1,'enemyId':'tank'," STILL "},"
                        "{'type':'WaitForBossPhase','timestamp':1,'phase':2}," LATER "]";
    assert_string_equal(play(*state, level, 60, EVENT_SPAWN), "60 180 ");
}

static void a_group_enters_at_its_interval(void **state)
{
    const char *level = "[" ENEMY(AT_84_20 ",'count':4,'interval':0.31") "]";
    assert_string_equal(play(*state, level, NEVER_KILLED, EVENT_SPAWN), "60 79 97 116 ");
}

static void a_spawner_runs_beside_a_tree_that_keeps_failing(void **state)
{
    const char *level = "[" ENEMY(STILL ",'spawner':{'enemyId':'fast','interval':6},"
                                        "'behavior':{'type':'health','atMost':0}") "]";
    assert_string_equal(play(*state, level, NEVER_KILLED, EVENT_SPAWN), "60 420 781 1142 ");
}

static void a_charge_gets_its_turn_beside_a_tree_that_is_always_steering(void **state)
{
    const char *level = "[" ENEMY(STILL ",'charge':{'interval':15,'speed':60},'behavior':"
                                        "{'type':'move','by':{'x':0,'y':0},'speed':9}") "]";
    assert_string_not_equal(play(*state, level, NEVER_KILLED, EVENT_WIND_UP), "");
}

static void each_bullet_pattern_fires_along_its_own_angles(void **state)
{
    static const char *const cases[][2] = {
        {FIRING("{'type':'single','angle':90}"), "64 "},
        {FIRING("{'type':'aimed','bursts':2}"), "128 128 "},
        {FIRING("{'type':'fan','count':3,'spread':90}"), "96 128 160 "},
        {FIRING("{'type':'ring','count':4}"), "64 128 192 0 "},
        {FIRING("{'type':'ring','count':3}"), "43 128 213 "},
        {FIRING("{'type':'spiral','count':2,'bursts':3,'turn':45}"), "128 0 160 32 192 64 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(play(*state, cases[i][0], NEVER_KILLED, EVENT_BULLET), cases[i][1]);
    }
}

static DryRunEnding ending_with_no_kills(LevelFixture *files, const char *json)
{
    DryRunDef def = dry_run_for_level(level_fixture_load(files, json));

    def.kill_after_ticks = NEVER_KILLED;
    RunSummary run_summary = run_summary_make(&def);
    DryRunEnding ending = run_summary.ending;
    run_summary_free(&run_summary);
    return ending;
}

static void a_dry_run_gives_up_only_on_a_level_that_cannot_go_on(void **state)
{
    assert_int_equal(ending_with_no_kills(
                         *state, "[" ENEMY(STILL ",'spawner':{'enemyId':'fast','interval':1}") "]"),
                     ENDING_STALLED);
    assert_int_equal(
        ending_with_no_kills(
            *state,
            "[" ENEMY(
                AT_84_20
                ",'count':2,'interval':400") ","
                                             "{'type':'WaitTime','timestamp':1,'duration':900}]"),
        ENDING_FINISHED);
}

static void assert_warns(LevelFixture *files, const char *json, const char *cause)
{
    DryRunDef def = dry_run_for_level(level_fixture_load(files, json));
    RunSummary run_summary = run_summary_make(&def);

    dry_run_warn(&run_summary, "level.json", &files->report);
    run_summary_free(&run_summary);
    assert_only_problem(&files->report, SEVERITY_WARNING, "", cause);
}

static void a_dry_run_warns_of_full_pools_and_of_enemies_stuck_off_screen(void **state)
{
    assert_warns(*state, "[" ENEMY(STILL ",'count':257,'interval':0.5") "]", "256 live enemies");
    assert_warns(*state, FIRING("{'type':'ring','count':600,'bursts':2}"), "1024 enemy bullets");
    assert_warns(
        *state,
        "[" ENEMY(AT_84_20 ",'speed':0") ",{'type':'WaitTime','timestamp':1,'duration':40}]",
        "30 s off screen");
}

static void a_dry_run_warns_of_an_enemy_that_is_never_seen(void **state)
{
    assert_warns(*state, "[" ENEMY("'position':{'x':84,'y':-20}") "]", "never seen");
    assert_warns(*state, "[" ENEMY("'position':{'x':84,'y':55},'speed':2") "]", "never seen");
}

static void a_dry_run_of_a_long_level_says_how_much_it_played(void **state)
{
    assert_warns(*state, "[" ENEMY(AT_84_20 ",'count':10000,'interval':4,'speed':1") "]",
                 "only the first");
}

/* The tick at which a first kind of event comes in a stage, or 0. */
static Tick first_tick_of(const Stage *stage, EventKind kind)
{
    DryRunDef def = dry_run_for_level(stage);
    DryRun *dry_run = dry_run_create(&def);
    Tick tick = 0;

    while (tick == 0 && dry_run_step(dry_run)) {
        for (int i = 0; i < dry_run->events->count; i++) {
            tick = dry_run->events->items[i].kind == kind ? world_tick(dry_run->world) : tick;
        }
    }
    dry_run_destroy(dry_run);
    return tick;
}

static void a_path_outranks_a_tree_whose_other_actions_go_on(void **state)
{
    Stage stage = *level_fixture_load(
        *state, "[" ENEMY(AT_84_20 ",'path':[{'x':24,'y':20}],'behavior':"
                                   "{'type':'sequence','children':[{'type':'move','by':{'x':0,'y':"
                                   "20}},{'type':'fire'}]}") "]");

    /* It comes at 1 s. A move takes 1 s, and the path 3 s. */
    assert_int_equal(first_tick_of(&stage, EVENT_BULLET), 120);
    assert_in_range(first_tick_of(&stage, EVENT_COURSE), 240, 300);
    stage.is_rules_1 = true;
    assert_in_range(first_tick_of(&stage, EVENT_COURSE), 60, 60 + LEAD_TICKS);
}

#define SEQUENCE(children) "{'type':'sequence','children':[" children "]}"
#define SELECTOR(children) "{'type':'selector','children':[" children "]}"
#define FLY_DOWN "{'type':'fly','angle':90}"
#define WAIT_1 "{'type':'wait','duration':1}"

static void a_tree_that_steers_only_later_ends_a_path_as_it_did_in_the_release(void **state)
{
    static const struct {
        const char *tree;
        bool steers_at_once;
    } cases[] = {
        {SEQUENCE(WAIT_1 "," FLY_DOWN), false},
        {SEQUENCE("{'type':'fire','gun':{'type':'aimed','bursts':3}}," FLY_DOWN), false},
        {SELECTOR(SEQUENCE("{'type':'time','after':1}," FLY_DOWN) "," WAIT_1), false},
        {SELECTOR(SEQUENCE("{'type':'health','atMost':0.5}," WAIT_1) "," FLY_DOWN), true},
        {SEQUENCE("{'type':'fire'},{'type':'phase','phase':2}," FLY_DOWN), true},
        {"{'type':'parallel','children':[" WAIT_1 "," FLY_DOWN "]}", true},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Stage stage = *level_fixture_load(
            *state, level_fixture_format(
                        *state, "[" ENEMY(AT_84_20 ",'path':[{'x':24,'y':20}],'behavior':%s") "]",
                        cases[i].tree));
        Tick today = first_tick_of(&stage, EVENT_COURSE);

        stage.is_rules_1 = true;
        Tick released = first_tick_of(&stage, EVENT_COURSE);
        assert_int_equal(released == 60, cases[i].steers_at_once);
        assert_true(cases[i].steers_at_once ? today >= 240 : today == released);
    }
}

static const char *groups_then_message(LevelFixture *files, int count)
{
    return level_fixture_format(
        files,
        "[{'type':'Repeat','timestamp':0,'count':%d,'interval':0.05,'commands':[" ENEMY(
            AT_84_20 ",'speed':200,'count':2,'interval':59") "]},{'type':'ShowMessage','timestamp':"
                                                             "55,'text':'a'}]",
        count);
}

static void many_groups_hold_up_the_timeline_only_past_a_limit_that_is_warned_of(void **state)
{
    Stage stage = *level_fixture_load(*state, groups_then_message(*state, 300));

    assert_int_equal(first_tick_of(&stage, EVENT_MESSAGE), 55 * TICKS_PER_SECOND);
    stage.is_rules_1 = true;
    assert_true(first_tick_of(&stage, EVENT_MESSAGE) > 60 * TICKS_PER_SECOND);
    assert_warns(*state, groups_then_message(*state, 1025), "1024 groups");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_wait_counts_a_spawn_of_its_own_timestamp),
        LEVEL_FIXTURE_TEST(two_waits_in_a_row_add_up_and_a_timeout_cuts_one_short),
        LEVEL_FIXTURE_TEST(a_boss_that_dies_before_its_phase_ends_the_wait),
        LEVEL_FIXTURE_TEST(a_group_enters_at_its_interval),
        LEVEL_FIXTURE_TEST(a_spawner_runs_beside_a_tree_that_keeps_failing),
        LEVEL_FIXTURE_TEST(a_charge_gets_its_turn_beside_a_tree_that_is_always_steering),
        LEVEL_FIXTURE_TEST(each_bullet_pattern_fires_along_its_own_angles),
        LEVEL_FIXTURE_TEST(a_dry_run_gives_up_only_on_a_level_that_cannot_go_on),
        LEVEL_FIXTURE_TEST(a_dry_run_warns_of_full_pools_and_of_enemies_stuck_off_screen),
        LEVEL_FIXTURE_TEST(a_dry_run_warns_of_an_enemy_that_is_never_seen),
        LEVEL_FIXTURE_TEST(a_dry_run_of_a_long_level_says_how_much_it_played),
        LEVEL_FIXTURE_TEST(a_path_outranks_a_tree_whose_other_actions_go_on),
        LEVEL_FIXTURE_TEST(a_tree_that_steers_only_later_ends_a_path_as_it_did_in_the_release),
        LEVEL_FIXTURE_TEST(many_groups_hold_up_the_timeline_only_past_a_limit_that_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
