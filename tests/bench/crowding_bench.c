/* crowding_bench.c: what bystanders get of a server while one address takes all that it can. */
#include "client/session/query.h"
#include "shared/places.h"
#include "tests/bench/greedy_visitor.h"
#include "tests/support/large_level.h"
#include "tests/support/many_runs.h"
#include "tests/support/two_addresses.h"
#include "tools/bots/websocket_client.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { STORED_RUNS = 1000000, STORED_BOARDS = 1000, MEASURED_US = 12 * US_PER_SECOND };
enum { MENU_GAP_US = US_PER_SECOND / 4, MENU_WAIT_US_MAX = 2 * US_PER_SECOND };

static const double snapshots_per_second_min = 29.5;

typedef struct Round {
    const char *max_clients;
    int places;
    int warm_up_seconds;
} Round;

/* No machine plays 4,000 bots beside the server, so the second is short of rooms and not of places.
 */
static const Round rounds[] = {{"256", 200, 2}, {"4000", 0, 12}};

typedef struct Menus {
    Query *query;
    Microseconds opened_at, slowest;
    int opened, failed;
} Menus;

static void prepare_data(ServerFixture *fixture)
{
    Arena arena = {0};

    assert_true(places_make_folder(server_fixture_path(fixture, "crownfire/levels")));
    large_level_write(server_fixture_path(fixture, "crownfire/levels/" LONG_LEVEL ".json"), 1000);
    large_level_write(server_fixture_path(fixture, "crownfire/levels/" BRIEF_LEVEL ".json"), 0.5);

    Sql *sql = sql_for_sqlite(server_fixture_path(fixture, "crownfire/" SCORES_DB_FILE),
                              &scores_db_schema);
    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &arena);
    sql_run(sql, "PRAGMA cache_size = -200000", SQL_NO_ARGS);
    many_runs_add(sql, STORED_RUNS, STORED_BOARDS);
    assert_true(sql_end(sql));
    sql_free(sql);
    arena_free(&arena);
}

static Way websocket_way(WebSocketClient *client, const char *url)
{
    char problem[SENTENCE_BYTES];

    assert_true(websocket_client_parse(client, url, problem) &&
                websocket_client_resolve(client, problem));
    return (Way){&client->transport, client->address};
}

static Player *join_by(ServerFixture *fixture, const Way *way, JoinDef join)
{
    Player *player = &fixture->players[fixture->player_count++];

    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    player->session = session_open(way->transport, &way->address, &join, clock_now());
    AWAIT(fixture, session_state(player->session) >= SESSION_PLAYING);
    return player;
}

/* Asks for each list over each transport, one after another. */
static void browse(Menus *menus, const Way ways[static WAY_COUNT])
{
    static const char *const paths[] = {"/api/v1/rooms", "/api/v1/scores", "/api/v1/boards"};
    Microseconds now = clock_now();

    if (menus->query == NULL && now - menus->opened_at >= MENU_GAP_US) {
        const Way *way = &ways[menus->opened % WAY_COUNT];
        menus->query = query_open(
            way->transport, &way->address,
            &(JoinDef){.question = paths[(size_t)menus->opened++ % COUNT_OF(paths)]}, now);
        menus->opened_at = now;
    }
    if (menus->query == NULL) {
        return;
    }
    const QueryReply *reply = query_update(menus->query, now);
    menus->slowest =
        now - menus->opened_at > menus->slowest ? now - menus->opened_at : menus->slowest;
    if (reply != NULL) {
        menus->failed += reply->status != 200;
        query_close(menus->query);
        menus->query = NULL;
    }
}

/* The CPU time of the thread that ticks, which tells an overworked server from a busy machine. */
static double tick_thread_ns(ServerFixture *fixture)
{
    FILE *file =
        fopen(server_fixture_format(fixture, "/proc/%d/schedstat", fixture->server->pid), "r");
    char line[128] = "";

    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    (void)fclose(file);
    return strtod(line, NULL);
}

