/* layers.h: the layers of a frame, which renderer.c stacks. Private to this folder. */
#pragma once

#include "client/render/renderer.h"

typedef struct Canvas {
    Frame *frame;
    const View *view;
    const RunStatus *run;
    const SeatStatus *own; /* NULL for a spectator with no seat */
    const Rewards *rewards;
    Overlay overlay;
    Box field;
    bool black_world;
    bool large_hits_show;
    bool ranking_just_closed;
} Canvas;

/* A first level goes by its name, since it may be the only one. */
static inline bool stage_has_number(const RunStatus *run)
{
    return run->wave > (run->mode == MODE_CAMPAIGN ? 1U : 0U);
}

static inline bool own_player_is_out(const Canvas *canvas)
{
    return canvas->own != NULL && !canvas->view->spectating && canvas->own->state == SEAT_OUT;
}

/* scenery.c */
void draw_background(const Canvas *canvas);
void draw_terrain(const Canvas *canvas);

/* effects.c */
void draw_effects(const Canvas *canvas);

/* actors.c */
void draw_legs(const Canvas *canvas, Gait gaits[ENEMY_MAX]);
void draw_sight_lines(const Canvas *canvas);
void draw_teammates(const Canvas *canvas);
void draw_own_ship(const Canvas *canvas);
void draw_harmless_figures(const Canvas *canvas);
void draw_threats(const Canvas *canvas);
bool figure_is_threat(const Figure *figure);
bool figure_is_large(const Figure *figure);

/* Corners round the place where something is about to appear. */
void draw_arrival(Frame *frame, Box box, Stamp stamp);

/* beacons.c */
void draw_beacons(const Canvas *canvas);
/* What brings the own player back, or else who waits for them; "" if nobody is out. */
Label rescue_note(const Canvas *canvas);
/* Whether the beacon that the note is about lies in the lower half of the field. */
bool noted_beacon_is_low(const Canvas *canvas);

/* popups.c */
void rewards_follow(Rewards *rewards, const View *view);
/* It takes the foot of the field. */
bool boss_bonus_shows(const Canvas *canvas);
void draw_popups(const Canvas *canvas);

/* hud.c */
void draw_hud(const Canvas *canvas);

/* signals.c: beside their senders if the field shows, and otherwise by name. */
void draw_signals(const Canvas *canvas, bool field_shows);
void draw_signal_list(const Canvas *canvas);
/* Off the field, a signal takes the top line. */
bool any_signal_shows(const View *view);

/* banners.c */
void draw_banners(const Canvas *canvas);
/* The level's message, if it has one showing. */
void draw_message(const Canvas *canvas, Box box, Tone tone);

/* panels.c: each fills the screen. */
void draw_shop(const Canvas *canvas);

void draw_cutscene(const Canvas *canvas);

/* results.c */
void draw_results(const Canvas *canvas);

enum { BAR_HEIGHT = GLYPH_HEIGHT + 2 };

/* Of the shop or the results. */
static inline int phase_seconds_left(const Canvas *canvas)
{
    int ticks = ticks_since(canvas->view->tick, canvas->run->phase_until);
    return (clamp_int(ticks, 0, 99 * TICKS_PER_SECOND) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

/* Safe for any value from the network. */
static inline int count_up_to(uint64_t count, int limit)
{
    return count < (uint64_t)limit ? (int)count : limit;
}
