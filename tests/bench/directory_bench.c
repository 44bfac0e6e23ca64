/* directory_bench.c: what 100 real directories, on simulated lobbies, cost a real PostgreSQL. */
#include "server/fleet/directory.h"
#include "tests/bench/simulated_lobby.h"
#include "tests/support/postgres.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    SERVERS = 100,
    ROOMS = SERVERS * SIMULATED_ROOMS,
    PLAYERS = ROOMS * SIMULATED_CREW,
    STAY_SECONDS = 600, /* of a player, and of a room */
    MEASURED_SECONDS = 20,
    STEP_MS = 5,
    WAIT_MAX = 16384,
    NS_PER_MS = 1000000,
};

typedef struct Fleet {
    Postgres *postgres;
    uv_loop_t loop;
    uv_timer_t step_timer;
    Lobby lobbies[SERVERS];
    Directory *directories[SERVERS];
    uint64_t joins, lists, listed_rooms;
    uint64_t waits_ns[WAIT_MAX];
    size_t wait_count;
} Fleet;

typedef struct Usage {
    double cpu_seconds;
    int64_t transactions, log_bytes;
} Usage;

static Fleet fleet;

static double cpu_seconds_of(pid_t pid)
{
    clockid_t clock = 0;
    struct timespec time = {0};

    if (clock_getcpuclockid(pid, &clock) == 0) {
        (void)clock_gettime(clock, &time);
    }
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Of all the database's processes. */
static double database_cpu_seconds(pid_t pid)
{
    char path[64];
    char *word = NULL;
    size_t size = 0;
    double seconds = cpu_seconds_of(pid);

    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/children", pid, pid);
    FILE *children = fopen(path, "r");
    assert_non_null(children);
    while (getdelim(&word, &size, ' ', children) > 0) {
        seconds += cpu_seconds_of((pid_t)strtol(word, NULL, 10));
    }
    free(word);
    (void)fclose(children);
    return seconds;
}

static Usage sample_usage(void)
{
    const Postgres *postgres = fleet.postgres;

    return (Usage){
        database_cpu_seconds(postgres->pid),
        postgres_number(postgres, "SELECT txid_snapshot_xmax(txid_current_snapshot())"),
        postgres_number(postgres, "SELECT pg_current_wal_insert_lsn() - '0/0'"),
    };
}

static void note_wait(uint64_t asked_ns)
{
    if (fleet.wait_count < WAIT_MAX) {
        fleet.waits_ns[fleet.wait_count++] = uv_hrtime() - asked_ns;
    }
}

static Lobby *any_lobby(void)
{
    return &fleet.lobbies[random_number() % SERVERS];
}

/* One in four opens a room. Of the rest, half name a room and half take quick play. */
static void join_and_leave(uint64_t number)
{
    if (number % SIMULATED_CREW == 0) {
        simulated_lobby_replace_room(any_lobby());
    } else if (random_number() % 2 == 0) {
        Key name = any_lobby()->names[random_number() % SIMULATED_ROOMS];
        simulated_lobby_ask(any_lobby(), (PlacementRequest){.name = name});
    } else {
        simulated_lobby_ask(any_lobby(), (PlacementRequest){.kind = PLACE_IN_QUICK_PLAY,
                                                            .game = {"survival"},
                                                            .identity = key_random()});
    }
    if (number % 2 == 0) {
        simulated_lobby_hold_seat(any_lobby());
    }
}

static void ignore(void *context)
{
    (void)context;
}

static void count_room(void *context, RoomReport *room, const char *server)
{
    (void)context, (void)room, (void)server;
    fleet.listed_rooms++;
}

static void on_step(uv_timer_t *timer)
{
    (void)timer; /* it only ends a turn of the loop */
}

static int compare(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static double wait_ms(size_t percentile)
{
    uint64_t wait_ns = fleet.waits_ns[fleet.wait_count * percentile / 100];
    return (double)wait_ns / NS_PER_MS;
}

static uint64_t count_errors(void)
{
    uint64_t errors = 0;

    for (int i = 0; i < SERVERS; i++) {
        errors += directory_status(fleet.directories[i]).errors;
    }
    return errors;
}

static void measure(const char *name, bool is_busy)
{
    Usage before = sample_usage();
    uint64_t start_ns = uv_hrtime();

    for (uint64_t ms = 0; ms < (uint64_t)MEASURED_SECONDS * 1000;
         ms = (uv_hrtime() - start_ns) / NS_PER_MS) {
        while (is_busy && fleet.joins < ms * PLAYERS / STAY_SECONDS / 1000) {
            join_and_leave(fleet.joins++);
        }
        while (is_busy && fleet.lists < ms * SERVERS / 1000) {
            directory_fetch_rooms(fleet.directories[fleet.lists++ % SERVERS], NULL, ignore);
        }
        uv_run(&fleet.loop, UV_RUN_ONCE);
    }
    Usage after = sample_usage();

    qsort(fleet.waits_ns, fleet.wait_count, sizeof *fleet.waits_ns, compare);
    directory_visit_rooms(fleet.directories[0], count_room, NULL);
    printf("{\"fleet\":\"%s\",\"servers\":%" PRId64 ",\"rooms\":%" PRId64
           ",\"joins_a_second\":%zu,\"database_cores\":%.3f,\"transactions_a_second\":%" PRId64
           ",\"log_bytes_a_second\":%" PRId64 ",\"median_wait_ms\":%.1f,\"p99_wait_ms\":%.1f,"
           "\"listed_rooms\":%" PRIu64 ",\"errors\":%" PRIu64 "}\n",
           name, postgres_number(fleet.postgres, "SELECT count(*) FROM fleet_servers"),
           postgres_number(fleet.postgres, "SELECT count(*) FROM fleet_rooms"),
           fleet.wait_count / MEASURED_SECONDS,
           (after.cpu_seconds - before.cpu_seconds) / MEASURED_SECONDS,
           (after.transactions - before.transactions) / MEASURED_SECONDS,
           (after.log_bytes - before.log_bytes) / MEASURED_SECONDS, wait_ms(50), wait_ms(99),
           fleet.listed_rooms, count_errors());
    (void)fflush(stdout); /* or a fork would print it again */
}

static void await_all(bool is_up)
{
    for (int i = 0; i < SERVERS; i++) {
        const Directory *directory = fleet.directories[i];
        while (directory_status(directory).is_up != is_up ||
               (is_up && directory_status(directory).rooms != ROOMS)) {
            uv_run(&fleet.loop, UV_RUN_ONCE);
        }
    }
}

static void measure_return(void)
{
    postgres_stop(fleet.postgres);
    await_all(false);
    postgres_start(fleet.postgres);

    uint64_t start_ns = uv_hrtime();
    await_all(true);
    printf("{\"fleet\":\"after an outage\",\"rejoin_seconds\":%.1f,\"table_bytes\":%" PRId64 "}\n",
           (double)(uv_hrtime() - start_ns) / 1e9,
           postgres_number(fleet.postgres, "SELECT sum(pg_total_relation_size(tablename::text))"
                                           " FROM pg_tables WHERE tablename ~ '^fleet_'"));
}

static void start_fleet(void)
{
    DirectoryDef def = {&fleet.loop, fleet.postgres->url, .key = {.secret = key_random()}};
    char address[DIRECTORY_ADDRESS_BYTES];

    postgres_number(fleet.postgres, "ALTER SYSTEM SET max_connections = 200");
    postgres_stop(fleet.postgres);
    postgres_start(fleet.postgres);
    assert_int_equal(uv_loop_init(&fleet.loop), 0);
    uv_timer_init(&fleet.loop, &fleet.step_timer);
    uv_timer_start(&fleet.step_timer, on_step, STEP_MS, STEP_MS);
    for (int i = 0; i < SERVERS; i++) {
        def.lobby = &fleet.lobbies[i];
        simulated_lobby_start(def.lobby, note_wait);
        fleet.directories[i] = directory_open(&def);
        assert_non_null(fleet.directories[i]);
        (void)snprintf(address, sizeof address, "server-%d.invalid:8448", i);
        directory_join(fleet.directories[i], address, address);
        uv_run(&fleet.loop, UV_RUN_ONCE); /* so that the heartbeats are spread */
    }
    await_all(true);
    postgres_number(fleet.postgres, "ANALYZE"); /* as autovacuum would */
}

TEST(a_hundred_servers)
{
    fleet.postgres = *state;
    start_fleet();
    measure("steady", false);
    measure("busy", true);
    measure_return();
    for (int i = 0; i < SERVERS; i++) {
        directory_stop(fleet.directories[i]);
    }
    for (int i = 0; i < SERVERS; i++) {
        directory_close(fleet.directories[i]);
    }
}

int main(void)
{
    const struct CMUnitTest cases[] = {cmocka_unit_test(a_hundred_servers)};
    return RUN_WITH_POSTGRES(cases);
}
