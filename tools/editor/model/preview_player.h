/* preview_player.h: any moment of a dry run, in any order, as the game's own renderer draws it. */
#pragma once

#include "client/render/frame.h"
#include "tools/authoring/dry_run.h"

typedef struct PreviewPlayer PreviewPlayer;

/* Plays the dry run through once, to leave bookmarks in it. Its stage outlives the preview player.
 */
PreviewPlayer *preview_player_create(const DryRunDef *def, Tick length_ticks);
void preview_player_destroy(PreviewPlayer *preview_player);

/* Past the end, it shows the last moment of play. The frame lasts until the next call. */
const Frame *preview_player_show(PreviewPlayer *preview_player, Tick tick);
/* Of the moment last shown. */
const World *preview_player_world(const PreviewPlayer *preview_player);
