#include "tests/support/document_fixture.h"

#include "tools/editor/model/outline.h"

#include <string.h>

Document *open_json(LevelFixture *files, const char *json)
{
    return document_create(level_text_parse_own(level_fixture_json(files, json)));
}

void assert_reads(LevelFixture *files, const Document *document, const char *json)
{
    Document *expected = open_json(files, json);
    assert_string_equal(document->text, expected->text);
    document_destroy(expected);
}

void pick(Document *document, guint number)
{
    g_autoptr(GPtrArray) level_entries = level_json_selectable(document->level);
    document_select(document, level_entries->pdata[number], true);
}

const Row *row_in(const GArray *rows, const char *place)
{
    for (guint i = 0; i < rows->len; i++) {
        if (strcmp(g_array_index(rows, Row, i).place, place) == 0) {
            return &g_array_index(rows, Row, i);
        }
    }
    return NULL;
}

bool type_in(LevelFixture *files, Document *document, const char *place, const char *text)
{
    g_autoptr(GArray) rows = form_rows(document, files->catalogue);
    assert_non_null(row_in(rows, place));
    g_autofree char *problem =
        row_set(row_in(rows, place), document, level_fixture_json(files, text));
    return problem == NULL;
}

void press_plus(LevelFixture *files, Document *document, const char *place)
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

void assert_loads(LevelFixture *files, const Document *document)
{
    Report report = {0};
    Level *level = level_parse(files->catalogue, "level.json", document->text,
                               strlen(document->text), &report);

    assert_non_null(level);
    level_release(level);
    report_free(&report);
}

void inspect(Document *document, const char *place)
{
    document_inspect(document, outline_line_of_place(document->level, place).json);
    assert_non_null(document->inspected);
}
