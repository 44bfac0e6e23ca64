/* editor.h: the state that the window's panels share. A panel that changes it calls
 * editor_changed(). */
#pragma once

#include "tools/editor/model/analysis.h"
#include "tools/editor/model/drag_origin.h"
#include "tools/editor/model/level_file.h"
#include "tools/editor/model/playtest.h"
#include "tools/editor/model/recovery.h"
#include "tools/editor/model/time_axis.h"

#include <gtk/gtk.h>

typedef struct Editor {
    const Catalogue *catalogue;
    const char *levels;
    Document *document;
    LevelFile file;
    GPtrArray *drafts;
    Recovery *recovery;

    /* Made from the document by editor_changed(). */
    GArray *items, *axis, *waits;
    guint items_revision;
    GHashTable *selected; /* with all that they hold */

    /* Made on another thread, and so it may be an edit or two behind. */
    Analysis *analysis;
    bool analysis_is_current;
    bool analysis_is_stale; /* for a reason that the text does not show, such as a repainted map */
    bool analysing;
    bool is_opening; /* the analysis is of an empty level, until the document's first is done */
    guint documents_opened;
    int background_count;

    StandIns stand_ins;
    double cursor; /* in played seconds */
    double snap;   /* in seconds */
    bool dragging;
    DragOrigin *drag_origin; /* or NULL */
    bool holds_waits; /* keeps their lengths, so that the timeline stays still under a drag */
    guint playback;   /* the tick callback, or 0 */
    gint64 played_at_us;
    Playtest *playtest;
    bool prepares_playtest;

    GtkWidget *window, *tabs, *hint, *summary, *play_icon;
    struct TimelinePanel *timeline;
    struct Preview *preview;
    struct SpritePanel *sprites;
    struct EnemiesPanel *enemies;
    struct TerrainTools *terrain;
    struct PalettePanel *palette;
    struct Inspector *inspector;
    struct ProblemsPanel *problems;
    struct FilePanel *files;
    struct DraftsPanel *drafts_panel;
} Editor;

/* False without a display. */
bool editor_start_gtk(void);
/*
 * Shows the window, whose closing ends gtk_main(). Both `path` and `recovery_folder` may be NULL.
 * The rest is borrowed.
 */
Editor *editor_create(const Catalogue *catalogue, const char *levels, const char *path,
                      const char *recovery_folder);
void editor_destroy(Editor *editor);

/* Takes `document` in place of the present one, once `file` has been set to match. */
void editor_adopt(Editor *editor, Document *document);
/* After any change to the document, its selection or its file. */
void editor_changed(Editor *editor);
/* Analyses the document even if its text is the same. */
void editor_reanalyse(Editor *editor);
bool editor_has_selected(const Editor *editor, const TimelineItem *item);
LevelCopy editor_copy_level(const Editor *editor);

/* Ends any typing in the inspector. Call it before an edit, and before reading `items` for one. */
void editor_take_focus(Editor *editor);
/* False for a level too large to edit in every frame, which changes only when a drag ends. */
bool editor_follows_drags(const Editor *editor);
/* A drag is one step of history: each motion takes back the last with editor_drag_again(). */
void editor_drag_again(Editor *editor);
void editor_drag_end(Editor *editor);

void editor_seek(Editor *editor, double played);
void editor_play(Editor *editor, bool playing);
double editor_length(const Editor *editor);
double editor_snapped(const Editor *editor, double clock);
void editor_select_from(Editor *editor, double played);

/* In the status bar. This one accepts NULL, as an edit that was made gives. */
void editor_say_refusal(Editor *editor, const char *refusal);
__attribute__((format(printf, 2, 3))) void editor_say(Editor *editor, const char *format, ...);
