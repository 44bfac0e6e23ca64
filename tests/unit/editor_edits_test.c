/* editor_edits_test.c: what each edit does to a level's text, and that undo takes it all back. */
#include "tests/support/level_fixture.h"
#include "tools/editor/model/add_definition.h"
#include "tools/editor/model/drafts.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/form.h"
#include "tools/editor/model/item_templates.h"
#include "tools/editor/model/sprite_edits.h"
#include "tools/editor/model/timeline_items.h"

#include <string.h>

enum { PROPERTY_SEEDS = 40, PROPERTY_EDITS = 80 };

#define AT(time) "{'type':'SpawnEnemy','timestamp':" #time ",'enemyId':'basic'," AT_84_20 "}"
#define WAIT(time) "{'type':'WaitUntilClear','timestamp':" #time "}"
#define WAVE                                                   \
    "{'startTime':4,'enemies':[{'type':'fast','x':84,'y':10}," \
    "{'type':'tank','x':84,'y':30,'delayAfterPrevious':0.75}]}"

static Document *open_json(LevelFixture *files, const char *json)
{
    return document_create(level_text_parse_own(level_fixture_json(files, json)));
}

static void assert_reads(LevelFixture *files, const Document *document, const char *json)
{
    Document *expected = open_json(files, json);
    assert_string_equal(document->text, expected->text);
    document_destroy(expected);
}

static void pick(Document *document, guint number)
{
    g_autoptr(GPtrArray) level_entries = level_json_list(document->level);
    document_select(document, level_entries->pdata[number], true);
}

static const Row *row_in(const GArray *rows, const char *place)
{
    for (guint i = 0; i < rows->len; i++) {
        if (strcmp(g_array_index(rows, Row, i).place, place) == 0) {
            return &g_array_index(rows, Row, i);
        }
    }
    return NULL;
}

/* False if the text is refused. */
static bool type_in(LevelFixture *files, Document *document, const char *place, const char *text)
{
    g_autoptr(GArray) rows = form_rows(document, files->catalogue);
    assert_non_null(row_in(rows, place));
    g_autofree char *problem =
        row_set(row_in(rows, place), document, level_fixture_json(files, text));
    return problem == NULL;
}

static void a_moved_command_keeps_an_ordered_file_in_order(void **state)
{
    Document *document = open_json(*state, "[" AT(1) "," WAIT(2) "," AT(3) "]");

    pick(document, 0);
    assert_true(edit_move(document, 1, 0));
    assert_reads(*state, document, "[" AT(2) "," WAIT(2) "," AT(3) "]");
    edit_move(document, 0.1 + 0.2, 0);
    assert_reads(*state, document, "[" WAIT(2) "," AT(2.3) "," AT(3) "]");
    document_destroy(document);
}

static void a_file_in_its_authors_own_order_stays_in_it(void **state)
{
    Document *document = open_json(*state, "[" AT(5) "," AT(1) "," AT(3) "]");

    pick(document, 1);
    edit_move(document, 8, 0);
    assert_reads(*state, document, "[" AT(5) "," AT(9) "," AT(3) "]");
    document_destroy(document);
}

static void a_selection_stops_as_one_at_time_zero(void **state)
{
    Document *document = open_json(*state, "[" AT(1) "," AT(3) "]");

    document_select_all(document);
    edit_move(document, -10, 0);
    assert_reads(*state, document, "[" AT(0) "," AT(2) "]");
    assert_false(edit_move(document, -1, 0));
    document_destroy(document);
}

static void a_wave_moves_as_one(void **state)
{
    Document *document = open_json(*state, "{'waves':[" WAVE "]}");

    pick(document, 0);
    edit_move(document, 2.5, 3);
    assert_reads(*state, document,
                 "{'waves':[{'startTime':6.5,'enemies':[{'type':'fast','x':84,'y':13},"
                 "{'type':'tank','x':84,'y':33,'delayAfterPrevious':0.75}]}]}");
    document_destroy(document);
}

