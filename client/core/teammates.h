/* teammates.h: the other ships, placed between the snapshots on either side of a recent tick. */
#pragma once

#include "proto/play.h"

enum { POSE_SAMPLE_MAX = 8 };

typedef struct PoseSample {
    Tick tick;
    uint8_t present;
    bool has_firing_poses;
    Pose poses[SEAT_MAX], firing_poses[SEAT_MAX];
} PoseSample;

/* Starts as {0}. */
typedef struct Teammates {
    uint32_t count; /* of all samples so far */
    PoseSample samples[POSE_SAMPLE_MAX];
} Teammates;

typedef struct PoseGuess {
    Pose pose;
    int doubt; /* the pixels by which it may well be out; 0 if it is known */
} PoseGuess;

/* Ticks are the room's, and must rise. */
void teammates_note(Teammates *teammates, const Snapshot *snapshot, Tick tick, int protocol);
/* False if the seat has no ship. Past the newest snapshot a ship waits, and is not guessed at. */
bool teammates_pose(const Teammates *teammates, int seat, Tick tick, Pose *pose);
/*
 * Where a teammate's gun fires from, if it does at a tick since the last snapshot but one. Past the
 * newest snapshot the ship is taken to fly on. False if the seat has no ship.
 */
bool teammates_guess_pose(const Teammates *teammates, int seat, Tick tick, PoseGuess *guess);
