/* Real runs through a whole store: each test against SQLite, and then against PostgreSQL. */
#include "proto/replay_file.h"
#include "server/rooms/replay.h"
#include "server/store/store_internal.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/store_fixture.h"

#include <string.h>

static int set_up(void **state)
{
    Postgres *postgres = *state;

    if (postgres != NULL) {
        postgres_reset(postgres);
    }
    *state = store_fixture_create(postgres == NULL ? NULL : postgres->url);
    return 0;
}

static int tear_down(void **state)
{
    store_fixture_destroy(*state);
    return 0;
}

static StoreHealth health(const StoreFixture *storage)
{
    return store_health(storage->store);
}

/* Closes the room, and waits until the scores database has the run's verification result. */
static const RunInfo *finish(StoreFixture *storage, const char *room)
{
    uint64_t recorded = health(storage).recorded_runs;

    assert_true(lobby_close_room(rig_lobby(storage->rig), room));
    STORE_FIXTURE_AWAIT(storage, health(storage).recorded_runs > recorded);
    STORE_FIXTURE_AWAIT(storage, store_fixture_recent_runs(storage).runs->verification !=
                                     VERIFICATION_WAITING);
    return store_fixture_recent_runs(storage).runs;
}

static void assert_replay_proves(StoreFixture *storage, const RunInfo *run)
{
    StoreAnswer answer = store_fixture_replay(storage, run->id);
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
    StoreFixture *storage = *state;
    store_fixture_open(storage);
    uint64_t score = score_of(store_fixture_play(storage, "den"));
    finish(storage, "den");

    StoreAnswer top = store_fixture_top_scores(storage, store_fixture_boards(storage).boards->id);
    assert_int_equal(top.count, 1);
    assert_int_equal(top.runs->score, score);
    assert_int_equal(top.runs->verification, VERIFICATION_VERIFIED);
    assert_int_equal(top.runs->criteria.seed, 555);
    assert_string_equal(top.runs->players[0].name, "Ann");
    assert_replay_proves(storage, top.runs);
    assert_int_equal(store_fixture_top_scores(storage, 1).count, 0);
    assert_int_equal(store_fixture_replay(storage, 1).status, STORE_NOT_FOUND);
    assert_int_equal(health(storage).errors, 0);
}

static void a_run_that_waited_for_its_crew_is_the_newest_when_it_ends(void **state)
{
    StoreFixture *storage = *state;
    store_fixture_open(storage);
    Archive archive = store_archive(storage->store);
    RunFacts facts = {1, "left", .level = "", .content = {(const uint8_t *)"x", 1}};

    archive.open(archive.context, &facts);
    archive.append(archive.context, facts.id, facts.content, &(Standing){.ticks = 1});
    store_fixture_play(storage, "den");
    finish(storage, "den");
    archive.close(archive.context, facts.id);
    STORE_FIXTURE_AWAIT(storage, health(storage).recorded_runs == 2);
    assert_int_equal(store_fixture_recent_runs(storage).runs->id, facts.id);
}

static void an_unranked_run_is_on_no_board_and_is_filmed_on_request(void **state)
{
    StoreFixture *storage = *state;
    storage->lobby.lives = 9;
    store_fixture_open(storage);
    store_fixture_play(storage, "den");

    const RunInfo *run = finish(storage, "den");
    assert_int_equal(health(storage).verified_runs, 0);
    assert_replay_proves(storage, run);
    assert_replay_proves(storage, run);
    assert_int_equal(health(storage).verified_runs, 1);
    assert_int_equal(store_fixture_boards(storage).count, 0);
}

static void a_run_that_spans_restarts_still_replays_from_its_start(void **state)
{
    StoreFixture *storage = *state;
    uint64_t score = 0;

    for (uint64_t start = 0; start < 3; start++) {
        store_fixture_close(storage);
        store_fixture_open(storage);
        assert_int_equal(health(storage).restored_runs, start > 0);
        RigPlayer *player = store_fixture_play(storage, "den");
        assert_true(score_of(player) >= score);
        rig_run(storage->rig, SECONDS(35));
        score = score_of(player);
    }
    const RunInfo *run = finish(storage, "den");
    assert_true(run->ticks > SECONDS(90));
    assert_int_equal(run->verification, VERIFICATION_VERIFIED);
    assert_replay_proves(storage, run);
}

static uint64_t restart_after(StoreFixture *storage, const char *meddling)
{
    store_fixture_open(storage);
    uint64_t score = score_of(store_fixture_play(storage, "den"));
    store_fixture_close(storage);
    sqlite_number(store_fixture_path(storage, RUNS_DB_FILE), meddling);
    store_fixture_open(storage);
    STORE_FIXTURE_AWAIT(storage, health(storage).recorded_runs == 1);
    assert_int_equal(lobby_status(rig_lobby(storage->rig)).rooms, 0);
    return score;
}

