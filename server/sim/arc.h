/*
 * arc.h: a wave of endless or rhythm as commands: what the table gives, and round it the escorts,
 * gunners, elites and mini-bosses with which pressure grows over a run and with its crew.
 */
#pragma once

#include "server/sim/endless.h"
#include "server/sim/world_internal.h"

void arc_compose(World *world, Wave wave);
/* A bullet's speed in the present wave. */
Speed arc_bullet_speed(const World *world, Speed speed);
