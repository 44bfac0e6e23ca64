/* bests_file.h: the file that keeps a player's bests. See docs/playing.md. */
#pragma once

#include "client/core/bests.h"
#include "client/profile/json_file.h"

/* Both `bests` and the file get the better of each. It is written only if `saves`. */
SyncOutcome bests_sync(const char *path, Bests *bests, bool saves,
                       char problem[static SENTENCE_BYTES]);
