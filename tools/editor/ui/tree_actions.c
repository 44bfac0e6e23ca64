/* tree_actions.c: the commands for a behaviour tree, and the bar and menus that offer them. */
#include "server/content/sections.h"
#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/tree_edits.h"
#include "tools/editor/ui/enemies_panel.h"

/* With nothing inspected, they are about the owner that the tab shows. */
static Document *document_for(Editor *editor)
{
    enemies_panel_inspect(editor->enemies);
    return editor->document;
}

static NodeKind kind_chosen(GtkWidget *item)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(item), "kind"));
}

static void on_add(GtkWidget *item, Editor *editor)
{
    NodeKind kind = kind_chosen(item);
    cJSON *node = kind == NODE_KIND_COUNT ? cJSON_CreateString("hunt")
                                          : node_create(kind, editor->document->level);

    editor_say_refusal(editor, tree_add(document_for(editor), node));
    editor_changed(editor);
}

static void on_wrap(GtkWidget *item, Editor *editor)
{
    editor_say_refusal(editor, tree_wrap(document_for(editor), kind_chosen(item)));
    editor_changed(editor);
}

static void add_choice(GtkWidget *menu, NodeKind kind, GCallback callback, Editor *editor)
{
    bool is_name = kind == NODE_KIND_COUNT;
    g_autofree char *text = g_markup_printf_escaped(
        "<b>%s</b>  <small><span alpha='65%%'>%s</span></small>",
        is_name ? "by name" : node_shape.variants[kind].name,
        is_name ? "Runs a named behaviour." : node_shape.variants[kind].help);
    GtkWidget *item = gtk_menu_item_new_with_label("");

    gtk_label_set_markup(GTK_LABEL(gtk_bin_get_child(GTK_BIN(item))), text);
    g_object_set_data(G_OBJECT(item), "kind", GUINT_TO_POINTER(kind));
    g_signal_connect(item, "activate", callback, editor);
    gtk_container_add(GTK_CONTAINER(menu), item);
}

/* Actions come first, as they are wanted most. */
static void offer_kinds(Editor *editor, NodeGroup first_group, GCallback callback)
{
    GtkWidget *menu = gtk_menu_new();

    for (int group = (int)first_group; group >= 0; group--) {
        for (NodeKind kind = 0; kind <= NODE_KIND_COUNT; kind++) {
            if ((int)node_group(kind) == group) {
                add_choice(menu, kind, callback, editor);
            }
        }
        if (group > 0) {
            gtk_container_add(GTK_CONTAINER(menu), gtk_separator_menu_item_new());
        }
    }
    gtk_widget_show_all(menu);
    g_signal_connect(menu, "selection-done", G_CALLBACK(gtk_widget_destroy), NULL);
    gtk_menu_popup_at_widget(GTK_MENU(menu),
                             window_shows(editor, TAB_ENEMIES) &&
                                     gtk_widget_get_mapped(GTK_WIDGET(editor->enemies->outline))
                                 ? GTK_WIDGET(editor->enemies->outline)
                                 : editor->tabs,
                             GDK_GRAVITY_NORTH_WEST, GDK_GRAVITY_NORTH_WEST, NULL);
}

void tree_action_add(Editor *editor)
{
    offer_kinds(editor, NODES_ACTION, G_CALLBACK(on_add));
}

void tree_action_wrap(Editor *editor)
{
    offer_kinds(editor, NODES_BRANCH, G_CALLBACK(on_wrap));
}

void tree_action_unwrap(Editor *editor)
{
    editor_say_refusal(editor, tree_unwrap(document_for(editor), editor->catalogue));
}

void tree_action_up(Editor *editor)
{
    editor_say_refusal(editor, tree_move(editor->document, TREE_UP));
}

void tree_action_down(Editor *editor)
{
    editor_say_refusal(editor, tree_move(editor->document, TREE_DOWN));
}

void tree_action_out(Editor *editor)
{
    editor_say_refusal(editor, tree_move(editor->document, TREE_OUT));
}

void tree_action_in(Editor *editor)
{
    editor_say_refusal(editor, tree_move(editor->document, TREE_IN));
}

void tree_action_remove(Editor *editor)
{
    editor_say_refusal(editor, tree_remove(editor->document));
}

void tree_action_add_phase(Editor *editor)
{
    editor_say_refusal(editor, tree_add_phase(document_for(editor)));
}

void tree_action_add_part(Editor *editor)
{
    editor_say_refusal(editor, tree_add_part(document_for(editor)));
}

GtkWidget *tree_actions_create_bar(Editor *editor)
{
    static const struct {
        EditorAction *run;
        const char *face;
        bool opens_group;
    } buttons[] = {
        {tree_action_add, "Add…", true},
        {tree_action_wrap, "Wrap…", false},
        {tree_action_unwrap, "Unwrap", false},
        {tree_action_up, "go-up-symbolic", true},
        {tree_action_down, "go-down-symbolic", false},
        {tree_action_out, "go-previous-symbolic", false},
        {tree_action_in, "go-next-symbolic", false},
        {tree_action_remove, "user-trash-symbolic", true},
        {tree_action_add_phase, "+ Phase", true},
        {tree_action_add_part, "+ Part", false},
    };
    GtkWidget *bar = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8), "inspector");
    GtkWidget *group = NULL;

    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (buttons[i].opens_group) {
            group = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked");
            gtk_container_add(GTK_CONTAINER(bar), group);
        }
        gtk_container_add(GTK_CONTAINER(group),
                          actions_create_button(editor, buttons[i].run, buttons[i].face));
    }
    return bar;
}
