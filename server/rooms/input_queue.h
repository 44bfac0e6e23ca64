/* input_queue.h: one player's inputs, held until the ticks that they name. */
#pragma once

#include "proto/play.h"

enum { INPUT_QUEUE_TICKS = 64 };

/* Starts as {0}. */
typedef struct InputQueue {
    Input current;
    bool has_timing; /* a packet has come since the last report */
    Tick newest;
    int earliness;
    uint64_t filled; /* a bit for each of `waiting` */
    Input waiting[INPUT_QUEUE_TICKS];
} InputQueue;

/* `now` is the last tick that was played. */
void input_queue_add(InputQueue *queue, const InputBatch *batch, Tick now);
/* Call for every tick in turn. A missing input repeats the last. */
Input input_queue_take(InputQueue *queue, Tick tick);
/* Tells the client what has arrived, and how early. */
void input_queue_report(InputQueue *queue, Snapshot *snapshot, Tick now);
