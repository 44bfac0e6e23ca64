/* menu_draw.c: how a menu looks. */
#include "client/menu/menu.h"

#include "client/render/renderer.h"

enum {
    BAR_HEIGHT = GLYPH_HEIGHT + 2,
    PADDING = 2,
    SWITCH_WIDTH = 9,
    VALUE_WIDTH_MAX = 47,
    MARQUEE_REST_TICKS = 45,
    MARQUEE_TICKS_PER_PIXEL = 3,
    PAGE_TICKS_PER_BYTE = 5,
};

int menu_rows_top(const Menu *menu)
{
    int shown = menu->message[0] == '\0' ? MENU_ROWS_SHOWN : min_int(menu->count, MENU_ROWS_SHOWN);
    return GRID_HEIGHT + 1 - shown * MENU_ROW_HEIGHT;
}

/* A text too wide for its box slides along once it has been selected for a moment. */
static void draw_marquee(Frame *frame, Box box, const char *text, Tone tone, uint32_t ticks)
{
    int excess = text_width(text) - box.width;
    Frame whole = {0};

    if (excess <= 0) {
        text_draw(frame, (Point){box.x, box.y}, text, tone);
        return;
    }
    int period = 2 * MARQUEE_REST_TICKS + excess * MARQUEE_TICKS_PER_PIXEL;
    int moved = ((int)(ticks % (uint32_t)period) - MARQUEE_REST_TICKS) / MARQUEE_TICKS_PER_PIXEL;
    text_draw(&whole, (Point){box.x - clamp_int(moved, 0, excess), box.y}, text, tone);
    frame_copy(frame, &whole, box);
}

void menu_draw_title(Frame *frame, int left, const char *title)
{
    int room = GRID_WIDTH - left - 8;
    int width = min_int(text_width(title), room);
    int x = max_int((left + GRID_WIDTH - width) / 2, left + 7);

    text_draw(frame, (Point){left + PADDING, 1}, label_of("%c", ICON_BACK).text, TONE_FAINT);
    draw_marquee(frame, (Box){x, 1, width, GLYPH_HEIGHT}, title, TONE_INK, 0);
    for (x = left; x < GRID_WIDTH; x += 2) {
        frame_plot(frame, x, BAR_HEIGHT, TONE_FAINT);
    }
}

/* Returns its width. */
static int draw_value(Frame *frame, const Menu *menu, int index, Box line, uint32_t ticks)
{
    const MenuRow *row = &menu->rows[index];
    bool held = menu->adjusting && index == menu->selected;
    Label value = held ? label_of("%c%s%c", ICON_BACK, row->value.text, ICON_PLAY) : row->value;

    if (row->kind == ROW_SWITCH) {
        frame_draw_art(frame, (Point){line.x + line.width - SWITCH_WIDTH, line.y},
                       row->on ? ".#######. #####...# #####...# #####...# .#######."
                               : ".+++++++. +.......+ +.......+ +.......+ .+++++++.",
                       TONE_INK);
        return SWITCH_WIDTH;
    }
    int room = max_int(VALUE_WIDTH_MAX, line.width - text_width(row->label.text) - 4);
    int width = min_int(text_width(value.text), room);
    draw_marquee(frame, (Box){line.x + line.width - width, line.y, width, line.height}, value.text,
                 row->faint ? TONE_FAINT : TONE_INK, ticks);
    return width;
}

static void draw_row(Frame *frame, const Menu *menu, int index, Box bar, Tick now)
{
    const MenuRow *row = &menu->rows[index];
    uint32_t ticks = index == menu->selected ? now - menu->selected_at : 0;
    Box line = {bar.x + PADDING, bar.y + 1, bar.width - 2 * PADDING, GLYPH_HEIGHT};
    int taken = draw_value(frame, menu, index, line, ticks);

    line.width -= taken == 0 ? 0 : taken + PADDING;
    if (menu->message[0] != '\0' && taken == 0) {
        line.x += max_int(line.width - text_width(row->label.text), 0) / 2;
    }
    draw_marquee(frame, line, row->label.text, row->faint ? TONE_FAINT : TONE_INK, ticks);
}

