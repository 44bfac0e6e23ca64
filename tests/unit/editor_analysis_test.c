/* editor_analysis_test.c: the timeline and the preview show what the simulation really does. */
#include "client/render/frame.h"
#include "server/sim/checkpoint.h"
#include "tests/support/level_fixture.h"
#include "tools/editor/model/analysis.h"
#include "tools/editor/model/boss_start.h"
#include "tools/editor/model/endless_export.h"
#include "tools/editor/model/time_axis.h"

#include <math.h>
#include <string.h>

#define SPAWN(time, enemy) \
    "{'type':'SpawnEnemy','timestamp':" #time ",'enemyId':'" enemy "'," AT_84_20 "}"
#define WAIT(time, type, keys) "{'type':'" type "','timestamp':" #time keys "}"

static Analysis *analysis_json(LevelFixture *files, const char *json)
{
    return analysis_create(level_copy_make(files->catalogue,
                                           level_fixture_path(files, "level.json"),
                                           level_fixture_json(files, json), NULL),
                           (StandIns){0});
}

static int count_tone(const Frame *frame, Tone tone)
{
    int count = 0;
    for (int y = HUD_HEIGHT; y < GRID_HEIGHT; y++) {
        for (int x = 0; x < GRID_WIDTH; x++) {
            count += frame->tones[y][x] == tone;
        }
    }
    return count;
}

static void each_enemy_is_drawn_at_the_time_when_it_really_spawns(void **state)
{
    static const char *const commands[] = {
        WAIT(0, "WaitUntilClear", ""), /* over at once */
        SPAWN(1, "basic"),
        WAIT(2, "WaitUntilClear", ""),
        WAIT(2, "WaitTime", ",'duration':3"),
        SPAWN(2, "tank"),
        WAIT(3, "WaitTime", ",'duration':-1"), /* an error, and so left out */
        WAIT(3, "WaitTime", ",'duration':1"),
        WAIT(4, "WaitForKills", ",'kills':1,'timeout':2"),
        SPAWN(5, "fast"),
        NULL,
    };
    g_autofree char *joined = g_strjoinv(",", (char **)commands);
    Analysis *analysis = analysis_json(*state, level_fixture_format(*state, "[%s]", joined));
    cJSON *level = level_text_parse_own(analysis->source.text);
    g_autoptr(GArray) items = timeline_items_list(level);
    const SummaryEvent *mark = analysis->run_summary.events;

    axis_lay_out(items, analysis->waits);
    g_autoptr(GArray) axis = axis_create(items, NULL);
    assert_int_equal(axis->len, 4);
    FOR_EACH_TIMELINE_ITEM (item, items) {
        assert_true(fabs(axis_clock(axis, item->played + item->wait_length / 2) - item->seconds) <
                    1e-9);
        if (item->kind == COMMAND_SPAWN_ENEMY) {
            for (; mark->kind != EVENT_SPAWN; mark++) {
            }
            /* Each wait in a row holds back its own timestamp's commands by a tick. */
            assert_in_range(mark++->tick - (Tick)lround(item->played * TICKS_PER_SECOND), 0, 2);
        }
    }
    assert_true(fabs(axis_clock(axis, axis_played(axis, 4.5)) - 4.5) < 1e-9);
    cJSON_Delete(level);
    analysis_destroy(analysis);
}

static void a_level_with_errors_is_still_previewed_without_its_faulty_parts(void **state)
{
    Analysis *analysis = analysis_json(
        *state, "{'hud':'left','enemies':{'ghost':{},'mine':{'sprite':'tank'}},'commands':[" SPAWN(
                    1, "tnak") "," SPAWN(2, "mine") "," SPAWN(3, "ghost") "]}");
    cJSON *level = level_text_parse_own(analysis->source.text);
    const Report *report = &analysis->report;
    const char *rest = NULL;

    assert_int_equal(report->found[SEVERITY_ERROR], 3);
    assert_int_equal(level_json_find(level, report->problems[0].place, &rest), 0);
    assert_string_equal(rest, ".enemyId");
    assert_int_equal(analysis->run_summary.enemies, 1);
    assert_true(count_tone(preview_player_show(analysis->preview_player, 5 * TICKS_PER_SECOND),
                           TONE_INK) > 20);
    cJSON_Delete(level);
    analysis_destroy(analysis);
}

