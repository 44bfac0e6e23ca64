/*
 * crew_slots.h: drop-in play. Lives and weapons belong to the crew's slots, not to its players, and
 * a newcomer takes over a vacant slot before a new one is made. So no order of joining and leaving
 * gains a life, and a run's board counts the slots that were really played.
 */
#pragma once

#include "server/sim/world_internal.h"

/* Gives the seat, whose status is a new ship's, a slot: its player's own, even from a visitor. */
void crew_slots_take(World *world, int seat);

/* Call before the seat is emptied. */
void crew_slots_vacate(World *world, int seat);
/* Once a tick of play, with drop-in or without. */
void crew_slots_step(World *world);

/* Whether that much play is more than a visit. Without drop-in, any is. */
bool crew_slots_is_enough(const World *world, uint32_t played_ticks);
/* Whether the seat's slot counts for the board, sets the pressure and keeps the run alive. */
bool crew_slots_counts(const World *world, int seat);
