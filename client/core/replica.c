#include "client/core/replica.h"

#include "proto/asset_codec.h"

#include <string.h>

void replica_free(Replica *replica)
{
    arena_free(&replica->current.arena);
    arena_free(&replica->pending_assets.arena);
}

static void discard(OwnedAssets *owned)
{
    arena_free(&owned->arena);
    *owned = (OwnedAssets){0};
}

bool replica_read_assets(Replica *replica, Wire *wire)
{
    OwnedAssets *pending = &replica->pending_assets;

    discard(pending);
    wire_assets(wire, &pending->assets, &pending->arena);
    pending->has_weapons = !wire->failed && wire_rest(wire).size > 0;
    if (pending->has_weapons) {
        wire_align(wire);
        wire_weapons(wire, &pending->weapons, &pending->assets);
    }
    if (wire->failed) {
        discard(pending);
    }
    return !wire->failed;
}

static bool read_changes(Replica *replica, Wire *wire, Tick tick, bool is_dense,
                         ChangeListener listener)
{
    ChangeCoder coder = change_coder(tick, is_dense);
    Change change;

    while (wire_change(wire, &coder, &change)) {
        if (!change_is_valid(&change, &replica->current.assets)) {
            return false;
        }
        if (listener.see != NULL) {
            listener.see(listener.context, &change, tick);
        }
        combat_facts_apply(&replica->facts, &change, replica->scene.seats);
        change_apply(&change, &replica->scene, &replica->pause);
        if (change.kind == CHANGE_CHECKSUM && change.value != scene_checksum(&replica->scene)) {
            replica->is_desynced = true;
        }
    }
    return !wire->failed;
}

bool replica_read_state(Replica *replica, Wire *wire, Tick world_tick, uint16_t next_batch)
{
    if (replica->pending_assets.assets.sprite_count != 0) {
        discard(&replica->current);
        replica->current = replica->pending_assets;
        replica->pending_assets = (OwnedAssets){0};
    }
    memset(&replica->scene, 0, offsetof(Scene, bodies));
    replica->pause = (Pause){0};
    replica->next_batch = next_batch;
    replica->is_desynced = false;
    replica->has_state = replica->current.assets.sprite_count != 0 &&
                         read_changes(replica, wire, world_tick, false, (ChangeListener){0});
    return replica->has_state;
}

bool replica_follows(const Replica *replica, uint16_t first)
{
    return replica->has_state && (int16_t)(replica->next_batch - first) >= 0;
}

bool replica_read_batches(Replica *replica, Bytes batches, uint16_t first, bool is_dense,
                          Tick room_tick, ChangeListener listener)
{
    for (uint16_t number = first; batches.size > 0; number++) {
        size_t size = 1U + batches.data[0];
        if (size > batches.size) {
            return false;
        }
        if (number == replica->next_batch) {
            Wire wire = wire_reader((Bytes){batches.data + 1, size - 1});
            Tick near = pause_world_tick(&replica->pause, room_tick);
            if (!read_changes(replica, &wire, tick_expand((uint16_t)wire_bits(&wire, 0, 16), near),
                              is_dense, listener)) {
                return false;
            }
            replica->next_batch++;
        }
        batches = (Bytes){batches.data + size, batches.size - size};
    }
    return true;
}
