#include "client/core/threats.h"

#include "shared/memory.h"

#include <stdlib.h>

void threats_free(Threats *threats)
{
    for (int i = 0; i < THREAT_HISTORY_TICKS; i++) {
        free(threats->lists[i].items);
    }
}

static void gather(ThreatList *list, const Scene *scene, const Assets *assets, BodyKind kind)
{
    FOR_EACH_BODY (id, scene, kind) {
        if (!tick_reached(scene->bodies[id].appears, list->tick)) {
            continue;
        }
        Sweep sweep = body_sweep(&scene->bodies[id], assets, list->tick);
        if (!sweeps_meet(&sweep, &(Sweep){.box = GRID_BOX})) {
            continue;
        }
        if (list->count == list->capacity) {
            list->capacity = 2 * list->capacity + 8;
            list->items = reallocate(list->items, (size_t)list->capacity, sizeof(Threat));
        }
        list->items[list->count++] =
            (Threat){sweep_trail(&sweep), sweep, id,
                     kind == BODY_ENEMY && enemy_is_entering(scene, id, sweep.box, list->tick)};
    }
}

const ThreatList *threats_at(Threats *threats, const Scene *scene, const Assets *assets, Tick tick)
{
    ThreatList *list = &threats->lists[tick % THREAT_HISTORY_TICKS];

    if (!list->is_known || list->tick != tick) {
        list->is_known = true;
        list->tick = tick;
        list->count = 0;
        gather(list, scene, assets, BODY_ENEMY);
        list->enemy_count = list->count;
        gather(list, scene, assets, BODY_BULLET);
    }
    return list;
}

void threats_forget_all(Threats *threats)
{
    for (int i = 0; i < THREAT_HISTORY_TICKS; i++) {
        threats->lists[i].is_known = false;
    }
}

void threats_forget_from(Threats *threats, Tick tick)
{
    for (ThreatList *list = threats->lists; list < threats->lists + THREAT_HISTORY_TICKS; list++) {
        list->is_known = list->is_known && !tick_reached(tick, list->tick);
    }
}
