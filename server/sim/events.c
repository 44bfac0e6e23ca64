#include "server/sim/events.h"

#include <assert.h>

void events_publish(Events *events, Event event)
{
    assert(events->count < EVENT_MAX);
    events->items[events->count++] = event;
}

const char *event_name(EventKind kind)
{
    static const char *const names[EVENT_KIND_COUNT] = {
        [EVENT_SPAWN] = "spawn",
        [EVENT_BULLET] = "bullet",
        [EVENT_PICKUP] = "pickup",
        [EVENT_SPECIAL] = "special",
        [EVENT_COURSE] = "course",
        [EVENT_WIND_UP] = "wind_up",
        [EVENT_ENEMY_HIT] = "enemy_hit",
        [EVENT_KILL] = "kill",
        [EVENT_ESCAPE] = "escape",
        [EVENT_STUCK] = "stuck",
        [EVENT_GONE] = "gone",
        [EVENT_COLLECT] = "collect",
        [EVENT_SHIP_HIT] = "ship_hit",
        [EVENT_PURCHASE] = "purchase",
        [EVENT_BOSS_PHASE] = "boss_phase",
        [EVENT_LIMIT] = "limit",
        [EVENT_WAVE_START] = "wave_start",
        [EVENT_WAIT_START] = "wait_start",
        [EVENT_WAIT_END] = "wait_end",
        [EVENT_MESSAGE] = "message",
        [EVENT_TIMELINE_DONE] = "timeline_done",
        [EVENT_LEVEL_DONE] = "level_done",
        [EVENT_LEVEL_START] = "level_start",
        [EVENT_RUN_OVER] = "run_over",
        [EVENT_BEACON] = "beacon",
        [EVENT_RESCUE] = "rescue",
        [EVENT_RETRY_POINT] = "checkpoint",
    };
    return names[kind];
}
