/* window.c: where the panels stand, how they look, and the title and status around them. */
#include "tools/editor/ui/panels.h"

#include <inttypes.h>

enum {
    WINDOW_WIDTH = 1280,
    WINDOW_HEIGHT = 800,
    SIDE_WIDTH = 330,
    STAGE_HEIGHT = 370,
    PALETTE_WIDTH = 380
};

static const char style_sheet[] =
    ".heading { font-size: 85%; font-weight: bold; opacity: 0.6; padding: 6px 10px 2px; }"
    ".status { padding: 3px 10px; font-size: 90%; }"
    ".tools { padding: 4px 6px; }"
    ".palette flowboxchild { padding: 0; }"
    ".palette button { padding: 1px 4px; font-size: 85%; min-height: 18px; }"
    ".palette button.flat { padding: 0; }"
    ".inspector { padding: 5px 10px; }"
    ".inspector entry, .inspector button { min-height: 22px; min-width: 12px; padding: 0 6px; }"
    ".inspector button.fold { padding: 0; }"
    /* A menu takes time by the square of its rows, and a level may have a thousand names. */
    "combobox { -GtkComboBox-appears-as-list: true; }"
    "notebook tab { min-height: 20px; padding: 2px 10px; }"
    "notebook scale { padding: 4px 10px; }"
    ".absent { opacity: 0.6; }"
    "entry.error { color: #ffa198; border-color: #ff7b72; }"
    "infobar.error > revealer > box { background: #5c2b29; }"
    "label.error { color: #ff7b72; opacity: 1; }"
    "label.warning { color: #f5b04a; opacity: 1; }";

void window_show(Editor *editor, Tab tab)
{
    gtk_notebook_set_current_page(GTK_NOTEBOOK(editor->tabs), (int)tab);
}

bool window_shows(const Editor *editor, Tab tab)
{
    return gtk_notebook_get_current_page(GTK_NOTEBOOK(editor->tabs)) == (int)tab;
}

void window_refresh(Editor *editor)
{
    const RunSummary *run_summary = &editor->analysis->run_summary;
    bool saved = level_file_is_saved(&editor->file, editor->document) && editor->drafts->len == 0;
    g_autofree char *name = g_filename_display_basename(level_file_path(&editor->file));
    g_autofree char *title = g_strdup_printf("%s%s - Crownfire editor", saved ? "" : "*", name);
    g_autofree char *summary =
        g_strdup_printf("%.1f s long  ·  enemies: %" PRIu64 "  ·  most on screen: %d",
                        editor_length(editor), run_summary->enemies, run_summary->peak_on_screen);

    if (g_strcmp0(gtk_window_get_title(GTK_WINDOW(editor->window)), title) != 0) {
        gtk_window_set_title(GTK_WINDOW(editor->window), title);
    }
    widget_set_label(editor->summary, editor->is_opening ? "" : summary);
    if (editor->document->inspected != NULL) {
        window_show(editor, TAB_ENEMIES);
    }
}

static gboolean on_close(GtkWidget *window, GdkEvent *event, Editor *editor)
{
    if (!editor->dragging && files_may_leave(editor)) {
        gtk_main_quit();
    }
    return GDK_EVENT_STOP;
}

/* While the author types, Space, Delete and Ctrl+A are about the text. */
static gboolean on_key(GtkWindow *window, GdkEventKey *event, Editor *editor)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    return focus != NULL && GTK_IS_EDITABLE(focus) && gtk_window_propagate_key_event(window, event);
}

/* Maps may have been painted in another program. */
static gboolean on_return(GtkWidget *window, GdkEvent *event, Editor *editor)
{
    if (member(editor->document->level, "map") != NULL) {
        editor_reanalyse(editor);
    }
    return GDK_EVENT_PROPAGATE;
}

