/* files.c: opening, saving and closing, and the bar that tells what has happened on disk. */
#include "shared/log.h"
#include "tools/editor/model/endless_export.h"
#include "tools/editor/model/map_files.h"
#include "tools/editor/ui/dialogs.h"
#include "tools/editor/ui/panels.h"

#include <sys/stat.h>

enum { LOOK_INTERVAL_MS = 500 };
enum { ANSWER_SAVE = 1, ANSWER_DISCARD, ANSWER_RELOAD, ANSWER_KEEP };

typedef struct FilePanel {
    Editor *editor;
    GtkWidget *bar, *message, *reload, *keep;
    guint timer;
    struct stat noticed; /* all 0 for no file */
} FilePanel;

static void show_bar(FilePanel *files, GtkMessageType type, const char *text, bool offers_reload)
{
    g_autofree char *name = g_filename_display_basename(level_file_path(&files->editor->file));
    g_autofree char *message = g_strdup_printf("%s %s", name, text);

    gtk_label_set_text(GTK_LABEL(files->message), message);
    gtk_info_bar_set_message_type(GTK_INFO_BAR(files->bar), type);
    gtk_widget_set_visible(files->reload, offers_reload);
    gtk_widget_set_visible(files->keep, offers_reload);
    gtk_widget_show(files->bar);
}

/* `answer` is the author's choice about a changed file, or 0 if there has been none. */
static void look_at_disk(FilePanel *files, int answer)
{
    Editor *editor = files->editor;
    DiskFile disk = level_file_look(&editor->file);

    gtk_widget_hide(files->bar);
    if (disk.state == DISK_BROKEN) {
        g_autofree char *text = g_strdup_printf(
            "is broken: %s\nIt will not be overwritten. Mend it in a text editor, and it loads.",
            disk.problem);
        log_line(LOG_ERROR, "%s: %s", editor->file.path, disk.problem);
        show_bar(files, GTK_MESSAGE_ERROR, text, false);
    } else if (disk.state == DISK_MISSING) {
        show_bar(files, GTK_MESSAGE_WARNING, "is gone from the disk. Save writes it again.", false);
    } else if (disk.state == DISK_CHANGED) {
        inspector_commit(editor->inspector);
        if (answer == ANSWER_KEEP) {
            level_file_overrule(&editor->file, &disk);
        } else if (answer == ANSWER_RELOAD ||
                   level_file_is_saved(&editor->file, editor->document)) {
            level_file_reload(&editor->file, &disk, editor->document);
            editor_say(editor, "Reloaded from the disk. Ctrl+Z brings back what was here.");
        } else {
            show_bar(files, GTK_MESSAGE_WARNING, "has changed on disk, and here too.", true);
        }
        editor_changed(editor);
    }
    disk_free(&disk);
}

/* Polling twice a second works on every file system, and through links and renames. */
static bool file_was_touched(FilePanel *files)
{
    struct stat old = files->noticed;
    struct stat *now = &files->noticed;

    if (files->editor->file.path == NULL || stat(files->editor->file.path, now) != 0) {
        *now = (struct stat){0};
    }
    return now->st_ino != old.st_ino || now->st_size != old.st_size ||
           now->st_ctim.tv_sec != old.st_ctim.tv_sec || now->st_ctim.tv_nsec != old.st_ctim.tv_nsec;
}

static void keep_unsaved_work(Editor *editor)
{
    g_autoptr(GError) error = NULL;
    Draft *typing = inspector_add_typing(editor->inspector, editor->drafts);

    if (!recovery_keep(editor->recovery, &editor->file, editor->document, editor->drafts, &error)) {
        editor_say(editor, "Unsaved work would not survive a crash. %s", error->message);
    }
    g_ptr_array_remove(editor->drafts, typing);
}

static gboolean on_timer(void *data)
{
    FilePanel *files = data;

    /* Not under a drag or a dialog, whose outcome is about the level as it is now. */
    if (!files->editor->dragging && gtk_grab_get_current() == NULL && file_was_touched(files)) {
        look_at_disk(files, 0);
    }
    if (!files->editor->dragging) {
        keep_unsaved_work(files->editor);
    }
    return G_SOURCE_CONTINUE;
}