static void a_run_that_cannot_be_restored_is_closed_with_its_score(void **state)
{
    StoreFixture *storage = *state;
    uint64_t score = restart_after(storage, "UPDATE checkpoints SET bytes = substr(bytes, 2)");

    STORE_FIXTURE_AWAIT(storage, store_fixture_boards(storage).count == 1);
    assert_int_equal(store_fixture_boards(storage).boards->best_score, score);
}

static void a_score_that_its_journal_does_not_give_reaches_no_board(void **state)
{
    StoreFixture *storage = *state;
    uint64_t score = restart_after(
        storage,
        "UPDATE runs SET is_closed = 1, standing = CAST(x'FF7F' || substr(standing, 2) AS BLOB)");

    STORE_FIXTURE_AWAIT(storage, health(storage).failed_checks == 1);
    const RunInfo *run = store_fixture_recent_runs(storage).runs;
    assert_true(run->score > score);
    assert_int_equal(run->verification, VERIFICATION_FAILED);
    assert_int_equal(store_fixture_replay(storage, run->id).status, STORE_NOT_FOUND);
    assert_int_equal(store_fixture_boards(storage).count, 0);
}

static void a_run_that_ends_as_the_server_stops_is_handed_in(void **state)
{
    StoreFixture *storage = *state;
    store_fixture_open(storage);
    uint64_t score = score_of(store_fixture_play(storage, "den"));

    assert_true(lobby_close_room(rig_lobby(storage->rig), "den"));
    store_fixture_close(storage);
    sql_sqlite_remove(store_fixture_path(storage, RUNS_DB_FILE));
    store_fixture_open(storage);
    STORE_FIXTURE_AWAIT(storage, store_fixture_boards(storage).count == 1);
    assert_int_equal(store_fixture_boards(storage).boards->best_score, score);
}

static void a_stop_leaves_what_a_slow_database_has_not_taken_for_the_next_start(void **state)
{
    enum { RUNS = 8 };
    StoreFixture *storage = *state;
    const Postgres postgres = {.url = (char *)storage->def.database};

    store_fixture_open(storage);
    postgres_number(&postgres, "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS"
                               " 'BEGIN PERFORM pg_sleep(1.7); RETURN NEW; END';"
                               "CREATE TRIGGER slow BEFORE INSERT ON runs"
                               " FOR EACH ROW EXECUTE FUNCTION dawdle()");
    for (int i = 0; i < RUNS; i++) {
        store_fixture_play(storage, "den");
        assert_true(lobby_close_room(rig_lobby(storage->rig), "den"));
    }
    store_fixture_close(storage);
    assert_in_range(postgres_number(&postgres, "SELECT count(*) FROM runs"), 1, 3);

    postgres_number(&postgres, "DROP TRIGGER slow ON runs");
    store_fixture_open(storage);
    STORE_FIXTURE_AWAIT(storage, store_has_delivered(storage->store));
    assert_int_equal(store_fixture_recent_runs(storage).count, RUNS);
}

static void wait_for_semaphore(Job *job, Sql *none)
{
    (void)none;
    uv_sem_wait(job->owner);
}

static void destroy_semaphore(Job *job)
{
    uv_sem_destroy(job->owner);
}

static bool has_key(Bytes bytes, const Key *key)
{
    return memmem(bytes.data, bytes.size, key->bytes, KEY_BYTES) != NULL;
}

static void a_replay_that_was_being_built_does_not_bring_an_erased_player_back(void **state)
{
    StoreFixture *storage = *state;
    PendingAnswer *building = store_fixture_expect_answer(storage);
    PendingAnswer *erasing = store_fixture_expect_answer(storage);
    uv_sem_t may_build;
    Job delay = {.owner = &may_build};

    storage->lobby.lives = 9; /* so that its replay is built only on request */
    store_fixture_open(storage);
    store_fixture_play(storage, "den");
    const RunInfo *run = finish(storage, "den");
    const Key *identity = &run->players[0].identity;

    assert_int_equal(uv_sem_init(&may_build, 0), 0);
    worker_submit(&storage->store->replay_worker, &delay, wait_for_semaphore, destroy_semaphore);
    store_replay(storage->store, run->id, &(Viewer){0}, reply_to(building));
    STORE_FIXTURE_AWAIT(storage, storage->store->replay_job_count == 1);
    store_erase(storage->store, identity, reply_to(erasing));
    StoreAnswer erased = await_answer(erasing);
    uv_sem_post(&may_build);
    assert_true(has_key(await_answer(building).replay, identity));

    assert_true(erased.status == STORE_OK && erased.count == 1);
    assert_false(has_key(store_fixture_replay(storage, run->id).replay, identity));
    assert_replay_proves(storage, run);
}