static void apply_style(void)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", TRUE, NULL);
    gtk_css_provider_load_from_data(provider, style_sheet, -1, NULL);
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(),
                                              GTK_STYLE_PROVIDER(provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* `growing` is the one of the two that takes up any room that the window gains. */
static GtkWidget *split(GtkOrientation orientation, GtkWidget *first, GtkWidget *second,
                        const GtkWidget *growing, int position)
{
    GtkPaned *paned = GTK_PANED(gtk_paned_new(orientation));

    gtk_paned_pack1(paned, first, growing != second, FALSE);
    gtk_paned_pack2(paned, second, growing != first, FALSE);
    gtk_paned_set_position(paned, position);
    return GTK_WIDGET(paned);
}

/* Something is inspected only while its tab shows. */
static void on_tab(GtkNotebook *tabs, GtkWidget *page, guint tab, Editor *editor)
{
    if (!gtk_widget_get_mapped(editor->window)) {
        return;
    }
    inspector_commit(editor->inspector);
    if (tab == TAB_ENEMIES) {
        enemies_panel_inspect(editor->enemies);
    } else if (editor->document->inspected != NULL) {
        document_select_none(editor->document);
    }
    editor_changed(editor);
    editor_take_focus(editor);
}

static GtkWidget *create_tabs(Editor *editor)
{
    GtkNotebook *tabs =
        g_object_new(GTK_TYPE_NOTEBOOK, "show-border", FALSE, "can-focus", FALSE, NULL);
    GtkWidget *preview = preview_create(editor);

    editor->tabs = GTK_WIDGET(tabs);
    gtk_notebook_append_page(tabs,
                             split(GTK_ORIENTATION_HORIZONTAL, palette_panel_create(editor),
                                   preview, preview, PALETTE_WIDTH),
                             gtk_label_new("Level"));
    gtk_notebook_append_page(tabs, sprite_panel_create(editor), gtk_label_new("Sprites"));
    gtk_notebook_append_page(tabs, enemies_panel_create(editor), gtk_label_new("Enemies"));
    gtk_notebook_set_action_widget(tabs, stand_in_controls_create(editor), GTK_PACK_END);
    g_signal_connect_after(tabs, "switch-page", G_CALLBACK(on_tab), editor);
    return editor->tabs;
}

static GtkWidget *create_panels(Editor *editor)
{
    GtkWidget *inspector = inspector_create(editor);
    GtkWidget *work = split(GTK_ORIENTATION_VERTICAL, create_tabs(editor), timeline_create(editor),
                            NULL, STAGE_HEIGHT);
    GtkWidget *side =
        split(GTK_ORIENTATION_VERTICAL, inspector, problems_create(editor), inspector, 540);

    gtk_widget_set_size_request(side, SIDE_WIDTH, -1);
    return split(GTK_ORIENTATION_HORIZONTAL, work, side, work, WINDOW_WIDTH - SIDE_WIDTH);
}

static GtkWidget *create_status_bar(Editor *editor)
{
    GtkWidget *bar = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 20), "status");

    editor->hint = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, NULL);
    editor->summary = gtk_label_new(NULL);
    gtk_container_add(GTK_CONTAINER(bar), editor->hint);
    gtk_container_add(GTK_CONTAINER(bar), editor->summary);
    return bar;
}

void window_create(Editor *editor)
{
    GtkContainer *column = GTK_CONTAINER(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));

    apply_style();
    editor->window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    gtk_window_set_default_size(GTK_WINDOW(editor->window), WINDOW_WIDTH, WINDOW_HEIGHT);
    gtk_container_add(column, actions_create_menus(editor));
    gtk_container_add(column, actions_create_toolbar(editor));
    gtk_container_add(column, files_create(editor));
    gtk_container_add(column, drafts_panel_create(editor));
    gtk_container_add(column, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_container_add(column, create_panels(editor));
    gtk_container_add(column, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_container_add(column, create_status_bar(editor));
    gtk_container_add(GTK_CONTAINER(editor->window), GTK_WIDGET(column));
    g_signal_connect(editor->window, "delete-event", G_CALLBACK(on_close), editor);
    g_signal_connect(editor->window, "key-press-event", G_CALLBACK(on_key), editor);
    g_signal_connect(editor->window, "focus-in-event", G_CALLBACK(on_return), editor);
}
