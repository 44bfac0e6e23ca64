#include "client/feedback/feedback.h"

#include <assert.h>

typedef uint32_t Moments; /* a bit for each */

#define BIT(moment) ((Moments)1 << (moment))

static const struct {
    Moments own, others;
} cue_moments[] = {
    [CUE_SHOT] = {BIT(MOMENT_SHOT), 0},
    [CUE_HIT] = {BIT(MOMENT_HIT), 0},
    [CUE_KILL] = {BIT(MOMENT_KILL), BIT(MOMENT_HIT)},
    [CUE_BOSS_KILL] = {BIT(MOMENT_BOSS_DEATH), BIT(MOMENT_BOSS_DEATH)},
    [CUE_SPECIAL] = {BIT(MOMENT_SPECIAL), BIT(MOMENT_SPECIAL)},
    [CUE_PICKUP] = {BIT(MOMENT_PICKUP), BIT(MOMENT_PICKUP)},
    [CUE_SHIP_HIT] = {BIT(MOMENT_DAMAGE), 0},
    [CUE_SHIP_LOST] = {BIT(MOMENT_DEATH), BIT(MOMENT_TEAMMATE_DEATH)},
};

void feedback_attach(Feedback *feedback, Backend backend)
{
    assert(feedback->backend_count < BACKEND_MAX);
    feedback->backends[feedback->backend_count++] = backend;
}

void feedback_play(const Feedback *feedback, Moment moment)
{
    for (int i = 0; i < feedback->backend_count; i++) {
        feedback->backends[i].play(feedback->backends[i].context, moment);
    }
}

static Witness witness_of(const View *view)
{
    bool seated = view->seat >= 0 && view->seat < SEAT_MAX && !view->spectating;

    return (Witness){
        .started = true,
        .cue_total = view->cue_total,
        .announcement_total = view->announcement_total,
        .phase = view->scene->run.phase,
        .shop_levels = seated ? view->scene->seats[view->seat].shop_levels : 0,
        .boss = view->scene->run.boss_health != 0,
        .idle = seated && view->ships[view->seat].presence == PRESENCE_IDLE,
    };
}

static Moments moments_of_cues(const View *view, uint32_t first)
{
    Moments moments = 0;

    for (uint32_t n = first; n < view->cue_total && n - first < CUE_MAX; n++) {
        const Cue *cue = &view->cues[n % CUE_MAX];
        if ((size_t)cue->kind < COUNT_OF(cue_moments)) {
            moments |= cue->seat == view->seat ? cue_moments[cue->kind].own
                                               : cue_moments[cue->kind].others;
        }
    }
    return moments;
}

static Moments moments_of_phase(uint32_t phase)
{
    switch (phase) {
    case PHASE_PLAYING:
        return BIT(MOMENT_START);
    case PHASE_SHOP:
    case PHASE_LEVEL_CLEAR:
    case PHASE_VICTORY:
        return BIT(MOMENT_VICTORY);
    case PHASE_DEFEAT:
        return BIT(MOMENT_DEFEAT);
    default:
        return 0;
    }
}

void feedback_follow(const Feedback *feedback, Witness *witness, const View *view)
{
    Witness now = witness_of(view);
    Witness before = witness->started ? *witness : now;
    Moments moments = moments_of_cues(view, before.cue_total);

    moments |= now.phase != before.phase ? moments_of_phase(now.phase) : 0;
    moments |= now.boss && !before.boss ? BIT(MOMENT_BOSS_ARRIVAL) : 0;
    moments |= now.shop_levels > before.shop_levels ? BIT(MOMENT_PICKUP) : 0;
    moments |= now.idle && !before.idle ? BIT(MOMENT_NOTICE) : 0;
    moments |= now.announcement_total > before.announcement_total ? BIT(MOMENT_NOTICE) : 0;
    *witness = now;

    for (int moment = 0; moment < MOMENT_COUNT; moment++) {
        if ((moments & BIT(moment)) != 0) {
            feedback_play(feedback, (Moment)moment);
        }
    }
}
