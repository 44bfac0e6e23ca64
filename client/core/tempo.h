/* tempo.h: works out, from what the server reports, which ticks a client should be at. */
#pragma once

#include "shared/tick.h"

typedef int64_t Microseconds; /* on any steady clock */

enum { TEMPO_SAMPLE_MAX = 64, TEMPO_SENT_MAX = 128 };

/* An offset is room time less local time, in 1/256 of a tick. Ticks count from `origin`. */
typedef struct Tempo {
    Microseconds started;
    Tick origin;
    int64_t updated;         /* local time */
    int64_t snapshot_offset; /* of snapshots as they arrive, on average */
    int64_t input_offset;    /* of the inputs being made; it drifts towards `wanted_offset` */
    int64_t wanted_offset;
    int delay_ticks;
    uint32_t sample_count;
    int64_t samples[TEMPO_SAMPLE_MAX]; /* the offsets that recent packets would have needed */
    int64_t sent_at[TEMPO_SENT_MAX];   /* local time, by a packet's newest tick */
} Tempo;

/* Until reports come, `round_trip` stands in for them. */
void tempo_start(Tempo *tempo, Tick snapshot_tick, Microseconds round_trip, Microseconds now);
void tempo_note_snapshot(Tempo *tempo, Tick tick, Microseconds now);
void tempo_note_sent(Tempo *tempo, Tick newest_tick, Microseconds now);
/* The packet that ended at `newest_tick` arrived with `earliness` ticks to spare. */
void tempo_note_report(Tempo *tempo, Tick newest_tick, int earliness);
void tempo_update(Tempo *tempo, Microseconds now);

/* The newest tick whose input is due. The ship is drawn `delay_ticks` behind it. */
Tick tempo_input_tick(const Tempo *tempo);
/* The tick of a snapshot that would be arriving now. */
Tick tempo_snapshot_tick(const Tempo *tempo);