static bool measure_bystanders(ServerFixture *fixture, const Way ways[static WAY_COUNT])
{
    static const char *const names[WAY_COUNT] = {"udp", "websocket"};
    Microseconds start = clock_now();
    uint64_t before[WAY_COUNT];
    Menus menus = {0};
    double ns_before = tick_thread_ns(fixture);
    bool holds = true;

    for (int i = 0; i < WAY_COUNT; i++) {
        before[i] = player_stats(&fixture->players[i]).snapshots;
    }
    for (; clock_now() - start < MEASURED_US; server_fixture_step(fixture)) {
        browse(&menus, ways);
    }
    query_close(menus.query);
    printf("\"tick_thread_percent\":%.0f,",
           (tick_thread_ns(fixture) - ns_before) / 10 / MEASURED_US);
    for (int i = 0; i < WAY_COUNT; i++) {
        double rate = (double)(player_stats(&fixture->players[i]).snapshots - before[i]) *
                      US_PER_SECOND / (double)(clock_now() - start);
        printf("\"%s_snapshots_per_second\":%.2f,", names[i], rate);
        holds = holds && rate >= snapshots_per_second_min;
    }
    printf("\"menus_opened\":%d,\"menus_failed\":%d,\"slowest_menu_ms\":%d,", menus.opened,
           menus.failed, (int)(menus.slowest / 1000));
    return holds && menus.failed == 0 && menus.slowest <= MENU_WAIT_US_MAX;
}

/* In a process of its own, so that its work does not hold up the bystanders' reading. */
static pid_t start_visitor(const GreedyVisitorDef *def, int *successes)
{
    (void)fflush(stdout);
    pid_t pid = fork();

    assert_true(pid >= 0);
    if (pid == 0) {
        greedy_visitor_run(def, successes);
        _exit(EXIT_SUCCESS);
    }
    return pid;
}

static bool play_round(ServerFixture *fixture, const Round *round)
{
    WebSocketClient near, far;
    JoinDef away = {.room = "away", .room_password = "first"};
    int *successes = mmap(NULL, ROLE_COUNT * sizeof(int), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    (void)remove(server_fixture_path(fixture, "crownfire/runs.db"));
    two_addresses_serve(fixture, round->max_clients);
    const Way ways[] = {{&enet_client_transport, second_address()},
                        websocket_way(&far, "http://" SECOND_IP ":8448/")};
    GreedyVisitorDef def = {
        .ways = {{&enet_client_transport, fixture->address},
                 websocket_way(&near, "http://127.0.0.1:8448/")},
        .places = round->places,
        .all_roles_at = clock_now() + (Microseconds)round->warm_up_seconds * US_PER_SECOND,
    };
    /* It goes on for a moment after the measurement, while two more bystanders come. */
    def.ends_at = def.all_roles_at + MEASURED_US + US_PER_SECOND;
    pid_t visitor = start_visitor(&def, successes);

    fixture->player_count = 0;
    join_by(fixture, &ways[0], (JoinDef){.room = "udp"});
    join_by(fixture, &ways[1], (JoinDef){.room = "websocket"});
    player_quit(join_by(fixture, &ways[0], away));
    AWAIT(fixture, clock_now() >= def.all_roles_at);

    printf("{\"max_clients\":%s,", round->max_clients);
    bool holds = measure_bystanders(fixture, ways);
    printf("\"players\":%.0f,\"rooms\":%.0f,", server_fixture_status(fixture, "players"),
           server_fixture_status(fixture, "rooms"));
    /* Only a room that was kept still has its password. */
    away.room_password = "another";
    bool is_kept = session_disconnect_reason(join_by(fixture, &ways[1], away)->session) ==
                   DISCONNECT_ROOM_PASSWORD;
    bool has_joined = player_is_playing(join_by(fixture, &ways[0], (JoinDef){.room = "late"}));
    printf("\"held_room_kept\":%s,\"late_join\":%s,", is_kept ? "true" : "false",
           has_joined ? "true" : "false");

    int status = 0;
    AWAIT(fixture, waitpid(visitor, &status, WNOHANG) == visitor);
    assert_int_equal(status, 0);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        printf("\"%s\":%d,", role_name(role), successes[role]);
        /* A load that did not happen proves nothing. */
        holds = holds && (successes[role] > 0 || (role == ROLE_PLACE_TAKER && round->places == 0));
    }
    for (int i = 0; i < fixture->player_count; i++) {
        player_leave(&fixture->players[i]);
    }
    Microseconds stopped_at = clock_now();
    holds = server_fixture_end_server(fixture, SIGTERM) == 0 && holds && is_kept && has_joined;
    fixture->server = NULL;
    printf("\"stop_ms\":%d,\"met\":%s}\n", (int)((clock_now() - stopped_at) / 1000),
           holds ? "true" : "false");
    (void)munmap(successes, ROLE_COUNT * sizeof(int));
    return holds;
}

int main(void)
{
    void *fixture = NULL;
    struct rlimit files;
    bool holds = true;

    assert_int_equal(getrlimit(RLIMIT_NOFILE, &files), 0);
    files.rlim_cur = files.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &files), 0);
    assert_int_equal(server_fixture_set_up(&fixture), 0);
    prepare_data(fixture);
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        holds = play_round(fixture, &rounds[i]) && holds;
    }
    return server_fixture_tear_down(&fixture) == 0 && holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
