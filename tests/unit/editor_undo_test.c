/* editor_undo_test.c: undo takes back any edits, however faulty the level. */
#include "tests/support/document_fixture.h"
#include "tools/editor/model/add_definition.h"
#include "tools/editor/model/drag_origin.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/item_templates.h"
#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/outline.h"
#include "tools/editor/model/tree_edits.h"

#include <string.h>

enum { PROPERTY_SEEDS = 40, PROPERTY_EDITS = 80 };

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

static void edit_a_tree(LevelFixture *files, Document *document, Random *random)
{
    g_autoptr(GArray) owners = outline_owners(document->level, NULL);
    if (owners->len == 0) {
        definition_add(document, files->catalogue, "enemies", "citadel");
        return;
    }
    g_autoptr(GArray) lines =
        outline_lines(g_array_index(owners, Owner, random_below(random, (int)owners->len)));
    cJSON *other = g_array_index(lines, OutlineLine, random_below(random, (int)lines->len)).json;
    NodeKind kind = (NodeKind)random_below(random, NODE_KIND_COUNT);

    document_inspect(document,
                     g_array_index(lines, OutlineLine, random_below(random, (int)lines->len)).json);
    switch (random_below(random, 9)) {
    case 0:
        tree_remove(document);
        break;
    case 1:
        tree_unwrap(document, files->catalogue);
        break;
    case 2:
        tree_move(document, (TreeStep)random_below(random, TREE_IN + 1));
        break;
    case 3:
        tree_move_to(document, (TreePlace)random_below(random, TREE_INTO + 1), other);
        break;
    case 4:
        tree_add_phase(document);
        break;
    case 5:
        tree_add_part(document);
        break;
    case 6:
        edit_a_row(files, document, random);
        break;
    default:
        if (node_group(kind) == NODES_BRANCH) {
            tree_wrap(document, kind);
        } else {
            tree_add(document, node_create(kind, document->level));
        }
    }
}

static void drag_and_cancel(Document *document, double seconds, int rows)
{
    DragOrigin *origin = drag_origin_create(document);

    for (int motion = 1; motion <= 3; motion++) {
        edit_move(document, seconds / motion, rows / motion);
        drag_origin_restore(origin);
    }
    drag_origin_destroy(origin);
}

static void edit_by_chance(LevelFixture *files, Document *document, const GArray *templates,
                           Random *random)
{
    g_autoptr(GPtrArray) level_entries = level_json_selectable(document->level);
    double seconds = random_below(random, 3000) / 100.0;
    Point at = {random_below(random, GRID_WIDTH), random_below(random, GRID_HEIGHT)};
    Waypoint waypoint = {(guint)random_below(random, 8), random_below(random, 3)};

    document_select_none(document);
    for (int i = random_below(random, 4); i > 0 && level_entries->len != 0; i--) {
        pick(document, (guint)random_below(random, (int)level_entries->len));
    }
    g_autofree char *copied = edit_copy(document);
    switch (random_below(random, 16)) {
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
    case 8:
        drag_and_cancel(document, seconds - 15, at.y - GRID_HEIGHT / 2);
        break;
    case 9:
        edit_a_row(files, document, random);
        break;
    default:
        edit_a_tree(files, document, random);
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
        "[{'type':'Repeat','commands':[" ENEMY("'behavior':{'type':'repeat','child':[7]}") "]}]",
        ("{'enemies':{'a':3,'b':{'parts':{},'behavior':{'type':'selector','children':4}}},"
         "'behaviors':{'c':'hunt','d':null,'e':{'type':'sequence','children':[[],{}]}}}"),
    };
    LevelFixture *files = *state;
    g_autoptr(GArray) templates =
        item_templates_list(level_fixture_load(files, "{" ONE_SPAWN "}"), NULL);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(any_edits_undone_restore_the_document_and_redone_come_back),
        LEVEL_FIXTURE_TEST(undo_brings_back_the_selection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
