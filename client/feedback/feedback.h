/* feedback.h: events that a player should hear or feel, and the outputs that play them. */
#pragma once

#include "client/core/view.h"

typedef enum FeedbackKind {
    FEEDBACK_SHOT,
    FEEDBACK_HIT,
    FEEDBACK_KILL,
    FEEDBACK_SPECIAL,
    FEEDBACK_PICKUP,
    FEEDBACK_DAMAGE, /* armour took it */
    FEEDBACK_DEATH,
    FEEDBACK_TEAMMATE_DEATH,
    FEEDBACK_BOSS_ARRIVAL,
    FEEDBACK_BOSS_DEATH,
    FEEDBACK_START,
    FEEDBACK_VICTORY,
    FEEDBACK_DEFEAT,
    FEEDBACK_NOTICE, /* there is something new to read */
    FEEDBACK_MENU_MOVE,
    FEEDBACK_MENU_CHOOSE,
    FEEDBACK_MENU_BACK,
    FEEDBACK_COUNT,
} FeedbackKind;

typedef struct FeedbackOutput {
    void *context;
    void (*play)(void *context, FeedbackKind feedback_kind);
} FeedbackOutput;

enum { OUTPUT_MAX = 4 };

/* Starts as {0}, which plays nothing. */
typedef struct Feedback {
    FeedbackOutput outputs[OUTPUT_MAX];
    int output_count;
} Feedback;

void feedback_attach(Feedback *feedback, FeedbackOutput output);
void feedback_play(const Feedback *feedback, FeedbackKind feedback_kind);

/* What has been played of one game. Starts as {0}; set it so again to skip ahead in silence. */
typedef struct FeedbackTracker {
    bool started;
    uint32_t cue_total, announcement_total;
    uint32_t phase;
    uint64_t shop_levels;
    bool boss, idle;
} FeedbackTracker;

/* Plays what has happened since the last view, each FeedbackKind once. */
void feedback_follow(const Feedback *feedback, FeedbackTracker *tracker, const View *view);
