/* outline.h: a whole rehearsal in brief: what came when, and how crowded the field grew. */
#pragma once

#include "tools/authoring/rehearsal.h"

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

typedef struct Outline {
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
} Outline;

/* Marks and crowds past this many are left out; the totals stay true. */
enum { OUTLINE_ITEM_MAX = 500000 };

Outline outline_record(const RehearsalDef *def);
void outline_free(Outline *outline);
