/* replica.h: the client's copy of the server's scene, updated by states and batches of changes.
 */
#pragma once

#include "proto/combat_facts.h"
#include "shared/memory.h"

/* Told of each change before it is applied, with the world tick of its batch. */
typedef struct ChangeListener {
    void *context;
    void (*see)(void *context, const Change *change, Tick tick);
} ChangeListener;

typedef struct OwnedAssets {
    Assets assets;
    bool has_weapons; /* false from 0.1.0, which tells no CombatFacts either */
    Weapons weapons;
    Arena arena;
} OwnedAssets;

/* Starts as {0}. */
typedef struct Replica {
    bool has_state;
    bool is_desynced; /* a checksum differed, and no state has come since */
    uint16_t next_batch;
    Pause pause;
    OwnedAssets current;
    OwnedAssets pending_assets; /* held until the state that uses them arrives */
    CombatFacts facts;
    Scene scene;
} Replica;

void replica_free(Replica *replica);

/* Each of these returns false for malformed bytes. The replica stays safe to read. */
bool replica_read_assets(Replica *replica, Wire *wire);
bool replica_read_state(Replica *replica, Wire *wire, Tick world_tick, uint16_t next_batch);
/* Skips the batches that it has had. `first` must be one that replica_follows(). */
bool replica_read_batches(Replica *replica, Bytes batches, uint16_t first, bool is_dense,
                          Tick room_tick, ChangeListener listener);

/* False if the batches from `first` on build on a state that has not arrived. */
bool replica_follows(const Replica *replica, uint16_t first);
