/* environment.h: fills in settings from variables: CROWNFIRE_ROOM_SIZE for the option room-size. */
#pragma once

#include "shared/memory.h"
#include "shared/options.h"

/*
 * Leaves alone the rows whose bit is in `given`, and gives a bit for each that it filled. An empty
 * variable counts as unset. Exits on a wrong value. Call it before any thread starts.
 */
uint64_t environment_read(const Usage *usage, uint64_t given, void *values, Arena *texts);
/* Warns of the variables that seem meant for these options, but do not do what they seem to. */
void environment_log_mistakes(const Usage *usage);
