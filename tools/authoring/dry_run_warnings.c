#include "tools/authoring/dry_run_warnings.h"

#include "server/sim/spawn_queue.h"
#include "tools/authoring/map_route.h"

#include <inttypes.h>

static double seconds(Tick tick)
{
    return (double)tick / TICKS_PER_SECOND;
}

static void warn_of_pools(const RunSummary *run_summary, const char *file, Report *report)
{
    static const struct {
        BodyKind kind;
        int limit;
        const char *things, *outcome;
    } pools[] = {
        {BODY_ENEMY, ENEMY_MAX, "live enemies",
         "further spawns wait their turn, and a map's are left out"},
        {BODY_BULLET, BULLET_MAX, "enemy bullets", "further shots are not fired"},
        {BODY_PICKUP, PICKUP_MAX, "power-ups", "further ones wait their turn"},
    };
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        Tick tick = run_summary->first_full[pools[i].kind];
        if (tick != 0) {
            report_add(report, SEVERITY_WARNING, file, "",
                       "%.1f s in, the level can pass the limit of %d %s; %s", seconds(tick),
                       pools[i].limit, pools[i].things, pools[i].outcome);
        }
    }
}

static void warn_of_stuck(const RunSummary *run_summary, const char *file, Report *report)
{
    for (uint32_t i = 0; i < run_summary->event_count; i++) {
        const SummaryEvent *mark = &run_summary->events[i];
        if (mark->kind == EVENT_STUCK) {
            report_add(report, SEVERITY_WARNING, file, "",
                       "%.1f s in, an enemy \"%s\" is removed after 30 s off screen",
                       seconds(mark->tick), mark->stage->enemies[mark->enemy].name);
            return;
        }
    }
}

static void warn_of_unseen(const RunSummary *run_summary, const char *file, Report *report)
{
    const SummaryEvent *spawn = &run_summary->first_unseen;

    if (run_summary->unseen_count != 0) {
        report_add(report, SEVERITY_WARNING, file, "",
                   "%.1f s in, an enemy \"%s\" is never seen: from pixel (%d, %d) it stays off the "
                   "%d by %d screen (%" PRIu64 " in all)",
                   seconds(spawn->tick), spawn->stage->enemies[spawn->enemy].name, spawn->motion.x,
                   spawn->motion.y, GRID_WIDTH, GRID_HEIGHT, run_summary->unseen_count);
    }
}

/* A command that sends something in waits only if the queue is full. */
static void warn_of_full_queue(const RunSummary *run_summary, const char *file, Report *report)
{
    for (uint32_t i = 0; i < run_summary->event_count; i++) {
        const SummaryEvent *event = &run_summary->events[i];
        if (event->kind == EVENT_WAIT_START && event->value <= COMMAND_SPAWN_POWER_UP) {
            report_add(report, SEVERITY_WARNING, file, "",
                       "%.1f s in, the level passes the limit of %d groups under way at once; the "
                       "timeline stands still until one is complete",
                       seconds(event->tick), ORDER_MAX);
            return;
        }
    }
}

static void warn_of_maps(const Stage *stage, const char *file, Report *report)
{
    MapRoute route = map_route_find(stage);
    char place[32] = "$.map";

    if (route.stopped_at != 0) {
        report_add(report, SEVERITY_WARNING, file, place,
                   "only the first %.0f s of the terrain were searched for a way through",
                   seconds(route.stopped_at));
    }
    if (route.open) {
        return;
    }
    if (stage->assets.map_count > 1) {
        snprintf(place, sizeof place, "$.map[%u]", route.map);
    }
    report_add(report, SEVERITY_WARNING, file, place,
               "no ship can get through this map, even by shifting: every way ends by column %d",
               route.column);
}

void dry_run_warn(const RunSummary *run_summary, const char *file, Report *report)
{
    warn_of_pools(run_summary, file, report);
    warn_of_stuck(run_summary, file, report);
    warn_of_maps(run_summary->stages, file, report);
    warn_of_unseen(run_summary, file, report);
    warn_of_full_queue(run_summary, file, report);
    if (run_summary->ending == ENDING_TIME_UP) {
        report_add(
            report, SEVERITY_WARNING, file, "",
            "only the first %.0f s of the level were played, as it is too long to play in full",
            seconds(run_summary->length_ticks));
    } else if (run_summary->ending != ENDING_FINISHED) {
        report_add(report, SEVERITY_WARNING, file, "", "the level has not ended after %.0f s",
                   seconds(run_summary->length_ticks));
    }
}
