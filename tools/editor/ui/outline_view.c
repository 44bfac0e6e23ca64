/* outline_view.c: an enemy's parts and behaviour, as a tree whose rows are selected and dragged. */
#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/tree_edits.h"
#include "tools/editor/ui/enemies_panel.h"
#include "tools/editor/ui/paint.h"

#include <string.h>

enum { COLUMN_MARKUP, COLUMN_LINE, COLUMN_COUNT };

static const GtkTargetEntry line_target = {"crownfire/outline-line", GTK_TARGET_SAME_WIDGET, 0};

static Owner shown_owner(const EnemiesPanel *panel)
{
    return outline_owner_at(panel->editor->document->level, panel->shown);
}

static char *markup(Colour colour, const char *title, const char *details, const Problem *problem)
{
    g_autofree char *mark =
        problem == NULL
            ? g_strdup("")
            : g_strdup_printf("<span color='#%06x'>●</span> ",
                              problem->severity == SEVERITY_ERROR ? COLOUR_ERROR : COLOUR_WARNING);
    g_autofree char *words = g_markup_printf_escaped(
        "<span color='#%06x' weight='bold'>%s</span>  %s", colour, title, details);
    return g_strconcat(mark, words, NULL);
}

static char *markup_of(const OutlineLine *line, const Problem *problem)
{
    static const Colour colours[NODE_GROUP_COUNT] = {[NODES_BRANCH] = COLOUR_BRANCH,
                                                     [NODES_CONDITION] = COLOUR_POWER_UP,
                                                     [NODES_ACTION] = COLOUR_ENEMY};
    const cJSON *json = line->json;

    if (line->kind == OUTLINE_ENEMY) {
        g_autofree char *details =
            g_strdup_printf("%shealth %g", cJSON_IsTrue(member(json, "boss")) ? "boss · " : "",
                            member_number(json, "health", 1));
        return markup(COLOUR_BOSS, json->string, details, problem);
    }
    if (cJSON_IsString(json)) {
        return markup(COLOUR_TEXT, json->valuestring, "a behaviour, by name", problem);
    }
    g_autofree char *details = node_describe(json);
    return line->kind == OUTLINE_PART ? markup(COLOUR_BOSS, "part", details, problem)
                                      : markup(colours[node_group(node_kind_of(json))],
                                               member_text(json, "type", "?"), details, problem);
}

/* From a line's JSON to its worst problem. */
static GHashTable *list_problems(const EnemiesPanel *panel)
{
    const Editor *editor = panel->editor;
    const Report *report = &editor->analysis->report;
    cJSON *level = editor->document->level;
    GHashTable *problems = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) path = json_path_to(level, shown_owner(panel).json);
    g_autofree char *place = path != NULL ? json_path_place(level, path) : NULL;

    for (size_t i = 0; place != NULL && editor->analysis_is_current && i < report->count; i++) {
        const Problem *problem = &report->problems[i];
        if (problem->place[0] == '$' && g_str_has_prefix(problem->place + 1, place)) {
            cJSON *json = outline_line_of_place(level, problem->place).json;
            if (problem->severity == SEVERITY_ERROR || !g_hash_table_contains(problems, json)) {
                g_hash_table_insert(problems, json, (void *)problem);
            }
        }
    }
    return problems;
}

/* Gives `parent` a row for each line at `depth` from `index` on, and gives the index after them. */
static guint make_rows(GtkTreeStore *store, GtkTreeIter *parent, const GArray *lines, guint index,
                       int depth)
{
    GtkTreeIter row;
    bool has_row = gtk_tree_model_iter_children(GTK_TREE_MODEL(store), &row, parent);

    while (index < lines->len && g_array_index(lines, OutlineLine, index).depth == depth) {
        if (!has_row) {
            gtk_tree_store_append(store, &row, parent);
        }
        gtk_tree_store_set(store, &row, COLUMN_LINE, index, -1);
        index = make_rows(store, &row, lines, index + 1, depth + 1);
        has_row = gtk_tree_model_iter_next(GTK_TREE_MODEL(store), &row);
    }
    while (has_row) {
        has_row = gtk_tree_store_remove(store, &row);
    }
    return index;
}

typedef struct OutlineFill {
    GtkTreeView *view;
    const GArray *lines;
    GHashTable *problems;
    const cJSON *inspected;
} OutlineFill;

static const OutlineLine *line_of(GtkTreeModel *model, GtkTreeIter *row, const GArray *lines)
{
    guint index = 0;

    gtk_tree_model_get(model, row, COLUMN_LINE, &index, -1);
    return index < lines->len ? &g_array_index(lines, OutlineLine, index) : NULL;
}

static gboolean fill_row(GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *row, void *data)
{
    const OutlineFill *fill = data;
    const OutlineLine *line = line_of(model, row, fill->lines);
    g_autofree char *text = markup_of(line, g_hash_table_lookup(fill->problems, line->json));

    gtk_tree_store_set(GTK_TREE_STORE(model), row, COLUMN_MARKUP, text, -1);
    if (line->json == fill->inspected &&
        !gtk_tree_selection_iter_is_selected(gtk_tree_view_get_selection(fill->view), row)) {
        gtk_tree_view_expand_to_path(fill->view, path);
        gtk_tree_view_set_cursor(fill->view, path, NULL, FALSE);
    }
    return FALSE;
}

