/* text.h: lines, paragraphs and numbers in the small font. Any bytes are safe to draw. */
#pragma once

#include "client/render/font.h"
#include "client/render/frame.h"

enum {
    LINE_HEIGHT = GLYPH_HEIGHT + 1,
    COUNT_WIDTH_MIN = 13, /* pixels that any count can be shortened to */
};

/* A short text, held by value. */
typedef struct Label {
    char text[48];
} Label;

/* What does not fit in a Label is cut off. */
__attribute__((format(printf, 1, 2))) Label label_of(const char *format, ...);
/* In full if it fits in `width` pixels, else rounded down: 1234K, 1M, .1G. */
Label label_of_count(uint64_t count, int width);

/* Without accents, which the font lacks, and with nothing that it would take for an icon. */
Label label_of_name(const char *name);
/* Minutes and seconds. */
Label label_of_duration(uint64_t ticks);

int text_width(const char *text);
/* Returns the x at which more text could follow. */
int text_draw(Frame *frame, Point at, const char *text, Tone tone);
/* Ends at the right edge of `box`, and starts at its top. */
void text_draw_right(Frame *frame, Box box, const char *text, Tone tone);
void text_draw_centred(Frame *frame, int y, const char *text, Tone tone);
/* Centred, at twice the size where that fits. */
void text_draw_title(Frame *frame, int y, const char *text, Tone tone);

/* Wrapped and centred in a box. A text too long for the box is shown a page at a time. */
typedef struct Paragraph {
    const char *text;
    Box box;
    uint32_t elapsed_ticks, total_ticks; /* the pages share the total */
} Paragraph;

/* The least box, at (0, 0), in which only its own line breaks wrap it. */
Box text_block_box(const char *text);
void text_draw_paragraph(Frame *frame, const Paragraph *paragraph, Tone tone);
