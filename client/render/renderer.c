#include "client/render/renderer.h"

#include "client/core/shop_view.h"
#include "client/render/layers.h"

/* Two flips make a flash, so each of these allows one and a half a second: three together. */
enum {
    FLIP_INTERVAL_TICKS = TICKS_PER_SECOND / 3,
    LARGE_HIT_INTERVAL_TICKS = 2 * FLIP_INTERVAL_TICKS,
};

enum {
    CALM_FLIP_INTERVAL_TICKS = 2 * TICKS_PER_SECOND,
    LARGE_HIT_TICKS = 4,
    RANKING_NOTE_TICKS = 5 * TICKS_PER_SECOND,
};

static bool limiter_allows(FlashLimiter *limiter, Tick tick, uint32_t interval_ticks)
{
    if (limiter->used && tick - limiter->last < interval_ticks) {
        return false;
    }
    *limiter = (FlashLimiter){.used = true, .last = tick};
    return true;
}

static bool update_inversion(Renderer *renderer, bool wanted, bool reduced_flashing, Tick tick)
{
    uint32_t interval_ticks = reduced_flashing ? CALM_FLIP_INTERVAL_TICKS : FLIP_INTERVAL_TICKS;

    if (wanted != renderer->dark && limiter_allows(&renderer->flips, tick, interval_ticks)) {
        renderer->dark = wanted;
    }
    return renderer->dark;
}

static bool large_hits_show(FlashLimiter *limiter, const View *view)
{
    for (int i = 0; i < view->figure_count; i++) {
        if (view->figures[i].flashing && figure_is_large(&view->figures[i])) {
            limiter_allows(limiter, view->tick, LARGE_HIT_INTERVAL_TICKS);
        }
    }
    return view->tick - limiter->last < LARGE_HIT_TICKS;
}

static bool ranking_just_closed(Renderer *renderer, const View *view)
{
    if (!renderer->ranking_closed) {
        renderer->ranking_closed_at = view->tick;
    }
    renderer->ranking_closed = view->scene->run.ranking_closed != 0;
    return renderer->ranking_closed &&
           view->tick - renderer->ranking_closed_at < RANKING_NOTE_TICKS;
}

static bool has_threat(const View *view)
{
    for (int i = 0; i < view->figure_count; i++) {
        if (figure_is_threat(&view->figures[i])) {
            return true;
        }
    }
    return false;
}

/* The more a thing matters to staying alive, the later it is drawn. */
static void draw_play(const Canvas *canvas, Renderer *renderer)
{
    bool waits = own_player_is_out(canvas);

    draw_stars(canvas->frame, canvas->field, canvas->view->tick);
    draw_background(canvas);
    draw_sight_lines(canvas);
    draw_terrain(canvas);
    draw_legs(canvas, renderer->gaits);
    draw_teammates(canvas);
    draw_effects(canvas);
    draw_beacons(canvas);
    if (!waits) {
        draw_banners(canvas);
    }
    draw_signals(canvas, true);
    draw_harmless_figures(canvas);
    draw_signal_list(canvas);
    draw_own_ship(canvas);
    draw_threats(canvas);
    /* Nothing can hurt a player who is out, so their words and list go on top. */
    if (waits) {
        draw_banners(canvas);
        draw_signal_list(canvas);
    }
    draw_hud(canvas);
}

static void draw_scene(const Canvas *canvas, Renderer *renderer)
{
    uint32_t phase = canvas->run->phase;
    /* A panel would hide why the game stands still. */
    bool running = !canvas->view->paused && !canvas->view->stalled && !canvas->overlay.reconnecting;

    if (running && (phase == PHASE_DEFEAT || phase == PHASE_VICTORY)) {
        draw_results(canvas);
    } else if (running && canvas->run->cutscene != 0) {
        draw_cutscene(canvas);
    } else if (running && view_shows_shop(canvas->view) && canvas->own != NULL) {
        draw_shop(canvas);
        if (has_threat(canvas->view)) {
            draw_own_ship(canvas);
            draw_threats(canvas);
        }
    } else {
        draw_play(canvas, renderer);
        return;
    }
    draw_signals(canvas, false);
    draw_signal_list(canvas);
}

void render_view(Renderer *renderer, const View *view, Overlay overlay, Frame *frame)
{
    bool seated = view->seat >= 0 && view->seat < SEAT_MAX;
    Canvas canvas = {
        .frame = frame,
        .view = view,
        .run = &view->scene->run,
        .own = seated ? view_seat_status(view, view->seat) : NULL,
        .rewards = &renderer->rewards,
        .overlay = overlay,
        .field = playfield(view->assets),
        .black_world = seated && view->ships[view->seat].pose.black_world,
        .large_hits_show = large_hits_show(&renderer->large_hits, view),
        .ranking_just_closed = ranking_just_closed(renderer, view),
    };
    bool dark = (canvas.run->dark != 0) != (canvas.black_world && !overlay.reduced_flashing);

    rewards_follow(&renderer->rewards, view);
    *frame =
        (Frame){.dark = update_inversion(renderer, dark, overlay.reduced_flashing, view->tick)};
    draw_scene(&canvas, renderer);
}
