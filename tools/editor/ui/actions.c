/* actions.c: one table of what an author can ask for. Menus, toolbar and shortcuts all read it. */
#include "tools/editor/model/edits.h"
#include "tools/editor/model/outline.h"
#include "tools/editor/model/tree_edits.h"
#include "tools/editor/ui/dialogs.h"
#include "tools/editor/ui/panels.h"

#include <math.h>
#include <string.h>

#define ZOOM_STEP 1.5

typedef struct MenuAction {
    const char *menu;
    const char *label;
    const char *keys;
    EditorAction *run;
    const char *icon; /* puts it on the toolbar too */
    bool after_gap;
} MenuAction;

static void quit(Editor *editor)
{
    gtk_window_close(GTK_WINDOW(editor->window));
}

static void undo(Editor *editor)
{
    editor_say(editor, document_undo(editor->document) ? "Undone." : "Nothing to undo.");
}

static void redo(Editor *editor)
{
    editor_say(editor, document_redo(editor->document) ? "Redone." : "Nothing to redo.");
}

/* False if there is nothing that could be pasted back. */
static bool copy_selection(Editor *editor)
{
    const Document *document = editor->document;
    OutlineLine line = outline_line_at(document->level, document->inspected);

    if (line.kind != OUTLINE_NODE && g_hash_table_size(document->selection) == 0) {
        return false;
    }
    g_autofree char *text =
        line.json != NULL ? level_text_print_line(line.json) : edit_copy(document);
    gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), text, -1);
    editor_say(editor, line.json != NULL ? "Copied. Ctrl+V adds it to the chosen node."
                                         : "Copied. Ctrl+V pastes at the cursor.");
    return true;
}

static void copy(Editor *editor)
{
    copy_selection(editor);
}

static void erase(Editor *editor)
{
    if (editor->document->inspected != NULL) {
        tree_action_remove(editor);
    } else {
        edit_delete(editor->document);
    }
}

static void cut(Editor *editor)
{
    if (copy_selection(editor)) {
        erase(editor);
    }
}

static void paste(Editor *editor)
{
    g_autofree char *text = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    double clock = editor_snapped(editor, axis_clock(editor->axis, editor->cursor));
    const char *pasted = text != NULL ? text : "";
    const char *refusal = editor->document->inspected != NULL
                              ? tree_paste(editor->document, pasted)
                              : edit_paste(editor->document, pasted, clock);

    editor_say(editor, "%s", refusal != NULL ? refusal : "Pasted.");
}

static void select_all(Editor *editor)
{
    document_select_all(editor->document);
}

static void select_later(Editor *editor)
{
    editor_select_from(editor, editor->cursor);
}

static void select_none(Editor *editor)
{
    document_select_none(editor->document);
}

static void shift_later(Editor *editor)
{
    DialogField question = {"Seconds; below 0 for earlier", "2"};
    char *end = NULL;

    if (!dialog_fill_in(editor, "Shift everything after the cursor", "_Shift", &question, 1)) {
        return;
    }
    double seconds = g_ascii_strtod(question.text, &end);
    if (end == question.text || *end != '\0' || !isfinite(seconds)) {
        editor_say(editor, "Nothing was shifted: give a number of seconds, such as 1.5.");
        return;
    }
    select_later(editor);
    edit_move(editor->document, seconds, 0);
}

static void show_level(Editor *editor)
{
    window_show(editor, TAB_LEVEL);
}

static void show_sprites(Editor *editor)
{
    window_show(editor, TAB_SPRITES);
}

static void show_enemies(Editor *editor)
{
    window_show(editor, TAB_ENEMIES);
}

static void zoom_in(Editor *editor)
{
    timeline_zoom(editor->timeline, ZOOM_STEP);
}

static void zoom_out(Editor *editor)
{
    timeline_zoom(editor->timeline, 1 / ZOOM_STEP);
}

static void zoom_to_fit(Editor *editor)
{
    timeline_fit(editor->timeline);
}

static void rewind_cursor(Editor *editor)
{
    editor_seek(editor, 0);
}

static void go_to_end(Editor *editor)
{
    editor_seek(editor, editor_length(editor));
}

static void toggle_preview(Editor *editor)
{
    editor_play(editor, editor->playback == 0);
}

