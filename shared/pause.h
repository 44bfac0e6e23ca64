/* pause.h: maps a room's clock, which never stops, onto its world's, which does. */
#pragma once

#include "shared/tick.h"

/* A pause and its end are announced ahead like threats, so prediction holds across both. */
typedef struct Pause {
    uint32_t skipped_ticks; /* by pauses that are over */
    uint32_t planned;       /* 0 unless a pause is planned */
    Tick from;              /* the last room tick that plays */
    uint32_t length_ticks;  /* 0 until the end is announced */
} Pause;

static inline Tick pause_world_tick(const Pause *pause, Tick room_tick)
{
    uint32_t paused_ticks = 0;
    if (pause->planned && tick_reached(pause->from, room_tick)) {
        paused_ticks = room_tick - pause->from;
        if (pause->length_ticks != 0 && paused_ticks > pause->length_ticks) {
            paused_ticks = pause->length_ticks;
        }
    }
    return room_tick - pause->skipped_ticks - paused_ticks;
}

static inline bool pause_holds(const Pause *pause, Tick room_tick)
{
    return pause_world_tick(pause, room_tick) == pause_world_tick(pause, room_tick - 1);
}
