#include "client/core/teammates.h"

#include <string.h>

void teammates_note(Teammates *teammates, const Snapshot *snapshot, Tick tick)
{
    Sighting *sighting = &teammates->sightings[teammates->count++ % SIGHTING_MAX];

    sighting->tick = tick;
    sighting->present = snapshot->present;
    memcpy(sighting->poses, snapshot->poses, sizeof sighting->poses);
}

static int between(int from, int to, int32_t part, int32_t whole)
{
    return from + (int)divide_nearest((int64_t)(to - from) * part, whole);
}

bool teammates_pose(const Teammates *teammates, int seat, Tick tick, Pose *pose)
{
    const Sighting *later = NULL;

    for (uint32_t age = 1; age <= teammates->count && age <= SIGHTING_MAX; age++) {
        const Sighting *sighting = &teammates->sightings[(teammates->count - age) % SIGHTING_MAX];
        if (!(sighting->present & 1U << seat)) {
            break;
        }
        *pose = sighting->poses[seat];
        if (tick_reached(sighting->tick, tick)) {
            if (later != NULL) {
                int32_t part = ticks_since(sighting->tick, tick);
                int32_t whole = max_int(ticks_since(sighting->tick, later->tick), 1);
                Point to = later->poses[seat].position;
                pose->position.x = between(pose->position.x, to.x, part, whole);
                pose->position.y = between(pose->position.y, to.y, part, whole);
            }
            return true;
        }
        later = sighting;
    }
    return later != NULL;
}
