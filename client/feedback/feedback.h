/* feedback.h: moments that a player should hear or feel, and the devices that are told of them. */
#pragma once

#include "client/core/view.h"

typedef enum Moment {
    MOMENT_SHOT,
    MOMENT_HIT,
    MOMENT_KILL,
    MOMENT_SPECIAL,
    MOMENT_PICKUP,
    MOMENT_DAMAGE, /* armour took it */
    MOMENT_DEATH,
    MOMENT_TEAMMATE_DEATH,
    MOMENT_BOSS_ARRIVAL,
    MOMENT_BOSS_DEATH,
    MOMENT_START,
    MOMENT_VICTORY,
    MOMENT_DEFEAT,
    MOMENT_NOTICE, /* there is something new to read */
    MOMENT_MENU_MOVE,
    MOMENT_MENU_CHOOSE,
    MOMENT_MENU_BACK,
    MOMENT_COUNT,
} Moment;

typedef struct Backend {
    void *context;
    void (*play)(void *context, Moment moment);
} Backend;

enum { BACKEND_MAX = 4 };

/* Starts as {0}, which plays nothing. */
typedef struct Feedback {
    Backend backends[BACKEND_MAX];
    int backend_count;
} Feedback;

void feedback_attach(Feedback *feedback, Backend backend);
void feedback_play(const Feedback *feedback, Moment moment);

/* What has been played of one game. Starts as {0}; set it so again to skip ahead in silence. */
typedef struct Witness {
    bool started;
    uint32_t cue_total, announcement_total;
    uint32_t phase, shop_levels;
    bool boss, idle;
} Witness;

/* Plays what has happened since the last view, each kind of moment once. */
void feedback_follow(const Feedback *feedback, Witness *witness, const View *view);
