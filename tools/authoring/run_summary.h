/* run_summary.h: a whole dry run in brief: its main events, and the enemy count over time. */
#pragma once

#include "tools/authoring/dry_run.h"

/* A spawn, pickup, wait, wave, message, stuck enemy or later level. */
typedef struct SummaryEvent {
    EventKind kind;
    Tick tick;
    Tick until; /* a wait's end */
    const Stage *stage;
    uint64_t value; /* these as in the Event */
    Point at;
    Motion motion;
    Index enemy;
    SpriteId sprite;
    bool boss, minion;
} SummaryEvent;

typedef struct EnemySample {
    Tick from;
    int live_enemies;
} EnemySample;

typedef struct RunSummary {
    const Stage *stages;
    uint32_t stage_count;
    DryRunEnding ending;
    Tick length_ticks;
    uint64_t enemies; /* without minions */
    int peak_live, peak_on_screen;
    Tick first_full[BODY_KIND_COUNT]; /* when each pool first overflowed; or 0 */

    uint64_t unseen_count;     /* of enemies, without minions, that went by off the screen */
    SummaryEvent first_unseen; /* its spawn */

    const SummaryEvent *events; /* in time order */
    const EnemySample *samples; /* one for each change */
    uint32_t event_count, sample_count;
} RunSummary;

/* Events and samples past this many are left out; the totals stay true. */
enum { RUN_SUMMARY_ITEM_MAX = 500000 };

/* With no `duration_ticks`, it stops with ENDING_TIME_UP after about a second's work a level. */
RunSummary run_summary_make(const DryRunDef *def);
void run_summary_free(RunSummary *run_summary);
