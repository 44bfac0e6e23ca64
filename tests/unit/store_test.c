/* Real runs through a whole store: each test against SQLite, and then against PostgreSQL. */
#include "proto/replay_file.h"
#include "server/rooms/replay.h"
#include "server/store/runs_db.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/vault.h"

static int set_up(void **state)
{
    Postgres *postgres = *state;

    if (postgres != NULL) {
        postgres_reset(postgres);
    }
    *state = vault_create(postgres == NULL ? NULL : postgres->url);
    return 0;
}

static int tear_down(void **state)
{
    vault_destroy(*state);
    return 0;
}

static StoreHealth health(const Vault *vault)
{
    return store_health(vault->store);
}

/* Closes the room, and waits until the scores database has made up its mind about the run. */
static const RunInfo *finish(Vault *vault, const char *room)
{
    uint64_t recorded = health(vault).recorded_runs;

    assert_true(lobby_close_room(rig_lobby(vault->rig), room));
    VAULT_AWAIT(vault, health(vault).recorded_runs > recorded);
    VAULT_AWAIT(vault, vault_recent_runs(vault).runs->check != VERIFICATION_WAITING);
    return vault_recent_runs(vault).runs;
}

static void assert_replay_proves(Vault *vault, const RunInfo *run)
{
    StoreAnswer answer = vault_replay(vault, run->id);
    ReplayFile file;

    assert_true(run->has_replay);
    assert_int_equal(answer.status, STORE_OK);
    assert_null(replay_file_read(answer.replay, &file));
    Verdict verdict = replay_verify(file.content, file.journal);
    assert_int_equal(verdict.kind, VERDICT_CONFIRMED);
    assert_int_equal(verdict.standing.score, run->score);
}

static void an_ended_run_is_checked_and_tops_its_board_with_a_replay(void **state)
{
    Vault *vault = *state;
    vault_open(vault);
    uint64_t score = score_of(vault_play(vault, "den"));
    finish(vault, "den");

    StoreAnswer top = vault_top_scores(vault, vault_boards(vault).boards->id);
    assert_int_equal(top.count, 1);
    assert_int_equal(top.runs->score, score);
    assert_int_equal(top.runs->check, VERIFICATION_VERIFIED);
    assert_int_equal(top.runs->criteria.seed, 555);
    assert_string_equal(top.runs->players[0].name, "Ann");
    assert_replay_proves(vault, top.runs);
    assert_int_equal(vault_top_scores(vault, 1).status, STORE_NOT_FOUND);
    assert_int_equal(vault_replay(vault, 1).status, STORE_NOT_FOUND);
    assert_int_equal(health(vault).errors, 0);
}

static void an_unranked_run_is_on_no_board_and_is_filmed_on_request(void **state)
{
    Vault *vault = *state;
    vault->lobby.lives = 9;
    vault_open(vault);
    vault_play(vault, "den");

    const RunInfo *run = finish(vault, "den");
    assert_int_equal(health(vault).verified_runs, 0);
    assert_replay_proves(vault, run);
    assert_replay_proves(vault, run);
    assert_int_equal(health(vault).verified_runs, 1);
    assert_int_equal(vault_boards(vault).count, 0);
}

static void a_run_that_spans_restarts_still_replays_from_its_start(void **state)
{
    Vault *vault = *state;
    uint64_t score = 0;

    for (uint64_t start = 0; start < 3; start++) {
        vault_close(vault);
        vault_open(vault);
        assert_int_equal(health(vault).restored_runs, start > 0);
        RigPlayer *player = vault_play(vault, "den");
        assert_true(score_of(player) >= score);
        rig_run(vault->rig, SECONDS(35));
        score = score_of(player);
    }
    const RunInfo *run = finish(vault, "den");
    assert_true(run->ticks > SECONDS(90));
    assert_int_equal(run->check, VERIFICATION_VERIFIED);
    assert_replay_proves(vault, run);
}

static uint64_t restart_after(Vault *vault, const char *meddling)
{
    vault_open(vault);
    uint64_t score = score_of(vault_play(vault, "den"));
    vault_close(vault);
    sqlite_number(vault_path(vault, RUNS_DB_FILE), meddling);
    vault_open(vault);
    VAULT_AWAIT(vault, health(vault).recorded_runs == 1);
    assert_int_equal(lobby_status(rig_lobby(vault->rig)).rooms, 0);
    return score;
}

static void a_run_that_cannot_be_restored_is_closed_with_its_score(void **state)
{
    Vault *vault = *state;
    uint64_t score = restart_after(vault, "UPDATE checkpoints SET bytes = substr(bytes, 2)");

    VAULT_AWAIT(vault, vault_boards(vault).count == 1);
    assert_int_equal(vault_boards(vault).boards->best_score, score);
}

static void a_score_that_its_journal_does_not_give_reaches_no_board(void **state)
{
    Vault *vault = *state;
    uint64_t score = restart_after(
        vault,
        "UPDATE runs SET is_closed = 1, standing = CAST(x'FF7F' || substr(standing, 2) AS BLOB)");

    VAULT_AWAIT(vault, health(vault).failed_checks == 1);
    const RunInfo *run = vault_recent_runs(vault).runs;
    assert_true(run->score > score);
    assert_int_equal(run->check, VERIFICATION_FAILED);
    assert_int_equal(vault_replay(vault, run->id).status, STORE_NOT_FOUND);
    assert_int_equal(vault_boards(vault).count, 0);
}

