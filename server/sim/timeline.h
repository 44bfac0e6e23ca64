/* timeline.h: runs commands in timestamp order, on a clock that stands still while one blocks. */
#pragma once

#include "server/sim/events.h"
#include "server/sim/spawn_queue.h"

/* How things stood when the current command began. */
typedef struct Wait {
    Tick since;
    uint64_t kills;
} Wait;

/* All that a command may see or touch. */
typedef struct CommandContext {
    const Rules *rules;
    Tracker *tracker;
    SpawnQueue *spawns;
    RunStatus *run;
    Events *events;
    Tick now;
    bool crew_is_ready;
    bool is_rules_1;
    const Command *first_command;
    const Branch *branches;
    uint64_t seed;
    Wait wait; /* filled in by the timeline */
} CommandContext;

/* Starts as {0}. */
typedef struct Timeline {
    uint32_t clock_ticks;
    uint32_t next; /* the blocking command, or the first that has not run */
    bool blocked;
    Wait wait;
} Timeline;

typedef struct Script {
    const Command *commands;
    uint32_t count;
} Script;

/* False for a command in a branch that this seed does not take. */
bool timeline_takes(const Command *command, const Branch *branches, uint64_t seed);
void timeline_step(Timeline *timeline, Script script, CommandContext *context);

static inline bool timeline_is_done(const Timeline *timeline, Script script)
{
    return timeline->next == script.count;
}
