/*
 * room_counter.h: what Agones's `rooms` counter should say. An allocation adds one by itself, which
 * reserves a room for players who have yet to connect. The server accounts for the rest: rooms that
 * players open directly, rooms that close, and reservations that expire.
 */
#pragma once

#include "server/ops/sidecar.h"

enum {
    COUNTER_SETTLING_MS = 2000, /* a change takes about a second to show */
    RESERVATION_MAX = 4096,
};

/* Starts zeroed but for `hold_ms`. Time is an argument. */
typedef struct RoomCounter {
    uint64_t hold_ms; /* how long a reservation lasts */
    int rooms;        /* as of the last reading */
    int64_t expected; /* a count above this shows new allocations */
    uint64_t settled_at_ms;
    int reservation_count;
    uint64_t reserved_at_ms[RESERVATION_MAX]; /* oldest first */
} RoomCounter;

/* Until then, a reading might not show our last change. */
bool room_counter_is_settled(const RoomCounter *counter, uint64_t now_ms);
/*
 * Takes a settled reading, and returns the difference to send, once. If that is lost, a later
 * reading asks for it again. A draining server counts as full, so that nobody is sent to it.
 */
int64_t room_counter_reconcile(RoomCounter *counter, Counter reading, int rooms, bool is_draining,
                               uint64_t now_ms);
/* Call when sending the last difference failed, so that it may or may not have been applied. */
void room_counter_note_failure(RoomCounter *counter, Counter reading);
