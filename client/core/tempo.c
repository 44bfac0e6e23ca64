#include "client/core/tempo.h"

#include <stdlib.h>

enum {
    TICK = 256,
    /* A packet's older input needs one tick, a lost packet two more, and rounding half a tick. */
    MARGIN = 7 * TICK / 2,
    /* So many of the slowest recent packets are left to the margin, as flukes. */
    FLUKES = 2,
    /* A snapshot is a tick old on average, which leaves this much of the lead to draw ahead in. */
    AHEAD_MAX = (LEAD_TICKS - 1) * TICK,
    JUMP = 12 * TICK,
    HASTE_DIVISOR = 8, /* the clock runs up to an eighth fast, or a twentieth slow */
    EASE_DIVISOR = 20,
    SMOOTHING_DIVISOR = 16,
};

static int64_t in_ticks(Microseconds time)
{
    return time * TICKS_PER_SECOND / 1000 * TICK / 1000;
}

static int64_t local_time(const Tempo *tempo, Microseconds now)
{
    return in_ticks(now - tempo->started);
}

static Tick tick_at(const Tempo *tempo, int64_t offset)
{
    return tempo->origin + (Tick)((uint64_t)(tempo->updated + offset) / TICK);
}

/* Measured from a tick that is known to be near, so that it holds however often ticks wrap. */
static int64_t offset_of(const Tempo *tempo, Tick tick, int64_t local)
{
    int64_t near = (tempo->updated + tempo->snapshot_offset) / TICK;
    return (near + ticks_since(tempo->origin + (Tick)near, tick)) * TICK - local;
}

void tempo_start(Tempo *tempo, Tick snapshot_tick, Microseconds round_trip, Microseconds now)
{
    int64_t guess = in_ticks(round_trip) + MARGIN;
    *tempo = (Tempo){
        .started = now, .origin = snapshot_tick, .input_offset = guess, .wanted_offset = guess};
}

void tempo_note_snapshot(Tempo *tempo, Tick tick, Microseconds now)
{
    int64_t error = offset_of(tempo, tick, local_time(tempo, now)) - tempo->snapshot_offset;
    tempo->snapshot_offset += llabs(error) > JUMP ? error / 2 : error / SMOOTHING_DIVISOR;
}

void tempo_note_sent(Tempo *tempo, Tick newest_tick, Microseconds now)
{
    tempo->sent_at[newest_tick % TEMPO_SENT_MAX] = local_time(tempo, now);
}

/* The highest sample but for the flukes, of which a short history has none. */
static int64_t slow_sample(const Tempo *tempo)
{
    int count =
        tempo->sample_count < TEMPO_SAMPLE_MAX ? (int)tempo->sample_count : TEMPO_SAMPLE_MAX;
    int64_t highest[FLUKES + 1] = {INT64_MIN, INT64_MIN, INT64_MIN};

    for (int i = 0; i < count; i++) {
        int64_t sample = tempo->samples[i];
        for (int rank = 0; rank <= FLUKES && sample > highest[FLUKES]; rank++) {
            int64_t lower = sample < highest[rank] ? sample : highest[rank];
            highest[rank] = sample < highest[rank] ? highest[rank] : sample;
            sample = lower;
        }
    }
    return highest[FLUKES * count / TEMPO_SAMPLE_MAX];
}

/* A sample measures the link alone, whatever the clock was doing, so there is no loop to ring. */
void tempo_note_report(Tempo *tempo, Tick newest_tick, int earliness)
{
    Tick arrived = newest_tick - (Tick)earliness;

    tempo->samples[tempo->sample_count++ % TEMPO_SAMPLE_MAX] =
        offset_of(tempo, arrived, tempo->sent_at[newest_tick % TEMPO_SENT_MAX]);
    tempo->wanted_offset = slow_sample(tempo) + MARGIN;
}

void tempo_update(Tempo *tempo, Microseconds now)
{
    int64_t elapsed = local_time(tempo, now) - tempo->updated;
    int64_t error = tempo->wanted_offset - tempo->input_offset;
    int64_t step = (elapsed + EASE_DIVISOR - 1) / (error > 0 ? HASTE_DIVISOR : EASE_DIVISOR);

    tempo->updated += elapsed;
    tempo->input_offset += llabs(error) > JUMP || llabs(error) <= step ? error
                           : error > 0                                 ? step
                                                                       : -step;

    /* Past the lead the picture would miss threats, so the rest of the latency delays input. */
    int64_t excess = tempo->input_offset - tempo->snapshot_offset - AHEAD_MAX;
    if (excess > (int64_t)tempo->delay_ticks * TICK && tempo->delay_ticks < TEMPO_SENT_MAX / 2) {
        tempo->delay_ticks++;
    } else if (tempo->delay_ticks > 0 &&
               excess < (int64_t)tempo->delay_ticks * TICK - 3 * TICK / 2) {
        tempo->delay_ticks--;
    }
}

Tick tempo_input_tick(const Tempo *tempo)
{
    return tick_at(tempo, tempo->input_offset);
}

Tick tempo_snapshot_tick(const Tempo *tempo)
{
    return tick_at(tempo, tempo->snapshot_offset);
}
