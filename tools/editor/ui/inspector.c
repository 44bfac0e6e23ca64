/* inspector.c: a control for each row of the form. */
#include "server/content/units.h"
#include "tools/editor/model/form.h"
#include "tools/editor/model/form_notes.h"
#include "tools/editor/ui/panels.h"

#include <string.h>

enum { INDENT = 8, NO_ROW = -1 };

/* A row's widgets. All NULL for a row that is folded away. */
typedef struct Control {
    GtkWidget *label;
    GtkWidget *input;     /* an entry or a combo box; NULL for a heading */
    const Draft *refused; /* the draft whose text it keeps, for the author to correct */
} Control;

typedef struct Inspector {
    Editor *editor;
    GtkWidget *heading, *grid, *note;
    GArray *rows;
    Control *controls;
    char *layout;        /* what the widgets were built for */
    GHashTable *toggled; /* places that are not folded as they would be by default */
    int typed_in;        /* the row with a text that has not been applied, or NO_ROW */
    char *owner;         /* see form_place() */
    bool filling;
    guint refresher;
} Inspector;

static const Row *row_at(const Inspector *inspector, int index)
{
    return &g_array_index(inspector->rows, Row, index);
}

static int index_of(void *widget)
{
    return GPOINTER_TO_INT(g_object_get_data(widget, "row"));
}

static GtkWidget *connect_signal(GtkWidget *widget, int index, const char *signal,
                                 GCallback callback, Inspector *inspector)
{
    g_object_set_data(G_OBJECT(widget), "row", GINT_TO_POINTER(index));
    g_signal_connect(widget, signal, callback, inspector);
    return widget;
}

static Draft *add_draft(const Inspector *inspector, GPtrArray *drafts, int index, const char *text,
                        const char *problem)
{
    g_autofree char *owners = drafts_owners(inspector->editor->document);
    return drafts_add(
        drafts, &(Draft){owners, row_at(inspector, index)->place, (char *)text, (char *)problem});
}

static void drop_draft(Inspector *inspector, int index)
{
    g_ptr_array_remove(inspector->editor->drafts, (void *)inspector->controls[index].refused);
    inspector->controls[index].refused = NULL;
}

static void apply(Inspector *inspector, int index, const char *text)
{
    Editor *editor = inspector->editor;
    g_autofree char *problem = row_set(row_at(inspector, index), editor->document, text);

    drop_draft(inspector, index);
    if (problem != NULL) {
        inspector->controls[index].refused =
            add_draft(inspector, editor->drafts, index, text, problem);
        editor_say(editor, "Not changed: %s", problem);
    }
    editor_changed(editor);
}

Draft *inspector_add_typing(const Inspector *inspector, GPtrArray *drafts)
{
    int index = inspector->typed_in;
    if (index == NO_ROW) {
        return NULL;
    }
    g_autofree char *problem =
        g_strdup_printf("%s was still being typed", row_at(inspector, index)->label);
    return add_draft(inspector, drafts, index,
                     gtk_entry_get_text(GTK_ENTRY(inspector->controls[index].input)), problem);
}

void inspector_commit(Inspector *inspector)
{
    int index = inspector->typed_in;

    if (index != NO_ROW) {
        inspector->typed_in = NO_ROW;
        apply(inspector, index, gtk_entry_get_text(GTK_ENTRY(inspector->controls[index].input)));
    }
}

static void on_typed(GtkWidget *entry, Inspector *inspector)
{
    if (!inspector->filling) {
        if (inspector->typed_in != index_of(entry)) {
            inspector_commit(inspector);
        }
        inspector->typed_in = index_of(entry);
    }
}

static void on_entered(GtkWidget *entry, Inspector *inspector)
{
    inspector_commit(inspector);
    if (!inspector->controls[index_of(entry)].refused) {
        editor_take_focus(inspector->editor);
    }
}

