/* effects.c: sparks and explosions. Each follows from its cue and its age, and keeps no state. */
#include "client/render/layers.h"

typedef struct Effect {
    int bursts; /* one after another, scattered over the cue's box */
    int ticks;  /* of one burst */
    int sparks;
    int radius;
    bool ragged; /* or else a neat ring */
} Effect;

static const Effect effects[] = {
    [CUE_HIT] = {.bursts = 1, .ticks = 7, .sparks = 4, .radius = 3},
    [CUE_KILL] = {.bursts = 1, .ticks = 20, .sparks = 14, .radius = 10, .ragged = true},
    [CUE_BOSS_KILL] = {.bursts = 12, .ticks = 30, .sparks = 28, .radius = 13, .ragged = true},
    [CUE_PICKUP] = {.bursts = 1, .ticks = 16, .sparks = 12, .radius = 9},
    [CUE_SHIP_HIT] = {.bursts = 1, .ticks = 16, .sparks = 32, .radius = 9},
    [CUE_SHIP_LOST] = {.bursts = 3, .ticks = 36, .sparks = 28, .radius = 15, .ragged = true},
};

enum { BURST_INTERVAL_TICKS = 7 };

static Point along(Point centre, Angle angle, Fix distance)
{
    int64_t scale = (int64_t)SINE_ONE * FIX_ONE;
    return (Point){centre.x + (int)divide_nearest((int64_t)cosine(angle) * distance, scale),
                   centre.y + (int)divide_nearest((int64_t)sine(angle) * distance, scale)};
}

static void draw_burst(Frame *frame, const Effect *effect, Point centre, int age, Random random)
{
    /* Fast at first, and dark only while too tight to be taken for bullets. */
    int left = effect->ticks - age;
    int whole = effect->ticks * effect->ticks;
    Fix radius = FIX_ONE + (effect->radius - 1) * FIX_ONE * (whole - left * left) / whole;
    Tone tone = age < effect->ticks / 4 ? TONE_INK : TONE_FAINT;

    for (int i = 0; i < effect->sparks; i++) {
        Angle angle = (Angle)(ANGLE_TURN / 8 + ANGLE_TURN * i / effect->sparks);
        Fix reach = effect->ragged ? radius * (5 + random_below(&random, 6)) / 10 : radius;
        bool fading = left <= random_below(&random, effect->ticks / 2);
        Fix tail = effect->ragged ? reach * left / effect->ticks / 3 : 0;
        frame_line(frame, along(centre, angle, reach - tail), along(centre, angle, reach),
                   fading ? TONE_GHOST : tone);
    }
}

static void draw_cue(Frame *frame, const Cue *cue, Tick tick)
{
    if ((size_t)cue->kind >= COUNT_OF(effects)) {
        return;
    }
    const Effect *effect = &effects[cue->kind];

    for (int burst = 0; burst < effect->bursts; burst++) {
        uint32_t age = tick - cue->tick - (uint32_t)burst * BURST_INTERVAL_TICKS;
        Random random = {.seed = hash_add(cue->tick, (uint64_t)burst)};
        Point centre = box_centre(cue->box);
        if (burst > 0) {
            centre.x = cue->box.x + random_below(&random, max_int(cue->box.width, 1));
            centre.y = cue->box.y + random_below(&random, max_int(cue->box.height, 1));
        }
        if (age < (uint32_t)effect->ticks) {
            draw_burst(frame, effect, centre, (int)age, random);
        }
    }
}

void draw_effects(const Canvas *canvas)
{
    const View *view = canvas->view;
    for (int i = 0; i < count_up_to(view->cue_total, CUE_MAX); i++) {
        draw_cue(canvas->frame, &view->cues[i], view->tick);
    }
}
