/* dry_run.h: the real simulation with no ships in it, and a stand-in for their guns. */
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
    bool kills_only_if_waited_for; /* shows the worst crowd that a level can gather */
    uint32_t duration_ticks;       /* 0 to go on while the run gets anywhere */
} DryRunDef;

typedef enum Ending {
    ENDING_NONE,
    ENDING_FINISHED, /* the last level is done */
    ENDING_TIME_UP,
    ENDING_STALLED, /* it waits for a kill that will not come */
} Ending;

/* Read it freely. Only the functions below change it. */
typedef struct DryRun {
    DryRunDef def;
    World *world;
    Events *events; /* of the last step */
    Ending ending;
    int live_enemies;

    Tick kill_due[ENEMY_MAX];
    bool waits_for_enemies;
    bool timeline_done;
    bool pool_was_full; /* the last step turned an enemy away */
    Tick last_progress;
    uint32_t patience_ticks;
} DryRun;

/* One level, with every wait ended much as a crew would end it. */
DryRunDef dry_run_for_level(const Stage *stage);

DryRun *dry_run_create(const DryRunDef *def);
void dry_run_destroy(DryRun *dry_run);
/* Plays a tick. False, with nothing played, once there is an ending. */
bool dry_run_step(DryRun *dry_run);
