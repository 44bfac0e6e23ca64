/* The authors' manual, held to the loader. */
#include "server/content/json.h"
#include "tests/support/desk.h"
#include "tools/authoring/dry_run_warnings.h"

#include <string.h>

#define FENCE "```"

static const char *read_page(Desk *desk, const char *name)
{
    return desk_read(desk, desk_format(desk, SOURCE_DIR "/docs/%s.md", name));
}

static void assert_passes_check(Desk *desk, const char *json)
{
    /* As if it lay beside the manual's images. */
    Level *level = level_parse(desk->catalogue, SOURCE_DIR "/docs/images/example.json", json,
                               strlen(json), &desk->report);
    if (level != NULL) {
        DryRunDef def = dry_run_for_level(&level->stage);
        RunSummary run_summary = run_summary_make(&def);
        dry_run_warn(&run_summary, "example.json", &desk->report);
        run_summary_free(&run_summary);
    }
    level_release(level);
    report_print(&desk->report, stderr);
    assert_int_equal(desk->report.count, 0);
}

static void every_example_is_a_level_that_draws_no_warning(void **state)
{
    static const char *const pages[] = {"tutorial", "levels", "behaviours", "maps"};
    Desk *desk = *state;

    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *block = strstr(read_page(desk, pages[i]), FENCE "json");
        assert_non_null(block);
        for (; block != NULL; block = strstr(block, FENCE "json")) {
            block += strlen(FENCE "json");
            int length = (int)strcspn(block, FENCE);
            assert_passes_check(desk, desk_format(desk, "%.*s", length, block));
        }
    }
}

static void assert_keys_are_named(Desk *desk, const cJSON *schema, const char *reference)
{
    for (const cJSON *item = schema->child; item != NULL; item = item->next) {
        if (schema->string != NULL && strcmp(schema->string, "properties") == 0 &&
            strstr(reference, desk_format(desk, "`%s`", item->string)) == NULL) {
            assert_contains(reference, desk_format(desk, "\"%s\"", item->string));
        }
        assert_keys_are_named(desk, item, reference);
    }
}

static void the_reference_names_every_key_of_the_format(void **state)
{
    Desk *desk = *state;
    cJSON *schema = json_read(SOURCE_DIR "/levels/level.schema.json", &desk->report);

    assert_non_null(schema);
    assert_keys_are_named(desk, schema,
                          desk_format(desk, "%s%s%s", read_page(desk, "levels"),
                                      read_page(desk, "behaviours"), read_page(desk, "maps")));
    cJSON_Delete(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(every_example_is_a_level_that_draws_no_warning),
        DESK_TEST(the_reference_names_every_key_of_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