static gboolean on_focus_in(GtkWidget *entry, GdkEvent *event, Inspector *inspector)
{
    const Row *row = row_at(inspector, index_of(entry));

    if (row->help != NULL && !inspector->controls[index_of(entry)].refused) {
        editor_say(inspector->editor, "%s: %s", row->label, row->help);
    }
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_focus_out(GtkWidget *entry, GdkEvent *event, Inspector *inspector)
{
    inspector_commit(inspector);
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_key(GtkWidget *entry, GdkEventKey *event, Inspector *inspector)
{
    if (event->keyval != GDK_KEY_Escape) {
        return GDK_EVENT_PROPAGATE;
    }
    inspector->typed_in = NO_ROW;
    drop_draft(inspector, index_of(entry));
    editor_changed(inspector->editor);
    editor_take_focus(inspector->editor);
    return GDK_EVENT_STOP;
}

static void on_chosen(GtkComboBoxText *combo, Inspector *inspector)
{
    if (!inspector->filling && gtk_combo_box_get_active(GTK_COMBO_BOX(combo)) >= 0) {
        g_autofree char *text = gtk_combo_box_text_get_active_text(combo);
        editor_take_focus(inspector->editor);
        apply(inspector, index_of(combo), text);
    }
}

/* The wheel is for scrolling the inspector, not for changing what passes under the pointer. */
static gboolean on_wheel(GtkWidget *combo, GdkEvent *event, Inspector *inspector)
{
    gtk_propagate_event(inspector->grid, event);
    return GDK_EVENT_STOP;
}

static void on_button(GtkWidget *button, Inspector *inspector)
{
    Editor *editor = inspector->editor;
    const Row *row = row_at(inspector, index_of(button));

    editor_take_focus(editor);
    if (row->kind == ROW_ITEM) {
        apply(inspector, index_of(button), "");
        return;
    }
    if (row->kind == ROW_TREE) {
        g_autoptr(GPtrArray) selected = document_selected(editor->document);
        document_inspect(
            editor->document,
            row_value(row, selected->len != 0 ? selected->pdata[0] : editor->document->level));
    } else if (row->shape->kind == SHAPE_DICTIONARY) {
        definitions_new_sprite(editor);
    } else {
        row_append(row, editor->document);
    }
    editor_changed(editor);
}

static void on_fold(GtkWidget *button, Inspector *inspector)
{
    const char *place = row_at(inspector, index_of(button))->place;

    editor_take_focus(inspector->editor);
    if (!g_hash_table_remove(inspector->toggled, place)) {
        g_hash_table_add(inspector->toggled, g_strdup(place));
    }
    inspector_refresh(inspector);
}

static bool can_fold(const Row *row)
{
    return (row->kind == ROW_HEADING || row->kind == ROW_ITEM) && row->shape != &point_shape;
}

static bool is_folded(const Inspector *inspector, const Row *row)
{
    return can_fold(row) && (row->kind == ROW_ITEM || !row->present) !=
                                (bool)g_hash_table_contains(inspector->toggled, row->place);
}

static GtkWidget *create_entry(Inspector *inspector, GtkWidget *entry, int index)
{
    g_object_set(entry, "width-chars", 4, "hexpand", TRUE, NULL);
    inspector->controls[index].input = entry;
    g_signal_connect(entry, "activate", G_CALLBACK(on_entered), inspector);
    g_signal_connect(entry, "focus-in-event", G_CALLBACK(on_focus_in), inspector);
    g_signal_connect(entry, "focus-out-event", G_CALLBACK(on_focus_out), inspector);
    g_signal_connect(entry, "key-press-event", G_CALLBACK(on_key), inspector);
    return connect_signal(entry, index, "changed", G_CALLBACK(on_typed), inspector);
}

static GtkWidget *create_combo(Inspector *inspector, int index)
{
    const Row *row = row_at(inspector, index);
    bool is_name = row->kind == ROW_NAME;
    GtkWidget *combo = is_name ? gtk_combo_box_text_new_with_entry() : gtk_combo_box_text_new();

    widget_set_choices(combo, row->required ? NULL : "", row->choices);
    inspector->controls[index].input = combo;
    if (is_name) {
        create_entry(inspector, gtk_bin_get_child(GTK_BIN(combo)), index);
    }
    gtk_widget_set_hexpand(combo, TRUE);
    g_signal_connect(combo, "scroll-event", G_CALLBACK(on_wheel), inspector);
    return connect_signal(combo, index, "changed", G_CALLBACK(on_chosen), inspector);
}

/* Gives the box for the line's controls. */
static GtkWidget *add_line(Inspector *inspector, int index)
{
    const Row *row = row_at(inspector, index);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *title = inspector->controls[index].label;

    if (can_fold(row)) {
        GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
        gtk_container_add(GTK_CONTAINER(face), title);
        gtk_container_add(GTK_CONTAINER(face),
                          gtk_image_new_from_icon_name(
                              is_folded(inspector, row) ? "pan-end-symbolic" : "pan-down-symbolic",
                              GTK_ICON_SIZE_MENU));
        title = widget_styled(
            g_object_new(GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "child", face, NULL), "fold");
        connect_signal(title, index, "clicked", G_CALLBACK(on_fold), inspector);
    }
    if (row->kind == ROW_LIST || row->kind == ROW_ITEM) {
        GtkWidget *button = gtk_button_new_from_icon_name(
            row->kind == ROW_LIST ? "list-add-symbolic" : "list-remove-symbolic",
            GTK_ICON_SIZE_MENU);
        gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
        gtk_box_pack_end(GTK_BOX(box),
                         connect_signal(button, index, "clicked", G_CALLBACK(on_button), inspector),
                         FALSE, FALSE, 0);
    }
    if (row->kind == ROW_LONG) {
        gtk_container_add(GTK_CONTAINER(box),
                          widget_styled(gtk_label_new("too long to type here"), "absent"));
    } else if (row->kind == ROW_TREE) {
        gtk_container_add(GTK_CONTAINER(box),
                          connect_signal(gtk_button_new_with_label("Edit the tree"), index,
                                         "clicked", G_CALLBACK(on_button), inspector));
    }
    gtk_widget_set_margin_start(title, row->depth * INDENT);
    gtk_widget_set_margin_top(title, 2);
    gtk_widget_set_margin_top(box, 2);
    gtk_grid_attach(GTK_GRID(inspector->grid), title, 0, index, 1, 1);
    gtk_grid_attach(GTK_GRID(inspector->grid), box, 1, index, 1, 1);
    return box;
}

static void build(Inspector *inspector)
{
    const Row *line = NULL;
    GtkWidget *box = NULL;

    widget_clear(inspector->grid);
    g_free(inspector->controls);
    inspector->controls = g_new0(Control, inspector->rows->len);
    for (int i = 0; i < (int)inspector->rows->len; i++) {
        const Row *row = row_at(inspector, i);
        bool is_within = line != NULL && row->depth > line->depth;

        if (is_within && is_folded(inspector, line)) {
            continue;
        }
        inspector->controls[i].label =
            g_object_new(GTK_TYPE_LABEL, "label", row->label, "xalign", 0.0, NULL);
        if (is_within && line->shape == &point_shape) { /* x and y share their point's line */
            gtk_container_add(GTK_CONTAINER(box), inspector->controls[i].label);
        } else {
            line = row;
            box = add_line(inspector, i);
        }
        if (row->kind == ROW_CHOICE || row->kind == ROW_NAME) {
            gtk_container_add(GTK_CONTAINER(box), create_combo(inspector, i));
        } else if (row->kind < ROW_HEADING) {
            gtk_container_add(GTK_CONTAINER(box), create_entry(inspector, gtk_entry_new(), i));
        }
    }
    gtk_widget_show_all(inspector->grid);
}

static void set_style(GtkWidget *widget, const char *style, bool on)
{
    (on ? gtk_style_context_add_class
        : gtk_style_context_remove_class)(gtk_widget_get_style_context(widget), style);
}

static void fill(Inspector *inspector, int index, const Problem *problem)
{
    const Row *row = row_at(inspector, index);
    const Control *control = &inspector->controls[index];
    const char *tip = problem != NULL ? problem->cause : row->help;
    bool is_error = control->refused || (problem != NULL && problem->severity == SEVERITY_ERROR);

    set_style(control->label, "absent", !row->present && !row->mixed);
    set_style(control->label, "error", is_error);
    set_style(control->label, "warning", !is_error && problem != NULL);
    gtk_widget_set_tooltip_text(control->label, tip);
    if (control->input == NULL) {
        return;
    }
    set_style(control->input, "error", is_error);
    gtk_widget_set_tooltip_text(control->input, tip);
    if (row->kind == ROW_CHOICE) {
        int active = row->text[0] == '\0' && !row->required && !row->mixed ? 0 : -1;
        for (guint i = 0; i < row->choices->len; i++) {
            active = g_ascii_strcasecmp(row->choices->pdata[i], row->text) == 0
                         ? (int)i + !row->required
                         : active;
        }
        gtk_combo_box_set_active(GTK_COMBO_BOX(control->input), active);
    } else if (index != inspector->typed_in && !control->refused) {
        g_autofree char *prompt = row_prompt(row);
        gtk_entry_set_text(GTK_ENTRY(control->input), row->text);
        gtk_entry_set_placeholder_text(GTK_ENTRY(control->input), prompt);
    }
}

/* Widgets are kept while this stays the same, so that typing and dragging do not disturb them. */
static char *describe_layout(const Inspector *inspector, const GArray *rows)
{
    GString *layout = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        g_string_append_printf(layout, "%d %d %s %s\n", row->kind, is_folded(inspector, row),
                               row->place, row->label);
        for (guint choice = 0; choice < row->choices->len; choice++) {
            g_string_append(layout, row->choices->pdata[choice]);
        }
    }
    return g_string_free(layout, FALSE);
}

static gboolean refresh_now(void *data)
{
    Inspector *inspector = data;
    const Editor *editor = inspector->editor;
    GArray *rows = form_rows(editor->document, editor->catalogue);
    char *layout = describe_layout(inspector, rows);
    bool rebuilds = g_strcmp0(layout, inspector->layout) != 0;
    char *owner = form_place(editor->document);
    g_autofree char *title = form_title(editor->document);

    inspector->refresher = 0;
    inspector->filling = true;
    for (guint i = 0; !rebuilds && i < rows->len; i++) {
        Control *control = &inspector->controls[i];
        /* A field that lets go of its draft leaves it in the bar. */
        if (g_strcmp0(owner, inspector->owner) != 0 ||
            !g_ptr_array_find(editor->drafts, control->refused, NULL) ||
            strcmp(row_at(inspector, (int)i)->text, g_array_index(rows, Row, i).text) != 0) {
            control->refused = NULL;
        }
    }
    if (rebuilds && inspector_add_typing(inspector, editor->drafts) != NULL) {
        drafts_panel_refresh(editor->drafts_panel);
    }
    g_array_unref(inspector->rows);
    g_free(inspector->layout);
    inspector->rows = rows;
    inspector->layout = layout;
    g_free(inspector->owner);
    inspector->owner = owner;
    if (rebuilds) {
        inspector->typed_in = NO_ROW;
        build(inspector);
    }
    for (int i = 0; i < (int)rows->len; i++) {
        if (inspector->controls[i].label != NULL) {
            fill(inspector, i,
                 form_problem(&editor->analysis->report, owner, row_at(inspector, i)));
        }
    }
    widget_set_label(inspector->heading, title);
    widget_set_label(inspector->note, form_note(rows));
    inspector->filling = false;
    return G_SOURCE_REMOVE;
}

/* Not at once, since the cause may be a signal of one of the widgets; but before the next event. */
void inspector_refresh(Inspector *inspector)
{
    if (inspector->refresher == 0) {
        inspector->refresher = g_idle_add_full(G_PRIORITY_HIGH, refresh_now, inspector, NULL);
    }
}

static void destroy(void *data)
{
    Inspector *inspector = data;

    if (inspector->refresher != 0) {
        g_source_remove(inspector->refresher);
    }
    g_array_unref(inspector->rows);
    g_hash_table_unref(inspector->toggled);
    g_free(inspector->controls);
    g_free(inspector->layout);
    g_free(inspector->owner);
    g_free(inspector);
}

GtkWidget *inspector_create(Editor *editor)
{
    Inspector *inspector = editor->inspector = g_new(Inspector, 1);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    *inspector = (Inspector){
        editor,
        widget_heading(""),
        widget_styled(g_object_new(GTK_TYPE_GRID, "column-spacing", 10, NULL), "inspector"),
        widget_styled(g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "margin", 10,
                                   "max-width-chars", 1, NULL),
                      "absent"),
        g_array_new(FALSE, FALSE, sizeof(Row)),
        .toggled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .typed_in = NO_ROW,
    };
    gtk_container_add(GTK_CONTAINER(column), inspector->heading);
    gtk_container_add(GTK_CONTAINER(form), inspector->grid);
    gtk_container_add(GTK_CONTAINER(form), inspector->note);
    gtk_container_add(GTK_CONTAINER(column), widget_scrolled(form));
    widget_own(column, inspector, destroy);
    return column;
}
