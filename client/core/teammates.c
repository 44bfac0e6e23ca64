#include "client/core/teammates.h"

#include <string.h>

void teammates_note(Teammates *teammates, const Snapshot *snapshot, Tick tick)
{
    PoseSample *sample = &teammates->samples[teammates->count++ % POSE_SAMPLE_MAX];

    sample->tick = tick;
    sample->present = snapshot->present;
    memcpy(sample->poses, snapshot->poses, sizeof sample->poses);
}

static int between(int from, int to, int32_t part, int32_t whole)
{
    return from + (int)divide_nearest((int64_t)(to - from) * part, whole);
}

bool teammates_pose(const Teammates *teammates, int seat, Tick tick, Pose *pose)
{
    const PoseSample *later = NULL;

    for (uint32_t age = 1; age <= teammates->count && age <= POSE_SAMPLE_MAX; age++) {
        const PoseSample *sample = &teammates->samples[(teammates->count - age) % POSE_SAMPLE_MAX];
        if (!(sample->present & 1U << seat)) {
            break;
        }
        *pose = sample->poses[seat];
        if (tick_reached(sample->tick, tick)) {
            if (later != NULL) {
                int32_t part = ticks_since(sample->tick, tick);
                int32_t whole = max_int(ticks_since(sample->tick, later->tick), 1);
                Point to = later->poses[seat].position;
                pose->position.x = between(pose->position.x, to.x, part, whole);
                pose->position.y = between(pose->position.y, to.y, part, whole);
            }
            return true;
        }
        later = sample;
    }
    return later != NULL;
}

uint8_t teammates_pose_doubt(const Teammates *teammates, int seat, Tick tick)
{
    const PoseSample *later = &teammates->samples[(teammates->count - 1) % POSE_SAMPLE_MAX];
    const PoseSample *earlier = &teammates->samples[(teammates->count - 2) % POSE_SAMPLE_MAX];
    int rows = later->poses[seat].position.y - earlier->poses[seat].position.y;

    if (tick == later->tick || rows == 0) {
        return 0;
    }
    if (later->tick - earlier->tick > TICKS_PER_PACKET) {
        return MAY_BE_HIGHER | MAY_BE_LOWER;
    }
    /* Half a row is rounded towards the later pose. */
    return rows % 2 == 0 ? 0 : rows > 0 ? MAY_BE_HIGHER : MAY_BE_LOWER;
}
