/* balance_run.h: a crew of bots plays one run over the rig, to measure how hard a mode is. */
#pragma once

#include "tools/bots/rig.h"

typedef struct BalanceRunDef {
    Content *content;
    Mode mode;
    uint64_t seed; /* of the run, and of the bots' whims */
    int crew_size;
    Skill skill;
    uint32_t favoured_items, shunned_items; /* as in Autopilot */
    bool avoids_beacons;
    uint32_t limit_ticks;
} BalanceRunDef;

typedef struct BalanceRun {
    uint32_t ticks; /* to the next tenth of a second */
    uint64_t wave;
    uint64_t score;            /* the whole crew's */
    uint64_t score_at_boss;    /* as wave 30 began, or at the end if that came first */
    uint32_t first_loss_ticks; /* of a life; the whole run's if none was lost */
    uint32_t fight_ticks,
        empty_ticks; /* outside shops and rests; and of those, with no enemy in view */
    uint32_t longest_out_ticks;
    uint32_t rescues;
    bool lost; /* false after a victory, or at the limit */
} BalanceRun;

BalanceRun balance_run_play(const BalanceRunDef *def);
