#include "tools/editor/model/map_files.h"
#include "tools/editor/model/outline.h"
#include "tools/editor/ui/background.h"
#include "tools/editor/ui/panels.h"

#include <locale.h>
#include <math.h>
#include <string.h>

#define USUAL_SNAP_SECONDS 0.25

enum { FOLLOWED_ITEMS_MAX = 2000, FOLLOWED_BYTES_MAX = 256 << 10 };

typedef struct AnalysisJob {
    LevelCopy source;
    StandIns stand_ins;
    guint document_number;
    Analysis *analysis;
} AnalysisJob;

bool editor_start_gtk(void)
{
    g_set_prgname("crownfire-editor");
    bool started = gtk_init_check(NULL, NULL);
    /* GTK has taken on the user's locale, and cJSON would follow it to decimal commas. */
    (void)setlocale(LC_NUMERIC, "C");
    return started;
}

LevelCopy editor_copy_level(const Editor *editor)
{
    return level_copy_make(editor->catalogue, level_file_path(&editor->file),
                           editor->document->text, editor->document->paintings);
}

bool editor_has_selected(const Editor *editor, const TimelineItem *item)
{
    return g_hash_table_contains(editor->selected, timeline_item_selectable(item));
}

static void replace_array(GArray **field, GArray *array)
{
    if (*field != NULL) {
        g_array_unref(*field);
    }
    *field = array;
}

static void take_analysis(Editor *editor, Analysis *analysis)
{
    Analysis *old = editor->analysis;

    editor->analysis = analysis;
    palette_panel_refresh(editor->palette);
    problems_refresh(editor->problems);
    analysis_destroy(old);
}

static void analyse(void *data)
{
    AnalysisJob *job = data;

    job->analysis = analysis_create(job->source, job->stand_ins);
}

static void on_analysed(Editor *editor, void *data)
{
    g_autofree AnalysisJob *job = data;
    bool is_of_this_document = job->document_number == editor->documents_opened;
    bool fits = is_of_this_document && editor->is_opening && !editor->dragging;

    editor->analysing = false;
    if (is_of_this_document) {
        editor->is_opening = false;
        take_analysis(editor, job->analysis);
    } else {
        analysis_destroy(job->analysis);
    }
    editor_changed(editor);
    if (fits) {
        timeline_fit(editor->timeline);
    }
}

static void start_analysis(Editor *editor)
{
    AnalysisJob *job = g_new(AnalysisJob, 1);

    *job = (AnalysisJob){editor_copy_level(editor), editor->stand_ins,
                         .document_number = editor->documents_opened};
    editor->analysing = true;
    editor->analysis_is_stale = false;
    background_run(editor, analyse, on_analysed, job);
}

static void refresh_items(Editor *editor)
{
    const Document *document = editor->document;

    if (!editor->holds_waits) {
        replace_array(&editor->waits, g_array_ref(editor->analysis->waits));
    }
    if (editor->items == NULL || editor->items_revision != document->revision) {
        replace_array(&editor->items, timeline_items_list(document->level));
        editor->items_revision = document->revision;
    }
    axis_lay_out(editor->items, editor->waits);
    replace_array(&editor->axis, axis_create(editor->items, NULL));
    g_clear_pointer(&editor->selected, g_hash_table_unref);
    editor->selected = document_selected_with_held(document);
}

void editor_changed(Editor *editor)
{
    Document *document = editor->document;
    const cJSON *line = outline_line_at(document->level, document->inspected).json;

    if (document->inspected != NULL &&
        (line == NULL || line != json_path_find(document->level, document->inspected))) {
        document_inspect(document, line); /* it is gone, so what held it takes over */
    }
    if (!editor->dragging) {
        map_files_drop_saved(&editor->file, document);
    }
    refresh_items(editor);
    editor->analysis_is_current = editor->analysis->source.paintings == document->paintings &&
                                  strcmp(editor->analysis->source.text, document->text) == 0;
    if (!editor->analysing && (editor->analysis_is_stale || !editor->analysis_is_current)) {
        start_analysis(editor);
    }
    window_refresh(editor);
    drafts_panel_refresh(editor->drafts_panel);
    problems_refresh_heading(editor->problems);
    terrain_tools_refresh(editor->terrain);
    timeline_refresh(editor->timeline);
    preview_refresh(editor->preview);
    sprite_panel_refresh(editor->sprites);
    enemies_panel_refresh(editor->enemies);
    inspector_refresh(editor->inspector);
}

void editor_reanalyse(Editor *editor)
{
    editor->analysis_is_stale = true;
    editor_changed(editor);
}

