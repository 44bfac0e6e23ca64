/* enemies.h: an enemy's life, from its announcement to whichever way it goes. */
#pragma once

#include "server/sim/world_internal.h"

/*
 * Announces one of the spawn's enemies, which the tracker already counts as left. `parent` makes
 * it a minion, unless it is NO_BODY. Gives NO_BODY while the pool is full.
 */
BodyId enemies_add(World *world, const Spawn *spawn, Motion motion, BodyId parent);
/* The same, without the parts of its kind. */
BodyId enemies_add_alone(World *world, const Spawn *spawn, Motion motion, BodyId parent);
/* A lone enemy of a kind, as the catalogue describes it. */
Spawn enemies_plain_spawn(const Stage *stage, Index kind);

/* Call when a player joins: a boss's health grows with the crew. */
void enemies_scale_to_crew(World *world);
/* Runs guns and behaviours. */
void enemies_think(World *world);
void enemies_wind_up(World *world, BodyId id);
/* Removes an enemy that has left or got lost off the grid. `box` is where it is. */
void enemies_check_absent(World *world, BodyId id, Box box);

void enemies_damage(World *world, BodyId id, uint32_t damage, int seat, bool by_gun);
/* Also cancels whatever it had announced. `seat` may be NO_SEAT. */
void enemies_kill(World *world, BodyId id, int seat);
void enemies_kill_doomed(World *world);
/* Brings the tracker's and the status's figures for bosses up to date. */
void enemies_measure_bosses(World *world);
