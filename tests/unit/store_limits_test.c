/* What one visitor's runs and queries may cost the store. */
#include "server/ops/api.h"
#include "server/store/runs_db.h"
#include "server/store/worker.h"
#include "tests/support/large_level.h"
#include "tests/support/many_runs.h"
#include "tests/support/scratch.h"
#include "tests/support/store_fixture.h"

#include <sqlite3.h>

static int64_t number_in(StoreFixture *storage, const char *file, const char *statement)
{
    return sqlite_number(store_fixture_path(storage, file), statement);
}

static void await_disk(StoreFixture *storage)
{
    STORE_FIXTURE_AWAIT(storage, store_has_delivered(storage->store));
}

TEST(a_room_that_is_given_up_before_anybody_scores_leaves_nothing)
{
    StoreFixture *storage = store_fixture_create(NULL);

    store_fixture_open(storage);
    for (char name[] = "a"; name[0] <= 'j'; name[0]++) {
        rig_leave(storage->rig, rig_arrive(storage->rig, (JoinDef){.room = name}));
        /* Some are on the disk by the time that they close. */
        if (name[0] <= 'b') {
            await_disk(storage);
        }
        assert_true(lobby_close_room(rig_lobby(storage->rig), name));
    }
    store_fixture_play(storage, "den");
    assert_true(lobby_close_room(rig_lobby(storage->rig), "den"));
    store_fixture_close(storage);

    assert_int_equal(number_in(storage, SCORES_DB_FILE, "SELECT count(*) FROM runs"), 1);
    assert_true(number_in(storage, SCORES_DB_FILE, "SELECT score FROM runs") > 0);
    assert_int_equal(number_in(storage, RUNS_DB_FILE, "SELECT count(*) FROM runs"), 0);
    assert_int_equal(number_in(storage, RUNS_DB_FILE, "SELECT count(*) FROM checkpoints"), 0);
    store_fixture_destroy(storage);
}

TEST(short_runs_on_a_large_level_share_one_copy_of_it_and_still_have_replays)
{
    enum { RUNS = 3 };
    StoreFixture *storage = store_fixture_create(NULL);
    const char *path = store_fixture_path(storage, "large.json");

    large_level_write(path, 0.5);
    store_fixture_open(storage);
    Content *content = load_shipped(path);
    lobby_set_content(rig_lobby(storage->rig), content, false);
    content_release(content);
    rig_join(storage->rig, &(JoinDef){0}, SKILL_DODGE, PERFECT_LINK);
    for (int ticks = 0; lobby_counters(rig_lobby(storage->rig)).runs <= RUNS; ticks++) {
        assert_true(ticks < MINUTES(2));
        rig_run(storage->rig, 1);
    }
    STORE_FIXTURE_AWAIT(storage, store_health(storage->store).verified_runs == RUNS);
    RunId id = store_fixture_recent_runs(storage).runs->id;
    assert_true(store_fixture_replay(storage, id).replay.size > LARGE_LEVEL_BYTES);
    store_fixture_close(storage);

    assert_in_range(number_in(storage, SCORES_DB_FILE, "SELECT sum(size) FROM recordings"), 1,
                    RUNS * 4096);
    assert_int_equal(number_in(storage, SCORES_DB_FILE, "SELECT count(*) FROM contents"), 1);
    store_fixture_destroy(storage);
}

static Sql *open_scores(StoreFixture *storage)
{
    Sql *sql = sql_for_sqlite(store_fixture_path(storage, SCORES_DB_FILE), &scores_db_schema);

    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &storage->arena);
    return sql;
}

TEST(only_the_newest_runs_that_reached_no_board_are_kept_and_all_from_the_first_release)
{
    StoreFixture *storage = store_fixture_create(NULL);
    Sql *sql = open_scores(storage);

    many_runs_add(sql, 3000, 1);
    sql_run(sql, "UPDATE runs SET verdict = 0 WHERE id > 100", SQL_NO_ARGS);
    sql_run(sql, "UPDATE runs SET rules = 1 WHERE id BETWEEN 101 AND 200", SQL_NO_ARGS);
    sql_run(sql, "INSERT INTO recordings SELECT id, NULL, 1, x'00' FROM runs", SQL_NO_ARGS);
    for (int rounds = 0; scores_db_delete_off_board_runs(sql, 500); rounds++) {
        assert_true(rounds < 3);
    }
    assert_int_equal(sql_number(sql, "SELECT count(*) FROM runs", SQL_NO_ARGS), 700);
    assert_int_equal(sql_number(sql, "SELECT count(*) FROM recordings", SQL_NO_ARGS), 700);
    assert_int_equal(sql_number(sql, "SELECT min(id) FROM runs WHERE id > 200", SQL_NO_ARGS), 2501);
    assert_true(sql_end(sql));
    sql_free(sql);
    store_fixture_destroy(storage);
}

static uint64_t steps; /* of SQLite's virtual machine, in hundreds */

static int count_steps(void *unused)
{
    (void)unused;
    steps++;
    return 0;
}

