/* vault.h: a store in a temporary folder, on a loop of its own, with a lobby played in memory. */
#pragma once

#include "server/store/store.h"
#include "shared/memory.h"
#include "tests/support/rig_fixture.h"

typedef struct Vault {
    char *folder;
    StoreDef def;
    LobbyDef lobby;
    uv_loop_t loop;
    Store *store; /* NULL while it is closed */
    Rig *rig;
    Arena arena;
} Vault;

/* Closed, so that its definitions and its folder can be prepared. `database` may be NULL. */
Vault *vault_create(const char *database);
void vault_destroy(Vault *vault);
/* As a server starts and stops. */
void vault_open(Vault *vault);
void vault_close(Vault *vault);
/* `name` is inside its folder. Lasts as long as the vault, like all below. */
const char *vault_path(Vault *vault, const char *name);

#define VAULT_AWAIT(vault, condition) \
    for (uint64_t since = uv_hrtime(); !(condition); vault_turn(vault, since, #condition))
void vault_turn(Vault *vault, uint64_t since, const char *awaited);

/* Seats a bot in a room of its own, and plays until it has scored. */
RigPlayer *vault_play(Vault *vault, const char *room);
uint64_t score_of(const RigPlayer *player);

/* What a question will be answered into. Lists are cut down to their first item. */
typedef struct Letter {
    Vault *vault;
    int answers;
    StoreAnswer answer;
} Letter;

Letter *vault_letter(Vault *vault);
StoreReply reply_to(Letter *letter);
StoreAnswer await_answer(Letter *letter);

StoreAnswer vault_recent_runs(Vault *vault);
StoreAnswer vault_boards(Vault *vault);
StoreAnswer vault_top_scores(Vault *vault, BoardId board);
StoreAnswer vault_replay(Vault *vault, RunId run);
StoreAnswer vault_bans(Vault *vault);
