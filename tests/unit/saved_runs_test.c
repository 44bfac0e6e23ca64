/* Runs that pass between the stores of two servers, through a real PostgreSQL. */
#include "proto/names.h"
#include "server/fleet/fleet_db.h"
#include "server/rooms/lobby_handover.h"
#include "server/store/store_internal.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/store_fixture.h"

#include <stdlib.h>

typedef struct Pair {
    Postgres *postgres;
    Sql *sql;
    Arena arena;
    StoreFixture *a, *b;
    uint32_t save_seconds;
} Pair;

static uint64_t server_of(const Pair *pair, const StoreFixture *storage)
{
    return storage == pair->a ? 100 : 200;
}

/* As on joining the directory, which also begins a round of saves. */
static void join(Pair *pair, StoreFixture *storage)
{
    store_start_saving(storage->store, server_of(pair, storage), pair->save_seconds);
}

static StoreFixture *open_member(const Pair *pair)
{
    StoreFixture *storage = store_fixture_create(pair->postgres->url);

    storage->def.is_in_fleet = true;
    store_fixture_open(storage);
    return storage;
}

static int set_up(void **state)
{
    Pair *pair = allocate(1, sizeof *pair);

    *pair = (Pair){.postgres = *state, .save_seconds = SAVE_SECONDS_MAX};
    postgres_reset(pair->postgres);
    pair->sql = sql_for_postgres(pair->postgres->url, &fleet_db_schema);
    assert_int_equal(sql_connect(pair->sql), SQL_CONNECTED);
    pair->a = open_member(pair);
    pair->b = open_member(pair);
    join(pair, pair->a);
    join(pair, pair->b);
    *state = pair;
    return 0;
}

static int tear_down(void **state)
{
    Pair *pair = *state;

    store_fixture_destroy(pair->a);
    store_fixture_destroy(pair->b);
    sql_free(pair->sql);
    arena_free(&pair->arena);
    free(pair);
    return 0;
}

static int64_t number(Pair *pair, const char *statement)
{
    sql_begin(pair->sql, &pair->arena);
    int64_t result = sql_number(pair->sql, statement, SQL_NO_ARGS);
    if (!sql_end(pair->sql)) {
        fail_msg("%s", sql_problem(pair->sql));
    }
    return result;
}

static Lobby *lobby_of(StoreFixture *storage)
{
    return rig_lobby(storage->rig);
}

static StoreHealth health(const StoreFixture *storage)
{
    return store_health(storage->store);
}

static void await_rest(StoreFixture *storage)
{
    const Store *store = storage->store;

    store_fixture_turn(storage, uv_hrtime(), "timers that are due");
    STORE_FIXTURE_AWAIT(storage, store_has_delivered(store) && !store->run_saver.is_busy &&
                                     !store->run_sweeper.is_busy);
}

static void save(Pair *pair, StoreFixture *storage)
{
    journal_writer_flush(storage->store);
    await_rest(storage);
    join(pair, storage);
    await_rest(storage);
}

/* Plays on until the journal has a higher score, and gives the score. */
static uint64_t score_more(StoreFixture *storage)
{
    const RigPlayer *player = store_fixture_play(storage, "den");
    uint64_t before = score_of(player);

    for (int ticks = 0; score_of(player) == before; ticks++) {
        assert_true(ticks < MINUTES(1));
        rig_run(storage->rig, 1);
    }
    uint64_t score = score_of(player);
    rig_run(storage->rig, SECONDS(1));
    return score;
}

static void take(Pair *pair, StoreFixture *storage)
{
    RunId id = (RunId)number(pair, "SELECT id FROM saved_runs");

    sql_begin(pair->sql, &pair->arena);
    const OpenRun *run = saved_runs_take(pair->sql, id, server_of(pair, storage), NULL);
    assert_true(sql_end(pair->sql));
    assert_non_null(run);
    store_adopt(storage->store, run);
    assert_int_equal(lobby_find_run(lobby_of(storage), id).id, id);
}

static void end_run(StoreFixture *storage)
{
    assert_true(lobby_close_room(lobby_of(storage), "den"));
    await_rest(storage);
}

static void assert_one_verified_run(Pair *pair, StoreFixture *storage, uint64_t least_score)
{
    STORE_FIXTURE_AWAIT(storage, health(storage).verified_runs == 1);
    assert_int_equal(number(pair, "SELECT count(*) FROM runs"), 1);
    assert_in_range(number(pair, "SELECT score FROM runs"), least_score, INT32_MAX);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_journals"), 0);
}

