#include "client/render/frame.h"

#include <stdlib.h>

void frame_plot(Frame *frame, int x, int y, Tone tone)
{
    if (x >= 0 && x < GRID_WIDTH && y >= 0 && y < GRID_HEIGHT) {
        frame->tones[y][x] = (uint8_t)tone;
    }
}

void frame_fill(Frame *frame, Box box, Tone tone)
{
    for (int y = max_int(box.y, 0); y < min_int(box.y + box.height, GRID_HEIGHT); y++) {
        for (int x = max_int(box.x, 0); x < min_int(box.x + box.width, GRID_WIDTH); x++) {
            frame->tones[y][x] = (uint8_t)tone;
        }
    }
}

void frame_line(Frame *frame, Point from, Point to, Tone tone)
{
    int64_t dx = to.x - from.x;
    int64_t dy = to.y - from.y;
    int steps = max_int(max_int(abs(to.x - from.x), abs(to.y - from.y)), 1);

    for (int i = 0; i <= steps; i++) {
        frame_plot(frame, from.x + (int)divide_nearest(dx * i, steps),
                   from.y + (int)divide_nearest(dy * i, steps), tone);
    }
}

void frame_highlight(Frame *frame, Box box)
{
    for (int y = max_int(box.y, 0); y < min_int(box.y + box.height, GRID_HEIGHT); y++) {
        int inset = y == box.y || y == box.y + box.height - 1;
        int end = min_int(box.x + box.width - inset, GRID_WIDTH);
        for (int x = max_int(box.x + inset, 0); x < end; x++) {
            uint8_t *tone = &frame->tones[y][x];
            *tone = *tone == TONE_FAINT ? TONE_FAINT : *tone == TONE_INK ? TONE_PAPER : TONE_INK;
        }
    }
}

void frame_copy(Frame *frame, const Frame *from, Box box)
{
    for (int y = max_int(box.y, 0); y < min_int(box.y + box.height, GRID_HEIGHT); y++) {
        for (int x = max_int(box.x, 0); x < min_int(box.x + box.width, GRID_WIDTH); x++) {
            frame->tones[y][x] = from->tones[y][x];
        }
    }
}

void frame_draw_art(Frame *frame, Point at, const char *art, Tone tone)
{
    for (Point pen = at; *art != '\0'; art++) {
        if (*art == '#' || *art == '+') {
            frame_plot(frame, pen.x, pen.y, *art == '#' ? tone : TONE_FAINT);
        }
        pen = *art == ' ' ? (Point){at.x, pen.y + 1} : (Point){pen.x + 1, pen.y};
    }
}

Stamp stamp_of(const Assets *assets, uint32_t id, Point at, Tick tick)
{
    static const Sprite nothing = {0};
    if (id >= assets->sprite_count) {
        return (Stamp){&nothing, 0, at};
    }
    const Sprite *sprite = &assets->sprites[id];
    return (Stamp){sprite, sprite_frame(sprite, tick), at};
}

static bool is_set(Stamp stamp, int x, int y)
{
    return x >= 0 && x < stamp.sprite->width && y >= 0 && y < stamp.sprite->height &&
           sprite_pixel(stamp.sprite, stamp.frame, x, y);
}

static int neighbours_set(Stamp stamp, int x, int y)
{
    return is_set(stamp, x - 1, y) + is_set(stamp, x + 1, y) + is_set(stamp, x, y - 1) +
           is_set(stamp, x, y + 1);
}

static bool is_in_halo(Stamp stamp, int x, int y)
{
    return is_set(stamp, x, y) || neighbours_set(stamp, x, y) > 0;
}

static bool is_on_edge(Stamp stamp, int x, int y)
{
    return is_set(stamp, x, y) && neighbours_set(stamp, x, y) < 4;
}

static void paint(Frame *frame, Stamp stamp, bool (*covers)(Stamp, int, int), Tone tone)
{
    for (int y = -1; y <= stamp.sprite->height; y++) {
        for (int x = -1; x <= stamp.sprite->width; x++) {
            if (covers(stamp, x, y)) {
                frame_plot(frame, stamp.at.x + x, stamp.at.y + y, tone);
            }
        }
    }
}

void frame_stamp(Frame *frame, Stamp stamp, Tone tone)
{
    paint(frame, stamp, is_set, tone);
}

void frame_halo(Frame *frame, Stamp stamp, Tone tone)
{
    paint(frame, stamp, is_in_halo, tone);
}

void frame_outline(Frame *frame, Stamp stamp, Tone tone)
{
    paint(frame, stamp, is_on_edge, tone);
}
