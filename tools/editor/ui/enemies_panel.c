/* enemies_panel.c: the Enemies tab: a list of the owners of trees, beside the chosen one. */
#include "tools/editor/ui/enemies_panel.h"

enum { LIST_WIDTH = 170, OUTLINE_WIDTH = 410 };

static char *label_of(const Owner *owner)
{
    static const char *const notes[] = {
        [OWNER_ENEMY] = "enemy", [OWNER_BEHAVIOR] = "behaviour", [OWNER_SPAWN] = "one spawn"};

    return g_markup_printf_escaped("%s  <small><span alpha='55%%'>%s</span></small>", owner->name,
                                   notes[owner->kind]);
}

static GArray *list_owners(const EnemiesPanel *panel)
{
    return outline_owners(panel->editor->document->level, panel->shown);
}

/* The rows that are there already are kept, and with them the scrolling. */
static void fill_list(EnemiesPanel *panel, const GArray *owners, const cJSON *chosen)
{
    GtkTreeModel *model = gtk_tree_view_get_model(panel->list);
    GtkTreeIter row;
    bool has_row = gtk_tree_model_get_iter_first(model, &row);

    for (guint i = 0; i < owners->len; i++) {
        const Owner *owner = &g_array_index(owners, Owner, i);
        g_autofree char *label = label_of(owner);
        if (!has_row) {
            gtk_list_store_append(GTK_LIST_STORE(model), &row);
        }
        gtk_list_store_set(GTK_LIST_STORE(model), &row, 0, label, -1);
        if (owner->json == chosen) {
            gtk_tree_selection_select_iter(gtk_tree_view_get_selection(panel->list), &row);
        }
        has_row = gtk_tree_model_iter_next(model, &row);
    }
    while (has_row) {
        has_row = gtk_list_store_remove(GTK_LIST_STORE(model), &row);
    }
}

static void show(EnemiesPanel *panel, char **path)
{
    g_strfreev(panel->shown);
    panel->shown = path;
}

static gboolean refresh_now(void *data)
{
    EnemiesPanel *panel = data;
    const Document *document = panel->editor->document;

    panel->refresher = 0;
    if (document->inspected != NULL) {
        show(panel, g_strdupv(document->inspected));
    }
    g_autoptr(GArray) owners = list_owners(panel);
    if (outline_owner_at(document->level, panel->shown).json == NULL && owners->len != 0) {
        show(panel, json_path_to(document->level, g_array_index(owners, Owner, 0).json));
    }
    const cJSON *owner = outline_owner_at(document->level, panel->shown).json;

    panel->filling = true;
    fill_list(panel, owners, owner);
    outline_view_refresh(panel);
    panel->filling = false;
    gtk_stack_set_visible_child_name(panel->stack, owner != NULL ? "owner" : "none");
    enemy_screen_show(panel->screen, panel->shown);
    return G_SOURCE_REMOVE;
}

/* Not at once, since the cause may be a signal of one of the views; but before the next event. */
void enemies_panel_refresh(EnemiesPanel *panel)
{
    if (panel->refresher == 0 && window_shows(panel->editor, TAB_ENEMIES)) {
        panel->refresher = g_idle_add_full(G_PRIORITY_HIGH, refresh_now, panel, NULL);
    }
}

void enemies_panel_inspect(EnemiesPanel *panel)
{
    Document *document = panel->editor->document;

    if (document->inspected == NULL) {
        g_autoptr(GArray) owners = list_owners(panel);
        const cJSON *owner = outline_owner_at(document->level, panel->shown).json;
        if (owners->len != 0) {
            document_inspect(document,
                             owner != NULL ? owner : g_array_index(owners, Owner, 0).json);
        }
    }
}

void enemies_panel_focus(EnemiesPanel *panel)
{
    gtk_widget_grab_focus(GTK_WIDGET(panel->outline));
}

static void on_chosen(GtkTreeView *list, GtkTreePath *row, GtkTreeViewColumn *column,
                      EnemiesPanel *panel)
{
    Editor *editor = panel->editor;
    guint index = (guint)gtk_tree_path_get_indices(row)[0];

    inspector_commit(editor->inspector);
    g_autoptr(GArray) owners = list_owners(panel);
    if (index < owners->len) {
        document_inspect(editor->document, g_array_index(owners, Owner, index).json);
        enemies_panel_focus(panel);
        editor_changed(editor);
    }
}

static void destroy(void *data)
{
    EnemiesPanel *panel = data;

    if (panel->refresher != 0) {
        g_source_remove(panel->refresher);
    }
    g_strfreev(panel->shown);
    g_free(panel->shape);
    g_free(panel);
}

static GtkWidget *create_list(EnemiesPanel *panel)
{
    g_autoptr(GtkListStore) store = gtk_list_store_new(1, G_TYPE_STRING);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *buttons = widget_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4), "inspector");

    panel->list = widget_markup_view(GTK_TREE_MODEL(store));
    g_object_set(panel->list, "activate-on-single-click", TRUE, "can-focus", FALSE, NULL);
    g_signal_connect(panel->list, "row-activated", G_CALLBACK(on_chosen), panel);
    gtk_container_add(GTK_CONTAINER(buttons),
                      actions_create_button(panel->editor, definitions_new_enemy, NULL));
    gtk_container_add(GTK_CONTAINER(buttons),
                      actions_create_button(panel->editor, definitions_new_behavior, NULL));
    gtk_container_add(GTK_CONTAINER(column), buttons);
    gtk_container_add(GTK_CONTAINER(column), widget_scrolled(GTK_WIDGET(panel->list)));
    gtk_widget_set_size_request(column, LIST_WIDTH, -1);
    return column;
}

static GtkWidget *create_owner(EnemiesPanel *panel)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *outline = outline_view_create(panel);

    gtk_widget_set_size_request(outline, OUTLINE_WIDTH, -1);
    gtk_box_pack_start(GTK_BOX(row), outline, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(row), enemy_screen_create(panel), TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(column), tree_actions_create_bar(panel->editor));
    gtk_container_add(GTK_CONTAINER(column), row);
    return column;
}

GtkWidget *enemies_panel_create(Editor *editor)
{
    EnemiesPanel *panel = editor->enemies = g_new0(EnemiesPanel, 1);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *note =
        g_object_new(GTK_TYPE_LABEL, "justify", GTK_JUSTIFY_CENTER, "label",
                     "This level has no enemies or behaviours of its own yet.\n"
                     "To start from a shipped one, give the new one its name, such as citadel.",
                     NULL);

    panel->editor = editor;
    panel->stack = GTK_STACK(gtk_stack_new());
    gtk_stack_add_named(panel->stack, widget_styled(note, "absent"), "none");
    gtk_stack_add_named(panel->stack, create_owner(panel), "owner");
    gtk_container_add(GTK_CONTAINER(row), create_list(panel));
    gtk_container_add(GTK_CONTAINER(row), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_box_pack_start(GTK_BOX(row), GTK_WIDGET(panel->stack), TRUE, TRUE, 0);
    widget_own(row, panel, destroy);
    return row;
}
