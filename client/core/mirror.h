/* mirror.h: the client's copy of the server's scene, kept true by states and batches of changes. */
#pragma once

#include "proto/changes.h"
#include "shared/memory.h"

/* Told of each change before it is applied, with the world tick of its batch. */
typedef struct Witness {
    void *context;
    void (*see)(void *context, const Change *change, Tick tick);
} Witness;

typedef struct OwnedAssets {
    Assets assets;
    Arena arena;
} OwnedAssets;

/* Starts as {0}. */
typedef struct Mirror {
    bool has_state;
    bool is_wrong; /* a checksum differed, and no state has come since */
    uint16_t next_batch;
    Pause pause;
    OwnedAssets current;
    OwnedAssets coming; /* wait for the state that uses them */
    Scene scene;
} Mirror;

void mirror_free(Mirror *mirror);

/* Each of these returns false for malformed bytes. The mirror stays safe to read. */
bool mirror_read_assets(Mirror *mirror, Wire *wire);
bool mirror_read_state(Mirror *mirror, Wire *wire, Tick world_tick, uint16_t next_batch);
/* Skips the batches that it has had. `first` must be one that mirror_follows(). */
bool mirror_read_batches(Mirror *mirror, Bytes batches, uint16_t first, Tick room_tick,
                         Witness witness);

/* False if the batches from `first` on build on a state that has not arrived. */
bool mirror_follows(const Mirror *mirror, uint16_t first);
