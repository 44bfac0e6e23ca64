/* run_summary.h: a whole dry run in brief: what came when, and how crowded the field grew. */
#pragma once

#include "tools/authoring/dry_run.h"

/* A spawn, pickup, wait, wave, message, stuck enemy or later level. */
typedef struct Mark {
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
} Mark;

typedef struct Crowd {
    Tick from;
    int live_enemies;
} Crowd;

typedef struct RunSummary {
    const Stage *stages;
    uint32_t stage_count;
    Ending ending;
    Tick length_ticks;
    uint64_t enemies; /* minions apart */
    int peak_live, peak_on_screen;
    Tick first_full[BODY_KIND_COUNT]; /* when each pool first turned something away; or 0 */

    const Mark *marks;   /* in time order */
    const Crowd *crowds; /* one for each change */
    uint32_t mark_count, crowd_count;
} RunSummary;

/* Marks and crowds past this many are left out; the totals stay true. */
enum { RUN_SUMMARY_ITEM_MAX = 500000 };

RunSummary run_summary_make(const DryRunDef *def);
void run_summary_free(RunSummary *run_summary);
