#include "client/menu/menu.h"

#include <stdio.h>

static bool selection_is(const Menu *menu, MenuRowKind kind)
{
    return menu->selected >= 0 && menu->selected < menu->count &&
           menu->rows[menu->selected].kind == kind;
}

/* Keeps a row in sight beyond the selected one, so that the player sees what is coming. */
static void scroll_to_selection(Menu *menu)
{
    menu->first_shown =
        clamp_int(menu->first_shown, menu->selected + 2 - MENU_ROWS_SHOWN, menu->selected - 1);
    menu->first_shown = clamp_int(menu->first_shown, 0, max_int(menu->count - MENU_ROWS_SHOWN, 0));
}

static void move(Menu *menu, int rows)
{
    menu->selected = clamp_int(menu->selected + rows, MENU_TITLE_ROW, menu->count - 1);
    menu->adjusting = false;
    scroll_to_selection(menu);
}

/* False if no row is there. */
static bool point_at(Menu *menu, Point point)
{
    int top = menu_rows_top(menu);
    int row = point.y < MENU_ROW_HEIGHT ? MENU_TITLE_ROW
                                        : menu->first_shown + (point.y - top) / MENU_ROW_HEIGHT;
    Box area = {menu->left, 0, GRID_WIDTH - menu->left, GRID_HEIGHT};

    if (!boxes_overlap(area, (Box){point.x, point.y, 1, 1}) || row >= menu->count ||
        (row != MENU_TITLE_ROW && point.y < top)) {
        return false;
    }
    menu->adjusting &= row == menu->selected;
    menu->selected = row;
    return true;
}

static FeedbackKind go_back(Menu *menu)
{
    menu->leaving = !menu->adjusting;
    menu->adjusting = false;
    return FEEDBACK_MENU_BACK;
}

static FeedbackKind press(Menu *menu)
{
    if (menu->selected == MENU_TITLE_ROW) {
        return go_back(menu);
    }
    menu->adjusting = selection_is(menu, ROW_SLIDER) && !menu->adjusting;
    menu->pressed = true;
    return FEEDBACK_MENU_CHOOSE;
}

FeedbackKind menu_apply(Menu *menu, Gesture gesture)
{
    int before = menu->selected;
    Point step = step_of(gesture);
    bool holds_slider = menu->adjusting && gesture.kind == GESTURE_POINT;
    bool on_row =
        hover_follows(&menu->hover, gesture) && !holds_slider && point_at(menu, gesture.point);

    if (gesture.kind == GESTURE_ACT || (gesture.kind == GESTURE_TAP && on_row)) {
        return press(menu);
    }
    if (gesture.kind == GESTURE_BACK) {
        return go_back(menu);
    }
    if (gesture.kind == GESTURE_TURN && menu->adjusting) {
        menu->nudge = -(int)gesture.steps;
    } else if (gesture.kind == GESTURE_TURN) {
        move(menu, (int)gesture.steps);
    } else if (step.y != 0) {
        move(menu, step.y);
    } else if (menu->selected != MENU_TITLE_ROW && !selection_is(menu, ROW_BUTTON)) {
        menu->nudge = step.x;
    }
    return menu->selected != before || menu->nudge != 0 ? FEEDBACK_MENU_MOVE : FEEDBACK_COUNT;
}

void menu_begin(Menu *menu, const char *title)
{
    menu->title = label_of_name(title);
    menu->message[0] = '\0';
    menu->busy = false;
    menu->count = 0;
    menu->sidebar.count = 0;
}

void menu_end(Menu *menu)
{
    /* With no rows yet, the selection waits for them. */
    if (menu->count > 0 && menu->selected >= menu->count) {
        move(menu, 0);
    }
    if (menu->selected != MENU_TITLE_ROW &&
        (menu->selected < menu->first_shown ||
         menu->selected >= menu->first_shown + MENU_ROWS_SHOWN)) {
        scroll_to_selection(menu);
    }
    menu->first_shown = min_int(menu->first_shown, max_int(menu->count - MENU_ROWS_SHOWN, 0));
    if (menu->selected == MENU_TITLE_ROW && menu->sidebar.count == 0) {
        sidebar_add(&menu->sidebar, LINE_HEADING, "Back", "");
    }
    menu->pressed = false;
    menu->nudge = 0;
}

void menu_message(Menu *menu, const char *message)
{
    (void)snprintf(menu->message, sizeof menu->message, "%s", message);
    sidebar_explain(&menu->sidebar, menu->title.text, message);
}

bool menu_row_is_selected(const Menu *menu)
{
    return menu->selected == menu->count - 1 && menu->count < MENU_ROW_MAX;
}

void menu_fade_row(Menu *menu)
{
    menu->rows[menu->count - 1].faint = true;
}

/* The last row takes all that do not fit, and cannot be used. True if the row is selected. */
static bool add_row(Menu *menu, MenuRow row, const char *help)
{
    menu->count += menu->count < MENU_ROW_MAX;
    menu->rows[menu->count - 1] =
        menu->count < MENU_ROW_MAX ? row : (MenuRow){.label = {"And more"}, .faint = true};
    if (menu_row_is_selected(menu) && help != NULL) {
        sidebar_explain(&menu->sidebar, row.label.text, help);
    }
    return menu_row_is_selected(menu);
}

bool menu_button(Menu *menu, const char *label, const char *value, const char *help)
{
    MenuRow row = {ROW_BUTTON, label_of("%s", label), label_of("%s", value), false, false};
    return add_row(menu, row, help) && menu->pressed;
}

bool menu_switch(Menu *menu, const char *label, bool *on, const char *help)
{
    MenuRow row = {ROW_SWITCH, label_of("%s", label), .on = *on};
    bool used = add_row(menu, row, help) && (menu->pressed || menu->nudge != 0);

    *on ^= used;
    return used;
}

bool menu_choice(Menu *menu, const char *label, int *choice, int count, const char *shown,
                 const char *help)
{
    MenuRow row = {ROW_CHOICE, label_of("%s", label), label_of_name(shown), false, false};
    bool used = add_row(menu, row, help) && (menu->pressed || menu->nudge != 0);

    if (used) {
        *choice = (*choice + (menu->nudge < 0 ? count - 1 : 1)) % count;
    }
    return used;
}

bool menu_slider(Menu *menu, const char *label, int *value, Range range, const char *help)
{
    MenuRow row = {ROW_SLIDER, label_of("%s", label), label_of("%d%s", *value, range.unit), false,
                   false};
    bool used = add_row(menu, row, help) && menu->nudge != 0;

    if (used) {
        *value = clamp_int(*value + menu->nudge * range.step, range.min, range.max);
    }
    return used;
}
