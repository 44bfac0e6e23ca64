#include "client/core/teammates.h"

#include <string.h>

enum {
    HEADING_TICKS = TICKS_PER_PACKET,
    FLY_ON_TICKS_MAX = 4, /* most moves are short */
    TICKS_PER_DOUBT = 6,
};

void teammates_note(Teammates *teammates, const Snapshot *snapshot, Tick tick, int protocol)
{
    PoseSample *sample = &teammates->samples[teammates->count++ % POSE_SAMPLE_MAX];

    sample->tick = tick;
    sample->present = snapshot->present;
    memcpy(sample->poses, snapshot->poses, sizeof sample->poses);
    sample->has_firing_poses = protocol == PROTOCOL_ENCRYPTED;
    memcpy(sample->firing_poses, snapshot->firing_poses, sizeof sample->firing_poses);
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

static Point flown_on(const Teammates *teammates, int seat, const PoseSample *newest, int ticks)
{
    Point at = newest->poses[seat].position;
    Pose before = newest->poses[seat];

    teammates_pose(teammates, seat, newest->tick - HEADING_TICKS, &before);
    ticks = min_int(ticks, FLY_ON_TICKS_MAX);
    return (Point){between(before.position.x, at.x, HEADING_TICKS + ticks, HEADING_TICKS),
                   between(before.position.y, at.y, HEADING_TICKS + ticks, HEADING_TICKS)};
}

bool teammates_guess_pose(const Teammates *teammates, int seat, Tick tick, PoseGuess *guess)
{
    const PoseSample *newest = &teammates->samples[(teammates->count - 1) % POSE_SAMPLE_MAX];
    int ahead_ticks = min_int(ticks_since(newest->tick, tick), UINT8_MAX);

    if (!teammates_pose(teammates, seat, tick, &guess->pose)) {
        return false;
    }
    guess->doubt = ahead_ticks != 0;
    if (ahead_ticks > 0) {
        guess->pose.position = flown_on(teammates, seat, newest, ahead_ticks);
        guess->doubt += ahead_ticks / TICKS_PER_DOUBT;
    } else if (newest->has_firing_poses && ahead_ticks > -FIRING_POSE_TICKS) {
        *guess = (PoseGuess){newest->firing_poses[seat], 0};
    }
    return true;
}
