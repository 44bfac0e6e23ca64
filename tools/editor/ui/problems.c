/* problems.c: what `check` says of the level as it is now. A click goes to the cause. */
#include "tools/editor/model/outline.h"
#include "tools/editor/ui/panels.h"

#include <string.h>

enum { WRAP_WIDTH = 270, LEAST_HEIGHT = 90 };
enum { COLUMN_MARK, COLUMN_TEXT, COLUMN_COUNT };

typedef struct ProblemsPanel {
    Editor *editor;
    GtkWidget *heading;
    GtkListStore *store; /* a row for each of the analysis's mistakes */
} ProblemsPanel;

static void go_to(Editor *editor, const Problem *problem)
{
    const char *rest = NULL;
    int number = level_json_find(editor->document->level, problem->place, &rest);
    char *end = NULL;
    double seconds = g_ascii_strtod(problem->cause, &end);

    /* With nothing selected, the inspector has the level's own keys. */
    document_inspect(editor->document,
                     outline_line_of_place(editor->document->level, problem->place).json);
    FOR_EACH_TIMELINE_ITEM (item, editor->items) {
        if (item->entry_number == number && editor->document->inspected == NULL) {
            document_select(editor->document, item->level_entry, true);
            editor_seek(editor, item->played);
            break;
        }
    }
    if (number < 0 && g_str_has_prefix(end, " s in")) {
        editor_seek(editor, seconds);
    }
    editor_changed(editor);
}

static void on_click(GtkTreeView *view, GtkTreePath *path, GtkTreeViewColumn *column,
                     ProblemsPanel *problems)
{
    Editor *editor = problems->editor;

    editor_take_focus(editor);
    if (editor->analysis_is_current) {
        go_to(editor,
              g_array_index(editor->analysis->mistakes, Mistake, gtk_tree_path_get_indices(path)[0])
                  .problem);
    }
}

void problems_refresh_heading(ProblemsPanel *problems)
{
    const Report *report = &problems->editor->analysis->report;
    size_t found = report->found[SEVERITY_ERROR] + report->found[SEVERITY_WARNING];
    g_autofree char *title =
        found == 0 ? g_strdup(problems->editor->is_opening ? "CHECKING…" : "NO PROBLEMS")
                   : g_strdup_printf("PROBLEMS: %zu", found);

    widget_set_label(problems->heading, found == 0 && problems->editor->drafts->len != 0
                                            ? "A TYPED TEXT IS NOT APPLIED"
                                            : title);
}

void problems_refresh(ProblemsPanel *problems)
{
    const GArray *mistakes = problems->editor->analysis->mistakes;

    gtk_list_store_clear(problems->store);
    for (guint i = 0; i < mistakes->len; i++) {
        Mistake mistake = g_array_index(mistakes, Mistake, i);
        const Problem *problem = mistake.problem;
        char times[PROBLEM_TIMES_BYTES];
        bool is_error = problem->severity == SEVERITY_ERROR;
        g_autofree char *text = g_markup_printf_escaped(
            "%s%s\n<small><span color='%s'>%s</span>  <span alpha='60%%' "
            "insert_hyphens='false'>%s</span></small>",
            problem->cause, problem_times(mistake.count, times), is_error ? "#ff7b72" : "#f5b04a",
            is_error ? "error" : "warning", strcmp(problem->place, "$") != 0 ? problem->place : "");
        gtk_list_store_insert_with_values(
            problems->store, NULL, -1, COLUMN_MARK,
            is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic", COLUMN_TEXT, text, -1);
    }
}

GtkWidget *problems_create(Editor *editor)
{
    ProblemsPanel *problems = editor->problems = g_new(ProblemsPanel, 1);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_autoptr(GtkListStore) store = gtk_list_store_new(COLUMN_COUNT, G_TYPE_STRING, G_TYPE_STRING);
    GtkTreeView *view = g_object_new(GTK_TYPE_TREE_VIEW, "model", store, "headers-visible", FALSE,
                                     "activate-on-single-click", TRUE, "enable-search", FALSE,
                                     "can-focus", FALSE, NULL);

    *problems = (ProblemsPanel){editor, widget_heading(""), store};
    gtk_tree_view_insert_column_with_attributes(
        view, -1, "", g_object_new(GTK_TYPE_CELL_RENDERER_PIXBUF, "xpad", 6, NULL), "icon-name",
        COLUMN_MARK, NULL);
    gtk_tree_view_insert_column_with_attributes(view, -1, "",
                                                g_object_new(GTK_TYPE_CELL_RENDERER_TEXT,
                                                             "wrap-width", WRAP_WIDTH, "wrap-mode",
                                                             PANGO_WRAP_WORD_CHAR, NULL),
                                                "markup", COLUMN_TEXT, NULL);
    g_signal_connect(view, "row-activated", G_CALLBACK(on_click), problems);
    gtk_container_add(GTK_CONTAINER(column), problems->heading);
    gtk_container_add(GTK_CONTAINER(column), widget_scrolled(GTK_WIDGET(view)));
    gtk_widget_set_size_request(column, -1, LEAST_HEIGHT);
    widget_own(column, problems, g_free);
    return column;
}