static void a_move_is_written_in_the_files_own_units_and_takes_the_path_along(void **state)
{
    Document *document = open_json(
        *state, "{'field':{'width':800,'height':600,'origin':'center'},'commands':[" ENEMY(
                    "'position':{'x':401.50,'y':100},'path':[{'x':3,'y':0}]") "]}");

    pick(document, 0);
    edit_move(document, 0, 4);
    assert_contains(document->text,
                    level_fixture_json(*state, "'position': {'x': 401.50, 'y': 50}, "
                                               "'path': [{'x': 3, 'y': -50}]"));
    document_destroy(document);
}

static void every_pixel_survives_being_written_in_any_units(void **state)
{
    static const FileUnits fields[] = {{84, 48, false},  {800, 600, true},      {1, 1, true},
                                       {17.8, 10, true}, {0.001, 0.001, false}, {1e9, 1e9, false}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        for (int n = -GRID_HEIGHT; n <= 2 * GRID_HEIGHT; n++) {
            cJSON *point = point_create(fields[i], (Point){n, n});
            assert_int_equal(point_read(point, fields[i]).x, n);
            assert_int_equal(point_read(point, fields[i]).y, n);
            cJSON_Delete(point);
        }
    }
}

static void a_paste_keeps_the_spacing_and_becomes_the_selection(void **state)
{
    Document *source = open_json(*state, "{'commands':[" AT(1) "],'waves':[" WAVE "]}");
    Document *document = open_json(*state, "[" AT(20) "]");

    document_select_all(source);
    g_autofree char *copied = edit_copy(source);
    assert_null(edit_paste(document, copied, 10));
    assert_contains(document->text, "\"startTime\": 13,");
    assert_non_null(level_fixture_load(*state, document->text));
    edit_delete(document);
    assert_reads(*state, document, "{'version':1,'commands':[" AT(20) "],'waves':[]}");
    document_destroy(source);
    document_destroy(document);
}

static void a_paste_of_other_units_or_other_text_is_refused(void **state)
{
    Document *document = open_json(*state, "{'field':{'width':800,'height':600}}");

    assert_contains(edit_paste(document, level_fixture_json(*state, "{'commands':[" AT(1) "]}"), 0),
                    "units");
    assert_contains(edit_paste(document, "hello", 0), "no commands");
    assert_contains(edit_paste(document, "[1, 2]", 0), "something other");
    assert_false(document_undo(document));
    document_destroy(document);
}

static void a_path_gains_moves_and_loses_points(void **state)
{
    Document *document = open_json(*state, "[" ENEMY(AT_84_20 ",'pattern':2") "]");

    edit_add_waypoint(document, (Waypoint){0, 1}, (Point){60, 10});
    edit_add_waypoint(document, (Waypoint){0, 2}, (Point){0, 30});
    edit_add_waypoint(document, (Waypoint){0, 2}, (Point){30, 20});
    edit_move_waypoint(document, (Waypoint){0, 3}, (Point){-5, 31});
    assert_reads(
        *state, document,
        "[" ENEMY(AT_84_20 ",'path':[{'x':60,'y':10},{'x':30,'y':20},{'x':-5,'y':31}]") "]");
    for (int i = 0; i < 3; i++) {
        assert_true(edit_remove_waypoint(document, (Waypoint){0, 1}));
    }
    assert_reads(*state, document, "[" AT(1) "]");
    document_destroy(document);
}

