/* panels.h: the parts of the window. Each `create` fills in its field of the editor. */
#pragma once

#include "tools/editor/model/item_templates.h"
#include "tools/editor/ui/editor.h"
#include "tools/editor/ui/widgets.h"

typedef enum Tab { TAB_LEVEL, TAB_SPRITES, TAB_ENEMIES } Tab;

/* A command of the menus. Its caller ends any typing first, and calls editor_changed() after. */
typedef void EditorAction(Editor *editor);

/* Makes the window and every panel in it. */
void window_create(Editor *editor);
void window_refresh(Editor *editor);
void window_show(Editor *editor, Tab tab);
bool window_shows(const Editor *editor, Tab tab);

GtkWidget *actions_create_menus(Editor *editor);
GtkWidget *actions_create_toolbar(Editor *editor);
/* For one of the menus' commands. `face` is a label or an icon's name; NULL for the menu's own. */
GtkWidget *actions_create_button(Editor *editor, EditorAction *run, const char *face);

EditorAction definitions_new_sprite, definitions_new_enemy, definitions_new_behavior;
EditorAction tree_action_add, tree_action_wrap, tree_action_unwrap, tree_action_remove;
EditorAction tree_action_up, tree_action_down, tree_action_out, tree_action_in;
EditorAction tree_action_add_phase, tree_action_add_part;
EditorAction terrain_action_select, terrain_action_white, terrain_action_black;
EditorAction terrain_action_enemy, terrain_action_erase;
EditorAction play_from_here, pack_action_save;

GtkWidget *terrain_tools_create(Editor *editor);
void terrain_tools_refresh(struct TerrainTools *tools);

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
void sprite_panel_choose(struct SpritePanel *panel, const char *name);

GtkWidget *enemies_panel_create(Editor *editor);
void enemies_panel_refresh(struct EnemiesPanel *panel);
void enemies_panel_focus(struct EnemiesPanel *panel);
/* Inspects the owner that it shows, if there is one and nothing is inspected yet. */
void enemies_panel_inspect(struct EnemiesPanel *panel);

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
/* False unless the level is then on disk as it stands. */
bool files_save_if_changed(Editor *editor);
