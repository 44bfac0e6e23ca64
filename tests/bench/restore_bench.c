/* restore_bench.c: how long a server takes to bring back 500 rooms that are an hour old. */
#include "server/store/runs_db.h"
#include "tests/support/store_fixture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { ROOMS = 500, CREW = 4, HOUR_SECONDS = 3600, TAIL_SECONDS = 59 };

/* One room's hour, played for real. */
typedef struct Hour {
    Bytes seconds[HOUR_SECONDS];
    int count;
    Standing standing;
    size_t journal_bytes, checkpoint_bytes;
    Arena arena;
} Hour;

static void ignore_opening(void *context, const RunFacts *facts)
{
    (void)context, (void)facts;
}

static void ignore_close(void *context, RunId id)
{
    (void)context, (void)id;
}

static void keep_second(void *context, RunId id, Bytes journal, const Standing *standing)
{
    Hour *hour = context;

    (void)id;
    if (hour->count < HOUR_SECONDS) {
        hour->seconds[hour->count++] =
            (Bytes){arena_copy(&hour->arena, journal.data, journal.size, 1), journal.size};
        hour->journal_bytes += journal.size;
        hour->standing = *standing;
    }
}

static void measure_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    (void)id;
    ((Hour *)context)->checkpoint_bytes = checkpoint.size;
}

static void seat_crew(Rig *rig, int room_number)
{
    char room[NAME_BYTES_MAX];

    (void)snprintf(room, sizeof room, "room%d", room_number);
    for (int i = 0; i < CREW; i++) {
        rig_join(rig, &(JoinDef){.room = room}, SKILL_RANDOM, PERFECT_LINK);
    }
}

static void play_an_hour(Hour *hour, LobbyDef def)
{
    def.archive = (Archive){hour,         ignore_opening, keep_second, measure_checkpoint,
                            ignore_close, ignore_close};
    Rig *rig = shipped_rig(def);

    seat_crew(rig, 0);
    rig_run(rig, SECONDS(HOUR_SECONDS));
    rig_destroy(rig);
}

/* Puts the hour's journal before each run's own, where a restart has to check it but not play it.
 */
static void age_runs(StoreFixture *storage, const Hour *hour)
{
    Sql *sql = sql_for_sqlite(store_fixture_path(storage, RUNS_DB_FILE), &runs_db_schema);
    Arena arena = {0};
    int64_t position = -(int64_t)hour->journal_bytes;

    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &arena);
    sql_run(sql, "CREATE TEMP TABLE hour (position, bytes)", SQL_NO_ARGS);
    for (int i = 0; i < hour->count; position += (int64_t)hour->seconds[i++].size) {
        sql_run(sql, "INSERT INTO hour VALUES ($1, $2)",
                SQL_ARGS(sql_integer(position), sql_bytes(hour->seconds[i])));
    }
    sql_run(sql, "INSERT INTO pieces SELECT id, position, bytes FROM runs CROSS JOIN hour",
            SQL_NO_ARGS);
    assert_true(sql_end(sql));
    sql_free(sql);
    arena_free(&arena);
}

int main(void)
{
    StoreFixture *storage = store_fixture_create(NULL);
    Hour *hour = allocate(1, sizeof *hour);
    struct stat runs_db;

    storage->lobby.lives = 0;
    storage->lobby.max_clients = ROOMS * CREW;
    play_an_hour(hour, storage->lobby);

    /* Each room begins at that hour's wave, and stops just before a checkpoint: the worst moment.
     */
    storage->lobby.start_wave = hour->standing.wave;
    store_fixture_open(storage);
    for (int room = 0; room < ROOMS; room++) {
        seat_crew(storage->rig, room);
    }
    rig_run(storage->rig, SECONDS(TAIL_SECONDS));
    store_fixture_close(storage);
    age_runs(storage, hour);
    assert_int_equal(stat(store_fixture_path(storage, RUNS_DB_FILE), &runs_db), 0);

    uint64_t start = uv_hrtime();
    clock_t cpu_start = clock();
    store_fixture_open(storage);
    printf("{\"rooms\":%" PRIu64 ",\"seconds\":%.2f,\"cpu_seconds\":%.2f,\"wave\":%" PRIu64
           ",\"journal_bytes_each\":%zu,\"checkpoint_bytes\":%zu,\"spool_bytes\":%jd}\n",
           store_health(storage->store).restored_runs, (double)(uv_hrtime() - start) / 1e9,
           (double)(clock() - cpu_start) / CLOCKS_PER_SEC, hour->standing.wave, hour->journal_bytes,
           hour->checkpoint_bytes, (intmax_t)runs_db.st_size);
    store_fixture_destroy(storage);
    arena_free(&hour->arena);
    free(hour);
    return EXIT_SUCCESS;
}
