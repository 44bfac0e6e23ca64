/* Checks the authors' manual against the loader. */
#include "shared/json/json.h"
#include "tests/support/level_fixture.h"
#include "tools/authoring/dry_run_warnings.h"

#include <glob.h>
#include <string.h>

#define FENCE "```"

static const char *read_page(LevelFixture *files, const char *name)
{
    return level_fixture_read(files, level_fixture_format(files, SOURCE_DIR "/docs/%s.md", name));
}

static void assert_passes_check(LevelFixture *files, const char *json)
{
    /* As if it lay beside the manual's images. */
    Level *level = level_parse(files->catalogue, SOURCE_DIR "/docs/images/example.json", json,
                               strlen(json), &files->report);
    if (level != NULL) {
        DryRunDef def = dry_run_for_level(&level->stage);
        RunSummary run_summary = run_summary_make(&def);
        dry_run_warn(&run_summary, "example.json", &files->report);
        run_summary_free(&run_summary);
    }
    level_release(level);
    report_print(&files->report, stderr);
    assert_int_equal(files->report.count, 0);
}

static void every_example_is_a_level_that_draws_no_warning(void **state)
{
    static const char *const pages[] = {"tutorial", "levels", "behaviours", "set-pieces", "maps"};
    LevelFixture *files = *state;

    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *block = strstr(read_page(files, pages[i]), FENCE "json");
        assert_non_null(block);
        for (; block != NULL; block = strstr(block, FENCE "json")) {
            block += strlen(FENCE "json");
            int length = (int)strcspn(block, FENCE);
            assert_passes_check(files, level_fixture_format(files, "%.*s", length, block));
        }
    }
}

static void assert_keys_are_named(LevelFixture *files, const cJSON *schema, const char *reference)
{
    for (const cJSON *item = schema->child; item != NULL; item = item->next) {
        if (schema->string != NULL && strcmp(schema->string, "properties") == 0 &&
            strstr(reference, level_fixture_format(files, "`%s`", item->string)) == NULL) {
            assert_contains(reference, level_fixture_format(files, "\"%s\"", item->string));
        }
        assert_keys_are_named(files, item, reference);
    }
}

static void the_reference_names_every_key_of_the_format(void **state)
{
    LevelFixture *files = *state;
    cJSON *schema = json_read(SOURCE_DIR "/levels/level.schema.json", &files->report);

    assert_non_null(schema);
    assert_keys_are_named(files, schema,
                          level_fixture_format(files, "%s%s%s%s", read_page(files, "levels"),
                                               read_page(files, "set-pieces"),
                                               read_page(files, "behaviours"),
                                               read_page(files, "maps")));
    cJSON_Delete(schema);
}

static void the_level_fuzzers_seeds_have_every_key_of_the_format(void **state)
{
    LevelFixture *files = *state;
    cJSON *schema = json_read(SOURCE_DIR "/levels/level.schema.json", &files->report);
    const char *seeds = level_fixture_read(files, SOURCE_DIR "/levels/behaviors.json");
    glob_t paths;

    assert_int_equal(
        glob(SOURCE_DIR "/{levels/campaign,tests/fuzz}/*.json", GLOB_BRACE, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        seeds = level_fixture_format(files, "%s%s", seeds,
                                     level_fixture_read(files, paths.gl_pathv[i]));
    }
    assert_keys_are_named(files, schema, seeds);
    globfree(&paths);
    cJSON_Delete(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(every_example_is_a_level_that_draws_no_warning),
        LEVEL_FIXTURE_TEST(the_reference_names_every_key_of_the_format),
        LEVEL_FIXTURE_TEST(the_level_fuzzers_seeds_have_every_key_of_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
