/* checkpoint.h: a world's whole state as a list of numbers, to hash it, keep it or bring it back.
 */
#pragma once

#include "server/sim/world.h"

/*
 * Of the form of journals, checkpoints and compiled content. Every earlier one is still read, and
 * plays as it did: new rules are content, and are off where they are absent.
 */
enum { RULES_VERSION = 2 };

void world_save(const World *world, void (*write)(void *context, uint64_t value), void *context);
/*
 * Into a world just made from the same RunDef and content. False, with the world as it was made, if
 * the numbers are damaged or of other content. Past their end, `read` may give anything.
 */
bool world_load(World *world, uint64_t (*read)(void *context), void *context);
