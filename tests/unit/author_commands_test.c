#include "shared/options.h"
#include "tests/support/level_fixture.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUN(files, ...) run(files, (const char *[]){TOOL, __VA_ARGS__, NULL})
#define STILL_ENEMY "[" ENEMY("'position':{'x':70,'y':20},'speed':0") "]"

typedef struct CommandResult {
    int status;
    const char *output, *errors;
} CommandResult;

static CommandResult run(LevelFixture *files, const char **command)
{
    const char *output = level_fixture_write(files, "output", "");
    const char *errors = level_fixture_write(files, "errors", "");
    posix_spawn_file_actions_t actions;
    pid_t pid = 0;
    int status = 0;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY, 0);
    assert_int_equal(posix_spawn(&pid, TOOL, &actions, NULL, (char **)command, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_true(WIFEXITED(status));
    return (CommandResult){WEXITSTATUS(status), level_fixture_read(files, output),
                           level_fixture_read(files, errors)};
}

static void check_sums_up_valid_levels_and_fails_if_any_is_broken(void **state)
{
    const char *good = level_fixture_write(
        *state, "good.json", "[" ENEMY("'position':{'x':4,'y':20},'speed':0,'count':3") "]");
    const char *bad = level_fixture_write(*state, "bad.json", "[" ENEMY(AT_84_20 ",'sped':1") "]");

    CommandResult result = RUN(*state, "check", good);
    assert_int_equal(result.status, 0);
    assert_contains(result.output, "good.json: $[0]: warning: ");
    assert_contains(result.output, "good.json: ok: length 13.0 s, enemies 3, peak on screen 3\n");

    result = RUN(*state, "check", bad, good);
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "bad.json: $[0].sped: error: unknown key");
    assert_contains(result.output, "good.json: ok");
}

static void check_warns_of_a_map_that_no_ship_can_get_through(void **state)
{
    level_fixture_draw(*state, "a.png", "..WB\n");
    CommandResult result =
        RUN(*state, "check",
            level_fixture_write(*state, "a.json", "{'map':{'file':'a.png','cell':43}}"));
    assert_int_equal(result.status, 0);
    assert_contains(result.output, "$.map: warning: no ship can get through");
    assert_contains(result.output, "column 3");
}

static void check_knows_the_catalogues_own_files(void **state)
{
    assert_int_equal(RUN(*state, "check", SOURCE_DIR "/levels/enemies.json").status, 0);
}

static void trace_prints_a_json_line_for_each_event(void **state)
{
    CommandResult result = RUN(*state, "trace", level_fixture_write(*state, "a.json", STILL_ENEMY),
                               "--kill-after", "2");

    assert_int_equal(result.status, 0);
    assert_contains(result.output, "{\"tick\":60,\"event\":\"spawn\",\"enemy\":\"basic\",\"id\":0,"
                                   "\"x\":70,\"y\":20,\"boss\":false,\"minion\":false}\n");
    assert_contains(result.output, "{\"tick\":60,\"event\":\"timeline_done\"}\n");
    assert_contains(result.output, "{\"tick\":180,\"event\":\"kill\"");
    assert_contains(result.output, "{\"tick\":180,\"event\":\"level_done\"");
    assert_string_equal(result.errors, "");
}

static void trace_stops_by_itself_when_a_level_cannot_end(void **state)
{
    CommandResult result = RUN(*state, "trace", level_fixture_write(*state, "a.json", STILL_ENEMY));

    assert_int_equal(result.status, 0);
    assert_null(strstr(result.output, "level_done"));
    assert_contains(result.errors, "--kill-after");
}

static void trace_starts_a_mode_at_any_wave(void **state)
{
    CommandResult result =
        RUN(*state, "trace", "--mode", "survival", "--start-wave", "9897678", "--seconds", "0.5");

    assert_contains(result.output, "{\"tick\":1,\"event\":\"wave_start\",\"wave\":9897678}\n");
    assert_null(strstr(result.output, "spawn"));
}