static const MenuAction actions[] = {
    {"_File", "_New", "<Primary>n", .run = files_new},
    {"_File", "New from _endless waves…", "<Primary><Shift>n", .run = files_new_from_endless},
    {"_File", "_Open…", "<Primary>o", files_open, .icon = "document-open-symbolic"},
    {"_File", "_Save", "<Primary>s", files_save, .icon = "document-save-symbolic"},
    {"_File", "Save _as…", "<Primary><Shift>s", .run = files_save_as},
    {"_File", "Save a _pack…", "<Primary><Shift>k", .run = pack_action_save},
    {"_File", "_Quit", "<Primary>q", quit, .after_gap = true},
    {"_Edit", "_Undo", "<Primary>z", undo, .icon = "edit-undo-symbolic"},
    {"_Edit", "_Redo", "<Primary><Shift>z <Primary>y", redo, .icon = "edit-redo-symbolic"},
    {"_Edit", "Cu_t", "<Primary>x", cut, .after_gap = true},
    {"_Edit", "_Copy", "<Primary>c", .run = copy},
    {"_Edit", "_Paste at the cursor", "<Primary>v", .run = paste},
    {"_Edit", "_Delete", "Delete BackSpace", .run = erase},
    {"_Edit", "Select _all", "<Primary>a", select_all, .after_gap = true},
    {"_Edit", "Select all a_fter the cursor", "<Primary><Shift>a", .run = select_later},
    {"_Edit", "S_hift all after the cursor…", "<Primary>t", .run = shift_later},
    {"_Edit", "_Level settings", "<Primary>l", select_none, .after_gap = true},
    {"_View", "Zoom _out", "<Primary>minus minus", zoom_out, .icon = "zoom-out-symbolic"},
    {"_View", "Zoom _in", "<Primary>plus <Primary>equal plus equal", zoom_in,
     .icon = "zoom-in-symbolic"},
    {"_View", "_Fit the level", "<Primary>0", zoom_to_fit, .icon = "zoom-fit-best-symbolic"},
    {"_View", "_Level", "<Alt>1", show_level, .after_gap = true},
    {"_View", "_Sprites", "<Alt>2", .run = show_sprites},
    {"_View", "_Enemies", "<Alt>3", .run = show_enemies},
    {"E_nemies", "New _sprite…", "<Primary>r", .run = definitions_new_sprite},
    {"E_nemies", "New _enemy…", "<Primary>e", .run = definitions_new_enemy},
    {"E_nemies", "New _behaviour…", "<Primary>b", .run = definitions_new_behavior},
    {"E_nemies", "Add a p_hase", "<Primary><Shift>h", tree_action_add_phase, .after_gap = true},
    {"E_nemies", "Add a _part", "<Primary><Shift>p", .run = tree_action_add_part},
    {"E_nemies", "_Add a node…", "Insert", .run = tree_action_add},
    {"E_nemies", "_Wrap it in a branch…", "<Primary>g", tree_action_wrap, .after_gap = true},
    {"E_nemies", "U_nwrap it, or write out its name", "<Primary><Shift>g",
     .run = tree_action_unwrap},
    {"E_nemies", "Move it _up", "<Alt>Up", .run = tree_action_up},
    {"E_nemies", "Move it _down", "<Alt>Down", .run = tree_action_down},
    {"E_nemies", "Move it _out of its branch", "<Alt>Left", .run = tree_action_out},
    {"E_nemies", "Move it _into the branch above", "<Alt>Right", .run = tree_action_in},
    {"E_nemies", "_Remove it", "<Alt>Delete", .run = tree_action_remove},
    {"_Terrain", "_Select, in place of a brush", "1", .run = terrain_action_select},
    {"_Terrain", "Paint _white blocks", "2", terrain_action_white, .after_gap = true},
    {"_Terrain", "Paint _black blocks", "3", .run = terrain_action_black},
    {"_Terrain", "Paint _enemies", "4", .run = terrain_action_enemy},
    {"_Terrain", "E_rase", "5", .run = terrain_action_erase},
    {"_Play", "To the _start", "Home", rewind_cursor, .icon = "media-skip-backward-symbolic"},
    {"_Play", "To the _end", "End", .run = go_to_end},
    {"_Play", "Play or pause the _preview", "space", toggle_preview,
     .icon = "media-playback-start-symbolic"},
    {"_Play", "Play from _here", "F5", play_from_here, .after_gap = true},
};

static void on_action(GtkWidget *widget, Editor *editor)
{
    const MenuAction *action = g_object_get_data(G_OBJECT(widget), "action");

    if (!editor->dragging) {
        editor_take_focus(editor);
        action->run(editor);
        editor_changed(editor);
    }
}

static GtkWidget *connect_signal(GtkWidget *widget, const char *signal, const MenuAction *action,
                                 Editor *editor)
{
    g_object_set_data(G_OBJECT(widget), "action", (void *)action);
    g_signal_connect(widget, signal, G_CALLBACK(on_action), editor);
    return widget;
}

static GtkWidget *create_item(const MenuAction *action, GtkAccelGroup *shortcuts, Editor *editor)
{
    GtkWidget *item = gtk_menu_item_new_with_mnemonic(action->label);
    g_auto(GStrv) keys = g_strsplit(action->keys, " ", -1);

    for (int i = 0; keys[i] != NULL; i++) {
        guint key = 0;
        GdkModifierType modifiers = 0;
        gtk_accelerator_parse(keys[i], &key, &modifiers);
        gtk_widget_add_accelerator(item, "activate", shortcuts, key, modifiers,
                                   i == 0 ? GTK_ACCEL_VISIBLE : 0);
    }
    return connect_signal(item, "activate", action, editor);
}

