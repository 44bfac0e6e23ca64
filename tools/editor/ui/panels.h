/* panels.h: the parts of the window. Each `create` fills in its field of the editor. */
#pragma once

#include "tools/editor/model/item_templates.h"
#include "tools/editor/ui/editor.h"

/* Makes the window and every panel in it. */
void window_create(Editor *editor);
void window_refresh(Editor *editor);
GtkWidget *window_styled(GtkWidget *widget, const char *style);
GtkWidget *window_heading(const char *text);
void window_clear(GtkWidget *container);
GtkWidget *window_scrolled(GtkWidget *child);
/* Frees a panel's struct along with its widget. */
void window_own(GtkWidget *widget, void *panel, GDestroyNotify destroy);

GtkWidget *actions_create_menus(Editor *editor);
GtkWidget *actions_create_toolbar(Editor *editor);

GtkWidget *timeline_create(Editor *editor);
void timeline_refresh(struct TimelinePanel *timeline);
void timeline_focus(struct TimelinePanel *timeline);
void timeline_show_cursor(struct TimelinePanel *timeline);
void timeline_zoom(struct TimelinePanel *timeline, double factor);
void timeline_fit(struct TimelinePanel *timeline);

GtkWidget *preview_create(Editor *editor);
void preview_refresh(struct Preview *preview);
GtkWidget *stand_in_controls_create(Editor *editor);

GtkWidget *sprite_panel_create(Editor *editor);
void sprite_panel_refresh(struct SpritePanel *panel);

/* The palette. */
GtkWidget *palette_panel_create(Editor *editor);
void palette_panel_refresh(struct PalettePanel *palette);
void palette_panel_accept_drops(GtkWidget *target);
/* NULL if the drag is not from the palette. It lasts until the next refresh. */
const ItemTemplate *palette_panel_dragged(GdkDragContext *drag);
void palette_panel_add(struct PalettePanel *palette, const ItemTemplate *item_template,
                       double clock, int row);

GtkWidget *inspector_create(Editor *editor);
void inspector_refresh(struct Inspector *inspector);
/* Applies what has been typed and not yet entered. */
void inspector_commit(struct Inspector *inspector);
/* Adds that to `drafts` instead, and leaves the typing alone. NULL if there is none. */
Draft *inspector_add_typing(const struct Inspector *inspector, GPtrArray *drafts);
/* Adds one to "enemies" or "sprites". Its name, to release with g_free(); NULL if cancelled. */
char *inspector_ask_for_definition(struct Inspector *inspector, const char *section);

GtkWidget *drafts_panel_create(Editor *editor);
void drafts_panel_refresh(struct DraftsPanel *panel);

GtkWidget *problems_create(Editor *editor);
void problems_refresh(struct ProblemsPanel *problems);
/* It also counts the drafts. */
void problems_refresh_heading(struct ProblemsPanel *problems);

/* Gives the bar that tells of changes on disk. */
GtkWidget *files_create(Editor *editor);
/* Without asking. `path` may be NULL. */
void files_load(Editor *editor, const char *path);
/* Asks about unsaved changes. False if the author would rather stay. */
bool files_may_leave(Editor *editor);
void files_new(Editor *editor);
void files_new_from_endless(Editor *editor);
void files_open(Editor *editor);
void files_save(Editor *editor);
void files_save_as(Editor *editor);

/* A dialog with a labelled entry for each text, whose edits it writes back. False if cancelled. */
typedef struct DialogField {
    const char *label;
    char text[32];
} DialogField;

bool window_ask(Editor *editor, const char *title, const char *verb, DialogField *questions,
                int count);
