/*
 * menu.h: a list to choose from, with a crown and one button or with anything more.
 *
 * A screen lays its menu out afresh after each gesture, and learns of presses as it does so:
 *
 *     menu_begin(menu, "Paused");
 *     if (menu_button(menu, "Leave", "", "Gives up your seat.")) { ... }
 *     menu_end(menu);
 */
#pragma once

#include "client/feedback/feedback.h"
#include "client/menu/cursor.h"
#include "client/menu/sidebar.h"
#include "client/render/text.h"

enum {
    MENU_ROW_MAX = 256,  /* further rows are left out */
    MENU_TITLE_ROW = -1, /* choosing it goes back */
    MENU_ROW_HEIGHT = 8,
    MENU_ROWS_SHOWN = GRID_HEIGHT / MENU_ROW_HEIGHT - 1,
};

typedef enum MenuRowKind { ROW_BUTTON, ROW_SWITCH, ROW_CHOICE, ROW_SLIDER } MenuRowKind;

typedef struct MenuRow {
    MenuRowKind kind;
    Label label, value;
    bool on;
    bool faint;
} MenuRow;

/* Starts as {0}. */
typedef struct Menu {
    int left; /* of the part of the grid that it covers */
    int selected;
    int first_shown;
    bool adjusting; /* the crown turns the selected slider */
    bool leaving;   /* the player has asked to go back */

    bool pressed;
    int nudge;
    Hover hover;

    Label title;
    char message[SIDEBAR_TEXT_SIZE];
    bool busy;
    int count;
    MenuRow rows[MENU_ROW_MAX];
    Sidebar sidebar;

    EasedValue bar, scroll;
    int drawn_selected;
    Tick selected_at;
} Menu;

typedef struct Range {
    int min, max, step;
    const char *unit;
} Range;

/* A GESTURE_TURN must have whole steps. Returns the sound to make, or FEEDBACK_COUNT. */
FeedbackKind menu_apply(Menu *menu, Gesture gesture);

void menu_begin(Menu *menu, const char *title);
void menu_end(Menu *menu);
/* Words above the rows, of which there should be only one or two. */
void menu_message(Menu *menu, const char *message);

/* Each adds a row, and is true if the player just used it. `help` may be NULL. */
bool menu_button(Menu *menu, const char *label, const char *value, const char *help);
bool menu_switch(Menu *menu, const char *label, bool *on, const char *help);
/* `shown` names the present choice. */
bool menu_choice(Menu *menu, const char *label, int *choice, int count, const char *shown,
                 const char *help);
bool menu_slider(Menu *menu, const char *label, int *value, Range range, const char *help);

/* These are about the row that was added last. */
bool menu_row_is_selected(const Menu *menu);
void menu_fade_row(Menu *menu);

/* menu_draw.c */
void menu_draw(Menu *menu, Tick now, Frame *frame);
void menu_draw_title(Frame *frame, int left, const char *title);
/* The y of the first row, before any scrolling. */
int menu_rows_top(const Menu *menu);