static void every_template_makes_a_valid_entry_with_a_row_for_each_key(void **state)
{
    LevelFixture *files = *state;
    level_fixture_load(files, "{" ONE_SPAWN "}");
    Level *level = level_retain(files->level);
    g_autoptr(GArray) templates = item_templates_list(&level->stage);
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

static void edit_a_row(LevelFixture *files, Document *document, Random *random)
{
    static const char *const texts[] = {"",   "7",        "1e999", "tank", "{\"a\": [0.10]}",
                                        "[]", "WaitTime", "é\"\\"};
    g_autoptr(GArray) rows = form_rows(document, files->catalogue);
    if (rows->len == 0) {
        return;
    }
    const Row *row = &g_array_index(rows, Row, random_below(random, (int)rows->len));
    if (row->kind == ROW_LIST) {
        row_append(row, document);
    } else {
        g_free(row_set(row, document,
                       row->kind > ROW_JSON ? "" : texts[random_below(random, COUNT_OF(texts))]));
    }
}

static void edit_by_chance(LevelFixture *files, Document *document, const GArray *templates,
                           Random *random)
{
    g_autoptr(GPtrArray) level_entries = level_json_list(document->level);
    double seconds = random_below(random, 3000) / 100.0;
    Point at = {random_below(random, GRID_WIDTH), random_below(random, GRID_HEIGHT)};
    Waypoint waypoint = {(guint)random_below(random, 8), random_below(random, 3)};

    document_select_none(document);
    for (int i = random_below(random, 4); i > 0 && level_entries->len != 0; i--) {
        pick(document, (guint)random_below(random, (int)level_entries->len));
    }
    g_autofree char *copied = edit_copy(document);
    switch (random_below(random, 10)) {
    case 0:
        edit_move(document, seconds - 15, at.y - GRID_HEIGHT / 2);
        break;
    case 1:
        edit_delete(document);
        break;
    case 2:
        edit_paste(document, copied, seconds);
        break;
    case 3:
        item_template_add(
            &g_array_index(templates, ItemTemplate, random_below(random, (int)templates->len)),
            &files->level->stage, document, seconds, at.y);
        break;
    case 4:
        edit_add_waypoint(document, waypoint, at);
        break;
    case 5:
        edit_move_waypoint(document, waypoint, at);
        break;
    case 6:
        edit_remove_waypoint(document, waypoint);
        break;
    case 7:
        document_undo(document);
        break;
    default:
        edit_a_row(files, document, random);
    }
}

/* Both the text and the tree, which an edit that forgot to commit would leave apart. */
static void assert_state(const Document *document, const char *text)
{
    g_autofree char *printed = level_text_print(document->level);
    assert_string_equal(document->text, text);
    assert_string_equal(printed, text);
}

static void any_edits_undone_restore_the_document_and_redone_come_back(void **state)
{
    static const char *const starts[] = {
        "[" AT(1.0) ",\n\n" WAIT(2e0) "," AT(3) "]",
        "{'comment':[0.30000000000000004],'field':{'width':800,'height':600,'origin':'center'},"
        "'commands':[" AT(9) "," AT(2) "],'waves':[" WAVE "]}",
        "{'commands':[7,{'type':'Dance'},{'timestamp':'2'}," ENEMY(
            "'position':3,'path':{}") "],"
                                      "'waves':[{},{'startTime':1,'enemies':[null]}],'map':[]}",
    };
    LevelFixture *files = *state;
    g_autoptr(GArray) templates = item_templates_list(level_fixture_load(files, "{" ONE_SPAWN "}"));
    guint steps_in_all = 0;

    for (uint64_t seed = 0; seed < PROPERTY_SEEDS; seed++) {
        Random random = {.seed = seed};
        Document *document = open_json(files, starts[seed % COUNT_OF(starts)]);
        g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);

        g_ptr_array_add(texts, g_strdup(document->text));
        for (int i = 0; i < PROPERTY_EDITS; i++) {
            edit_by_chance(files, document, templates, &random);
            if (document->steps_done == texts->len) {
                g_ptr_array_add(texts, g_strdup(document->text));
            }
            g_ptr_array_set_size(texts, (int)document->steps_done + 1);
            assert_state(document, texts->pdata[document->steps_done]);
        }
        for (guint step = texts->len - 1; step > 0; step--, steps_in_all++) {
            assert_true(document_undo(document));
            assert_state(document, texts->pdata[step - 1]);
        }
        assert_false(document_undo(document));
        for (guint step = 1; step < texts->len; step++) {
            assert_true(document_redo(document));
            assert_state(document, texts->pdata[step]);
        }
        document_destroy(document);
    }
    assert_true(steps_in_all > PROPERTY_SEEDS * PROPERTY_EDITS / 4);
}

static void undo_brings_back_the_selection(void **state)
{
    Document *document = open_json(*state, "[" AT(1) "," AT(2) "," AT(3) "]");

    pick(document, 1);
    edit_delete(document);
    document_undo(document);
    edit_move(document, 0.5, 0);
    assert_reads(*state, document, "[" AT(1) "," AT(2.5) "," AT(3) "]");
    assert_false(document_redo(document));
    document_destroy(document);
}

