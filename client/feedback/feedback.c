#include "client/feedback/feedback.h"

#include "client/core/beacon_view.h"

#include <assert.h>
#include <string.h>

typedef uint64_t FeedbackKinds; /* a bit for each */
_Static_assert(FEEDBACK_COUNT <= 64, "each has a bit");

#define BIT(feedback_kind) ((FeedbackKinds)1 << (feedback_kind))

static const struct {
    FeedbackKinds own, others;
} cue_feedback[] = {
    [CUE_SHOT] = {BIT(FEEDBACK_SHOT), 0},
    [CUE_HIT] = {BIT(FEEDBACK_HIT), 0},
    [CUE_KILL] = {BIT(FEEDBACK_KILL), BIT(FEEDBACK_HIT)},
    [CUE_BOSS_KILL] = {BIT(FEEDBACK_BOSS_DEATH), BIT(FEEDBACK_BOSS_DEATH)},

    [CUE_PICKUP] = {BIT(FEEDBACK_PICKUP), BIT(FEEDBACK_PICKUP)},
    [CUE_SHIP_HIT] = {BIT(FEEDBACK_DAMAGE), 0},
    [CUE_SHIP_LOST] = {BIT(FEEDBACK_DEATH), BIT(FEEDBACK_TEAMMATE_DEATH)},
    [CUE_SIGNAL_HELP] = {BIT(FEEDBACK_SIGNAL_HELP), BIT(FEEDBACK_SIGNAL_HELP)},
    [CUE_SIGNAL_HERE] = {BIT(FEEDBACK_SIGNAL_HERE), BIT(FEEDBACK_SIGNAL_HERE)},
    [CUE_SIGNAL_THANKS] = {BIT(FEEDBACK_SIGNAL_THANKS), BIT(FEEDBACK_SIGNAL_THANKS)},
    [CUE_SIGNAL_AGAIN] = {BIT(FEEDBACK_SIGNAL_AGAIN), BIT(FEEDBACK_SIGNAL_AGAIN)},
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

void feedback_play_music(const Feedback *feedback, Music music)
{
    for (int i = 0; i < feedback->output_count; i++) {
        if (feedback->outputs[i].play_music != NULL) {
            feedback->outputs[i].play_music(feedback->outputs[i].context, music);
        }
    }
}

static bool is_seated(const View *view)
{
    return view->seat >= 0 && view->seat < SEAT_MAX && !view->spectating;
}

static FeedbackTracker tracker_of(const View *view)
{
    FeedbackTracker tracker = {
        .started = true,
        .cue_total = view->cue_total,
        .announcement_total = view->announcement_total,
        .tick = view->tick,
        .run = view->scene->run,
        .idle = is_seated(view) && view->ships[view->seat].presence == PRESENCE_IDLE,
    };

    memcpy(tracker.seats, view->scene->seats, sizeof tracker.seats);
    return tracker;
}

/* The cue does not say which was fired, but somebody's count has fallen. */
static FeedbackKinds feedback_of_specials(const View *view, const FeedbackTracker *before)
{
    static const FeedbackKinds special_feedback[PICKUP_KIND_COUNT] = {
        [PICKUP_LINE] = BIT(FEEDBACK_LINE),
        [PICKUP_MISSILE] = BIT(FEEDBACK_MISSILE),
        [PICKUP_LASER] = BIT(FEEDBACK_LASER),
    };
    FeedbackKinds kinds = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const SeatStatus *was = &before->seats[seat];
        if (view->scene->seats[seat].special_count < was->special_count &&
            was->special < PICKUP_KIND_COUNT) {
            kinds |= special_feedback[was->special];
        }
    }
    return kinds != 0 ? kinds : BIT(FEEDBACK_MISSILE);
}

