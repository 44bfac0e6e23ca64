#include "client/feedback/feedback.h"

#include <assert.h>

typedef uint32_t FeedbackKinds; /* a bit for each */

#define BIT(feedback_kind) ((FeedbackKinds)1 << (feedback_kind))

static const struct {
    FeedbackKinds own, others;
} cue_feedback[] = {
    [CUE_SHOT] = {BIT(FEEDBACK_SHOT), 0},
    [CUE_HIT] = {BIT(FEEDBACK_HIT), 0},
    [CUE_KILL] = {BIT(FEEDBACK_KILL), BIT(FEEDBACK_HIT)},
    [CUE_BOSS_KILL] = {BIT(FEEDBACK_BOSS_DEATH), BIT(FEEDBACK_BOSS_DEATH)},
    [CUE_SPECIAL] = {BIT(FEEDBACK_SPECIAL), BIT(FEEDBACK_SPECIAL)},
    [CUE_PICKUP] = {BIT(FEEDBACK_PICKUP), BIT(FEEDBACK_PICKUP)},
    [CUE_SHIP_HIT] = {BIT(FEEDBACK_DAMAGE), 0},
    [CUE_SHIP_LOST] = {BIT(FEEDBACK_DEATH), BIT(FEEDBACK_TEAMMATE_DEATH)},
};

void feedback_attach(Feedback *feedback, FeedbackOutput output)
{
    assert(feedback->output_count < OUTPUT_MAX);
    feedback->outputs[feedback->output_count++] = output;
}

void feedback_play(const Feedback *feedback, FeedbackKind feedback_kind)
{
    for (int i = 0; i < feedback->output_count; i++) {
        feedback->outputs[i].play(feedback->outputs[i].context, feedback_kind);
    }
}

static FeedbackTracker tracker_of(const View *view)
{
    bool seated = view->seat >= 0 && view->seat < SEAT_MAX && !view->spectating;

    return (FeedbackTracker){
        .started = true,
        .cue_total = view->cue_total,
        .announcement_total = view->announcement_total,
        .phase = view->scene->run.phase,
        .shop_levels = seated ? view->scene->seats[view->seat].shop_levels : 0,
        .boss = view->scene->run.boss_health != 0,
        .idle = seated && view->ships[view->seat].presence == PRESENCE_IDLE,
    };
}

static FeedbackKinds feedback_of_cues(const View *view, uint32_t first)
{
    FeedbackKinds kinds = 0;

    for (uint32_t n = first; n < view->cue_total && n - first < CUE_MAX; n++) {
        const Cue *cue = &view->cues[n % CUE_MAX];
        if ((size_t)cue->kind < COUNT_OF(cue_feedback)) {
            kinds |= cue->seat == view->seat ? cue_feedback[cue->kind].own
                                             : cue_feedback[cue->kind].others;
        }
    }
    return kinds;
}

static FeedbackKinds feedback_of_phase(uint32_t phase)
{
    switch (phase) {
    case PHASE_PLAYING:
        return BIT(FEEDBACK_START);
    case PHASE_SHOP:
    case PHASE_LEVEL_CLEAR:
    case PHASE_VICTORY:
        return BIT(FEEDBACK_VICTORY);
    case PHASE_DEFEAT:
        return BIT(FEEDBACK_DEFEAT);
    default:
        return 0;
    }
}

void feedback_follow(const Feedback *feedback, FeedbackTracker *tracker, const View *view)
{
    FeedbackTracker now = tracker_of(view);
    FeedbackTracker before = tracker->started ? *tracker : now;
    FeedbackKinds kinds = feedback_of_cues(view, before.cue_total);

    kinds |= now.phase != before.phase ? feedback_of_phase(now.phase) : 0;
    kinds |= now.boss && !before.boss ? BIT(FEEDBACK_BOSS_ARRIVAL) : 0;
    kinds |= now.shop_levels > before.shop_levels ? BIT(FEEDBACK_PICKUP) : 0;
    kinds |= now.idle && !before.idle ? BIT(FEEDBACK_NOTICE) : 0;
    kinds |= now.announcement_total > before.announcement_total ? BIT(FEEDBACK_NOTICE) : 0;
    *tracker = now;

    for (int feedback_kind = 0; feedback_kind < FEEDBACK_COUNT; feedback_kind++) {
        if ((kinds & BIT(feedback_kind)) != 0) {
            feedback_play(feedback, (FeedbackKind)feedback_kind);
        }
    }
}
