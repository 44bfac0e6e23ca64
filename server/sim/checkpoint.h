/* checkpoint.h: a world's whole state as a list of numbers, to hash it, keep it or bring it back.
 */
#pragma once

#include "server/sim/world.h"

/* Raise this with any change to what a seed and inputs give, or to the list of numbers. */
enum { RULES_VERSION = 1 };

void world_save(const World *world, void (*write)(void *context, uint64_t value), void *context);
/*
 * Into a world just made from the same RunDef. The numbers are trusted, so the caller checks first
 * that they are whole, and from this rules version and content.
 */
void world_load(World *world, uint64_t (*read)(void *context), void *context);
