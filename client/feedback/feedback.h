/* feedback.h: events that a player should hear or feel, and the outputs that play them. */
#pragma once

#include "client/feedback/music.h"

typedef enum FeedbackKind {
    FEEDBACK_SHOT,
    FEEDBACK_HEAVY_SHOT,
    FEEDBACK_ENEMY_SHOT,
    FEEDBACK_HIT,
    FEEDBACK_KILL,
    FEEDBACK_LINE,
    FEEDBACK_MISSILE,
    FEEDBACK_LASER,
    FEEDBACK_PICKUP,
    FEEDBACK_GUN_UP,
    FEEDBACK_MULTIPLIER_UP,
    FEEDBACK_CHAIN_LOST, /* or cut */
    FEEDBACK_BONUS,
    FEEDBACK_BEACON,
    FEEDBACK_RESCUE,
    FEEDBACK_DAMAGE, /* armour took it */
    FEEDBACK_DEATH,
    FEEDBACK_TEAMMATE_DEATH,
    FEEDBACK_BOSS_ARRIVAL,
    FEEDBACK_BOSS_DEATH,
    FEEDBACK_START,
    FEEDBACK_VICTORY,
    FEEDBACK_DEFEAT,
    FEEDBACK_NOTICE, /* there is something new to read */
    FEEDBACK_SIGNAL_HELP,
    FEEDBACK_SIGNAL_HERE,
    FEEDBACK_SIGNAL_THANKS,
    FEEDBACK_SIGNAL_AGAIN,
    FEEDBACK_MENU_MOVE,
    FEEDBACK_MENU_CHOOSE,
    FEEDBACK_MENU_BACK,
    FEEDBACK_COUNT,
} FeedbackKind;

typedef struct FeedbackOutput {
    void *context;
    void (*play)(void *context, FeedbackKind feedback_kind);
    void (*play_music)(void *context, Music music); /* may be NULL */
} FeedbackOutput;

enum { OUTPUT_MAX = 4 };

/* Starts as {0}, which plays nothing. */
typedef struct Feedback {
    FeedbackOutput outputs[OUTPUT_MAX];
    int output_count;
} Feedback;

void feedback_attach(Feedback *feedback, FeedbackOutput output);
void feedback_play(const Feedback *feedback, FeedbackKind feedback_kind);

/* It goes on until another is asked for. */
void feedback_play_music(const Feedback *feedback, Music music);

/* What has been played of one game. Starts as {0}; set it so again to skip ahead in silence. */
typedef struct FeedbackTracker {
    bool started;
    uint32_t cue_total, announcement_total;
    Tick tick;
    RunStatus run;
    SeatStatus seats[SEAT_MAX];
    bool idle;
} FeedbackTracker;

/* Plays what has happened since the last view, each FeedbackKind once, and its music. */
void feedback_follow(const Feedback *feedback, FeedbackTracker *tracker, const View *view);
