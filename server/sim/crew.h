/* crew.h: the players' ships: flying, being hit, and coming back. */
#pragma once

#include "server/sim/world_internal.h"

enum { ARRIVAL_TICKS = TICKS_PER_SECOND / 2 }; /* time for the world to reach a client */

/* Flies every ship one tick, and fires its weapons. */
void crew_step(World *world, const Input inputs[SEAT_MAX]);
/* Places the ship where nothing traps it, to appear shielded after a delay. */
void crew_launch(World *world, int seat, uint32_t delay_ticks);
/* Does nothing to a ship that is shielded, or safe in a cutscene. */
void crew_hit(World *world, int seat, uint32_t damage);
/* A boss, level or survival wave is beaten: those who were out return, and armour is mended. */
void crew_restore(World *world);
/* Gives one life to a player who is out. */
void crew_revive(World *world, int seat);
void crew_shield(World *world, int seat, uint32_t ticks);

int crew_count(const World *world);
/* The ships that enemies are sized for, which leaves out visitors. At least 1. */
int crew_strength(const World *world);
/* False with no player at all, like the next. */
bool crew_is_ready(const World *world);
bool crew_is_out(const World *world);
Box crew_ship_box(const World *world, int seat);
/* Gives the centre of the nearest ship. False, leaving `centre` alone, if there is none. */
bool crew_nearest_ship(const World *world, Point from, Point *centre);
