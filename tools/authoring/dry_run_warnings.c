#include "tools/authoring/dry_run_warnings.h"

#include "tools/authoring/map_route.h"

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

static void warn_of_maps(const Stage *stage, const char *file, Report *report)
{
    MapRoute route = map_route_find(stage);
    char place[32] = "$.map";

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
    if (run_summary->ending != ENDING_FINISHED) {
        report_add(report, SEVERITY_WARNING, file, "", "the level has not ended after %.0f s",
                   seconds(run_summary->length_ticks));
    }
}
