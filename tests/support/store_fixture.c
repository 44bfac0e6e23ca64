#include "tests/support/store_fixture.h"

#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

enum { PATIENCE_SECONDS = 60 };

StoreFixture *store_fixture_create(const char *database)
{
    StoreFixture *storage = allocate(1, sizeof *storage);

    storage->folder = scratch_make();
    storage->def = (StoreDef){&storage->loop, storage->folder, database, .limit_bytes = 1 << 30};
    storage->lobby = default_lobby();
    assert_int_equal(uv_loop_init(&storage->loop), 0);
    return storage;
}

void store_fixture_destroy(StoreFixture *storage)
{
    store_fixture_close(storage);
    assert_int_equal(uv_loop_close(&storage->loop), 0);
    scratch_remove(storage->folder);
    arena_free(&storage->arena);
    free(storage);
}

void store_fixture_open(StoreFixture *storage)
{
    storage->store = store_open(&storage->def);
    assert_non_null(storage->store);
    storage->lobby.archive = store_archive(storage->store);
    storage->rig = shipped_rig(storage->lobby);
    store_attach(storage->store, rig_lobby(storage->rig));
}

void store_fixture_close(StoreFixture *storage)
{
    if (storage->store != NULL) {
        rig_destroy(storage->rig);
        store_close(storage->store);
        storage->store = NULL;
    }
}

const char *store_fixture_path(StoreFixture *storage, const char *name)
{
    char *path = places_join(storage->folder, name);
    const char *kept = arena_copy_text(&storage->arena, path);

    free(path);
    return kept;
}

static void do_nothing(uv_timer_t *timer)
{
    (void)timer;
}

/* A store keeps no loop alive, so a timer has to. */
void store_fixture_turn(StoreFixture *storage, uint64_t since, const char *awaited)
{
    uv_timer_t timer;

    if ((uv_hrtime() - since) / 1000000000 > PATIENCE_SECONDS) {
        fail_msg("Gave up waiting for %s", awaited);
    }
    uv_timer_init(&storage->loop, &timer);
    uv_timer_start(&timer, do_nothing, 2, 0);
    uv_run(&storage->loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&timer, NULL);
    uv_run(&storage->loop, UV_RUN_NOWAIT);
}

uint64_t score_of(const RigPlayer *player)
{
    const View *view = client_view(player->client);
    return view == NULL ? 0 : view->scene->seats[view->seat].score;
}

RigPlayer *store_fixture_play(StoreFixture *storage, const char *room)
{
    JoinDef join = {.name = "Ann", .room = room, .identity = key_of_bytes((Bytes){0})};
    RigPlayer *player = rig_join(storage->rig, &join, SKILL_DODGE, PERFECT_LINK);

    for (int ticks = 0; score_of(player) == 0; ticks++) {
        assert_true(ticks < MINUTES(1));
        rig_run(storage->rig, 1);
    }
    return player;
}

static void keep_answer(void *context, const StoreAnswer *answer)
{
    PendingAnswer *pending = context;
    Arena *arena = &pending->storage->arena;
    StoreAnswer *kept = &pending->answer;

    pending->answers++;
    *kept = (StoreAnswer){answer->status, .count = answer->count};
    if (answer->count > 0 && answer->boards != NULL) {
        kept->boards = arena_copy(arena, answer->boards, 1, sizeof(BoardInfo));
    }
    if (answer->count > 0 && answer->bans != NULL) {
        kept->bans = arena_copy(arena, answer->bans, 1, sizeof(BanInfo));
    }
    if (answer->count > 0 && answer->runs != NULL) {
        RunInfo *run = arena_copy(arena, answer->runs, 1, sizeof *run);
        run->room = arena_copy_text(arena, run->room);
        run->players =
            arena_copy(arena, run->players, (size_t)run->player_count, sizeof(PlayerStanding));
        kept->runs = run;
    }
    kept->path = answer->path == NULL ? NULL : arena_copy_text(arena, answer->path);
    kept->replay = (Bytes){arena_copy(arena, answer->replay.data, answer->replay.size, 1),
                           answer->replay.size};
    free((void *)answer->replay.data);
}

PendingAnswer *store_fixture_expect_answer(StoreFixture *storage)
{
    return arena_copy(&storage->arena, &(PendingAnswer){.storage = storage}, 1,
                      sizeof(PendingAnswer));
}

StoreReply reply_to(PendingAnswer *pending)
{
    return (StoreReply){pending, keep_answer};
}

StoreAnswer await_answer(PendingAnswer *pending)
{
    assert_int_equal(pending->answers, 0);
    STORE_FIXTURE_AWAIT(pending->storage, pending->answers > 0);
    return pending->answer;
}

StoreAnswer store_fixture_recent_runs(StoreFixture *storage)
{
    PendingAnswer *pending = store_fixture_expect_answer(storage);
    store_recent_runs(storage->store, &(BoardFilter){0}, STORE_LIST_MAX, reply_to(pending));
    return await_answer(pending);
}

StoreAnswer store_fixture_boards(StoreFixture *storage)
{
    PendingAnswer *pending = store_fixture_expect_answer(storage);
    store_list_boards(storage->store, &(BoardFilter){0}, STORE_LIST_MAX, reply_to(pending));
    return await_answer(pending);
}

StoreAnswer store_fixture_top_scores(StoreFixture *storage, BoardId board)
{
    PendingAnswer *pending = store_fixture_expect_answer(storage);
    store_best_runs(storage->store, &(BoardFilter){.id = board}, BOARD_SIZE, reply_to(pending));
    return await_answer(pending);
}

StoreAnswer store_fixture_replay(StoreFixture *storage, RunId run)
{
    PendingAnswer *pending = store_fixture_expect_answer(storage);
    store_replay(storage->store, run, &(Viewer){0}, reply_to(pending));
    return await_answer(pending);
}

StoreAnswer store_fixture_bans(StoreFixture *storage)
{
    PendingAnswer *pending = store_fixture_expect_answer(storage);
    store_list_bans(storage->store, reply_to(pending));
    return await_answer(pending);
}
