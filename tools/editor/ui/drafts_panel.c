/* drafts_panel.c: a bar that holds each refused text until it is mended or discarded. */
#include "tools/editor/ui/panels.h"

#include <string.h>

enum { ANSWER_APPLY = 1, ANSWER_DISCARD };

/* It shows the newest draft, and the one before once that is settled. */
typedef struct DraftsPanel {
    Editor *editor;
    GtkWidget *bar, *message, *entry;
} DraftsPanel;

static Draft *newest(const DraftsPanel *panel)
{
    const GPtrArray *drafts = panel->editor->drafts;
    return drafts->len == 0 ? NULL : drafts->pdata[drafts->len - 1];
}

void drafts_panel_refresh(DraftsPanel *panel)
{
    const Draft *draft = newest(panel);
    guint count = panel->editor->drafts->len;

    gtk_widget_set_visible(panel->bar, draft != NULL);
    if (draft == NULL) {
        return;
    }
    g_autofree char *more = count > 1 ? g_strdup_printf(" (1 of %u)", count) : g_strdup("");
    g_autofree char *message = g_strdup_printf("Not in the level yet%s: %s", more, draft->problem);
    gtk_label_set_text(GTK_LABEL(panel->message), message);
    if (strcmp(gtk_entry_get_text(GTK_ENTRY(panel->entry)), draft->text) != 0) {
        g_autofree char *text = g_strdup(draft->text); /* on_typed() replaces the draft's */
        gtk_entry_set_text(GTK_ENTRY(panel->entry), text);
    }
}

static void on_typed(GtkEntry *entry, DraftsPanel *panel)
{
    Draft *draft = newest(panel);

    if (draft != NULL) {
        g_free(draft->text);
        draft->text = g_strdup(gtk_entry_get_text(entry));
    }
}

static void on_answer(GtkInfoBar *bar, int answer, DraftsPanel *panel)
{
    Editor *editor = panel->editor;
    Draft *draft = newest(panel);

    if (draft != NULL &&
        (answer == ANSWER_DISCARD ||
         (answer == ANSWER_APPLY && draft_apply(draft, editor->document, editor->catalogue)))) {
        g_ptr_array_remove(editor->drafts, draft);
        editor_say(editor, answer == ANSWER_APPLY ? "Applied to the selection." : "Discarded.");
        editor_take_focus(editor);
    }
    editor_changed(editor);
}

static void on_entered(GtkEntry *entry, DraftsPanel *panel)
{
    on_answer(GTK_INFO_BAR(panel->bar), ANSWER_APPLY, panel);
}

GtkWidget *drafts_panel_create(Editor *editor)
{
    DraftsPanel *panel = editor->drafts_panel = g_new(DraftsPanel, 1);
    GtkInfoBar *bar = g_object_new(GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_ERROR, NULL);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);

    *panel = (DraftsPanel){
        editor, GTK_WIDGET(bar),
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
        g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, NULL)};
    gtk_container_add(GTK_CONTAINER(column), panel->message);
    gtk_container_add(GTK_CONTAINER(column), panel->entry);
    gtk_container_add(GTK_CONTAINER(gtk_info_bar_get_content_area(bar)), column);
    gtk_info_bar_add_button(bar, "_Apply", ANSWER_APPLY);
    gtk_info_bar_add_button(bar, "_Discard", ANSWER_DISCARD);
    gtk_widget_show_all(column);
    gtk_widget_set_no_show_all(panel->bar, TRUE);
    g_signal_connect(bar, "response", G_CALLBACK(on_answer), panel);
    g_signal_connect(panel->entry, "changed", G_CALLBACK(on_typed), panel);
    g_signal_connect(panel->entry, "activate", G_CALLBACK(on_entered), panel);
    widget_own(panel->bar, panel, g_free);
    return panel->bar;
}
