/* idle_warnings.c: warns of long stretches of a level in which nothing happens. */
#include "server/content/sections.h"

#include <stdlib.h>

enum { IDLE_SECONDS_MAX = 60, CHECKED_SECONDS = 2 * SECONDS_MAX };

/* Seconds of play, not of the timeline's clock: groups and maps go on through a wait. */
typedef struct Activity {
    const Value **causes; /* for each second, the first thing found to happen in it; or NULL */
    uint64_t end;
} Activity;

static void mark(Activity *activity, uint64_t ticks, const Value *cause)
{
    uint64_t second = (ticks + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;

    if (second < CHECKED_SECONDS && activity->causes[second] == NULL) {
        activity->causes[second] = cause;
        activity->end = second >= activity->end ? second + 1 : activity->end;
    }
}

/* Something happens every `step` ticks. Marks that lie closer than the limit need not all be made.
 */
static void mark_span(Activity *activity, uint64_t from, uint64_t to, uint64_t step,
                      const Value *cause)
{
    const uint64_t longest = (uint64_t)IDLE_SECONDS_MAX * TICKS_PER_SECOND;
    const uint64_t last = (uint64_t)CHECKED_SECONDS * TICKS_PER_SECOND;

    for (; from < to && from<last; from += step> longest ? step : longest) {
        mark(activity, from, cause);
    }
    mark(activity, to, cause);
}

static uint64_t scrolling_ticks(const Assets *assets)
{
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < assets->map_count; i++) {
        const Map *map = &assets->maps[i];
        ticks +=
            (uint64_t)map->columns * map->cell_size * SPEED_ONE * TICKS_PER_SECOND / map->speed;
    }
    return ticks;
}

/* 0 for a wait whose length depends on the players. */
static uint32_t waiting_ticks(const Command *command)
{
    uint32_t ticks = command->kind == COMMAND_WAIT_TIME  ? command->duration_ticks
                     : command->kind == COMMAND_CUTSCENE ? command->message.duration_ticks
                                                         : 0;
    return command->timeout_ticks != 0 && command->timeout_ticks < ticks ? command->timeout_ticks
                                                                         : ticks;
}

/* A boss, or an enemy that releases minions, keeps players busy for as long as it lives. */
static bool is_lasting(const Stage *stage, const Spawn *spawn)
{
    for (int i = 0; spawn->behavior != NO_INDEX && i < stage->nodes[spawn->behavior].size; i++) {
        if (stage->nodes[spawn->behavior + i].kind == NODE_SPAWN) {
            return true;
        }
    }
    return spawn->boss;
}

static void mark_commands(Activity *activity, const Stage *stage, const Value *const *sources)
{
    uint64_t waited = 0;
    uint64_t before = 0;
    bool is_fighting = false;

    for (uint32_t i = 0; i < stage->command_count; i++) {
        const Command *command = &stage->commands[i];
        uint64_t now = command->at_ticks + waited;
        uint64_t end = now + waiting_ticks(command);

        mark(activity, now, sources[i]);
        mark_span(activity, is_fighting ? before : end, end, 0, sources[i]);
        waited += end - now;
        before = end;
        if (command->kind == COMMAND_SPAWN_ENEMY || command->kind == COMMAND_SPAWN_BOSS) {
            const Spawn *spawn = &command->spawn;
            uint64_t step = units_ticks_of((double)spawn->interval_us / 1e6);
            uint32_t gaps = (spawn->count - 1) / (spawn->formation == FORMATION_MIRRORED ? 2 : 1);
            mark_span(activity, now, now + step * gaps, step, sources[i]);
            is_fighting = is_fighting || is_lasting(stage, spawn);
        } else if (command->kind == COMMAND_WAIT_UNTIL_CLEAR) {
            is_fighting = false;
        }
    }
}

void idle_warn(const Stage *stage, const Value *const *sources, Report *report)
{
    Activity activity = {.causes = allocate(CHECKED_SECONDS, sizeof(const Value *))};
    uint64_t busy_until = scrolling_ticks(&stage->assets) / TICKS_PER_SECOND;
    const Value *blamed = NULL;

    mark_commands(&activity, stage, sources);
    for (uint64_t second = busy_until; second < activity.end; second++) {
        const Value *cause = activity.causes[second];
        if (cause != NULL && cause != blamed && second - busy_until > IDLE_SECONDS_MAX) {
            value_warn(report, cause, "nothing happens for %u s; times are in seconds",
                       (uint32_t)(second - busy_until));
            blamed = cause;
        }
        busy_until = cause != NULL ? second : busy_until;
    }
    free((void *)activity.causes);
}