static bool opens_menu(const MenuAction *action)
{
    return action == actions || strcmp(action->menu, action[-1].menu) != 0;
}

GtkWidget *actions_create_menus(Editor *editor)
{
    g_autoptr(GtkAccelGroup) shortcuts = gtk_accel_group_new();
    GtkWidget *bar = gtk_menu_bar_new();
    GtkWidget *menu = NULL;

    gtk_window_add_accel_group(GTK_WINDOW(editor->window), shortcuts);
    for (const MenuAction *action = actions; action < actions + COUNT_OF(actions); action++) {
        if (opens_menu(action)) {
            GtkWidget *title = gtk_menu_item_new_with_mnemonic(action->menu);
            menu = gtk_menu_new();
            gtk_menu_item_set_submenu(GTK_MENU_ITEM(title), menu);
            gtk_container_add(GTK_CONTAINER(bar), title);
        }
        if (action->after_gap) {
            gtk_container_add(GTK_CONTAINER(menu), gtk_separator_menu_item_new());
        }
        gtk_container_add(GTK_CONTAINER(menu), create_item(action, shortcuts, editor));
    }
    return bar;
}

GtkWidget *actions_create_button(Editor *editor, EditorAction *run, const char *face)
{
    const MenuAction *action = actions;

    while (action->run != run) {
        action++;
    }
    g_autofree char *first_keys = g_strndup(action->keys, strcspn(action->keys, " "));
    g_autoptr(GString) tip = g_string_new(action->label);
    guint key = 0;
    GdkModifierType modifiers = 0;

    gtk_accelerator_parse(first_keys, &key, &modifiers);
    g_autofree char *shortcut = gtk_accelerator_get_label(key, modifiers);
    g_string_replace(tip, "_", "", 0);
    face = face != NULL ? face : tip->str;
    GtkWidget *button = g_str_has_suffix(face, "-symbolic")
                            ? gtk_button_new_from_icon_name(face, GTK_ICON_SIZE_BUTTON)
                            : gtk_button_new_with_label(face);
    g_string_append_printf(tip, " (%s)", shortcut);
    gtk_widget_set_tooltip_text(button, tip->str);
    gtk_widget_set_can_focus(button, FALSE);
    if (action->run == toggle_preview) {
        editor->play_icon = gtk_button_get_image(GTK_BUTTON(button));
    }
    return connect_signal(button, "clicked", action, editor);
}

static void on_snap(GtkComboBox *combo, Editor *editor)
{
    editor->snap = g_ascii_strtod(gtk_combo_box_get_active_id(combo), NULL);
}

static GtkWidget *create_snap_choice(Editor *editor)
{
    static const char *const steps[] = {"0.01", "0.1", "0.25", "0.5", "1"};
    GtkWidget *combo = gtk_combo_box_text_new();

    for (int i = 0; i < (int)COUNT_OF(steps); i++) {
        g_autofree char *label =
            i == 0 ? g_strdup("No snap") : g_strdup_printf("Snap %s s", steps[i]);
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), steps[i], label);
        if (g_ascii_strtod(steps[i], NULL) == editor->snap) {
            gtk_combo_box_set_active(GTK_COMBO_BOX(combo), i);
        }
    }
    gtk_widget_set_focus_on_click(combo, FALSE);
    g_signal_connect(combo, "changed", G_CALLBACK(on_snap), editor);
    return combo;
}

GtkWidget *actions_create_toolbar(Editor *editor)
{
    GtkWidget *bar = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10), "tools");
    GtkWidget *group = NULL;

    for (const MenuAction *action = actions; action < actions + COUNT_OF(actions); action++) {
        group = opens_menu(action) ? NULL : group;
        if (action->icon != NULL && group == NULL) {
            group = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked");
            gtk_container_add(GTK_CONTAINER(bar), group);
        }
        if (action->icon != NULL) {
            gtk_container_add(GTK_CONTAINER(group),
                              actions_create_button(editor, action->run, action->icon));
        }
        if (action->run == zoom_to_fit) {
            gtk_container_add(GTK_CONTAINER(bar), create_snap_choice(editor));
        } else if (action->run == play_from_here) {
            gtk_container_add(GTK_CONTAINER(bar), terrain_tools_create(editor));
            gtk_box_pack_end(
                GTK_BOX(bar),
                widget_styled(actions_create_button(editor, action->run, NULL), "suggested-action"),
                FALSE, FALSE, 0);
        }
    }
    return bar;
}