static void any_json_at_all_can_be_analysed(void **state)
{
    static const char *const levels[] = {"[]", "{}", "{'commands':7,'waves':{}}", "[[],null]",
                                         "{'a b':1,'field':{'width':0}," ONE_SPAWN "}"};

    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Analysis *analysis = analysis_json(*state, levels[i]);
        assert_true(analysis->report.found[SEVERITY_ERROR] > 0);
        assert_non_null(preview_player_show(analysis->preview_player, 100));
        analysis_destroy(analysis);
    }
}

static void the_problems_include_those_that_only_playing_brings_out(void **state)
{
    level_fixture_draw(*state, "wall.png", "....WB\n");
    Analysis *analysis = analysis_json(*state, "{'map':{'file':'wall.png','cell':43}}");

    assert_only_problem(&analysis->report, SEVERITY_WARNING, "$.map", "no ship can get through");
    analysis_destroy(analysis);
}

static void one_mistake_in_many_places_is_listed_once_and_marked_at_each(void **state)
{
    Analysis *analysis =
        analysis_json(*state, "[" SPAWN(1, "tnak") "," SPAWN(2, "tank") "," SPAWN(3, "tnak") "]");

    assert_int_equal(analysis->mistakes->len, 1);
    assert_int_equal(g_array_index(analysis->mistakes, Mistake, 0).count, 2);
    for (int number = 0; number < 3; number++) {
        assert_int_equal(g_hash_table_contains(analysis->faults, GINT_TO_POINTER(number)),
                         number != 1);
    }
    analysis_destroy(analysis);
}

