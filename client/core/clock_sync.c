#include "client/core/clock_sync.h"

#include <stdlib.h>

enum {
    TICK = 256,
    /* A packet's older input needs one tick, a lost packet two more, and rounding half a tick. */
    MARGIN = 7 * TICK / 2,
    /* This many of the slowest recent packets are ignored. */
    OUTLIERS = 2,
    /* A snapshot is a tick old on average, which leaves this much of the lead to draw ahead in. */
    AHEAD_MAX = (LEAD_TICKS - 1) * TICK,
    JUMP = 12 * TICK,
    SPEED_UP_DIVISOR = 8, /* the clock runs up to an eighth fast, or a twentieth slow */
    SLOW_DOWN_DIVISOR = 20,
    SMOOTHING_DIVISOR = 16,
};

static int64_t in_ticks(Microseconds time)
{
    return time * TICKS_PER_SECOND / 1000 * TICK / 1000;
}

static int64_t local_time(const ClockSync *clock_sync, Microseconds now)
{
    return in_ticks(now - clock_sync->started);
}

static Tick tick_at(const ClockSync *clock_sync, int64_t offset)
{
    return clock_sync->origin + (Tick)((uint64_t)(clock_sync->updated + offset) / TICK);
}

/* Measured from a tick that is known to be near, so that it holds however often ticks wrap. */
static int64_t offset_of(const ClockSync *clock_sync, Tick tick, int64_t local)
{
    int64_t near = (clock_sync->updated + clock_sync->snapshot_offset) / TICK;
    return (near + ticks_since(clock_sync->origin + (Tick)near, tick)) * TICK - local;
}

void clock_sync_start(ClockSync *clock_sync, Tick snapshot_tick, Microseconds round_trip,
                      Microseconds now)
{
    int64_t guess = in_ticks(round_trip) + MARGIN;
    *clock_sync = (ClockSync){
        .started = now, .origin = snapshot_tick, .input_offset = guess, .wanted_offset = guess};
}

void clock_sync_note_snapshot(ClockSync *clock_sync, Tick tick, Microseconds now)
{
    int64_t error =
        offset_of(clock_sync, tick, local_time(clock_sync, now)) - clock_sync->snapshot_offset;
    clock_sync->snapshot_offset += llabs(error) > JUMP ? error / 2 : error / SMOOTHING_DIVISOR;
}

void clock_sync_note_sent(ClockSync *clock_sync, Tick newest_tick, Microseconds now)
{
    clock_sync->sent_at[newest_tick % CLOCK_SYNC_SENT_MAX] = local_time(clock_sync, now);
}

/* The highest sample that is not an outlier. With few samples, none counts as one. */
static int64_t slow_sample(const ClockSync *clock_sync)
{
    int count = clock_sync->sample_count < CLOCK_SYNC_SAMPLE_MAX ? (int)clock_sync->sample_count
                                                                 : CLOCK_SYNC_SAMPLE_MAX;
    int64_t highest[OUTLIERS + 1] = {INT64_MIN, INT64_MIN, INT64_MIN};

    for (int i = 0; i < count; i++) {
        int64_t sample = clock_sync->samples[i];
        for (int rank = 0; rank <= OUTLIERS && sample > highest[OUTLIERS]; rank++) {
            int64_t lower = sample < highest[rank] ? sample : highest[rank];
            highest[rank] = sample < highest[rank] ? highest[rank] : sample;
            sample = lower;
        }
    }
    return highest[OUTLIERS * count / CLOCK_SYNC_SAMPLE_MAX];
}

/* A sample depends on the network only, not on our offset, so corrections cannot oscillate. */
void clock_sync_note_report(ClockSync *clock_sync, Tick newest_tick, int earliness)
{
    Tick arrived = newest_tick - (Tick)earliness;

    clock_sync->samples[clock_sync->sample_count++ % CLOCK_SYNC_SAMPLE_MAX] =
        offset_of(clock_sync, arrived, clock_sync->sent_at[newest_tick % CLOCK_SYNC_SENT_MAX]);
    clock_sync->wanted_offset = slow_sample(clock_sync) + MARGIN;
}

void clock_sync_update(ClockSync *clock_sync, Microseconds now)
{
    int64_t elapsed = local_time(clock_sync, now) - clock_sync->updated;
    int64_t error = clock_sync->wanted_offset - clock_sync->input_offset;
    int64_t step =
        (elapsed + SLOW_DOWN_DIVISOR - 1) / (error > 0 ? SPEED_UP_DIVISOR : SLOW_DOWN_DIVISOR);

    clock_sync->updated += elapsed;
    clock_sync->input_offset += llabs(error) > JUMP || llabs(error) <= step ? error
                                : error > 0                                 ? step
                                                                            : -step;

    /* Past the lead the view would miss threats, so the rest of the latency delays input. */
    int64_t excess = clock_sync->input_offset - clock_sync->snapshot_offset - AHEAD_MAX;
    if (excess > (int64_t)clock_sync->delay_ticks * TICK &&
        clock_sync->delay_ticks < CLOCK_SYNC_SENT_MAX / 2) {
        clock_sync->delay_ticks++;
    } else if (clock_sync->delay_ticks > 0 &&
               excess < (int64_t)clock_sync->delay_ticks * TICK - 3 * TICK / 2) {
        clock_sync->delay_ticks--;
    }
}

Tick clock_sync_input_tick(const ClockSync *clock_sync)
{
    return tick_at(clock_sync, clock_sync->input_offset);
}

Tick clock_sync_snapshot_tick(const ClockSync *clock_sync)
{
    return tick_at(clock_sync, clock_sync->snapshot_offset);
}
