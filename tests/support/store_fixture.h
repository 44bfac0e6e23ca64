/* store_fixture.h: a store in a temporary folder, on a loop of its own, with a lobby played in
 * memory. */
#pragma once

#include "server/store/store.h"
#include "shared/memory.h"
#include "tests/support/rig_fixture.h"

typedef struct StoreFixture {
    char *folder;
    StoreDef def;
    LobbyDef lobby;
    uv_loop_t loop;
    Store *store; /* NULL while it is closed */
    Rig *rig;
    Arena arena;
} StoreFixture;

/* Closed, so that its definitions and its folder can be prepared. `database` may be NULL. */
StoreFixture *store_fixture_create(const char *database);
void store_fixture_destroy(StoreFixture *storage);
/* As a server starts and stops. */
void store_fixture_open(StoreFixture *storage);
void store_fixture_close(StoreFixture *storage);
/* `name` is inside its folder. Lasts as long as the store fixture, like all below. */
const char *store_fixture_path(StoreFixture *storage, const char *name);

#define STORE_FIXTURE_AWAIT(storage, condition) \
    for (uint64_t since = uv_hrtime(); !(condition); store_fixture_turn(storage, since, #condition))
void store_fixture_turn(StoreFixture *storage, uint64_t since, const char *awaited);

/* Seats a bot in a room of its own, and plays until it has scored. */
RigPlayer *store_fixture_play(StoreFixture *storage, const char *room);
uint64_t score_of(const RigPlayer *player);

/* Receives the answer to a query. Lists are cut down to their first item. */
typedef struct PendingAnswer {
    StoreFixture *storage;
    int answers;
    StoreAnswer answer;
} PendingAnswer;

PendingAnswer *store_fixture_expect_answer(StoreFixture *storage);
StoreReply reply_to(PendingAnswer *pending);
StoreAnswer await_answer(PendingAnswer *pending);

StoreAnswer store_fixture_recent_runs(StoreFixture *storage);
StoreAnswer store_fixture_boards(StoreFixture *storage);
StoreAnswer store_fixture_top_scores(StoreFixture *storage, BoardId board);
StoreAnswer store_fixture_replay(StoreFixture *storage, RunId run);
StoreAnswer store_fixture_bans(StoreFixture *storage);
