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
    uint32_t limit_ticks;
} BalanceRunDef;

typedef struct BalanceRun {
    uint32_t ticks; /* to the next whole second */
    uint64_t wave;
    uint64_t score; /* the whole crew's */
    bool lost;      /* false after a victory, or at the limit */
} BalanceRun;

BalanceRun balance_run_play(const BalanceRunDef *def);
