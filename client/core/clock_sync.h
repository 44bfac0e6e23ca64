/* clock_sync.h: works out, from what the server reports, which ticks a client should be at. */
#pragma once

#include "shared/tick.h"

typedef int64_t Microseconds; /* on any steady clock */

enum { CLOCK_SYNC_SAMPLE_MAX = 64, CLOCK_SYNC_SENT_MAX = 128 };

/* An offset is room time less local time, in 1/256 of a tick. Ticks count from `origin`. */
typedef struct ClockSync {
    Microseconds started;
    Tick origin;
    int64_t updated;         /* local time */
    int64_t snapshot_offset; /* of snapshots as they arrive, on average */
    int64_t input_offset;    /* of the inputs being made; it drifts towards `wanted_offset` */
    int64_t wanted_offset;
    int delay_ticks;
    uint32_t sample_count;
    int64_t samples[CLOCK_SYNC_SAMPLE_MAX]; /* the offsets that recent packets would have needed */
    int64_t sent_at[CLOCK_SYNC_SENT_MAX];   /* local time, by a packet's newest tick */
} ClockSync;

/* Until reports come, `round_trip` stands in for them. */
void clock_sync_start(ClockSync *clock_sync, Tick snapshot_tick, Microseconds round_trip,
                      Microseconds now);
void clock_sync_note_snapshot(ClockSync *clock_sync, Tick tick, Microseconds now);
void clock_sync_note_sent(ClockSync *clock_sync, Tick newest_tick, Microseconds now);
/* The packet that ended at `newest_tick` arrived with `earliness` ticks to spare. */
void clock_sync_note_report(ClockSync *clock_sync, Tick newest_tick, int earliness);
void clock_sync_update(ClockSync *clock_sync, Microseconds now);

/* The newest tick whose input is due. The ship is drawn `delay_ticks` behind it. */
Tick clock_sync_input_tick(const ClockSync *clock_sync);
/* The tick of a snapshot that would be arriving now. */
Tick clock_sync_snapshot_tick(const ClockSync *clock_sync);