static void a_copy_that_ends_after_another_server_took_the_run_is_not_ranked(void **state)
{
    Pair *pair = *state;

    score_more(pair->a);
    save(pair, pair->a);
    take(pair, pair->b);
    end_run(pair->a);
    assert_int_equal(health(pair->a).fenced_runs, 1);
    assert_int_equal(number(pair, "SELECT count(*) FROM runs"), 0);

    uint64_t score = score_more(pair->b);
    end_run(pair->b);
    assert_one_verified_run(pair, pair->b, score);
}

static void an_old_copy_stays_superseded_when_the_run_has_ended_and_been_removed(void **state)
{
    Pair *pair = *state;

    score_more(pair->a);
    save(pair, pair->a);
    store_fixture_close(pair->a);
    take(pair, pair->b);
    end_run(pair->b);
    assert_one_verified_run(pair, pair->b, 1);
    number(pair, "TRUNCATE runs CASCADE");

    store_fixture_open(pair->a);
    await_rest(pair->a);
    assert_int_equal(lobby_status(lobby_of(pair->a)).rooms, 0);
    assert_int_equal(number(pair, "SELECT count(*) FROM runs"), 0);
    assert_int_equal(
        sqlite_number(store_fixture_path(pair->a, RUNS_DB_FILE), "SELECT count(*) FROM runs"), 0);
}

static void a_server_that_was_cut_off_closes_the_room_at_its_next_save(void **state)
{
    Pair *pair = *state;
    const RigPlayer *player = store_fixture_play(pair->a, "den");

    save(pair, pair->a);
    take(pair, pair->b);
    rig_run(pair->a->rig, SECONDS(2));
    save(pair, pair->a);
    rig_run(pair->a->rig, SECONDS(1));
    assert_int_equal(player->reason, DISCONNECT_SERVER_STOPPING);
    assert_int_equal(lobby_status(lobby_of(pair->a)).rooms, 0);
    assert_int_equal(number(pair, "SELECT server FROM saved_runs"), server_of(pair, pair->b));
}

static void a_run_that_comes_back_replaces_the_old_copy_and_survives_a_restart(void **state)
{
    Pair *pair = *state;

    for (int round = 0; round < 2; round++) {
        score_more(pair->a);
        save(pair, pair->a);
    }
    score_more(pair->a); /* none of which counts */
    await_rest(pair->a);
    take(pair, pair->b);
    score_more(pair->b);
    save(pair, pair->b);
    take(pair, pair->a);
    score_more(pair->a);

    store_fixture_close(pair->a);
    store_fixture_open(pair->a);
    assert_int_equal(health(pair->a).restored_runs, 1);
    uint64_t score = score_more(pair->a);
    end_run(pair->a);
    assert_one_verified_run(pair, pair->a, score);
}

static void a_server_that_has_left_the_fleet_withdraws_what_it_had_saved(void **state)
{
    Pair *pair = *state;

    score_more(pair->a);
    save(pair, pair->a);
    store_fixture_close(pair->a);
    pair->a->def.is_in_fleet = false;
    store_fixture_open(pair->a);
    assert_int_equal(health(pair->a).restored_runs, 1);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_runs"), 0);
}

static RunId find_for_den(Pair *pair, const StoreFixture *storage)
{
    Key name = name_digest("den");

    sql_begin(pair->sql, &pair->arena);
    RunId id = saved_runs_find_for_room(pair->sql, &name, server_of(pair, storage));
    assert_true(sql_end(pair->sql));
    return id;
}

static void a_run_is_offered_only_from_a_dead_server_with_our_password_and_rules(void **state)
{
    Pair *pair = *state;

    number(pair, "INSERT INTO fleet_servers (id, address, relay_address) VALUES (100, 'a', ''), "
                 "(200, 'b', '')");
    score_more(pair->a);
    save(pair, pair->a);
    assert_int_equal(find_for_den(pair, pair->b), 0);
    number(pair, "DELETE FROM fleet_servers WHERE id = 100");
    assert_int_equal(find_for_den(pair, pair->b), lobby_report_run(lobby_of(pair->a), 0).id);

    number(pair, "UPDATE fleet_servers SET password = 'other'");
    assert_int_equal(find_for_den(pair, pair->b), 0);
    number(pair, "UPDATE saved_runs SET password = 'other', rules = rules + 1");
    assert_int_equal(find_for_den(pair, pair->b), 0);
}