static void waves_prints_each_modes_keys(void **state)
{
    assert_contains(RUN(*state, "waves", "--seed", "0", "--count", "1").output,
                    "{\"wave\":1,\"digits\":\"6658607535");
    assert_contains(RUN(*state, "waves", "--mode", "rhythm", "--from", "30", "--count", "1").output,
                    "\"kind\":\"boss\"");
    assert_string_equal(
        RUN(*state, "waves", "--mode", "survival", "--from", "2", "--count", "2").output,
        "{\"wave\":2,\"basic\":4,\"fast\":2,\"tank\":0,\"threshold\":9}\n"
        "{\"wave\":3,\"basic\":6,\"fast\":3,\"tank\":1,\"threshold\":19}\n");
}

static void a_levels_text_stays_text_in_a_plot_and_a_trace(void **state)
{
    const char *level =
        level_fixture_write(*state, "a.json",
                            "{'name':'<script>&','commands':[{'type':'ShowMessage','"
                            "timestamp':0,'text':'\\'</text>'}]}");
    const char *picture = level_fixture_path(*state, "a.svg");

    assert_int_equal(RUN(*state, "plot", level, "-o", picture).status, 0);
    assert_contains(level_fixture_read(*state, picture), ">&#60;script&#62;&#38;</text>");
    assert_contains(level_fixture_read(*state, picture), ">&#34;&#60;/text&#62;</text>");
    assert_contains(RUN(*state, "trace", level).output, "\"text\":\"\\\"</text>\"}");
}

static void a_plot_marks_enemies_bosses_power_ups_waits_and_the_crowd(void **state)
{
    static const char *const parts[] = {"<use class='enemy'",  "<use class='boss'",
                                        "<use class='pickup'", "<rect class='wait'",
                                        "<path class='crowd'", "</svg>"};
    const char *picture = level_fixture_path(*state, "a.svg");

    assert_int_equal(RUN(*state, "plot", "--mode", "endless", "-o", picture).status, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(level_fixture_read(*state, picture), parts[i]);
    }
}

static void a_plot_of_the_campaign_is_titled_so_and_may_go_to_standard_output(void **state)
{
    CommandResult result = RUN(*state, "plot", "--mode", "campaign", "--seconds", "5", "-o", "-");

    assert_int_equal(result.status, 0);
    assert_contains(result.output, ">Campaign</text>");
    assert_contains(result.output, "</svg>");
}

static void a_plot_never_replaces_a_map(void **state)
{
    const char *map = level_fixture_draw(*state, "a.png", "W.B\n");
    const char *level = level_fixture_write(*state, "a.json", "{'map':{'file':'a.png'}}");

    assert_int_equal(RUN(*state, "plot", level, "-o", map).status, EXIT_USAGE);
    assert_string_equal(RUN(*state, "map", map).output, "W.B\n");
}

static void trace_refuses_a_level_that_the_campaign_lacks(void **state)
{
    assert_int_equal(RUN(*state, "trace", "--mode", "campaign", "--start-wave", "6").status, 0);

    CommandResult result = RUN(*state, "trace", "--mode", "campaign", "--start-wave", "7");
    assert_int_equal(result.status, EXIT_FAILURE);
    assert_contains(result.errors, "last level, 6");
}

static void map_prints_rows_and_keeps_its_warning_apart(void **state)
{
    CommandResult result = RUN(*state, "map", level_fixture_draw(*state, "a.png", "W.B\n?E.\n"));

    assert_int_equal(result.status, 0);
    assert_string_equal(result.output, "W.B\n.E.\n");
    assert_contains(result.errors, "(0, 1)");
}

static void failure_and_wrong_usage_have_their_own_statuses(void **state)
{
    const char *missing = level_fixture_path(*state, "none.json");
    const char *level = level_fixture_write(*state, "a.json", STILL_ENEMY);

    assert_int_equal(RUN(*state, "trace", missing).status, EXIT_FAILURE);
    assert_int_equal(RUN(*state, "map", level).status, EXIT_FAILURE);
    assert_int_equal(
        RUN(*state, "plot", level, "-o", level_fixture_path(*state, "no/a.svg")).status,
        EXIT_FAILURE);
    assert_int_equal(RUN(*state, "trace").status, EXIT_USAGE);
    assert_int_equal(RUN(*state, "trace", level, "--mode", "endless").status, EXIT_USAGE);
    assert_int_equal(RUN(*state, "plot", level).status, EXIT_USAGE);
    assert_int_equal(RUN(*state, "plot", level, "-o", level).status, EXIT_USAGE);
    assert_int_equal(RUN(*state, "waves", "--mode", "campaign").status, EXIT_USAGE);
}