static void on_answer(GtkInfoBar *bar, int answer, FilePanel *files)
{
    look_at_disk(files, answer);
}

static void on_destroy(GtkWidget *bar, FilePanel *files)
{
    g_source_remove(files->timer);
}

GtkWidget *files_create(Editor *editor)
{
    FilePanel *files = editor->files = g_new0(FilePanel, 1);
    GtkInfoBar *bar = GTK_INFO_BAR(gtk_info_bar_new());

    files->editor = editor;
    files->bar = GTK_WIDGET(bar);
    files->message =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "visible", TRUE, NULL);
    files->reload = gtk_info_bar_add_button(bar, "_Reload", ANSWER_RELOAD);
    files->keep = gtk_info_bar_add_button(bar, "_Keep mine", ANSWER_KEEP);
    files->timer = g_timeout_add(LOOK_INTERVAL_MS, on_timer, files);
    gtk_container_add(GTK_CONTAINER(gtk_info_bar_get_content_area(bar)), files->message);
    gtk_widget_set_no_show_all(files->bar, TRUE);
    g_signal_connect(bar, "response", G_CALLBACK(on_answer), files);
    g_signal_connect(bar, "destroy", G_CALLBACK(on_destroy), files);
    widget_own(files->bar, files, g_free);
    return files->bar;
}

static void reset_document(FilePanel *files)
{
    file_was_touched(files);
    look_at_disk(files, 0);
}

/* The author has agreed to leave the last level, so its unsaved work goes. */
static Document *open_document(Editor *editor, const char *path)
{
    recovery_discard(editor->recovery);
    g_ptr_array_set_size(editor->drafts, 0);
    return level_file_open(&editor->file, path);
}

void files_load(Editor *editor, const char *path)
{
    g_autofree char *absolute = path == NULL ? NULL : g_canonicalize_filename(path, NULL);
    Document *document = open_document(editor, absolute);
    bool restored = recovery_restore(editor->recovery, &editor->file, document, editor->drafts);

    editor_adopt(editor, document);
    editor_say(editor, "Drag from the palette onto the timeline. Space plays the preview.");
    reset_document(editor->files);
    if (restored && document->steps_done != 0 && !gtk_widget_get_visible(editor->files->bar)) {
        show_bar(editor->files, GTK_MESSAGE_INFO,
                 "has its unsaved work back. Save keeps it, and Ctrl+Z shows what was last saved.",
                 false);
    }
}

static bool save_as(Editor *editor);

static bool may_replace_maps(Editor *editor, LevelFile *file)
{
    for (;;) {
        g_autofree char *name = g_strdup(map_files_find_changed(file, editor->document));
        if (name == NULL ||
            !dialog_may_replace(
                editor, name,
                "It is not the image that this map was painted on. Saving loses it.")) {
            return name == NULL;
        }
        map_files_overrule(file, name);
    }
}

/* A level that cannot go where it was meant to is offered another place. */
static bool write_to(Editor *editor, LevelFile *file)
{
    if (!may_replace_maps(editor, file)) {
        return false;
    }
    g_autofree char *problem = level_file_save(file, editor->document);

    if (problem != NULL) {
        return dialog_ask(editor, GTK_MESSAGE_ERROR, "Not saved", problem,
                          BUTTONS("_Cancel", "Save _as…"),
                          ANSWERS(GTK_RESPONSE_CANCEL, ANSWER_SAVE)) == ANSWER_SAVE &&
               save_as(editor);
    }
    if (file != &editor->file) {
        level_file_free(&editor->file);
        editor->file = *file;
        *file = (LevelFile){0};
    }
    editor_say(editor,
               editor->drafts->len != 0 ? "Saved %s, but without the text in the red bar."
               : g_hash_table_size(editor->document->paintings) != 0
                   ? "Saved %s, but without the painting in a map that it no longer names."
                   : "Saved %s",
               editor->file.path);
    keep_unsaved_work(editor);
    reset_document(editor->files);
    editor_reanalyse(editor);
    return true;
}

