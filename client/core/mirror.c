#include "client/core/mirror.h"

#include "proto/assets.h"

#include <string.h>

void mirror_free(Mirror *mirror)
{
    arena_free(&mirror->current.arena);
    arena_free(&mirror->coming.arena);
}

static void discard(OwnedAssets *owned)
{
    arena_free(&owned->arena);
    owned->assets = (Assets){0};
}

bool mirror_read_assets(Mirror *mirror, Wire *wire)
{
    discard(&mirror->coming);
    wire_assets(wire, &mirror->coming.assets, &mirror->coming.arena);
    if (wire->failed) {
        discard(&mirror->coming);
    }
    return !wire->failed;
}

static bool read_changes(Mirror *mirror, Wire *wire, Tick tick, Witness witness)
{
    ChangeCoder coder = change_coder(tick);
    Change change;

    while (wire_change(wire, &coder, &change)) {
        if (!change_is_valid(&change, &mirror->current.assets)) {
            return false;
        }
        if (witness.see != NULL) {
            witness.see(witness.context, &change, tick);
        }
        change_apply(&change, &mirror->scene, &mirror->pause);
        if (change.kind == CHANGE_CHECKSUM && change.value != scene_checksum(&mirror->scene)) {
            mirror->is_wrong = true;
        }
    }
    return !wire->failed;
}

bool mirror_read_state(Mirror *mirror, Wire *wire, Tick world_tick, uint16_t next_batch)
{
    if (mirror->coming.assets.sprite_count != 0) {
        discard(&mirror->current);
        mirror->current = mirror->coming;
        mirror->coming = (OwnedAssets){0};
    }
    memset(&mirror->scene, 0, offsetof(Scene, bodies));
    mirror->pause = (Pause){0};
    mirror->next_batch = next_batch;
    mirror->is_wrong = false;
    mirror->has_state = mirror->current.assets.sprite_count != 0 &&
                        read_changes(mirror, wire, world_tick, (Witness){0});
    return mirror->has_state;
}

bool mirror_follows(const Mirror *mirror, uint16_t first)
{
    return mirror->has_state && (int16_t)(mirror->next_batch - first) >= 0;
}

bool mirror_read_batches(Mirror *mirror, Bytes batches, uint16_t first, Tick room_tick,
                         Witness witness)
{
    for (uint16_t number = first; batches.size > 0; number++) {
        size_t size = 1U + batches.data[0];
        if (size > batches.size) {
            return false;
        }
        if (number == mirror->next_batch) {
            Wire wire = wire_reader((Bytes){batches.data + 1, size - 1});
            Tick near = pause_world_tick(&mirror->pause, room_tick);
            if (!read_changes(mirror, &wire, tick_expand((uint16_t)wire_bits(&wire, 0, 16), near),
                              witness)) {
                return false;
            }
            mirror->next_batch++;
        }
        batches = (Bytes){batches.data + size, batches.size - size};
    }
    return true;
}