static void a_run_that_ends_as_the_server_stops_is_handed_in(void **state)
{
    Vault *vault = *state;
    vault_open(vault);
    uint64_t score = score_of(vault_play(vault, "den"));

    assert_true(lobby_close_room(rig_lobby(vault->rig), "den"));
    vault_close(vault);
    sql_sqlite_remove(vault_path(vault, RUNS_DB_FILE));
    vault_open(vault);
    VAULT_AWAIT(vault, vault_boards(vault).count == 1);
    assert_int_equal(vault_boards(vault).boards->best_score, score);
}

static void a_ban_drops_a_player_and_outlasts_a_restart(void **state)
{
    Vault *vault = *state;
    JoinDef join = {.identity = key_random()};
    Ban who = {.identity = public_key_of(&join.identity)};
    Letter *added = vault_letter(vault);
    Letter *removed = vault_letter(vault);

    vault_open(vault);
    RigPlayer *player = rig_join(vault->rig, &join, SKILL_RANDOM, PERFECT_LINK);
    rig_run(vault->rig, SECONDS(1));
    store_add_ban(vault->store, who, "rude", reply_to(added));
    assert_int_equal(await_answer(added).status, STORE_OK);
    rig_run(vault->rig, SECONDS(1));
    assert_int_equal(player->reason, DISCONNECT_BANNED);

    vault_close(vault);
    vault_open(vault);
    player = rig_join(vault->rig, &join, SKILL_RANDOM, PERFECT_LINK);
    rig_run(vault->rig, SECONDS(1));
    assert_int_equal(player->reason, DISCONNECT_BANNED);

    store_remove_ban(vault->store, who, reply_to(removed));
    assert_int_equal(await_answer(removed).status, STORE_OK);
    player = rig_join(vault->rig, &join, SKILL_RANDOM, PERFECT_LINK);
    rig_run(vault->rig, SECONDS(1));
    assert_true(player->connected);
}

static void a_backup_alone_starts_a_server_with_the_same_board(void **state)
{
    Vault *vault = *state;
    Vault *other = vault_create(NULL);
    Letter *backup = vault_letter(vault);

    vault_open(vault);
    vault_play(vault, "den");
    const RunInfo *run = finish(vault, "den");
    store_backup(vault->store, reply_to(backup));
    scratch_copy(await_answer(backup).path, vault_path(other, SCORES_DB_FILE));

    vault_open(other);
    assert_int_equal(vault_top_scores(other, run->board).runs->id, run->id);
    assert_replay_proves(other, run);
    vault_destroy(other);
}

static void replays_stay_within_the_limit_and_scores_stay(void **state)
{
    enum { RUNS = 6 };
    Vault *vault = *state;

    vault_open(vault);
    vault_play(vault, "den");
    vault->def.limit_bytes = 3 * vault_replay(vault, finish(vault, "den")->id).replay.size;
    vault_close(vault);
    vault_open(vault);
    for (int i = 1; i < RUNS; i++) {
        vault_play(vault, "den");
        finish(vault, "den");
        VAULT_AWAIT(vault, health(vault).stored_bytes <= vault->def.limit_bytes);
    }
    assert_true(health(vault).pruned_runs >= RUNS / 2);
    StoreAnswer top = vault_top_scores(vault, vault_boards(vault).boards->id);
    assert_int_equal(top.count, RUNS);
    assert_replay_proves(vault, top.runs);
}

static void a_flood_of_questions_is_cut_short_and_each_is_answered_once(void **state)
{
    enum { QUESTIONS = 500 };
    Vault *vault = *state;
    Letter *letters[QUESTIONS];

    vault_open(vault);
    for (int i = 0; i < QUESTIONS; i++) {
        letters[i] = vault_letter(vault);
        store_recent_runs(vault->store, 1, reply_to(letters[i]));
    }
    vault_close(vault);
    for (int i = 0; i < QUESTIONS; i++) {
        assert_int_equal(letters[i]->answers, 1);
    }
    assert_int_equal(letters[0]->answer.status, STORE_OK);
    assert_int_equal(letters[QUESTIONS - 1]->answer.status, STORE_UNAVAILABLE);
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(an_ended_run_is_checked_and_tops_its_board_with_a_replay),
        STORE_TEST(an_unranked_run_is_on_no_board_and_is_filmed_on_request),
        STORE_TEST(a_run_that_spans_restarts_still_replays_from_its_start),
        STORE_TEST(a_run_that_cannot_be_restored_is_closed_with_its_score),
        STORE_TEST(a_score_that_its_journal_does_not_give_reaches_no_board),
        STORE_TEST(a_run_that_ends_as_the_server_stops_is_handed_in),
        STORE_TEST(a_ban_drops_a_player_and_outlasts_a_restart),
        STORE_TEST(a_backup_alone_starts_a_server_with_the_same_board),
        STORE_TEST(replays_stay_within_the_limit_and_scores_stay),
        STORE_TEST(a_flood_of_questions_is_cut_short_and_each_is_answered_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_WITH_POSTGRES(tests);
}