static bool save_as(Editor *editor)
{
    LevelFile file = {.path = dialog_choose_new_file(editor, "Save the level",
                                                     level_file_path(&editor->file), ".json")};
    DiskFile disk = level_file_look(&file);

    level_file_overrule(&file, &disk); /* the chooser has asked */
    disk_free(&disk);
    if (file.path != NULL) {
        map_files_take_along(&editor->file, &file, editor->document);
    }
    bool saved = file.path != NULL && write_to(editor, &file);
    level_file_free(&file);
    return saved;
}

static bool save(Editor *editor)
{
    if (editor->file.path == NULL) {
        return save_as(editor);
    }
    DiskFile disk = level_file_look(&editor->file);
    bool may_write =
        disk.state != DISK_CHANGED ||
        dialog_may_replace(editor, editor->file.path,
                           "Another program has changed it. Saving loses that change.");

    if (may_write) {
        level_file_overrule(&editor->file, &disk);
    }
    disk_free(&disk);
    return may_write && write_to(editor, &editor->file);
}

void files_save(Editor *editor)
{
    save(editor);
}

void files_save_as(Editor *editor)
{
    save_as(editor);
}

bool files_save_if_changed(Editor *editor)
{
    DiskFile disk = level_file_look(&editor->file);
    bool is_on_disk = editor->file.seen != NULL && disk.state == DISK_SAME &&
                      level_file_is_saved(&editor->file, editor->document);

    disk_free(&disk);
    return is_on_disk || save(editor);
}

bool files_may_leave(Editor *editor)
{
    inspector_commit(editor->inspector);
    if (editor->drafts->len != 0 &&
        dialog_ask(editor, GTK_MESSAGE_QUESTION, "Discard the typed text?",
                   "The text in the red bar is not in the level, so saving does not keep it.",
                   BUTTONS("_Discard", "_Cancel"),
                   ANSWERS(ANSWER_DISCARD, GTK_RESPONSE_CANCEL)) != ANSWER_DISCARD) {
        return false;
    }
    DiskFile disk = level_file_look(&editor->file);
    bool only_copy =
        editor->file.seen != NULL && (disk.state == DISK_MISSING || disk.state == DISK_BROKEN);
    disk_free(&disk);
    if (level_file_is_saved(&editor->file, editor->document) && !only_copy) {
        return true;
    }
    int answer =
        dialog_ask(editor, GTK_MESSAGE_QUESTION, "Save the changes?",
                   "If you do not, they will be lost.", BUTTONS("_Discard", "_Cancel", "_Save"),
                   ANSWERS(ANSWER_DISCARD, GTK_RESPONSE_CANCEL, ANSWER_SAVE));
    return answer == ANSWER_DISCARD || (answer == ANSWER_SAVE && save(editor));
}

void files_new(Editor *editor)
{
    if (files_may_leave(editor)) {
        files_load(editor, NULL);
    }
}

void files_open(Editor *editor)
{
    g_autofree char *path = dialog_choose_file(editor, "Open a level");

    if (path != NULL && files_may_leave(editor)) {
        files_load(editor, path);
    }
}

static bool read_whole(Editor *editor, const DialogField *question, guint64 least, guint64 most,
                       guint64 *number)
{
    g_autoptr(GError) error = NULL;

    if (!g_ascii_string_to_unsigned(question->text, 10, least, most, number, &error)) {
        dialog_tell(editor, question->label, error->message);
    }
    return error == NULL;
}

void files_new_from_endless(Editor *editor)
{
    DialogField questions[] = {{"Seed", "555"}, {"First wave", "1"}, {"Waves", "30"}};
    guint64 seed = 0;
    guint64 first = 0;
    guint64 count = 0;

    do {
        if (!dialog_fill_in(editor, "New from endless waves", "C_reate", questions,
                            COUNT_OF(questions))) {
            return;
        }
    } while (!read_whole(editor, &questions[0], 0, G_MAXUINT64, &seed) ||
             !read_whole(editor, &questions[1], 1, WAVE_MAX - EXPORT_WAVES_MAX, &first) ||
             !read_whole(editor, &questions[2], 1, EXPORT_WAVES_MAX, &count));

    if (files_may_leave(editor)) {
        Document *document = open_document(editor, NULL);
        document_replace(
            document,
            endless_export(editor->catalogue, (EndlessExportDef){seed, first, (uint32_t)count}));
        editor_adopt(editor, document);
        reset_document(editor->files);
    }
}
