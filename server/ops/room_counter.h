/*
 * room_counter.h: what Agones's `rooms` counter should say. An allocation adds one by itself, which
 * promises a room to somebody on their way. The rest is ours: rooms that players open directly,
 * rooms that close, and promises that nobody takes up.
 */
#pragma once

#include "server/ops/sidecar.h"

enum {
    COUNTER_SETTLING_MS = 2000, /* a change takes about a second to show */
    PROMISE_MAX = 4096,
};

/* Starts zeroed but for `hold_ms`. Time is an argument. */
typedef struct RoomCounter {
    uint64_t hold_ms; /* how long a promise is kept */
    int rooms;        /* as of the last reading */
    int64_t expected; /* a count above this shows new allocations */
    uint64_t settled_at_ms;
    int promise_count;
    uint64_t promised_at_ms[PROMISE_MAX]; /* oldest first */
} RoomCounter;

/* Until then, a reading might not show our last change. */
bool room_counter_is_settled(const RoomCounter *counter, uint64_t now_ms);
/*
 * Takes a settled reading, and returns the difference to send, once. If that is lost, a later
 * reading asks for it again. A draining server counts as full, so that nobody is sent to it.
 */
int64_t room_counter_reconcile(RoomCounter *counter, Counter reading, int rooms, bool is_draining,
                               uint64_t now_ms);
/* Nobody knows whether the last difference was applied. */
void room_counter_doubt(RoomCounter *counter, Counter reading);