static void a_ban_drops_a_player_and_outlasts_a_restart(void **state)
{
    StoreFixture *storage = *state;
    JoinDef join = {.identity = key_random()};
    Ban who = {.identity = public_key_of(&join.identity)};
    PendingAnswer *added = store_fixture_expect_answer(storage);
    PendingAnswer *removed = store_fixture_expect_answer(storage);

    store_fixture_open(storage);
    RigPlayer *player = rig_join(storage->rig, &join, SKILL_RANDOM, PERFECT_LINK);
    rig_run(storage->rig, SECONDS(1));
    store_add_ban(storage->store, who, "rude", reply_to(added));
    assert_int_equal(await_answer(added).status, STORE_OK);
    rig_run(storage->rig, SECONDS(1));
    assert_int_equal(player->reason, DISCONNECT_BANNED);

    store_fixture_close(storage);
    store_fixture_open(storage);
    player = rig_join(storage->rig, &join, SKILL_RANDOM, PERFECT_LINK);
    rig_run(storage->rig, SECONDS(1));
    assert_int_equal(player->reason, DISCONNECT_BANNED);

    store_remove_ban(storage->store, who, reply_to(removed));
    assert_int_equal(await_answer(removed).status, STORE_OK);
    player = rig_join(storage->rig, &join, SKILL_RANDOM, PERFECT_LINK);
    rig_run(storage->rig, SECONDS(1));
    assert_true(player->connected);
}

static void a_backup_alone_starts_a_server_with_the_same_board(void **state)
{
    StoreFixture *storage = *state;
    StoreFixture *other = store_fixture_create(NULL);
    PendingAnswer *backup = store_fixture_expect_answer(storage);

    store_fixture_open(storage);
    store_fixture_play(storage, "den");
    const RunInfo *run = finish(storage, "den");
    store_backup(storage->store, reply_to(backup));
    scratch_copy(await_answer(backup).path, store_fixture_path(other, SCORES_DB_FILE));

    store_fixture_open(other);
    assert_int_equal(store_fixture_top_scores(other, run->board).runs->id, run->id);
    assert_replay_proves(other, run);
    store_fixture_destroy(other);
}

static void replays_stay_within_the_limit_and_scores_stay(void **state)
{
    enum { RUNS = 6 };
    StoreFixture *storage = *state;

    store_fixture_open(storage);
    store_fixture_play(storage, "den");
    storage->def.limit_bytes =
        3 * store_fixture_replay(storage, finish(storage, "den")->id).replay.size;
    store_fixture_close(storage);
    store_fixture_open(storage);
    for (int i = 1; i < RUNS; i++) {
        store_fixture_play(storage, "den");
        finish(storage, "den");
        STORE_FIXTURE_AWAIT(storage, health(storage).stored_bytes <= storage->def.limit_bytes);
    }
    assert_true(health(storage).pruned_runs >= RUNS / 2);
    StoreAnswer top = store_fixture_top_scores(storage, store_fixture_boards(storage).boards->id);
    assert_int_equal(top.count, RUNS);
    assert_replay_proves(storage, top.runs);
}

static void a_flood_of_questions_is_cut_short_and_each_is_answered_once(void **state)
{
    enum { QUESTIONS = 500 };
    StoreFixture *storage = *state;
    PendingAnswer *pendings[QUESTIONS];

    store_fixture_open(storage);
    for (int i = 0; i < QUESTIONS; i++) {
        pendings[i] = store_fixture_expect_answer(storage);
        store_recent_runs(storage->store, &(BoardFilter){0}, 1, reply_to(pendings[i]));
    }
    store_fixture_close(storage);
    for (int i = 0; i < QUESTIONS; i++) {
        assert_int_equal(pendings[i]->answers, 1);
    }
    assert_int_equal(pendings[0]->answer.status, STORE_OK);
    assert_int_equal(pendings[QUESTIONS - 1]->answer.status, STORE_UNAVAILABLE);
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(an_ended_run_is_checked_and_tops_its_board_with_a_replay),
        STORE_TEST(a_run_that_waited_for_its_crew_is_the_newest_when_it_ends),
        STORE_TEST(an_unranked_run_is_on_no_board_and_is_filmed_on_request),
        STORE_TEST(a_run_that_spans_restarts_still_replays_from_its_start),
        STORE_TEST(a_run_that_cannot_be_restored_is_closed_with_its_score),
        STORE_TEST(a_score_that_its_journal_does_not_give_reaches_no_board),
        STORE_TEST(a_run_that_ends_as_the_server_stops_is_handed_in),
        STORE_TEST(a_replay_that_was_being_built_does_not_bring_an_erased_player_back),
        STORE_TEST(a_ban_drops_a_player_and_outlasts_a_restart),
        STORE_TEST(a_backup_alone_starts_a_server_with_the_same_board),
        STORE_TEST(replays_stay_within_the_limit_and_scores_stay),
        STORE_TEST(a_flood_of_questions_is_cut_short_and_each_is_answered_once),
        /* Last, since only PostgreSQL can be made slow. */
        STORE_TEST(a_stop_leaves_what_a_slow_database_has_not_taken_for_the_next_start),
    };
    return _cmocka_run_group_tests("SQLite", tests, COUNT_OF(tests) - 1, NULL, NULL) +
           RUN_WITH_POSTGRES(tests);
}
