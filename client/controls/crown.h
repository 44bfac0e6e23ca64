/* crown.h: turns of a wheel, trackpad or dial, as a height to fly to or as rows of a list. */
#pragma once

#include <stdbool.h>

enum {
    CROWN_PIXELS_PER_STEP = 3,
    CROWN_LEAD_MAX = 12, /* pixels from the ship to its target */
};

/* Starts as {0}. Counts whole thousandths, so that many small turns add up exactly. */
typedef struct Crown {
    int direction; /* of the last turn */
    int turned;    /* thousandths of a step, not yet used */
    bool has_target;
    int target; /* thousandths of a pixel */
} Crown;

/* Downwards is positive. A turn against the last one cancels what is left of that. */
void crown_turn(Crown *crown, float steps);
/* Uses up the turns. The y to fly to, from `top` to `bottom`; or -1 if there is none. */
int crown_target(Crown *crown, int ship_y, int top, int bottom);
/* Uses up the whole steps. */
int crown_take_rows(Crown *crown);