static void trace_shows_aimed_fire_and_a_bosss_later_phase(void **state)
{
    const char *level =
        level_fixture_write(*state, "a.json",
                            "[{'type':'SpawnBoss','timestamp':1,'enemyId':'tank','position':{'x':"
                            "60,'y':10},'speed':0,'behavior':{'type':'sequence','children':["
                            "{'type':'health','atMost':0.5},{'type':'phase','phase':2},{'type':'"
                            "fire','gun':{'type':'aimed'}},{'type':'wait','duration':9}]}}]");

    assert_null(strstr(RUN(*state, "trace", level, "--boss-health", "0.75").output, "boss_phase"));
    CommandResult result = RUN(*state, "trace", level, "--boss-health", "0.5");
    assert_contains(result.output, "\"phase\":2");
    assert_contains(result.output, "\"angle\":180,");

    result = RUN(*state, "trace", level, "--boss-health", "0.5", "--ship", "64,47");
    assert_in_range(strtol(strstr(result.output, "\"angle\":") + strlen("\"angle\":"), NULL, 10),
                    85, 95);
    assert_int_equal(RUN(*state, "trace", level, "--ship", "10").status, EXIT_USAGE);
    assert_int_equal(RUN(*state, "trace", level, "--ship", "84,1").status, EXIT_USAGE);
}

static void check_prints_a_repeated_mistake_once(void **state)
{
    CommandResult result = RUN(*state, "check", level_fixture_write(*state, "a.json", "[1,2,3]"));

    assert_contains(result.output, "$[0]: error: expected an object, not a number (3 times");
    assert_null(strstr(result.output, "$[1]"));
}

static void a_legend_gives_colours_their_own_cells_and_enemies(void **state)
{
    level_fixture_draw(*state, "a.png", "?.E\n");
    const char *level = level_fixture_write(
        *state, "a.json",
        "{'map':[{'file':'a.png','legend':{'#0000FF':{'enemyId':'tank'}}},"
        "{'file':'a.png','enemyId':'fast','legend':{'#0000ff':'enemy','#ff0000':'white'}}]}");
    CommandResult result = RUN(*state, "trace", level);
    const char *rest = result.output;

    assert_string_equal(result.errors, "");
    for (const char *const *kind = (const char *[]){"tank", "turret", "fast", NULL}; *kind != NULL;
         kind++) {
        rest = strstr(rest, level_fixture_format(*state, "\"spawn\",\"enemy\":\"%s\"", *kind));
        assert_non_null(rest);
    }
    assert_contains(RUN(*state, "check", level).output, "enemies 3,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(check_sums_up_valid_levels_and_fails_if_any_is_broken),
        LEVEL_FIXTURE_TEST(check_warns_of_a_map_that_no_ship_can_get_through),
        LEVEL_FIXTURE_TEST(check_knows_the_catalogues_own_files),
        LEVEL_FIXTURE_TEST(trace_prints_a_json_line_for_each_event),
        LEVEL_FIXTURE_TEST(trace_stops_by_itself_when_a_level_cannot_end),
        LEVEL_FIXTURE_TEST(trace_starts_a_mode_at_any_wave),
        LEVEL_FIXTURE_TEST(waves_prints_each_modes_keys),
        LEVEL_FIXTURE_TEST(a_levels_text_stays_text_in_a_plot_and_a_trace),
        LEVEL_FIXTURE_TEST(a_plot_marks_enemies_bosses_power_ups_waits_and_the_crowd),
        LEVEL_FIXTURE_TEST(a_plot_of_the_campaign_is_titled_so_and_may_go_to_standard_output),
        LEVEL_FIXTURE_TEST(a_plot_never_replaces_a_map),
        LEVEL_FIXTURE_TEST(trace_refuses_a_level_that_the_campaign_lacks),
        LEVEL_FIXTURE_TEST(map_prints_rows_and_keeps_its_warning_apart),
        LEVEL_FIXTURE_TEST(failure_and_wrong_usage_have_their_own_statuses),
        LEVEL_FIXTURE_TEST(trace_shows_aimed_fire_and_a_bosss_later_phase),
        LEVEL_FIXTURE_TEST(check_prints_a_repeated_mistake_once),
        LEVEL_FIXTURE_TEST(a_legend_gives_colours_their_own_cells_and_enemies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
