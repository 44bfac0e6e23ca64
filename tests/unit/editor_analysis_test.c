/* editor_analysis_test.c: the timeline and the preview show what the simulation really does. */
#include "client/render/frame.h"
#include "server/sim/checkpoint.h"
#include "tests/support/level_fixture.h"
#include "tools/editor/model/analysis.h"
#include "tools/editor/model/endless_export.h"
#include "tools/editor/model/time_axis.h"

#include <math.h>
#include <string.h>

#define SPAWN(time, enemy) \
    "{'type':'SpawnEnemy','timestamp':" #time ",'enemyId':'" enemy "'," AT_84_20 "}"
#define WAIT(time, type, keys) "{'type':'" type "','timestamp':" #time keys "}"

static Analysis *analysis_json(LevelFixture *files, const char *json)
{
    return analysis_create(files->catalogue, level_fixture_path(files, "level.json"),
                           level_fixture_json(files, json));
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
    cJSON *level = level_text_parse_own(analysis->text);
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
    cJSON *level = level_text_parse_own(analysis->text);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(each_enemy_is_drawn_at_the_time_when_it_really_spawns),
        LEVEL_FIXTURE_TEST(a_level_with_errors_is_still_previewed_without_its_faulty_parts),
        LEVEL_FIXTURE_TEST(any_json_at_all_can_be_analysed),
        LEVEL_FIXTURE_TEST(the_problems_include_those_that_only_playing_brings_out),
        LEVEL_FIXTURE_TEST(the_preview_shows_a_map),
        LEVEL_FIXTURE_TEST(scrubbing_to_any_tick_gives_the_world_that_playing_to_it_does),
        LEVEL_FIXTURE_TEST(exported_waves_spawn_what_the_table_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