static void the_preview_shows_a_map(void **state)
{
    level_fixture_draw(*state, "floor.png", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    Analysis *analysis = analysis_json(*state, "{'map':{'file':'floor.png'}}");
    int before = count_tone(preview_player_show(analysis->preview_player, 0), TONE_INK);

    assert_true(count_tone(preview_player_show(analysis->preview_player, 7 * TICKS_PER_SECOND),
                           TONE_INK) > before + GRID_WIDTH);
    analysis_destroy(analysis);
}

static void scrubbing_to_any_tick_gives_the_world_that_playing_to_it_does(void **state)
{
    Analysis *analysis =
        analysis_json(*state, "[" SPAWN(1, "fighter") "," SPAWN(2, "blinker") "," WAIT(
                                  3, "WaitUntilClear", "") "," SPAWN(4, "boss") "]");
    DryRunDef def = dry_run_for_level(&analysis->level->stage);
    DryRun *dry_run = dry_run_create(&def);
    g_autoptr(GArray) hashes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Random random = {.seed = 9};

    do {
        uint64_t hash = world_hash(dry_run->world);
        g_array_append_val(hashes, hash);
    } while (dry_run_step(dry_run));
    for (int i = 0; i < 100; i++) {
        Tick tick = (Tick)random_below(&random, (int)hashes->len - 1);
        preview_player_show(analysis->preview_player, tick);
        assert_true(world_hash(preview_player_world(analysis->preview_player)) ==
                    g_array_index(hashes, uint64_t, tick));
    }
    dry_run_destroy(dry_run);
    analysis_destroy(analysis);
}

static GString *list_arrivals(RunDef run, uint64_t end_wave)
{
    DryRun *dry_run = dry_run_create(&(DryRunDef){.run = run});
    GString *list = g_string_new(NULL);
    Tick early_ticks = 0;

    while (dry_run_step(dry_run) && world_scene(dry_run->world)->run.wave < end_wave) {
        for (int i = 0; i < dry_run->events->count; i++) {
            const Event *event = &dry_run->events->items[i];
            const Motion *motion = &event->motion;
            /* A level keeps its timestamps round, and so goes on a tick sooner after a boss. */
            early_ticks += run.mode == MODE_CAMPAIGN && event->kind == EVENT_WAIT_END;
            if (event->kind == EVENT_SPAWN || event->kind == EVENT_PICKUP) {
                g_string_append_printf(list, "%u: %d at %d,%d by %u at %d\n",
                                       motion->start + early_ticks, event->sprite, motion->x,
                                       motion->y, motion->shape, motion->speed);
            }
        }
    }
    dry_run_destroy(dry_run);
    return list;
}

static void exported_waves_spawn_what_the_table_does(void **state)
{
    LevelFixture *files = *state;
    cJSON *json = endless_export(files->catalogue, (EndlessExportDef){555, 3, 40});
    g_autofree char *text = level_text_print(json);
    const Stage *stage = level_fixture_load(files, text);
    Level *endless = level_for_mode(files->catalogue, MODE_CLASSIC, &files->report);
    g_autoptr(GString) expected =
        list_arrivals((RunDef){MODE_CLASSIC, &endless->stage, 1, .seed = 555, .start_wave = 3}, 43);
    g_autoptr(GString) actual =
        list_arrivals((RunDef){MODE_CAMPAIGN, stage, 1, .start_wave = 1}, 2);

    assert_contains(text, "SpawnBoss");
    assert_contains(text, "SpawnPowerUp");
    assert_string_equal(actual->str, expected->str);
    level_release(endless);
    cJSON_Delete(json);
}

static void what_a_repeat_or_a_random_holds_is_drawn_when_it_really_spawns(void **state)
{
    const char *choices = level_fixture_format(
        *state, "[[%s,%s],[%s,%s]]", WAIT(0, "WaitTime", ",'duration':1"), SPAWN(1, "basic"),
        WAIT(0.5, "WaitTime", ",'duration':2"), SPAWN(1.5, "fast"));
    Analysis *analysis = analysis_json(
        *state,
        level_fixture_format(*state,
                             "[{'type':'Repeat','timestamp':1,'count':6,'interval':2,'commands':[{'"
                             "type':'Random','timestamp':0,'choices':%s}]},%s,%s]",
                             choices, WAIT(4, "WaitTime", ",'duration':3"), SPAWN(20, "tank")));
    cJSON *level = level_text_parse_own(analysis->source.text);
    g_autoptr(GArray) items = timeline_items_list(level);
    const SummaryEvent *mark = analysis->run_summary.events;
    int drawn = 0;

    axis_lay_out(items, analysis->waits);
    FOR_EACH_TIMELINE_ITEM (item, items) {
        if (item->kind == COMMAND_SPAWN_ENEMY && !item->is_skipped) {
            for (; mark->kind != EVENT_SPAWN; mark++) {
            }
            assert_string_equal(mark->stage->enemies[mark->enemy].name, item->name);
            assert_in_range(mark++->tick - (Tick)lround(item->played * TICKS_PER_SECOND), 0, 2);
            drawn++;
        }
    }
    assert_int_equal(drawn, 7);
    assert_int_equal(analysis->run_summary.enemies, 7);
    cJSON_Delete(level);
    analysis_destroy(analysis);
}

static void each_enemy_of_a_formation_has_its_course(void **state)
{
    Analysis *analysis = analysis_json(
        *state,
        "[" WAIT(1, "SpawnEnemy", ",'enemyId':'basic','count':5,'formation':'V'," AT_84_20) "]");
    cJSON *level = level_text_parse_own(analysis->source.text);
    g_autoptr(GArray) items = timeline_items_list(level);
    const TimelineItem *item = &g_array_index(items, TimelineItem, 0);
    g_autoptr(GPtrArray) motions = analysis_motions(analysis, item);

    assert_int_equal(motions->len, 5);
    assert_true(timeline_item_delay(item, 4) == 0);
    cJSON_Delete(level);
    analysis_destroy(analysis);
}

/* In the first seconds of a run that F5 would start there. */
static int count_bosses_from(LevelFixture *files, const Analysis *analysis, double played,
                             double clock)
{
    cJSON *level = boss_start_level(analysis, played, clock);
    g_autofree char *text = level_text_print(level);
    Analysis *copy =
        analysis_create(level_copy_make(files->catalogue, "level.json", text, NULL), (StandIns){0});
    DryRunDef def = dry_run_for_level(&copy->level->stage);
    int bosses = 0;

    assert_int_equal(copy->report.found[SEVERITY_ERROR], 0);
    def.run.start_at_ticks = (uint32_t)(clock * TICKS_PER_SECOND);
    def.duration_ticks = 5 * TICKS_PER_SECOND;
    RunSummary summary = run_summary_make(&def);
    for (uint32_t i = 0; i < summary.event_count; i++) {
        bosses += summary.events[i].kind == EVENT_SPAWN && summary.events[i].boss;
    }
    run_summary_free(&summary);
    analysis_destroy(copy);
    cJSON_Delete(level);
    return bosses;
}

static void a_start_inside_a_boss_fight_has_the_boss_and_one_after_it_has_not(void **state)
{
    Analysis *analysis = analysis_json(
        *state, level_fixture_format(
                    *state, "[%s,%s,%s]",
                    WAIT(1, "SpawnBoss", ",'enemyId':'tank','speed':0,'position':{'x':60,'y':20}"),
                    WAIT(3, "WaitForBossPhase", ",'health':0"), SPAWN(9, "basic")));
    double wait = g_array_index(analysis->waits, double, 0);

    assert_true(wait > 10);
    assert_int_equal(count_bosses_from(*state, analysis, 1, 1), 1);
    assert_int_equal(count_bosses_from(*state, analysis, 2, 2), 1);
    assert_int_equal(count_bosses_from(*state, analysis, 10, 3), 1);
    assert_int_equal(count_bosses_from(*state, analysis, 5 + wait, 5), 0);
    analysis_destroy(analysis);
}

static void the_stand_ins_draw_aimed_fire_and_end_a_wait_for_the_bosss_health(void **state)
{
    LevelFixture *files = *state;
    const char *text = level_fixture_json(
        files, "{'enemies':{'fort':{'sprite':'tank','speed':0,'health':50,'gun':{'type':'aimed'},'"
               "shotInterval':1}},'commands':[" WAIT(
                   0, "SpawnBoss",
                   ",'enemyId':'fort','position':{'x':60,'y':20}") "," WAIT(1, "WaitForBossPhase",
                                                                            ",'health':0.5") "]}");
    Analysis *high = analysis_create(level_copy_make(files->catalogue, "level.json", text, NULL),
                                     (StandIns){true, .ship = {10, 8}});
    Analysis *low = analysis_create(level_copy_make(files->catalogue, "level.json", text, NULL),
                                    (StandIns){true, .ship = {10, 44}});
    Analysis *weak = analysis_create(level_copy_make(files->catalogue, "level.json", text, NULL),
                                     (StandIns){.boss_health = FRACTION_ONE / 4});

    assert_memory_not_equal(preview_player_show(high->preview_player, 5 * TICKS_PER_SECOND)->tones,
                            preview_player_show(low->preview_player, 5 * TICKS_PER_SECOND)->tones,
                            sizeof(Frame){0}.tones);
    assert_true(g_array_index(high->waits, double, 0) > 10);
    assert_true(g_array_index(weak->waits, double, 0) < 1);
    analysis_destroy(high);
    analysis_destroy(low);
    analysis_destroy(weak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(each_enemy_is_drawn_at_the_time_when_it_really_spawns),
        LEVEL_FIXTURE_TEST(a_level_with_errors_is_still_previewed_without_its_faulty_parts),
        LEVEL_FIXTURE_TEST(any_json_at_all_can_be_analysed),
        LEVEL_FIXTURE_TEST(the_problems_include_those_that_only_playing_brings_out),
        LEVEL_FIXTURE_TEST(one_mistake_in_many_places_is_listed_once_and_marked_at_each),
        LEVEL_FIXTURE_TEST(the_preview_shows_a_map),
        LEVEL_FIXTURE_TEST(scrubbing_to_any_tick_gives_the_world_that_playing_to_it_does),
        LEVEL_FIXTURE_TEST(exported_waves_spawn_what_the_table_does),
        LEVEL_FIXTURE_TEST(what_a_repeat_or_a_random_holds_is_drawn_when_it_really_spawns),
        LEVEL_FIXTURE_TEST(each_enemy_of_a_formation_has_its_course),
        LEVEL_FIXTURE_TEST(a_start_inside_a_boss_fight_has_the_boss_and_one_after_it_has_not),
        LEVEL_FIXTURE_TEST(the_stand_ins_draw_aimed_fire_and_end_a_wait_for_the_bosss_health),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