static void draw_scroll_bar(Frame *frame, const Menu *menu, int scrolled)
{
    Box track = {GRID_WIDTH - 1, MENU_ROW_HEIGHT + 1, 1, GRID_HEIGHT - MENU_ROW_HEIGHT - 1};
    int length = max_int(track.height * MENU_ROWS_SHOWN / menu->count, 3);
    int travel = (menu->count - MENU_ROWS_SHOWN) * MENU_ROW_HEIGHT;

    frame_fill(frame, track, TONE_GHOST);
    track.y += (track.height - length) * clamp_int(scrolled, 0, travel) / travel;
    track.height = length;
    frame_fill(frame, track, TONE_INK);
}

/* A shot runs along a dotted line, for as long as the answer takes. */
static void draw_activity(Frame *frame, int y, Tick now)
{
    enum { DOTS = 9, PITCH = 4 };
    int lit = (int)(now / 5 % (DOTS + 2));

    for (int i = 0; i < DOTS; i++) {
        Tone tone = i == lit ? TONE_INK : i == lit - 1 || i == lit - 2 ? TONE_FAINT : TONE_GHOST;
        frame_fill(frame, (Box){(GRID_WIDTH - DOTS * PITCH) / 2 + 1 + i * PITCH, y, 2, 2}, tone);
    }
}

static void draw_words(Frame *frame, const Menu *menu, Tick now)
{
    int bottom = min_int(menu_rows_top(menu) - 1, GRID_HEIGHT) - (menu->busy ? 7 : 0);
    Box box = {1, MENU_ROW_HEIGHT + 1, GRID_WIDTH - 2, bottom - MENU_ROW_HEIGHT - 1};
    uint32_t total = (uint32_t)text_width(menu->message) / 4 * PAGE_TICKS_PER_BYTE + 1;

    draw_stars(frame, box, now);
    text_draw_paragraph(frame, &(Paragraph){menu->message, box, now % total, total}, TONE_INK);
    if (menu->busy) {
        draw_activity(frame, bottom + 1, now);
    }
}

void menu_draw(Menu *menu, Tick now, Frame *frame)
{
    bool scrolls = menu->count > MENU_ROWS_SHOWN;
    int scrolled = ease_towards(&menu->scroll, menu->first_shown * MENU_ROW_HEIGHT, now);
    int top = menu_rows_top(menu);
    Box bar = {menu->left, 0, GRID_WIDTH - menu->left - (scrolls ? 2 : 0), BAR_HEIGHT};

    if (menu->drawn_selected != menu->selected) {
        menu->drawn_selected = menu->selected;
        menu->selected_at = now;
    }
    frame_fill(frame, (Box){menu->left - 1, 0, GRID_WIDTH + 1, GRID_HEIGHT}, TONE_PAPER);
    frame_fill(frame, (Box){menu->left - 2, 0, 1, GRID_HEIGHT}, TONE_INK);
    for (int i = 0; i < menu->count; i++) {
        bar.y = top + i * MENU_ROW_HEIGHT - scrolled;
        if (bar.y > 0 && bar.y < GRID_HEIGHT) {
            draw_row(frame, menu, i, bar, now);
        }
    }
    if (scrolls) {
        draw_scroll_bar(frame, menu, scrolled);
    }
    if (menu->message[0] != '\0') {
        draw_words(frame, menu, now);
    }
    frame_fill(frame, (Box){menu->left, 0, GRID_WIDTH, MENU_ROW_HEIGHT + 1}, TONE_PAPER);
    menu_draw_title(frame, menu->left,
                    menu->selected == MENU_TITLE_ROW ? "Back" : menu->title.text);

    bool on_title = menu->selected == MENU_TITLE_ROW;
    int target = on_title ? 0 : top + (menu->selected - menu->first_shown) * MENU_ROW_HEIGHT;
    if (on_title || menu->selected < menu->count) {
        bar.y = ease_towards(&menu->bar, target, now);
        frame_highlight(frame, bar);
    }
}