static void without_the_option_only_a_run_that_was_taken_is_saved(void **state)
{
    Pair *pair = *state;

    score_more(pair->a);
    save(pair, pair->a);
    pair->save_seconds = 0;
    join(pair, pair->b);
    take(pair, pair->b);
    rig_arrive(pair->b->rig, (JoinDef){.room = "other"});
    score_more(pair->b);
    save(pair, pair->b);
    assert_int_equal(health(pair->b).run_saves, 1);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_runs"), 1);
}

static void do_nothing(void *context)
{
    (void)context;
}

/* As in a drain. */
static void release_run(StoreFixture *storage)
{
    RunRelease release = {{lobby_report_run(lobby_of(storage), 0).id}, 1, .done = do_nothing};

    store_release_runs(storage->store, &release);
    await_rest(storage);
    assert_int_equal(release.count, 1);
}

static void an_owner_who_is_away_keeps_their_seat_and_their_lock(void **state)
{
    Pair *pair = *state;
    JoinDef owner = {.room = "den", .identity = key_random()};
    RigPlayer *away = rig_arrive(pair->a->rig, owner);

    store_fixture_play(pair->a, "den");
    client_command(away->client, (RoomCommand){.kind = ROOM_COMMAND_LOCK});
    rig_run(pair->a->rig, SECONDS(1));
    away->is_unreachable = true;
    rig_run(pair->a->rig, SECONDS(2));

    release_run(pair->a);
    take(pair, pair->b);

    assert_int_equal(rig_arrive(pair->b->rig, (JoinDef){.room = "den"})->reason,
                     DISCONNECT_ROOM_LOCKED);
    const View *view = view_of(rig_arrive(pair->b->rig, owner));
    assert_true(view->seat == 0 && view->room_news.owner_seat == 0);
}

static void protocol_1_is_still_refused_a_seat_that_was_taken_over_protocol_2(void **state)
{
    Pair *pair = *state;
    JoinDef old = {.room = "den", .identity = key_random(), .protocol = PROTOCOL_PLAIN};
    JoinDef updated = {.room = "den", .identity = key_random(), .protocol = PROTOCOL_PLAIN};
    JoinDef modern = {.room = "den", .identity = key_random()};

    rig_arrive(pair->a->rig, old);
    rig_arrive(pair->a->rig, updated);
    rig_arrive(pair->a->rig, modern);
    updated.protocol = PROTOCOL_ENCRYPTED;
    rig_arrive(pair->a->rig, updated);
    updated.protocol = modern.protocol = PROTOCOL_PLAIN;
    rig_run(pair->a->rig, SECONDS(2));

    save(pair, pair->a); /* as before a crash */
    take(pair, pair->b);
    assert_int_equal(rig_arrive(pair->b->rig, updated)->reason, DISCONNECT_REPLACED);
    assert_int_equal(rig_arrive(pair->b->rig, modern)->reason, DISCONNECT_REPLACED);
    assert_int_equal(view_of(rig_arrive(pair->b->rig, old))->seat, 0);

    release_run(pair->b);
    take(pair, pair->a);
    assert_int_equal(rig_arrive(pair->a->rig, updated)->reason, DISCONNECT_REPLACED);
    assert_int_equal(rig_arrive(pair->a->rig, modern)->reason, DISCONNECT_REPLACED);
    assert_int_equal(view_of(rig_arrive(pair->a->rig, old))->seat, 0);
}

static void sweep(StoreFixture *storage)
{
    storage->store->run_sweeper.due_at_ms = 0;
    run_sweeper_wake(storage->store);
    await_rest(storage);
}

#define AGE_SAVED_RUNS "UPDATE saved_runs SET saved_at = saved_at - interval '301 s'"

static void a_run_ends_with_its_score_five_minutes_after_its_server_last_looked(void **state)
{
    Pair *pair = *state;
    uint64_t score = score_more(pair->a);

    save(pair, pair->a);
    number(pair, AGE_SAVED_RUNS);
    save(pair, pair->a); /* with nothing new */
    sweep(pair->b);
    assert_int_equal(health(pair->b).abandoned_runs, 0);

    number(pair, AGE_SAVED_RUNS);
    sweep(pair->b);
    assert_int_equal(health(pair->b).abandoned_runs, 1);
    assert_one_verified_run(pair, pair->b, score);

    number(pair, "UPDATE run_generations SET noted_at = now() - interval '31 days'");
    sweep(pair->b);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_contents"), 0);
    assert_int_equal(number(pair, "SELECT count(*) FROM run_generations"), 0);
}

