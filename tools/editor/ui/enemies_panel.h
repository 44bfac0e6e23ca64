/* enemies_panel.h: the Enemies tab's own state, which its list, outline and screen share. */
#pragma once

#include "tools/editor/model/outline.h"
#include "tools/editor/ui/panels.h"

typedef struct EnemiesPanel {
    Editor *editor;
    GtkStack *stack;
    GtkTreeView *list, *outline;
    struct EnemyScreen *screen;
    char *
        *shown; /* the line last inspected, which stays in sight while something else is selected */
    char *shape; /* the depths of the outline's rows */
    bool filling;
    guint refresher;
} EnemiesPanel;

GtkWidget *outline_view_create(EnemiesPanel *panel);
void outline_view_refresh(EnemiesPanel *panel);

GtkWidget *enemy_screen_create(EnemiesPanel *panel);
/* Plays the owner at this path, which may be NULL. */
void enemy_screen_show(struct EnemyScreen *screen, char *const *path);

GtkWidget *tree_actions_create_bar(Editor *editor);