void editor_adopt(Editor *editor, Document *document)
{
    if (editor->document != NULL) {
        document_destroy(editor->document);
    }
    editor->document = document;
    editor->documents_opened++;
    editor->is_opening = true;
    replace_array(&editor->items, NULL);
    take_analysis(editor, analysis_create_empty(editor->catalogue));
    editor_changed(editor);
    editor_play(editor, false);
    editor_seek(editor, 0);
    timeline_fit(editor->timeline);
}

Editor *editor_create(const Catalogue *catalogue, const char *levels, const char *path,
                      const char *recovery_folder)
{
    Editor *editor = g_new(Editor, 1);

    *editor = (Editor){catalogue, levels, .drafts = drafts_create(),
                       .recovery = recovery_create(recovery_folder), .snap = USUAL_SNAP_SECONDS};
    window_create(editor);
    files_load(editor, path);
    gtk_widget_show_all(editor->window);
    timeline_focus(editor->timeline);
    return editor;
}

void editor_destroy(Editor *editor)
{
    gtk_widget_hide(editor->window);
    background_finish(editor);
    playtest_stop(editor->playtest);
    gtk_widget_destroy(editor->window);
    recovery_discard(editor->recovery);
    recovery_destroy(editor->recovery);
    g_ptr_array_unref(editor->drafts);
    g_array_unref(editor->items);
    g_hash_table_unref(editor->selected);
    g_array_unref(editor->axis);
    g_array_unref(editor->waits);
    analysis_destroy(editor->analysis);
    level_file_free(&editor->file);
    document_destroy(editor->document);
    g_free(editor);
}

void editor_take_focus(Editor *editor)
{
    inspector_commit(editor->inspector);
    if (editor->document->inspected != NULL) {
        enemies_panel_focus(editor->enemies);
    } else {
        timeline_focus(editor->timeline);
    }
}

bool editor_follows_drags(const Editor *editor)
{
    return editor->items->len <= FOLLOWED_ITEMS_MAX &&
           strnlen(editor->document->text, FOLLOWED_BYTES_MAX) < FOLLOWED_BYTES_MAX;
}

void editor_drag_again(Editor *editor)
{
    if (editor->drag_origin == NULL) {
        editor->drag_origin = drag_origin_create(editor->document);
    }
    drag_origin_restore(editor->drag_origin);
    editor->dragging = true;
}

void editor_drag_end(Editor *editor)
{
    g_clear_pointer(&editor->drag_origin, drag_origin_destroy);
    editor->dragging = editor->holds_waits = false;
    editor_changed(editor);
}

void editor_seek(Editor *editor, double played)
{
    editor->cursor = fmax(played, 0);
    timeline_show_cursor(editor->timeline);
    preview_refresh(editor->preview);
}

double editor_length(const Editor *editor)
{
    return (double)editor->analysis->run_summary.length_ticks / TICKS_PER_SECOND;
}

static gboolean on_frame(GtkWidget *window, GdkFrameClock *clock, void *data)
{
    Editor *editor = data;
    gint64 now = g_get_monotonic_time();

    editor_seek(editor, editor->cursor + (double)(now - editor->played_at_us) / G_USEC_PER_SEC);
    editor->played_at_us = now;
    if (editor->cursor >= editor_length(editor)) {
        editor_play(editor, false);
    }
    return G_SOURCE_CONTINUE;
}

void editor_play(Editor *editor, bool playing)
{
    if (editor->playback != 0) {
        gtk_widget_remove_tick_callback(editor->window, editor->playback);
    }
    if (playing && editor->cursor >= editor_length(editor)) {
        editor_seek(editor, 0);
    }
    editor->played_at_us = g_get_monotonic_time();
    editor->playback =
        playing ? gtk_widget_add_tick_callback(editor->window, on_frame, editor, NULL) : 0;
    gtk_image_set_from_icon_name(GTK_IMAGE(editor->play_icon),
                                 playing ? "media-playback-pause-symbolic"
                                         : "media-playback-start-symbolic",
                                 GTK_ICON_SIZE_BUTTON);
}

double editor_snapped(const Editor *editor, double clock)
{
    return fmax(round(clock / editor->snap) * editor->snap, 0);
}

void editor_select_from(Editor *editor, double played)
{
    document_select_all(editor->document);
    FOR_EACH_TIMELINE_ITEM (item, editor->items) {
        if (item->played < played - 1e-6) {
            document_select(editor->document, item->level_entry, false);
        }
    }
    editor_changed(editor);
}

void editor_say_refusal(Editor *editor, const char *refusal)
{
    editor_say(editor, "%s", refusal != NULL ? refusal : "");
}

void editor_say(Editor *editor, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    widget_set_label(editor->hint, valid);
}
