/* store_bench.c: what the store alone costs. One real run is fed to it again, as 500 live rooms. */
#include "tests/support/postgres.h"
#include "tests/support/vault.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { ROOMS = 500, CREW = 4, RUN_SECONDS_MAX = 3600, MEASURED_SECONDS = 40, TURNS_A_SECOND = 50 };

typedef struct Second {
    Bytes journal, checkpoint;
    Standing standing;
} Second;

typedef struct Tape {
    RunFacts facts;
    Second seconds[RUN_SECONDS_MAX];
    int count;
    size_t journal_bytes;
    bool has_ended;
    Arena arena;
} Tape;

static Bytes keep(Tape *tape, Bytes bytes)
{
    return (Bytes){arena_copy(&tape->arena, bytes.data, bytes.size, 1), bytes.size};
}

static void tape_opening(void *context, const RunFacts *facts)
{
    Tape *tape = context;

    tape->facts = *facts;
    tape->facts.room = "den";
    tape->facts.level = "";
    tape->facts.content = keep(tape, facts->content);
}

static void tape_second(void *context, RunId id, Bytes journal, const Standing *standing)
{
    Tape *tape = context;

    (void)id;
    assert_true(tape->count < RUN_SECONDS_MAX);
    tape->seconds[tape->count++] = (Second){keep(tape, journal), .standing = *standing};
    tape->journal_bytes += journal.size;
}

static void tape_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    Tape *tape = context;

    (void)id;
    tape->seconds[tape->count - 1].checkpoint = keep(tape, checkpoint);
}

static void tape_close(void *context, RunId id)
{
    (void)id;
    ((Tape *)context)->has_ended = true;
}

static void tape_a_run(Tape *tape)
{
    LobbyDef def = default_lobby();
    def.archive = (Archive){tape, tape_opening, tape_second, tape_checkpoint, tape_close};
    Rig *rig = shipped_rig(def);

    for (int i = 0; i < CREW; i++) {
        rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
    }
    while (!tape->has_ended) {
        rig_run(rig, 1);
    }
    rig_destroy(rig);
}

typedef struct Echo {
    RunId id;
    int second;
} Echo;

static void echo_a_second(Archive archive, const Tape *tape, Echo *echo)
{
    const Second *second = &tape->seconds[echo->second];

    if (echo->second++ == 0) {
        RunFacts facts = tape->facts;
        uv_random(NULL, NULL, &facts.id, sizeof facts.id, 0, NULL);
        facts.id = echo->id = facts.id % INT64_MAX + 1;
        archive.open(archive.context, &facts);
    }
    archive.append(archive.context, echo->id, second->journal, &second->standing);
    if (second->checkpoint.size > 0) {
        archive.checkpoint(archive.context, echo->id, second->checkpoint);
    }
    if (echo->second == tape->count) {
        archive.close(archive.context, echo->id);
        echo->second = 0;
    }
}

typedef struct Live {
    Archive archive;
    const Tape *tape;
    Echo rooms[ROOMS];
    uint64_t started_ms;
    int turns;
} Live;

static void on_turn(uv_timer_t *timer)
{
    Live *live = timer->data;
    int due = (int)(uv_now(timer->loop) - live->started_ms) * TURNS_A_SECOND / 1000;

    for (; live->turns < due; live->turns++) {
        for (int room = live->turns % TURNS_A_SECOND; room < ROOMS; room += TURNS_A_SECOND) {
            echo_a_second(live->archive, live->tape, &live->rooms[room]);
        }
    }
    if (live->turns >= MEASURED_SECONDS * TURNS_A_SECOND) {
        uv_close((uv_handle_t *)timer, NULL);
    }
}

typedef struct Reading {
    double cpu_seconds;
    int64_t disk_bytes, peak_kib, log_bytes, transactions;
    StoreHealth health;
} Reading;

static int64_t ask(const Postgres *postgres, const char *statement)
{
    return postgres == NULL ? 0 : postgres_number(postgres, statement);
}

