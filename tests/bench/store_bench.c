/* store_bench.c: what the store alone costs. One real run is fed to it again, as 500 live rooms. */
#include "tests/support/postgres.h"
#include "tests/support/store_fixture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { ROOMS = 500, CREW = 4, RUN_SECONDS_MAX = 3600, MEASURED_SECONDS = 40, TURNS_A_SECOND = 50 };

typedef struct Second {
    Bytes journal, checkpoint;
    Standing standing;
} Second;

typedef struct CapturedRun {
    RunFacts facts;
    Second seconds[RUN_SECONDS_MAX];
    int count;
    size_t journal_bytes;
    bool has_ended;
    Arena arena;
} CapturedRun;

static Bytes keep(CapturedRun *captured, Bytes bytes)
{
    return (Bytes){arena_copy(&captured->arena, bytes.data, bytes.size, 1), bytes.size};
}

static void capture_opening(void *context, const RunFacts *facts)
{
    CapturedRun *captured = context;

    captured->facts = *facts;
    captured->facts.room = "den";
    captured->facts.level = "";
    captured->facts.content = keep(captured, facts->content);
}

static void capture_second(void *context, RunId id, Bytes journal, const Standing *standing)
{
    CapturedRun *captured = context;

    (void)id;
    assert_true(captured->count < RUN_SECONDS_MAX);
    captured->seconds[captured->count++] = (Second){keep(captured, journal), .standing = *standing};
    captured->journal_bytes += journal.size;
}

static void capture_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    CapturedRun *captured = context;

    (void)id;
    captured->seconds[captured->count - 1].checkpoint = keep(captured, checkpoint);
}

static void capture_close(void *context, RunId id)
{
    (void)id;
    ((CapturedRun *)context)->has_ended = true;
}

static void capture_run(CapturedRun *captured)
{
    LobbyDef def = default_lobby();
    def.archive = (Archive){captured,           capture_opening, capture_second,
                            capture_checkpoint, capture_close,   capture_close};
    Rig *rig = shipped_rig(def);

    for (int i = 0; i < CREW; i++) {
        rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
    }
    while (!captured->has_ended) {
        rig_run(rig, 1);
    }
    rig_destroy(rig);
}

typedef struct RoomCursor {
    RunId id;
    int second;
} RoomCursor;

static void feed_second(Archive archive, const CapturedRun *captured, RoomCursor *cursor)
{
    const Second *second = &captured->seconds[cursor->second];

    if (cursor->second++ == 0) {
        RunFacts facts = captured->facts;
        uv_random(NULL, NULL, &facts.id, sizeof facts.id, 0, NULL);
        facts.id = cursor->id = facts.id % INT64_MAX + 1;
        archive.open(archive.context, &facts);
    }
    archive.append(archive.context, cursor->id, second->journal, &second->standing);
    if (second->checkpoint.size > 0) {
        archive.checkpoint(archive.context, cursor->id, second->checkpoint);
    }
    if (cursor->second == captured->count) {
        archive.close(archive.context, cursor->id);
        cursor->second = 0;
    }
}

typedef struct Live {
    Archive archive;
    const CapturedRun *captured;
    RoomCursor rooms[ROOMS];
    uint64_t started_ms;
    int turns;
} Live;

static void on_turn(uv_timer_t *timer)
{
    Live *live = timer->data;
    int due = (int)(uv_now(timer->loop) - live->started_ms) * TURNS_A_SECOND / 1000;

    for (; live->turns < due; live->turns++) {
        for (int room = live->turns % TURNS_A_SECOND; room < ROOMS; room += TURNS_A_SECOND) {
            feed_second(live->archive, live->captured, &live->rooms[room]);
        }
    }
    if (live->turns >= MEASURED_SECONDS * TURNS_A_SECOND) {
        uv_close((uv_handle_t *)timer, NULL);
    }
}

typedef struct UsageSample {
    double cpu_seconds;
    int64_t disk_bytes, peak_kib, log_bytes, transactions;
    StoreHealth health;
} UsageSample;

static int64_t ask(const Postgres *postgres, const char *statement)
{
    return postgres == NULL ? 0 : postgres_number(postgres, statement);
}