static int watch_connection(sqlite3 *handle, char **error, const sqlite3_api_routines *routines)
{
    (void)error, (void)routines;
    sqlite3_progress_handler(handle, 100, count_steps, NULL);
    return SQLITE_OK;
}

static uint64_t steps_for_every_list(int runs, int boards)
{
    StoreFixture *storage = store_fixture_create(NULL);
    StoreAnswer answer = {0};

    sqlite3_auto_extension((void (*)(void))watch_connection);
    Sql *sql = open_scores(storage);
    sqlite3_reset_auto_extension();
    many_runs_add(sql, runs, boards);
    steps = 0;
    scores_db_best_runs(sql, &(BoardFilter){0}, BOARD_SIZE, &answer);
    assert_int_equal(answer.count, BOARD_SIZE);
    for (int place = 0; place < BOARD_SIZE; place++) {
        assert_int_equal(answer.runs[place].id, runs - place);
    }
    scores_db_list_boards(sql, &(BoardFilter){0}, STORE_LIST_MAX, &answer);
    scores_db_recent_runs(sql, &(BoardFilter){.crew_size = SEAT_MAX}, BOARD_SIZE, &answer);
    scores_db_find_run(sql, 1, &(Viewer){0}, &answer);
    assert_true(sql_end(sql));
    sql_free(sql);
    store_fixture_destroy(storage);
    return steps;
}

TEST(no_list_takes_more_work_as_runs_pile_up)
{
    const int board_counts[] = {1, BOARD_SIZE + 20};

    for (size_t i = 0; i < COUNT_OF(board_counts); i++) {
        uint64_t few = steps_for_every_list(15000, board_counts[i]);
        assert_in_range(steps_for_every_list(60000, board_counts[i]), 1, few + few / 10);
    }
}

typedef struct Tally {
    int answered, refused;
} Tally;

static void count_response(void *context, uint64_t ticket, const Response *response)
{
    Tally *tally = context;

    (void)ticket;
    ++*(response->status == HTTP_OK ? &tally->answered : &tally->refused);
    response_free(*response);
}

TEST(one_address_cannot_fill_the_queue_of_the_store_from_either_public_port)
{
    enum { CALLS = 100 };
    StoreFixture *storage = store_fixture_create(NULL);
    Tally visitor = {0}, bystander = {0};

    store_fixture_open(storage);
    Api api = {.lobby = rig_lobby(storage->rig), .store = storage->store};
    for (int i = 0; i <= CALLS; i++) {
        Request request = {"GET", "/api/v1/scores",
                           .port = i % 2 == 0 ? API_PORT_GAME : API_PORT_WEB,
                           .address = ip_address_from_v4(i < CALLS ? 1 : 2)};
        api_handle(&api, &request,
                   (Responder){i < CALLS ? &visitor : &bystander, .respond = count_response});
    }
    STORE_FIXTURE_AWAIT(storage, api.waiting_count == 0);
    assert_int_equal(visitor.answered, WAITING_CALLS_SHARED);
    assert_int_equal(visitor.refused, CALLS - WAITING_CALLS_SHARED);
    assert_int_equal(bystander.answered, 1);
    store_fixture_destroy(storage);
}

typedef struct JobOrder {
    uv_sem_t may_start;
    const Job *jobs[4];
    int count;
} JobOrder;

static void note_job(Job *job, Sql *none)
{
    JobOrder *order = job->owner;

    (void)none;
    if (order->count == 0) {
        uv_sem_wait(&order->may_start);
    }
    order->jobs[order->count++] = job;
}

static void ignore_job(Job *job)
{
    (void)job;
}

TEST(a_result_is_stored_ahead_of_the_queries_that_wait)
{
    JobOrder order = {0};
    Job jobs[] = {{.owner = &order},
                  {.owner = &order, .yields = true},
                  {.owner = &order, .yields = true},
                  {.owner = &order}};
    uv_loop_t loop;
    Worker worker;

    uv_loop_init(&loop);
    uv_sem_init(&order.may_start, 0);
    worker_start(&worker, &loop, NULL);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        worker_submit(&worker, &jobs[i], note_job, ignore_job);
    }
    uv_sem_post(&order.may_start);
    worker_wait(&worker);
    worker_stop(&worker);
    uv_run(&loop, UV_RUN_NOWAIT);
    assert_int_equal(uv_loop_close(&loop), 0);
    assert_ptr_equal(order.jobs[1], &jobs[3]);
    assert_ptr_equal(order.jobs[2], &jobs[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_that_is_given_up_before_anybody_scores_leaves_nothing),
        cmocka_unit_test(short_runs_on_a_large_level_share_one_copy_of_it_and_still_have_replays),
        cmocka_unit_test(
            only_the_newest_runs_that_reached_no_board_are_kept_and_all_from_the_first_release),
        cmocka_unit_test(no_list_takes_more_work_as_runs_pile_up),
        cmocka_unit_test(one_address_cannot_fill_the_queue_of_the_store_from_either_public_port),
        cmocka_unit_test(a_result_is_stored_ahead_of_the_queries_that_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
