/* input_queue.h: one player's inputs, held until the ticks that they name. */
#pragma once

#include "proto/play.h"

enum { INPUT_QUEUE_TICKS = 64 };

/* Starts as {0}. */
typedef struct InputQueue {
    Input current;
    Input taken;
    bool has_changed; /* the last that was taken, from the one before */
    bool has_begun;
    bool has_timing;     /* a packet has come since the last report */
    uint32_t late_ticks; /* in a row, up to the last that was taken */
    Tick newest;
    int earliness;
    uint64_t filled; /* a bit for each of `waiting` */
    Input waiting[INPUT_QUEUE_TICKS];
} InputQueue;

/* `now` is the last tick that was played, and the clock is `unplayed_ticks` past it. */
void input_queue_add(InputQueue *queue, const InputPacket *packet, Tick now, int unplayed_ticks);
/* True if the client has begun sending, and its input for this tick is not here. */
bool input_queue_is_late(const InputQueue *queue, Tick tick);
/* Call for every tick in turn. A missing input repeats the last. */
Input input_queue_take(InputQueue *queue, Tick tick);
/* Tells the client what has arrived, and how early. */
void input_queue_report(InputQueue *queue, Snapshot *snapshot, Tick now);
