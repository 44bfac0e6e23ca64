#include "tools/editor/model/drafts.h"

#include "tools/editor/model/json_path.h"

#include <string.h>

static void free_draft(void *data)
{
    Draft *draft = data;

    g_free(draft->owners);
    g_free(draft->place);
    g_free(draft->text);
    g_free(draft->problem);
    g_free(draft);
}

GPtrArray *drafts_create(void)
{
    return g_ptr_array_new_with_free_func(free_draft);
}

char *drafts_owners(const Document *document)
{
    g_autoptr(GPtrArray) level_entries = document_selected(document);
    GString *owners = g_string_new(NULL);

    if (document->inspected != NULL) {
        g_autofree char *path = g_strjoinv("\n", document->inspected);
        g_string_append_printf(owners, "@%s", path);
    }
    for (guint i = 0; i < level_entries->len; i++) {
        g_autofree char *line = level_text_print_line(level_entries->pdata[i]);
        g_string_append_printf(owners, "%s\n", line);
    }
    return g_string_free(owners, FALSE);
}

Draft *drafts_add(GPtrArray *drafts, const Draft *draft)
{
    Draft *copy = g_new(Draft, 1);

    *copy = (Draft){g_strdup(draft->owners), g_strdup(draft->place), g_strdup(draft->text),
                    g_strdup(draft->problem)};
    g_ptr_array_add(drafts, copy);
    return copy;
}

/* Entries are known by their text, since an undo makes them anew and a move renumbers them. */
static void select_owners(const Draft *draft, Document *document)
{
    g_autofree char *selected = drafts_owners(document);
    g_autoptr(GPtrArray) level_entries = level_json_selectable(document->level);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    const char *rest = draft->owners;

    for (guint i = 0; *rest != '\0' && i < level_entries->len; i++) {
        g_autofree char *line = level_text_print_line(level_entries->pdata[i]);
        if (g_str_has_prefix(rest, line) && rest[strlen(line)] == '\n') {
            g_ptr_array_add(found, level_entries->pdata[i]);
            rest += strlen(line) + 1;
        }
    }
    if (*rest == '\0' && strcmp(selected, draft->owners) != 0) {
        document_select_none(document);
        for (guint i = 0; i < found->len; i++) {
            document_select(document, found->pdata[i], true);
        }
    }
}

bool draft_apply(Draft *draft, Document *document, const Catalogue *catalogue)
{
    if (draft->owners[0] == '@') {
        g_auto(GStrv) path = g_strsplit(draft->owners + 1, "\n", -1);
        document_inspect(document, json_path_find(document->level, path));
    } else {
        select_owners(draft, document);
    }
    g_autoptr(GArray) rows = form_rows(document, catalogue);

    g_free(draft->problem);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        if (row->kind < ROW_HEADING && strcmp(row->place, draft->place) == 0) {
            draft->problem = row_set(row, document, draft->text);
            return draft->problem == NULL;
        }
    }
    draft->problem =
        g_strdup_printf("its item has changed. Select one that has %s, and apply it again.",
                        draft->place + (draft->place[0] == '.'));
    return false;
}
