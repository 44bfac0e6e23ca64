#include "tools/editor/ui/dialogs.h"

#include <string.h>

int dialog_ask(Editor *editor, GtkMessageType type, const char *headline, const char *detail,
               const char *const *buttons, const int *answers)
{
    GtkWidget *dialog = gtk_message_dialog_new(GTK_WINDOW(editor->window), GTK_DIALOG_MODAL, type,
                                               GTK_BUTTONS_NONE, "%s", headline);
    g_autofree char *valid = g_utf8_make_valid(detail, -1);

    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", valid);
    for (int i = 0; buttons[i] != NULL; i++) {
        gtk_dialog_add_button(GTK_DIALOG(dialog), buttons[i], answers[i]);
        gtk_dialog_set_default_response(GTK_DIALOG(dialog), answers[i]);
    }
    gtk_window_set_title(GTK_WINDOW(dialog), headline);
    int answer = gtk_dialog_run(GTK_DIALOG(dialog));
    gtk_widget_destroy(dialog);
    return answer;
}

void dialog_tell(Editor *editor, const char *headline, const char *detail)
{
    dialog_ask(editor, GTK_MESSAGE_ERROR, headline, detail, BUTTONS("_OK"),
               ANSWERS(GTK_RESPONSE_OK));
}

bool dialog_fill_in(Editor *editor, const char *title, const char *verb, DialogField *questions,
                    int count)
{
    GtkWidget *dialog =
        gtk_dialog_new_with_buttons(title, GTK_WINDOW(editor->window), GTK_DIALOG_MODAL, "_Cancel",
                                    GTK_RESPONSE_CANCEL, verb, GTK_RESPONSE_OK, NULL);
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "margin", 12, NULL);

    for (int i = 0; i < count; i++) {
        gtk_grid_attach(
            grid, g_object_new(GTK_TYPE_LABEL, "label", questions[i].label, "xalign", 0.0, NULL), 0,
            i, 1, 1);
        gtk_grid_attach(grid,
                        g_object_new(GTK_TYPE_ENTRY, "text", questions[i].text, "activates-default",
                                     TRUE, "max-length", (int)sizeof questions->text - 1, NULL),
                        1, i, 1, 1);
    }
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(dialog))),
                      GTK_WIDGET(grid));
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
    gtk_widget_show_all(dialog);

    bool agreed = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
    for (int i = 0; i < count; i++) {
        g_strlcpy(questions[i].text,
                  gtk_entry_get_text(GTK_ENTRY(gtk_grid_get_child_at(grid, 1, i))),
                  sizeof questions->text);
        g_strstrip(questions[i].text);
    }
    gtk_widget_destroy(dialog);
    return agreed;
}

bool dialog_may_replace(Editor *editor, const char *path, const char *detail)
{
    g_autofree char *shown = g_filename_display_basename(path);
    g_autofree char *headline = g_strdup_printf("Replace %s on disk?", shown);

    return dialog_ask(editor, GTK_MESSAGE_WARNING, headline, detail, BUTTONS("_Replace", "_Cancel"),
                      ANSWERS(GTK_RESPONSE_ACCEPT, GTK_RESPONSE_CANCEL)) == GTK_RESPONSE_ACCEPT;
}

static char *choose_file(Editor *editor, const char *title, const char *new_name)
{
    g_autoptr(GtkFileChooserNative) dialog = gtk_file_chooser_native_new(
        title, GTK_WINDOW(editor->window),
        new_name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autofree char *path = g_canonicalize_filename(level_file_path(&editor->file), NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    gtk_file_chooser_set_current_folder(chooser, folder);
    if (new_name != NULL) {
        g_autofree char *name = g_filename_display_basename(new_name);
        gtk_file_chooser_set_current_name(chooser, name);
        gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    }
    return gtk_native_dialog_run(GTK_NATIVE_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT
               ? gtk_file_chooser_get_filename(chooser)
               : NULL;
}

char *dialog_choose_file(Editor *editor, const char *title)
{
    return choose_file(editor, title, NULL);
}

char *dialog_choose_new_file(Editor *editor, const char *title, const char *name,
                             const char *suffix)
{
    g_autofree char *typed = choose_file(editor, title, name);
    const char *dot = typed != NULL ? strrchr(typed, '.') : NULL;

    if (typed == NULL || (dot != NULL && g_ascii_strcasecmp(dot, suffix) == 0)) {
        return g_steal_pointer(&typed);
    }
    /* The chooser has asked only about the name as it was typed. */
    g_autofree char *path = g_strconcat(typed, suffix, NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
                   dialog_may_replace(editor, path, "A file of that name is there already.")
               ? g_steal_pointer(&path)
               : NULL;
}