static UsageSample sample_usage(const StoreFixture *storage, const Postgres *postgres)
{
    struct rusage usage;

    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return (UsageSample){
        .cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
        .disk_bytes = usage.ru_oublock * 512,
        .peak_kib = usage.ru_maxrss,
        .log_bytes = ask(postgres, "SELECT pg_current_wal_insert_lsn() - '0/0'"),
        /* Only one that writes is given a number. */
        .transactions = ask(postgres, "SELECT txid_snapshot_xmax(txid_current_snapshot())"),
        .health = store_health(storage->store),
    };
}

/* Every later run has the same score, and so stays off the board. */
static void fill_the_board(StoreFixture *storage, const CapturedRun *captured,
                           const Postgres *postgres)
{
    UsageSample before = sample_usage(storage, postgres);
    RoomCursor cursor = {0};

    for (int second = 0; second < BOARD_SIZE * captured->count; second++) {
        feed_second(store_archive(storage->store), captured, &cursor);
    }
    STORE_FIXTURE_AWAIT(storage, store_health(storage->store).verified_runs == BOARD_SIZE);
    UsageSample after = sample_usage(storage, postgres);
    printf("\"filmed_transactions\":%.2f,",
           (double)(after.transactions - before.transactions) / BOARD_SIZE);
    printf("\"filmed_cpu_ms\":%.1f,\"filmed_log_bytes\":%" PRId64 ",\"replay_bytes\":%zu,",
           (after.cpu_seconds - before.cpu_seconds) * 1000 / BOARD_SIZE,
           (after.log_bytes - before.log_bytes) / BOARD_SIZE,
           store_fixture_replay(storage, cursor.id).replay.size);
}

static void measure(const CapturedRun *captured, const Postgres *postgres)
{
    StoreFixture *storage = store_fixture_create(postgres == NULL ? NULL : postgres->url);
    uv_timer_t timer;

    store_fixture_open(storage);
    UsageSample idle = sample_usage(storage, postgres);
    printf("{\"database\":\"%s\",\"run_seconds\":%d,\"journal_bytes\":%zu,",
           postgres == NULL ? "sqlite" : "postgres", captured->count, captured->journal_bytes);
    fill_the_board(storage, captured, postgres);

    Live live = {store_archive(storage->store), .captured = captured};
    for (int room = 0; room < ROOMS; room++) {
        for (int second = 0; second < room * captured->count / ROOMS; second++) {
            feed_second(live.archive, captured, &live.rooms[room]);
        }
        STORE_FIXTURE_AWAIT(storage,
                            room % 50 != 49 || store_health(storage->store).unsaved_bytes == 0);
    }
    UsageSample before = sample_usage(storage, postgres);
    live.started_ms = uv_now(&storage->loop);
    uv_timer_init(&storage->loop, &timer);
    timer.data = &live;
    uv_timer_start(&timer, on_turn, 0, 1000 / TURNS_A_SECOND);
    uv_run(&storage->loop, UV_RUN_DEFAULT);
    UsageSample after = sample_usage(storage, postgres);

    int64_t runs = (int64_t)(after.health.recorded_runs - before.health.recorded_runs);
    printf("\"unfilmed_transactions\":%.2f,",
           (double)(after.transactions - before.transactions) / (double)runs);
    printf("\"runs\":%" PRId64 ",\"unfilmed_log_bytes\":%" PRId64 ",\"core_percent\":%.2f,"
           "\"disk_bytes_per_second\":%" PRId64 ",\"peak_growth_kib\":%" PRId64 "}\n",
           runs, (after.log_bytes - before.log_bytes) / runs,
           (after.cpu_seconds - before.cpu_seconds) * 100 / MEASURED_SECONDS,
           (after.disk_bytes - before.disk_bytes) / MEASURED_SECONDS,
           after.peak_kib - idle.peak_kib);
    store_fixture_destroy(storage);
}

/* `store_bench postgres` starts a PostgreSQL, and uses that. */
int main(int argc, char **argv)
{
    CapturedRun *captured = allocate(1, sizeof *captured);
    Postgres *postgres = argc > 1 && strcmp(argv[1], "postgres") == 0 ? postgres_create() : NULL;

    capture_run(captured);
    measure(captured, postgres);
    if (postgres != NULL) {
        postgres_destroy(postgres);
    }
    arena_free(&captured->arena);
    free(captured);
    return EXIT_SUCCESS;
}