static FeedbackKinds feedback_of_cues(const View *view, const FeedbackTracker *before)
{
    uint32_t first = before->cue_total;
    FeedbackKinds kinds = 0;

    for (uint32_t n = first; n < view->cue_total && n - first < CUE_MAX; n++) {
        const Cue *cue = &view->cues[n % CUE_MAX];
        if (cue->kind == CUE_SPECIAL) {
            kinds |= feedback_of_specials(view, before);
        } else if (cue->kind == CUE_SHOT && cue->seat < SEAT_MAX &&
                   view->scene->seats[cue->seat].gun_damage > 1) {
            kinds |= BIT(FEEDBACK_HEAVY_SHOT);
        } else if ((size_t)cue->kind < COUNT_OF(cue_feedback)) {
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

static FeedbackKinds feedback_of_run(const RunStatus *now, const RunStatus *before)
{
    FeedbackKinds kinds = now->phase != before->phase ? feedback_of_phase(now->phase) : 0;

    kinds |= now->boss_health != 0 && before->boss_health == 0 ? BIT(FEEDBACK_BOSS_ARRIVAL) : 0;
    if (now->phase == PHASE_PLAYING && now->multiplier != before->multiplier &&
        now->multiplier + before->multiplier > 1) {
        kinds |= now->multiplier > before->multiplier ? BIT(FEEDBACK_MULTIPLIER_UP)
                                                      : BIT(FEEDBACK_CHAIN_LOST);
    }
    if (now->bonus_at != before->bonus_at && (now->bonus & ~(uint32_t)BONUS_RESCUE) != 0) {
        kinds |= BIT(FEEDBACK_BONUS);
    }
    return kinds;
}

static bool has_appeared_since(const View *view, const Body *body, Tick since)
{
    return body != NULL && !tick_reached(body->appears, since) &&
           tick_reached(body->appears, view->tick);
}

/* Bodies are announced early, and sound only as they appear. */
static FeedbackKinds feedback_of_bodies(const View *view, Tick since)
{
    FeedbackKinds kinds = 0;

    FOR_EACH_BODY (id, view->scene, BODY_BULLET) {
        kinds |= has_appeared_since(view, &view->scene->bodies[id], since)
                     ? BIT(FEEDBACK_ENEMY_SHOT)
                     : 0;
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        kinds |=
            has_appeared_since(view, view_beacon(view, seat), since) ? BIT(FEEDBACK_BEACON) : 0;
    }
    return kinds;
}

static FeedbackKinds feedback_of_seats(const View *view, const SeatStatus before[SEAT_MAX])
{
    const SeatStatus *now = view->scene->seats;
    FeedbackKinds kinds = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (before[seat].state == SEAT_EMPTY) {
            continue;
        }
        kinds |= now[seat].rescues > before[seat].rescues ? BIT(FEEDBACK_RESCUE) : 0;
        if (seat == view->seat) {
            kinds |= now[seat].gun_step > before[seat].gun_step ? BIT(FEEDBACK_GUN_UP) : 0;
            kinds |= is_seated(view) && now[seat].shop_levels > before[seat].shop_levels
                         ? BIT(FEEDBACK_PICKUP)
                         : 0;
        }
    }
    return kinds;
}

void feedback_follow(const Feedback *feedback, FeedbackTracker *tracker, const View *view)
{
    FeedbackTracker now = tracker_of(view);
    const FeedbackTracker *before = tracker->started ? tracker : &now;
    FeedbackKinds kinds = feedback_of_cues(view, before) | feedback_of_run(&now.run, &before->run) |
                          feedback_of_bodies(view, before->tick) |
                          feedback_of_seats(view, before->seats);

    kinds |= now.idle && !before->idle ? BIT(FEEDBACK_NOTICE) : 0;
    kinds |= now.announcement_total > before->announcement_total ? BIT(FEEDBACK_NOTICE) : 0;
    /* These come of a pickup, and take the place of its sound. */
    if ((kinds & (BIT(FEEDBACK_GUN_UP) | BIT(FEEDBACK_RESCUE))) != 0) {
        kinds &= ~BIT(FEEDBACK_PICKUP);
    }
    *tracker = now;
    feedback_play_music(feedback, music_of_view(view));

    for (int feedback_kind = 0; feedback_kind < FEEDBACK_COUNT; feedback_kind++) {
        if ((kinds & BIT(feedback_kind)) != 0) {
            feedback_play(feedback, (FeedbackKind)feedback_kind);
        }
    }
}
