#include "tools/editor/model/form_notes.h"

#include "tools/editor/model/outline.h"

#include <string.h>

const Problem *form_problem(const Report *report, const char *owner, const Row *row)
{
    g_autofree char *place = g_strconcat(owner, row->place, NULL);
    size_t length = strlen(place);

    for (size_t i = 0; i < report->count; i++) {
        const char *found = report->problems[i].place;
        if (strncmp(found, place, length) == 0 && strchr(".[", found[length]) != NULL) {
            return &report->problems[i];
        }
    }
    return NULL;
}

char *form_place(const Document *document)
{
    g_autoptr(GPtrArray) selected = document_selected(document);

    if (selected->len != 1) {
        return g_strdup(selected->len == 0 ? "$" : "several");
    }
    g_auto(GStrv) path = json_path_to(document->level, selected->pdata[0]);
    g_autofree char *place = json_path_place(document->level, path);
    return g_strconcat("$", place, NULL);
}

char *form_title(const Document *document)
{
    static const char *const titles[] = {[OUTLINE_NOTHING] = "LEVEL",
                                         [OUTLINE_ENEMY] = "ENEMY KIND",
                                         [OUTLINE_PART] = "PART",
                                         [OUTLINE_NODE] = "NODE"};
    guint count = g_hash_table_size(document->selection);

    return count > 1
               ? g_strdup_printf("%u SELECTED", count)
               : g_strdup(count == 1
                              ? "INSPECTOR"
                              : titles[outline_line_at(document->level, document->inspected).kind]);
}

const char *form_note(const GArray *rows)
{
    if (rows->len == 0) {
        return "These are of different kinds. Move, copy or delete them together, or select one "
               "kind to edit its fields.";
    }
    const Row *first = &g_array_index(rows, Row, 0);
    return strcmp(first->label, "type") == 0 && first->help != NULL ? first->help : "";
}
