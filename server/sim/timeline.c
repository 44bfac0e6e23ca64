#include "server/sim/timeline.h"

#include "server/sim/commands.h"

/* Keeps a step's work and its events bounded. The rest stay due, and run in the next. */
enum { COMMANDS_PER_STEP_MAX = 1024 };

bool timeline_takes(const Command *command, const Branch *branches, uint64_t seed)
{
    for (uint32_t number = command->branch; number != 0; number = branches[number - 1].parent) {
        const Branch *branch = &branches[number - 1];
        if (splitmix(~seed, branch->draw + 1) % branch->choice_count != branch->choice) {
            return false;
        }
    }
    return true;
}

static bool run(const Timeline *timeline, const Command *command, CommandContext *context)
{
    context->wait = timeline->wait;
    return command_types[command->kind].run(command, context);
}

static bool try_to_unblock(Timeline *timeline, const Command *command, CommandContext *context)
{
    /* A wait of n ticks stops the clock for n whole steps after the one that began it. */
    bool timed_out =
        command->timeout_ticks != 0 && context->now - timeline->wait.since > command->timeout_ticks;
    bool complete = run(timeline, command, context);

    if (complete || timed_out) {
        events_publish(context->events, (Event){.kind = EVENT_WAIT_END, .value = !complete});
        timeline->blocked = false;
        timeline->next++;
    }
    return !timeline->blocked;
}

void timeline_step(Timeline *timeline, Script script, CommandContext *context)
{
    if (timeline->blocked && !try_to_unblock(timeline, &script.commands[timeline->next], context)) {
        return;
    }
    timeline->clock_ticks++;
    for (int ran = 0; ran < COMMANDS_PER_STEP_MAX && !timeline_is_done(timeline, script); ran++) {
        const Command *command = &script.commands[timeline->next];
        if (command->at_ticks > timeline->clock_ticks) {
            return;
        }
        timeline->wait = (Wait){.since = context->now, .kills = context->tracker->kills};
        if (timeline_takes(command, context->branches, context->seed) &&
            !run(timeline, command, context)) {
            events_publish(context->events,
                           (Event){.kind = EVENT_WAIT_START, .value = command->kind});
            timeline->blocked = true;
            return;
        }
        timeline->next++;
    }
}
