/* frame.h: an 84x48 picture in four tones. Whatever is drawn outside it is dropped. */
#pragma once

#include "shared/assets.h"
#include "shared/tick.h"

typedef enum Tone {
    TONE_PAPER,
    TONE_GHOST, /* scenery */
    TONE_FAINT, /* harmless, but worth a look */
    TONE_INK,
    TONE_COUNT,
} Tone;

/* Starts as {0}: blank and light. */
typedef struct Frame {
    uint8_t tones[GRID_HEIGHT][GRID_WIDTH];
    bool dark; /* paper and ink trade colours */
} Frame;

/* One frame of a sprite, in its place. */
typedef struct Stamp {
    const Sprite *sprite;
    int frame;
    Point at;
} Stamp;

void frame_plot(Frame *frame, int x, int y, Tone tone);
void frame_fill(Frame *frame, Box box, Tone tone);
void frame_line(Frame *frame, Point from, Point to, Tone tone);
/* Light for dark, in all of `box` but its corners. */
void frame_highlight(Frame *frame, Box box);
/* Copies what is in `box`. */
void frame_copy(Frame *frame, const Frame *from, Box box);
/* `art` is rows with a space between them: # is `tone`, + is faint and anything else is clear. */
void frame_draw_art(Frame *frame, Point at, const char *art, Tone tone);

/* The frame that shows at `tick`. An unknown id gives a stamp of no size. */
Stamp stamp_of(const Assets *assets, uint32_t id, Point at, Tick tick);
void frame_stamp(Frame *frame, Stamp stamp, Tone tone);
/* The stamp, grown by a pixel on each side. */
void frame_halo(Frame *frame, Stamp stamp, Tone tone);
/* Only those pixels of the stamp that lie on its edge. */
void frame_outline(Frame *frame, Stamp stamp, Tone tone);
