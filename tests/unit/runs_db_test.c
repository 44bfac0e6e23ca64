#include "server/store/runs_db.h"
#include "server/store/standing_codec.h"
#include "shared/numbers.h"
#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

typedef struct RunsDbFixture {
    char *folder;
    Sql *sql; /* always in a transaction */
    Arena arena;
    WriteQueue queue;
} RunsDbFixture;

static int set_up(void **state)
{
    RunsDbFixture *fixture = allocate(1, sizeof *fixture);

    fixture->folder = scratch_make();
    char *path = places_join(fixture->folder, RUNS_DB_FILE);
    fixture->sql = sql_for_sqlite(path, &runs_db_schema);
    free(path);
    assert_int_equal(sql_connect(fixture->sql), SQL_CONNECTED);
    sql_begin(fixture->sql, &fixture->arena);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    RunsDbFixture *fixture = *state;

    assert_true(sql_end(fixture->sql));
    sql_free(fixture->sql);
    write_queue_clear(&fixture->queue);
    arena_free(&fixture->arena);
    scratch_remove(fixture->folder);
    free(fixture);
    return 0;
}

static Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static void assert_bytes(Bytes bytes, const char *text)
{
    assert_int_equal(bytes.size, strlen(text));
    assert_memory_equal(bytes.data, text, bytes.size);
}

static bool open_run(RunsDbFixture *fixture, RunId id)
{
    return write_queue_open(&fixture->queue, &(RunFacts){id, "den", .level = "", .ranked = true,
                                                         .content = bytes_of("stages")});
}

static void append(RunsDbFixture *fixture, RunId id, Bytes journal, uint64_t score)
{
    write_queue_append(&fixture->queue, id, journal, &(Standing){score, .ticks = 60});
}

static void flush_queue(RunsDbFixture *fixture)
{
    runs_db_write(fixture->sql, &fixture->queue);
    write_queue_clear(&fixture->queue);
}

static EndedRun close_and_fetch(RunsDbFixture *fixture, RunId id)
{
    EndedRun result;

    write_queue_close(&fixture->queue, id);
    flush_queue(fixture);
    assert_true(runs_db_next_result(fixture->sql, 0, &result));
    assert_int_equal(result.facts.id, id);
    return result;
}

static void a_run_is_the_same_wherever_the_writes_and_sortings_fall(void **state)
{
    static const char *const seconds[] = {"one ", "two ", "three ", "four"};
    RunsDbFixture *fixture = *state;

    for (RunId id = 1; id <= 1 << 10; id++) {
        RunId cuts = id;
        open_run(fixture, id);
        for (size_t step = 0; step <= COUNT_OF(seconds); step++, cuts >>= 2) {
            if (step == 2) {
                write_queue_checkpoint(&fixture->queue, id, bytes_of("world"));
            } else {
                append(fixture, id, bytes_of(seconds[step - (step > 2)]), step);
            }
            if (cuts & 1) {
                flush_queue(fixture);
            }
            if (cuts & 2) {
                runs_db_index_journals(fixture->sql);
            }
        }
        flush_queue(fixture);

        OpenRun saved;
        assert_true(runs_db_read_to_restore(fixture->sql, id, &saved));
        assert_bytes(saved.facts.content, "stages");
        assert_bytes(saved.checkpoint, "world");
        assert_bytes(saved.journal, "three four");
        EndedRun result = close_and_fetch(fixture, id);
        assert_bytes(result.journal, "one two three four");
        assert_int_equal(standing_decode(result.standing).score, 4);
        runs_db_delete_run(fixture->sql, id);
    }
    runs_db_index_journals(fixture->sql);
    assert_int_equal(sql_number(fixture->sql, "SELECT count(*) FROM pieces", SQL_NO_ARGS), 0);
}

static void a_write_queue_gives_up_journals_to_bound_memory_but_keeps_scores(void **state)
{
    enum { PIECE_BYTES = 1 << 20, PIECES = 3 * WRITE_QUEUE_JOURNALS_MAX / PIECE_BYTES };
    RunsDbFixture *fixture = *state;
    Bytes piece = {arena_allocate(&fixture->arena, PIECE_BYTES, 1), PIECE_BYTES};
    OpenRun saved;

    open_run(fixture, 1);
    write_queue_checkpoint(&fixture->queue, 1, bytes_of("early"));
    flush_queue(fixture);
    for (uint64_t score = 1; score <= PIECES; score++) {
        append(fixture, 1, piece, score);
        assert_true(fixture->queue.journal_bytes <= WRITE_QUEUE_JOURNALS_MAX);
    }
    assert_int_equal(fixture->queue.lost_journals, 1);
    flush_queue(fixture);
    assert_false(runs_db_read_to_restore(fixture->sql, 1, &saved));

    write_queue_checkpoint(&fixture->queue, 1, bytes_of("late"));
    append(fixture, 1, bytes_of("tail"), PIECES);
    flush_queue(fixture);
    assert_true(runs_db_read_to_restore(fixture->sql, 1, &saved));
    assert_bytes(saved.journal, "tail");

    EndedRun result = close_and_fetch(fixture, 1);
    assert_int_equal(result.journal.size, 0);
    assert_int_equal(standing_decode(result.standing).score, PIECES);
}

static void a_write_queue_refuses_runs_past_its_limit_and_counts_them(void **state)
{
    RunsDbFixture *fixture = *state;

    for (RunId id = 1; id <= WRITE_QUEUE_RUNS_MAX; id++) {
        assert_true(open_run(fixture, id));
    }
    assert_false(open_run(fixture, WRITE_QUEUE_RUNS_MAX + 1));
    append(fixture, WRITE_QUEUE_RUNS_MAX + 1, bytes_of("lost"), 1);
    assert_int_equal(fixture->queue.count, WRITE_QUEUE_RUNS_MAX);
    assert_int_equal(fixture->queue.lost_runs, 1);
}

static void shedding_takes_the_journals_of_ended_runs_and_leaves_their_scores(void **state)
{
    RunsDbFixture *fixture = *state;
    EndedRun result;

    for (RunId id = 1; id <= 2; id++) {
        open_run(fixture, id);
        append(fixture, id, bytes_of("journal"), 10 * id);
    }
    close_and_fetch(fixture, 2);
    assert_true(runs_db_drop_oldest_journal(fixture->sql));
    assert_false(runs_db_drop_oldest_journal(fixture->sql));

    assert_int_equal(runs_db_counts(fixture->sql).journal_bytes, strlen("journal"));
    assert_true(runs_db_next_result(fixture->sql, 0, &result));
    assert_int_equal(result.journal.size, 0);
    assert_int_equal(standing_decode(result.standing).score, 20);
}

#define RUNS_DB_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUNS_DB_TEST(a_run_is_the_same_wherever_the_writes_and_sortings_fall),
        RUNS_DB_TEST(a_write_queue_gives_up_journals_to_bound_memory_but_keeps_scores),
        RUNS_DB_TEST(a_write_queue_refuses_runs_past_its_limit_and_counts_them),
        RUNS_DB_TEST(shedding_takes_the_journals_of_ended_runs_and_leaves_their_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
