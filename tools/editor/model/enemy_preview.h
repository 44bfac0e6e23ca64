/* enemy_preview.h: a small level that shows one enemy, behaviour or gun by itself. */
#pragma once

#include "tools/editor/model/outline.h"

/* The spawn waits for the level's title to go. */
enum { ENEMY_PREVIEW_START_SECONDS = 3 };

/*
 * The text of a level with this one's definitions, and one spawn of the owner at `path`. If the
 * path is of a `fire` node, the enemy stands still and fires only that. NULL if there is no owner.
 */
char *enemy_preview_text(cJSON *level, char *const *path, bool as_boss);
