/* wave_script.h: writes the commands of a generated wave. */
#pragma once

#include "server/sim/world_internal.h"

enum { HEIGHT_STEPS = 9 }; /* 0 is the top of the playfield, and this the lowest that fits */

/* In time order, after those of the same time. */
void wave_script_add(Waves *waves, Command command);
/* With a wait until it is dead. */
void wave_script_add_boss(Waves *waves, uint32_t at_ticks, Spawn boss);

int16_t wave_script_row(const World *world, SpriteId sprite, int height);
/* One enemy, at the right edge. */
Spawn wave_script_enemy(const World *world, Index kind, int height);
Spawn wave_script_boss(const World *world, Index kind);
