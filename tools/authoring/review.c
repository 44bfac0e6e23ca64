#include "tools/authoring/review.h"

#include "tools/authoring/passage.h"

static double seconds(Tick tick)
{
    return (double)tick / TICKS_PER_SECOND;
}

static void review_pools(const Outline *outline, const char *file, Report *report)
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
        Tick tick = outline->first_full[pools[i].kind];
        if (tick != 0) {
            report_add(report, SEVERITY_WARNING, file, "",
                       "%.1f s in, the level can pass the limit of %d %s; %s", seconds(tick),
                       pools[i].limit, pools[i].things, pools[i].outcome);
        }
    }
}

static void review_stuck(const Outline *outline, const char *file, Report *report)
{
    for (uint32_t i = 0; i < outline->mark_count; i++) {
        const Mark *mark = &outline->marks[i];
        if (mark->kind == EVENT_STUCK) {
            report_add(report, SEVERITY_WARNING, file, "",
                       "%.1f s in, an enemy \"%s\" is removed after 30 s off screen",
                       seconds(mark->tick), mark->stage->enemies[mark->enemy].name);
            return;
        }
    }
}

static void review_maps(const Stage *stage, const char *file, Report *report)
{
    Passage passage = passage_find(stage);
    char place[32] = "$.map";

    if (passage.open) {
        return;
    }
    if (stage->assets.map_count > 1) {
        snprintf(place, sizeof place, "$.map[%u]", passage.map);
    }
    report_add(report, SEVERITY_WARNING, file, place,
               "no ship can get through this map, even by shifting: every way ends by column %d",
               passage.column);
}

void review_level(const Outline *outline, const char *file, Report *report)
{
    review_pools(outline, file, report);
    review_stuck(outline, file, report);
    review_maps(outline->stages, file, report);
    if (outline->ending != ENDING_FINISHED) {
        report_add(report, SEVERITY_WARNING, file, "", "the level has not ended after %.0f s",
                   seconds(outline->length_ticks));
    }
}
