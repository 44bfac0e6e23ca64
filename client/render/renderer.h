/* renderer.h: a view in, a frame out. It needs no window, so tools and tests use it too. */
#pragma once

#include "client/core/bests.h"
#include "client/core/view.h"
#include "client/render/frame.h"
#include "client/render/legs.h"
#include "client/render/text.h"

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

/* A few words that rise from a place on the field. */
typedef struct Popup {
    Label label;
    Point at;
    Tick from;
    uint32_t ticks; /* 0 for none */
} Popup;

/* Gains and losses that a status only shows by changing. */
typedef struct Rewards {
    bool started;
    int seat;
    uint32_t gun_step, multiplier;
    Tick bonus_at;
    Popup bonus, gun;
    int multiplier_change; /* the latest, while the HUD marks it */
    Tick multiplier_changed_at;
} Rewards;

/* What one frame has to know of those before it. Starts as {0}. */
typedef struct Renderer {
    bool dark;
    FlashLimiter flips;
    FlashLimiter large_hits;
    bool ranking_closed;
    Tick ranking_closed_at;
    Rewards rewards;
    Gait gaits[ENEMY_MAX];
} Renderer;

/* Time is the view's tick, so frames may be drawn at any rate. The seat may be NO_SEAT. */
void render_view(Renderer *renderer, const View *view, Overlay overlay, Frame *frame);

/* The sky that lies behind the field, for other screens to share. */
void draw_stars(Frame *frame, Box box, Tick tick);
