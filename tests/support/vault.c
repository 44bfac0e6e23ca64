#include "tests/support/vault.h"

#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

enum { PATIENCE_SECONDS = 60 };

Vault *vault_create(const char *database)
{
    Vault *vault = allocate(1, sizeof *vault);

    vault->folder = scratch_make();
    vault->def = (StoreDef){&vault->loop, vault->folder, database, .limit_bytes = 1 << 30};
    vault->lobby = default_lobby();
    assert_int_equal(uv_loop_init(&vault->loop), 0);
    return vault;
}

void vault_destroy(Vault *vault)
{
    vault_close(vault);
    assert_int_equal(uv_loop_close(&vault->loop), 0);
    scratch_remove(vault->folder);
    arena_free(&vault->arena);
    free(vault);
}

void vault_open(Vault *vault)
{
    vault->store = store_open(&vault->def);
    assert_non_null(vault->store);
    vault->lobby.archive = store_archive(vault->store);
    vault->rig = shipped_rig(vault->lobby);
    store_attach(vault->store, rig_lobby(vault->rig));
}

void vault_close(Vault *vault)
{
    if (vault->store != NULL) {
        rig_destroy(vault->rig);
        store_close(vault->store);
        vault->store = NULL;
    }
}

const char *vault_path(Vault *vault, const char *name)
{
    char *path = places_join(vault->folder, name);
    const char *kept = arena_copy_text(&vault->arena, path);

    free(path);
    return kept;
}

static void do_nothing(uv_timer_t *timer)
{
    (void)timer;
}

/* A store keeps no loop alive, so a timer has to. */
void vault_turn(Vault *vault, uint64_t since, const char *awaited)
{
    uv_timer_t timer;

    if ((uv_hrtime() - since) / 1000000000 > PATIENCE_SECONDS) {
        fail_msg("Gave up waiting for %s", awaited);
    }
    uv_timer_init(&vault->loop, &timer);
    uv_timer_start(&timer, do_nothing, 2, 0);
    uv_run(&vault->loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&timer, NULL);
    uv_run(&vault->loop, UV_RUN_NOWAIT);
}

uint64_t score_of(const RigPlayer *player)
{
    const View *view = client_view(player->client);
    return view == NULL ? 0 : view->scene->seats[view->seat].score;
}

RigPlayer *vault_play(Vault *vault, const char *room)
{
    JoinDef join = {.name = "Ann", .room = room, .identity = key_of_bytes((Bytes){0})};
    RigPlayer *player = rig_join(vault->rig, &join, SKILL_DODGE, PERFECT_LINK);

    for (int ticks = 0; score_of(player) == 0; ticks++) {
        assert_true(ticks < MINUTES(1));
        rig_run(vault->rig, 1);
    }
    return player;
}

static void keep_answer(void *context, const StoreAnswer *answer)
{
    Letter *letter = context;
    Arena *arena = &letter->vault->arena;
    StoreAnswer *kept = &letter->answer;

    letter->answers++;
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

Letter *vault_letter(Vault *vault)
{
    return arena_copy(&vault->arena, &(Letter){.vault = vault}, 1, sizeof(Letter));
}

StoreReply reply_to(Letter *letter)
{
    return (StoreReply){letter, keep_answer};
}

StoreAnswer await_answer(Letter *letter)
{
    assert_int_equal(letter->answers, 0);
    VAULT_AWAIT(letter->vault, letter->answers > 0);
    return letter->answer;
}

StoreAnswer vault_recent_runs(Vault *vault)
{
    Letter *letter = vault_letter(vault);
    store_recent_runs(vault->store, STORE_LIST_MAX, reply_to(letter));
    return await_answer(letter);
}

StoreAnswer vault_boards(Vault *vault)
{
    Letter *letter = vault_letter(vault);
    store_list_boards(vault->store, &(BoardFilter){0}, STORE_LIST_MAX, reply_to(letter));
    return await_answer(letter);
}

StoreAnswer vault_top_scores(Vault *vault, BoardId board)
{
    Letter *letter = vault_letter(vault);
    store_top_scores(vault->store, board, BOARD_SIZE, reply_to(letter));
    return await_answer(letter);
}

StoreAnswer vault_replay(Vault *vault, RunId run)
{
    Letter *letter = vault_letter(vault);
    store_replay(vault->store, run, reply_to(letter));
    return await_answer(letter);
}

StoreAnswer vault_bans(Vault *vault)
{
    Letter *letter = vault_letter(vault);
    store_list_bans(vault->store, reply_to(letter));
    return await_answer(letter);
}