static void a_run_that_is_given_up_with_no_score_is_no_longer_saved(void **state)
{
    Pair *pair = *state;

    rig_arrive(pair->a->rig, (JoinDef){.room = "den"});
    save(pair, pair->a);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_runs"), 1);
    end_run(pair->a);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_runs"), 0);
}

static void an_erasure_ends_a_run_that_another_server_has_saved(void **state)
{
    Pair *pair = *state;
    PendingAnswer *erasing = store_fixture_expect_answer(pair->b);
    uint64_t score = score_more(pair->a);
    RoomReport room;

    save(pair, pair->a);
    lobby_report_room(lobby_of(pair->a), 0, &room);
    int64_t file = number(pair, "SELECT pg_relation_filenode('saved_journals')");
    store_erase(pair->b->store, &room.people[0].identity, reply_to(erasing));
    StoreAnswer erased = await_answer(erasing);
    assert_true(erased.status == STORE_OK && erased.count == 1);
    assert_int_not_equal(number(pair, "SELECT pg_relation_filenode('saved_journals')"), file);

    save(pair, pair->a);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_runs"), 0);
    assert_one_verified_run(pair, pair->b, score);
    assert_string_equal(store_fixture_recent_runs(pair->b).runs->players[0].name, "Erased");
}

static void saved_runs_count_against_the_storage_limit_and_are_not_pruned(void **state)
{
    Pair *pair = *state;
    StoreFixture *storage = pair->a;

    score_more(storage);
    end_run(storage);
    STORE_FIXTURE_AWAIT(storage, health(storage).verified_runs == 1);
    storage->def.limit_bytes = (uint64_t)number(pair, "SELECT size FROM recordings") * 11 / 10;
    number(pair, "DELETE FROM contents");
    store_fixture_close(storage);
    store_fixture_open(storage);
    STORE_FIXTURE_AWAIT(storage, storage->store->measured_bytes > 0);
    assert_int_equal(health(storage).pruned_runs, 0);

    score_more(storage);
    save(pair, storage);
    STORE_FIXTURE_AWAIT(storage, health(storage).pruned_runs == 1);
    assert_int_equal(number(pair, "SELECT count(*) FROM saved_runs"), 1);
}

static void a_detached_store_leaves_the_lobby_alone(void **state)
{
    Pair *pair = *state;
    StoreFixture *storage = pair->a;

    score_more(storage);
    save(pair, storage);
    take(pair, pair->b);
    join(pair, storage); /* the save that is now due would close the room */
    store_detach(storage->store);
    store_fixture_turn(storage, uv_hrtime(), "timers that are due");
    STORE_FIXTURE_AWAIT(storage, !storage->store->run_saver.is_busy);
    assert_int_equal(lobby_status(lobby_of(storage)).rooms, 1);
}

#define PAIR_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_copy_that_ends_after_another_server_took_the_run_is_not_ranked),
        PAIR_TEST(an_old_copy_stays_superseded_when_the_run_has_ended_and_been_removed),
        PAIR_TEST(a_server_that_was_cut_off_closes_the_room_at_its_next_save),
        PAIR_TEST(a_run_that_comes_back_replaces_the_old_copy_and_survives_a_restart),
        PAIR_TEST(a_server_that_has_left_the_fleet_withdraws_what_it_had_saved),
        PAIR_TEST(a_run_is_offered_only_from_a_dead_server_with_our_password_and_rules),
        PAIR_TEST(without_the_option_only_a_run_that_was_taken_is_saved),
        PAIR_TEST(an_owner_who_is_away_keeps_their_seat_and_their_lock),
        PAIR_TEST(protocol_1_is_still_refused_a_seat_that_was_taken_over_protocol_2),
        PAIR_TEST(a_run_ends_with_its_score_five_minutes_after_its_server_last_looked),
        PAIR_TEST(a_run_that_is_given_up_with_no_score_is_no_longer_saved),
        PAIR_TEST(a_detached_store_leaves_the_lobby_alone),
        PAIR_TEST(an_erasure_ends_a_run_that_another_server_has_saved),
        PAIR_TEST(saved_runs_count_against_the_storage_limit_and_are_not_pruned),
    };
    return RUN_WITH_POSTGRES(tests);
}