static void press_plus(LevelFixture *files, Document *document, const char *place)
{
    g_autoptr(GArray) rows = form_rows(document, files->catalogue);

    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        if (row->kind == ROW_LIST && strcmp(row->place, place) == 0) {
            row_append(row, document);
            return;
        }
    }
    fail_msg("no list at %s", place);
}

static void assert_loads(LevelFixture *files, const Document *document)
{
    Report report = {0};
    Level *level = level_parse(files->catalogue, "level.json", document->text,
                               strlen(document->text), &report);

    assert_non_null(level);
    level_release(level);
    report_free(&report);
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

static void a_sprite_is_drawn_by_frames_and_keeps_its_other_keys(void **state)
{
    Document *document = open_json(
        *state, "{'sprites':{'bug':{'fps':2,'frames':[['#..','.']]},'odd':{'frames':[['#x']]}}}");
    SpriteSheet *sheet = &(SpriteSheet){0};

    assert_false(sprite_sheet_read(sheet, document, "odd"));
    assert_true(sprite_sheet_read(sheet, document, "bug"));
    sprite_sheet_copy_frame(sheet, 0);
    sprite_sheet_copy_frame(sheet, 0);
    sprite_sheet_draw_line(sheet, 2, (Point){1, 1}, (Point){9, 1}, true);
    sprite_sheet_draw_line(sheet, 2, (Point){0, 0}, (Point){0, 0}, false);
    sprite_sheet_remove_frame(sheet, 1);
    assert_true(sprite_sheet_write(sheet, document, "bug"));
    assert_reads(*state, document,
                 "{'sprites':{'bug':{'fps':2,'frames':[['#..','...'],['...','.##']]},'odd':{'"
                 "frames':[['#x']]}}}");

    assert_null(definition_add(document, ((LevelFixture *)*state)->catalogue, "sprites", "tank"));
    assert_true(sprite_sheet_read(sheet, document, "tank"));
    assert_non_null(memchr(sheet->pixels, true, sizeof sheet->pixels));
    document_destroy(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_moved_command_keeps_an_ordered_file_in_order),
        LEVEL_FIXTURE_TEST(a_file_in_its_authors_own_order_stays_in_it),
        LEVEL_FIXTURE_TEST(a_selection_stops_as_one_at_time_zero),
        LEVEL_FIXTURE_TEST(a_wave_moves_as_one),
        LEVEL_FIXTURE_TEST(a_move_is_written_in_the_files_own_units_and_takes_the_path_along),
        LEVEL_FIXTURE_TEST(every_pixel_survives_being_written_in_any_units),
        LEVEL_FIXTURE_TEST(a_paste_keeps_the_spacing_and_becomes_the_selection),
        LEVEL_FIXTURE_TEST(a_paste_of_other_units_or_other_text_is_refused),
        LEVEL_FIXTURE_TEST(a_path_gains_moves_and_loses_points),
        LEVEL_FIXTURE_TEST(every_template_makes_a_valid_entry_with_a_row_for_each_key),
        LEVEL_FIXTURE_TEST(the_inspector_sets_and_clears_nested_and_stray_keys),
        LEVEL_FIXTURE_TEST(an_empty_field_says_what_it_takes),
        LEVEL_FIXTURE_TEST(the_inspector_sets_a_key_in_all_that_are_selected),
        LEVEL_FIXTURE_TEST(any_edits_undone_restore_the_document_and_redone_come_back),
        LEVEL_FIXTURE_TEST(undo_brings_back_the_selection),
        LEVEL_FIXTURE_TEST(commands_in_a_repeat_and_a_random_are_edited_as_fields),
        LEVEL_FIXTURE_TEST(an_enemy_kind_is_made_in_the_form),
        LEVEL_FIXTURE_TEST(a_mended_draft_goes_to_the_entry_that_it_was_typed_for),
        LEVEL_FIXTURE_TEST(a_sprite_is_drawn_by_frames_and_keeps_its_other_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