static Reading take_reading(const Vault *vault, const Postgres *postgres)
{
    struct rusage usage;

    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return (Reading){
        .cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
        .disk_bytes = usage.ru_oublock * 512,
        .peak_kib = usage.ru_maxrss,
        .log_bytes = ask(postgres, "SELECT pg_current_wal_insert_lsn() - '0/0'"),
        /* Only one that writes is given a number. */
        .transactions = ask(postgres, "SELECT txid_snapshot_xmax(txid_current_snapshot())"),
        .health = store_health(vault->store),
    };
}

/* Every later run has the same score, and so stays off the board. */
static void fill_the_board(Vault *vault, const Tape *tape, const Postgres *postgres)
{
    Reading before = take_reading(vault, postgres);
    Echo echo = {0};

    for (int second = 0; second < BOARD_SIZE * tape->count; second++) {
        echo_a_second(store_archive(vault->store), tape, &echo);
    }
    VAULT_AWAIT(vault, store_health(vault->store).verified_runs == BOARD_SIZE);
    Reading after = take_reading(vault, postgres);
    printf("\"filmed_transactions\":%.2f,",
           (double)(after.transactions - before.transactions) / BOARD_SIZE);
    printf("\"filmed_cpu_ms\":%.1f,\"filmed_log_bytes\":%" PRId64 ",\"replay_bytes\":%zu,",
           (after.cpu_seconds - before.cpu_seconds) * 1000 / BOARD_SIZE,
           (after.log_bytes - before.log_bytes) / BOARD_SIZE,
           vault_replay(vault, echo.id).replay.size);
}

static void measure(const Tape *tape, const Postgres *postgres)
{
    Vault *vault = vault_create(postgres == NULL ? NULL : postgres->url);
    uv_timer_t timer;

    vault_open(vault);
    Reading idle = take_reading(vault, postgres);
    printf("{\"database\":\"%s\",\"run_seconds\":%d,\"journal_bytes\":%zu,",
           postgres == NULL ? "sqlite" : "postgres", tape->count, tape->journal_bytes);
    fill_the_board(vault, tape, postgres);

    Live live = {store_archive(vault->store), .tape = tape};
    for (int room = 0; room < ROOMS; room++) {
        for (int second = 0; second < room * tape->count / ROOMS; second++) {
            echo_a_second(live.archive, tape, &live.rooms[room]);
        }
        VAULT_AWAIT(vault, room % 50 != 49 || store_health(vault->store).unsaved_bytes == 0);
    }
    Reading before = take_reading(vault, postgres);
    live.started_ms = uv_now(&vault->loop);
    uv_timer_init(&vault->loop, &timer);
    timer.data = &live;
    uv_timer_start(&timer, on_turn, 0, 1000 / TURNS_A_SECOND);
    uv_run(&vault->loop, UV_RUN_DEFAULT);
    Reading after = take_reading(vault, postgres);

    int64_t runs = (int64_t)(after.health.recorded_runs - before.health.recorded_runs);
    printf("\"unfilmed_transactions\":%.2f,",
           (double)(after.transactions - before.transactions) / (double)runs);
    printf("\"runs\":%" PRId64 ",\"unfilmed_log_bytes\":%" PRId64 ",\"core_percent\":%.2f,"
           "\"disk_bytes_per_second\":%" PRId64 ",\"peak_growth_kib\":%" PRId64 "}\n",
           runs, (after.log_bytes - before.log_bytes) / runs,
           (after.cpu_seconds - before.cpu_seconds) * 100 / MEASURED_SECONDS,
           (after.disk_bytes - before.disk_bytes) / MEASURED_SECONDS,
           after.peak_kib - idle.peak_kib);
    vault_destroy(vault);
}

/* `store_bench postgres` starts a PostgreSQL, and uses that. */
int main(int argc, char **argv)
{
    Tape *tape = allocate(1, sizeof *tape);
    Postgres *postgres = argc > 1 && strcmp(argv[1], "postgres") == 0 ? postgres_create() : NULL;

    tape_a_run(tape);
    measure(tape, postgres);
    if (postgres != NULL) {
        postgres_destroy(postgres);
    }
    arena_free(&tape->arena);
    free(tape);
    return EXIT_SUCCESS;
}
