/* renderer.h: a view in, a frame out. It needs no window, so tools and tests use it too. */
#pragma once

#include "client/core/bests.h"
#include "client/core/view.h"
#include "client/render/frame.h"
#include "client/render/legs.h"

/* What only the player's own controls know. {0} suits a replay or a preview. */
typedef struct Overlay {
    int shop_row;       /* 0 for READY, or 1 + a ShopItem */
    bool ordering;      /* the shop row was pressed, and nothing has been sold yet */
    bool hides_banners; /* a menu lies over the field, and shows the same information */
    bool lists_signals;
    Signal signal_choice; /* what a press would send */
    bool reconnecting;
    bool reduced_flashing;
    const char *hint;         /* NULL, or a line for the foot of the field */
    uint64_t rank;            /* of the run whose results show, or 0 */
    const BestsResult *bests; /* how that run compares with the own best, or NULL */
} Overlay;

/* Lets something happen no more often than an interval allows. */
typedef struct FlashLimiter {
    bool used;
    Tick last;
} FlashLimiter;

/* What one frame has to know of those before it. Starts as {0}. */
typedef struct Renderer {
    bool dark;
    FlashLimiter flips;
    FlashLimiter large_hits;
    bool ranking_closed;
    Tick ranking_closed_at;
    Gait gaits[ENEMY_MAX];
} Renderer;

/* Time is the view's tick, so frames may be drawn at any rate. The seat may be NO_SEAT. */
void render_view(Renderer *renderer, const View *view, Overlay overlay, Frame *frame);

/* The sky that lies behind the field, for other screens to share. */
void draw_stars(Frame *frame, Box box, Tick tick);
