/* dry_run.h: the real simulation with no ships in it, and timed kills in place of their guns. */
#pragma once

#include "server/sim/world.h"

enum {
    NEVER_KILLED = -1,
    DRY_RUN_TICKS_MAX = 25 * 60 * 60 * TICKS_PER_SECOND, /* past any level's last timestamp */
};

typedef struct DryRunDef {
    RunDef run;                    /* its `first_tick` is 0 */
    int32_t kill_after_ticks;      /* from an enemy's announcement; or NEVER_KILLED */
    int32_t boss_kill_after_ticks; /* likewise */
    bool kills_only_if_waited_for; /* gives the worst case for the enemy count */
    uint32_t duration_ticks;       /* 0 to go on while the run makes progress */
    bool has_ship;                 /* a stand-in that enemies aim at and chase, and never hit */
    Point ship;                    /* its centre */
    uint32_t boss_health; /* 0, or the fraction of FRACTION_ONE that bosses are brought down to */
} DryRunDef;

typedef enum DryRunEnding {
    ENDING_NONE,
    ENDING_FINISHED, /* the last level is done */
    ENDING_TIME_UP,
    ENDING_STALLED, /* it waits for a kill that will not come */
} DryRunEnding;

/* Callers may read its fields. Only the functions below change them. */
typedef struct DryRun {
    DryRunDef def;
    World *world;
    Events *events; /* of the last step */
    DryRunEnding ending;
    int live_enemies;

    Tick kill_due[ENEMY_MAX];
    bool waits_for_enemies;
    bool timeline_done;
    bool pool_was_full; /* the last step found the enemy pool full */
    Tick last_progress;
    uint32_t progress_timeout_ticks;
} DryRun;

/* One level, with every wait ended much as a crew would end it. */
DryRunDef dry_run_for_level(const Stage *stage);

DryRun *dry_run_create(const DryRunDef *def);
void dry_run_destroy(DryRun *dry_run);
/* Plays a tick. False, with nothing played, once there is an ending. */
bool dry_run_step(DryRun *dry_run);
