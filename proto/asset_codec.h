/* asset_codec.h: a level's sprites, paths, maps and texts on the wire. */
#pragma once

#include "proto/wire.h"
#include "shared/assets.h"
#include "shared/memory.h"

/*
 * A reader takes its memory from `arena`, and unless the stream fails the result meets every limit
 * in shared/assets.h. A writer needs no arena, and changes nothing that `assets` points to.
 */
void wire_assets(Wire *wire, Assets *assets, Arena *arena);
/* A WireItem for a `const char *` of up to TEXT_BYTES_MAX. */
void wire_caption(Wire *wire, void *item, void *arena);
/* One of the assets' sprites, or if `optional` NO_SPRITE. */
SpriteId wire_sprite_id(Wire *wire, SpriteId id, const Assets *assets, bool optional);
