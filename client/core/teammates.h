/* teammates.h: the other ships, placed between the snapshots on either side of a recent tick. */
#pragma once

#include "proto/play.h"

enum { POSE_SAMPLE_MAX = 8 };

typedef struct PoseSample {
    Tick tick;
    uint8_t present;
    Pose poses[SEAT_MAX];
} PoseSample;

/* Starts as {0}. */
typedef struct Teammates {
    uint32_t count; /* of all samples so far */
    PoseSample samples[POSE_SAMPLE_MAX];
} Teammates;

/* Ticks are the room's, and must rise. */
void teammates_note(Teammates *teammates, const Snapshot *snapshot, Tick tick);
enum { MAY_BE_HIGHER = 1 << 0, MAY_BE_LOWER = 1 << 1 };
/* Which ways teammates_pose() may be a row out, at a tick between the last two snapshots. */
uint8_t teammates_pose_doubt(const Teammates *teammates, int seat, Tick tick);
/* False if the seat has no ship. Past the newest snapshot a ship waits, and is not guessed at. */
bool teammates_pose(const Teammates *teammates, int seat, Tick tick, Pose *pose);