/* Rows are used again, which keeps the scrolling. What is folded stays so until the shape changes.
 */
void outline_view_refresh(EnemiesPanel *panel)
{
    const Document *document = panel->editor->document;
    GtkTreeModel *model = gtk_tree_view_get_model(panel->outline);
    g_autoptr(GArray) lines = outline_lines(shown_owner(panel));
    g_autoptr(GHashTable) problems = list_problems(panel);
    GString *shape = g_string_new(NULL);

    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(shape, "%d ", g_array_index(lines, OutlineLine, i).depth);
    }
    if (g_strcmp0(shape->str, panel->shape) != 0) {
        make_rows(GTK_TREE_STORE(model), NULL, lines, 0, 0);
        gtk_tree_view_expand_all(panel->outline);
    }
    g_free(panel->shape);
    panel->shape = g_string_free(shape, FALSE);
    if (document->inspected == NULL) {
        gtk_tree_selection_unselect_all(gtk_tree_view_get_selection(panel->outline));
    }
    gtk_tree_model_foreach(model, fill_row,
                           &(OutlineFill){panel->outline, lines, problems,
                                          json_path_find(document->level, document->inspected)});
}

static cJSON *json_of(const EnemiesPanel *panel, GtkTreeIter *row)
{
    g_autoptr(GArray) lines = outline_lines(shown_owner(panel));
    const OutlineLine *line = line_of(gtk_tree_view_get_model(panel->outline), row, lines);

    return line != NULL ? line->json : NULL;
}

static void on_selected(GtkTreeSelection *selection, EnemiesPanel *panel)
{
    Editor *editor = panel->editor;
    GtkTreeIter row;

    if (!panel->filling && gtk_tree_selection_get_selected(selection, NULL, &row)) {
        inspector_commit(editor->inspector);
        document_inspect(editor->document, json_of(panel, &row));
        editor_changed(editor);
    }
}

/* A double click on a name goes to that behaviour, if it is the level's own. */
static void on_activated(GtkTreeView *view, GtkTreePath *path, GtkTreeViewColumn *column,
                         EnemiesPanel *panel)
{
    Document *document = panel->editor->document;
    const char *name = cJSON_GetStringValue(json_path_find(document->level, document->inspected));
    const cJSON *own =
        name != NULL ? cJSON_GetObjectItem(member(document->level, "behaviors"), name) : NULL;

    if (own != NULL) {
        document_inspect(document, own);
        editor_changed(panel->editor);
    } else if (name != NULL) {
        editor_say(panel->editor, "%s is shipped. Unwrap writes out a copy to change.", name);
    }
}

/* The document is changed, and the rows follow it, so GTK must not move them too. */
static gboolean on_drop(GtkTreeView *view, GdkDragContext *drag, int x, int y, guint time,
                        EnemiesPanel *panel)
{
    g_autoptr(GtkTreePath) path = NULL;
    GtkTreeViewDropPosition position = GTK_TREE_VIEW_DROP_BEFORE;
    GtkTreeIter row;

    if (gtk_tree_view_get_dest_row_at_pos(view, x, y, &path, &position) &&
        gtk_tree_model_get_iter(gtk_tree_view_get_model(view), &row, path)) {
        cJSON *target = json_of(panel, &row);
        bool is_into = position >= GTK_TREE_VIEW_DROP_INTO_OR_BEFORE &&
                       node_group(node_kind_of(target)) == NODES_BRANCH;
        bool is_before =
            position == GTK_TREE_VIEW_DROP_BEFORE || position == GTK_TREE_VIEW_DROP_INTO_OR_BEFORE;
        editor_say_refusal(panel->editor, tree_move_to(panel->editor->document,
                                                       is_into     ? TREE_INTO
                                                       : is_before ? TREE_BEFORE
                                                                   : TREE_AFTER,
                                                       target));
        editor_changed(panel->editor);
    }
    gtk_drag_finish(drag, TRUE, FALSE, time);
    return TRUE;
}

GtkWidget *outline_view_create(EnemiesPanel *panel)
{
    g_autoptr(GtkTreeStore) store = gtk_tree_store_new(COLUMN_COUNT, G_TYPE_STRING, G_TYPE_UINT);
    GtkTreeView *view = panel->outline = widget_markup_view(GTK_TREE_MODEL(store));

    gtk_tree_view_set_enable_tree_lines(view, TRUE);
    gtk_tree_view_enable_model_drag_source(view, GDK_BUTTON1_MASK, &line_target, 1,
                                           GDK_ACTION_COPY);
    gtk_tree_view_enable_model_drag_dest(view, &line_target, 1, GDK_ACTION_COPY);
    g_signal_connect(gtk_tree_view_get_selection(view), "changed", G_CALLBACK(on_selected), panel);
    g_signal_connect(view, "row-activated", G_CALLBACK(on_activated), panel);
    g_signal_connect(view, "drag-drop", G_CALLBACK(on_drop), panel);
    return widget_scrolled(GTK_WIDGET(view));
}
