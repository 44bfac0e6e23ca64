#include "server/store/spool.h"
#include "server/store/standing.h"
#include "shared/numbers.h"
#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

typedef struct Shelf {
    char *folder;
    Sql *sql; /* always in a transaction */
    Arena arena;
    Backlog backlog;
} Shelf;

static int set_up(void **state)
{
    Shelf *shelf = allocate(1, sizeof *shelf);

    shelf->folder = scratch_make();
    char *path = places_join(shelf->folder, SPOOL_FILE);
    shelf->sql = sql_for_sqlite(path, &spool_schema);
    free(path);
    assert_int_equal(sql_connect(shelf->sql), SQL_CONNECTED);
    sql_begin(shelf->sql, &shelf->arena);
    *state = shelf;
    return 0;
}

static int tear_down(void **state)
{
    Shelf *shelf = *state;

    assert_true(sql_end(shelf->sql));
    sql_free(shelf->sql);
    backlog_clear(&shelf->backlog);
    arena_free(&shelf->arena);
    scratch_remove(shelf->folder);
    free(shelf);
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

static bool open_run(Shelf *shelf, RunId id)
{
    return backlog_open(&shelf->backlog, &(RunFacts){id, "den", .level = "", .ranked = true,
                                                     .content = bytes_of("stages")});
}

static void append(Shelf *shelf, RunId id, Bytes journal, uint64_t score)
{
    backlog_append(&shelf->backlog, id, journal, &(Standing){score, .ticks = 60});
}

static void write_backlog(Shelf *shelf)
{
    spool_write(shelf->sql, &shelf->backlog);
    backlog_clear(&shelf->backlog);
}

static Result close_and_fetch(Shelf *shelf, RunId id)
{
    Result result;

    backlog_close(&shelf->backlog, id);
    write_backlog(shelf);
    assert_true(spool_next_result(shelf->sql, &result));
    assert_int_equal(result.facts.id, id);
    return result;
}

static void a_run_is_the_same_wherever_the_writes_and_sortings_fall(void **state)
{
    static const char *const seconds[] = {"one ", "two ", "three ", "four"};
    Shelf *shelf = *state;

    for (RunId id = 1; id <= 1 << 10; id++) {
        RunId cuts = id;
        open_run(shelf, id);
        for (size_t step = 0; step <= COUNT_OF(seconds); step++, cuts >>= 2) {
            if (step == 2) {
                backlog_checkpoint(&shelf->backlog, id, bytes_of("world"));
            } else {
                append(shelf, id, bytes_of(seconds[step - (step > 2)]), step);
            }
            if (cuts & 1) {
                write_backlog(shelf);
            }
            if (cuts & 2) {
                spool_sort(shelf->sql);
            }
        }
        write_backlog(shelf);

        SavedRun saved;
        assert_true(spool_saved_run(shelf->sql, id, &saved));
        assert_bytes(saved.content, "stages");
        assert_bytes(saved.checkpoint, "world");
        assert_bytes(saved.tail, "three four");
        Result result = close_and_fetch(shelf, id);
        assert_bytes(result.journal, "one two three four");
        assert_int_equal(standing_decode(result.standing).score, 4);
        spool_forget(shelf->sql, id);
    }
    spool_sort(shelf->sql);
    assert_int_equal(sql_number(shelf->sql, "SELECT count(*) FROM pieces", ALONE), 0);
}

static void a_backlog_gives_up_journals_to_bound_memory_but_keeps_scores(void **state)
{
    enum { PIECE_BYTES = 1 << 20, PIECES = 3 * BACKLOG_JOURNALS_MAX / PIECE_BYTES };
    Shelf *shelf = *state;
    Bytes piece = {arena_allocate(&shelf->arena, PIECE_BYTES, 1), PIECE_BYTES};
    SavedRun saved;

    open_run(shelf, 1);
    backlog_checkpoint(&shelf->backlog, 1, bytes_of("early"));
    write_backlog(shelf);
    for (uint64_t score = 1; score <= PIECES; score++) {
        append(shelf, 1, piece, score);
        assert_true(shelf->backlog.journal_bytes <= BACKLOG_JOURNALS_MAX);
    }
    assert_int_equal(shelf->backlog.lost_journals, 1);
    write_backlog(shelf);
    assert_false(spool_saved_run(shelf->sql, 1, &saved));

    backlog_checkpoint(&shelf->backlog, 1, bytes_of("late"));
    append(shelf, 1, bytes_of("tail"), PIECES);
    write_backlog(shelf);
    assert_true(spool_saved_run(shelf->sql, 1, &saved));
    assert_bytes(saved.tail, "tail");

    Result result = close_and_fetch(shelf, 1);
    assert_int_equal(result.journal.size, 0);
    assert_int_equal(standing_decode(result.standing).score, PIECES);
}

static void a_backlog_refuses_runs_past_its_limit_and_counts_them(void **state)
{
    Shelf *shelf = *state;

    for (RunId id = 1; id <= BACKLOG_RUNS_MAX; id++) {
        assert_true(open_run(shelf, id));
    }
    assert_false(open_run(shelf, BACKLOG_RUNS_MAX + 1));
    append(shelf, BACKLOG_RUNS_MAX + 1, bytes_of("lost"), 1);
    assert_int_equal(shelf->backlog.count, BACKLOG_RUNS_MAX);
    assert_int_equal(shelf->backlog.lost_runs, 1);
}

static void shedding_takes_the_journals_of_ended_runs_and_leaves_their_scores(void **state)
{
    Shelf *shelf = *state;
    Result result;

    for (RunId id = 1; id <= 2; id++) {
        open_run(shelf, id);
        append(shelf, id, bytes_of("journal"), 10 * id);
    }
    close_and_fetch(shelf, 2);
    assert_true(spool_shed(shelf->sql));
    assert_false(spool_shed(shelf->sql));

    assert_int_equal(spool_census(shelf->sql).journal_bytes, strlen("journal"));
    assert_true(spool_next_result(shelf->sql, &result));
    assert_int_equal(result.journal.size, 0);
    assert_int_equal(standing_decode(result.standing).score, 20);
}

#define SPOOL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SPOOL_TEST(a_run_is_the_same_wherever_the_writes_and_sortings_fall),
        SPOOL_TEST(a_backlog_gives_up_journals_to_bound_memory_but_keeps_scores),
        SPOOL_TEST(a_backlog_refuses_runs_past_its_limit_and_counts_them),
        SPOOL_TEST(shedding_takes_the_journals_of_ended_runs_and_leaves_their_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
