/* editor_forms_test.c: what typing in the inspector's fields does to a level's text. */
#include "tests/support/document_fixture.h"
#include "tools/editor/model/add_definition.h"
#include "tools/editor/model/drafts.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/item_templates.h"

#include <string.h>

static void every_template_makes_a_valid_entry_with_a_row_for_each_key(void **state)
{
    LevelFixture *files = *state;
    level_fixture_load(files, "{" ONE_SPAWN "}");
    Level *level = level_retain(files->level);
    g_autoptr(GArray) templates = item_templates_list(&level->stage, NULL);
    const Shape *command = level_shape.other->item;

    for (guint i = 0; i < templates->len; i++) {
        const ItemTemplate *item_template = &g_array_index(templates, ItemTemplate, i);
        Document *document = document_create(NULL);
        assert_null(item_template_add(item_template, &level->stage, document, 2, 100));
        const Command *made = level_fixture_load(files, document->text)->commands;
        assert_int_equal(made->kind, item_template->kind);
        assert_int_equal(made->at_ticks, 2 * TICKS_PER_SECOND);

        g_autoptr(GArray) rows = form_rows(document, files->catalogue);
        FOR_EACH_PROPERTY (key, &command->variants[item_template->kind]) {
            assert_true(item_template->is_wave ||
                        row_in(rows, level_fixture_format(files, ".%s", key->name)) != NULL);
        }
        document_destroy(document);
    }
    level_release(level);
}

static void the_inspector_sets_and_clears_nested_and_stray_keys(void **state)
{
    Document *document = open_json(*state, "[" ENEMY(AT_84_20 ",'sped':3") "]");

    pick(document, 0);
    assert_true(type_in(*state, document, ".charge.interval", " .5"));
    assert_true(type_in(*state, document, ".shots", "[1, 2.50]"));
    assert_true(type_in(*state, document, ".sped", ""));
    assert_false(type_in(*state, document, ".speed", "1,5"));
    assert_false(type_in(*state, document, ".shots", "[1,"));
    assert_reads(*state, document,
                 "[" ENEMY(AT_84_20 ",'charge':{'interval':0.5},'shots':[1,2.50]") "]");
    type_in(*state, document, ".charge.interval", "");
    type_in(*state, document, ".shots", "");
    assert_reads(*state, document, "[" AT(1) "]");

    document_select_none(document);
    type_in(*state, document, ".name", "Mine");
    assert_reads(*state, document, "{'version':1,'name':'Mine','commands':[" AT(1) "]}");
    document_destroy(document);
}

static void an_empty_field_says_what_it_takes(void **state)
{
    static const char *const prompts[][2] = {
        {".count", "1 to 10000"}, {".interval", "seconds"}, {".shots", "a list, like [1, 2.5]"}};
    LevelFixture *files = *state;
    Document *document = open_json(files, "[" AT(1) "]");

    pick(document, 0);
    g_autoptr(GArray) rows = form_rows(document, files->catalogue);
    for (size_t i = 0; i < COUNT_OF(prompts); i++) {
        g_autofree char *prompt = row_prompt(row_in(rows, prompts[i][0]));
        assert_string_equal(prompt, prompts[i][1]);
    }
    document_destroy(document);
}

static void the_inspector_sets_a_key_in_all_that_are_selected(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, "[" AT(1) "," AT(2) "]");

    document_select_all(document);
    g_autoptr(GArray) rows = form_rows(document, files->catalogue);
    assert_true(row_in(rows, ".timestamp")->mixed);
    assert_string_equal(row_in(rows, ".enemyId")->text, "basic");
    type_in(files, document, ".count", "4");
    const Stage *stage = level_fixture_load(files, document->text);
    assert_int_equal(stage->commands[0].spawn.count, 4);
    assert_int_equal(stage->commands[1].spawn.count, 4);
    document_destroy(document);
}

static void commands_in_a_repeat_and_a_random_are_edited_as_fields(void **state)
{
    Document *document =
        open_json(*state, "[{'type':'Repeat','timestamp':1,'count':3,'interval':2,'commands':["
                          "{'type':'Random','timestamp':0,'choices':[[],[]]}]}]");

    pick(document, 0);
    press_plus(*state, document, ".commands[0].choices[1]");
    press_plus(*state, document, ".commands[0].choices");
    assert_true(type_in(*state, document, ".commands[0].choices[1][0].pattern", "swoop"));
    assert_true(type_in(*state, document, ".commands[0].choices[1][0].curved", "false"));
    edit_move(document, 1, 3); /* once, though it is drawn in each round */
    assert_reads(*state, document,
                 "[{'type':'Repeat','timestamp':2,'count':3,'interval':2,'commands':["
                 "{'type':'Random','timestamp':0,'choices':[[],[{'type':'SpawnEnemy','timestamp':0,"
                 "'enemyId':'basic',"
                 "'position':{'x':84,'y':27},'pattern':'swoop','curved':false}],[]]}]}]");
    document_destroy(document);
}

static void an_enemy_kind_is_made_in_the_form(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, "[" AT(1) "]");

    assert_null(definition_add(document, files->catalogue, "enemies", "fort"));
    assert_non_null(definition_add(document, files->catalogue, "enemies", "FORT"));
    assert_non_null(definition_add(document, files->catalogue, "enemies", "a.b"));
    assert_loads(files, document);
    assert_true(type_in(files, document, ".enemies.fort.sprite", ""));
    assert_true(type_in(files, document, ".enemies.fort.sprite", "tank"));
    assert_true(type_in(files, document, ".enemies.fort.boss", "true"));
    assert_true(type_in(files, document, ".enemies.fort.gun.type", "fan"));
    assert_true(type_in(files, document, ".enemies.fort.gun.count", "3"));
    press_plus(files, document, ".enemies.fort.parts");
    assert_true(type_in(files, document, ".enemies.fort.parts[0].enemyId", "fast"));
    assert_true(type_in(files, document, ".enemies.fort.parts[0].at.x", "-6"));
    assert_true(type_in(files, document, ".enemies.fort.parts[0].at.y", "0"));
    assert_reads(files, document,
                 "{'version':1,'enemies':{'fort':{'sprite':'tank','boss':true,'gun':{'type':'fan','"
                 "count':3},"
                 "'parts':[{'enemyId':'fast','at':{'x':-6,'y':0}}]}},'commands':[" AT(1) "]}");
    assert_loads(files, document);
    document_destroy(document);
}

static void a_mended_draft_goes_to_the_entry_that_it_was_typed_for(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, "[" AT(1) "," AT(2) "]");
    g_autoptr(GPtrArray) drafts = drafts_create();

    pick(document, 0);
    g_autofree char *owners = drafts_owners(document);
    Draft *draft = drafts_add(drafts, &(Draft){owners, ".shots", "[1, 2", ""});
    document_select_none(document);
    pick(document, 1);
    edit_move(document, -2, 0);
    assert_false(draft_apply(draft, document, files->catalogue));
    assert_contains(draft->problem, "shots");
    assert_true(draft_apply(drafts_add(drafts, &(Draft){owners, ".shots", "[1, 2]", ""}), document,
                            files->catalogue));
    assert_reads(files, document,
                 "[" AT(0) ",{'type':'SpawnEnemy','timestamp':1,'enemyId':'basic'," AT_84_20
                           ",'shots':[1,2]}]");
    document_destroy(document);
}

static void a_draft_for_a_node_finds_it_again(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, "{'behaviors':{'rest':{'type':'wait','duration':1}}}");
    g_autoptr(GPtrArray) drafts = drafts_create();

    inspect(document, "$.behaviors.rest");
    g_autofree char *owners = drafts_owners(document);
    Draft *draft = drafts_add(drafts, &(Draft){owners, ".behaviors.rest.duration", "3", ""});
    document_select_none(document);
    assert_true(draft_apply(draft, document, files->catalogue));
    assert_reads(files, document, "{'behaviors':{'rest':{'type':'wait','duration':3}}}");
    document_destroy(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(every_template_makes_a_valid_entry_with_a_row_for_each_key),
        LEVEL_FIXTURE_TEST(the_inspector_sets_and_clears_nested_and_stray_keys),
        LEVEL_FIXTURE_TEST(an_empty_field_says_what_it_takes),
        LEVEL_FIXTURE_TEST(the_inspector_sets_a_key_in_all_that_are_selected),
        LEVEL_FIXTURE_TEST(commands_in_a_repeat_and_a_random_are_edited_as_fields),
        LEVEL_FIXTURE_TEST(an_enemy_kind_is_made_in_the_form),
        LEVEL_FIXTURE_TEST(a_mended_draft_goes_to_the_entry_that_it_was_typed_for),
        LEVEL_FIXTURE_TEST(a_draft_for_a_node_finds_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
