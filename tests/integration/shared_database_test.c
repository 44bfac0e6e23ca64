#include "server/store/runs_db.h"
#include "tests/support/mock_sidecar.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/short_runs.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

typedef struct Fleet {
    Postgres *postgres;
    ServerFixture *fixtures[2];
    ShortRuns *short_runs;
} Fleet;

static int set_up(void **state)
{
    Fleet *fleet = allocate(1, sizeof *fleet);

    fleet->postgres = *state;
    postgres_reset(fleet->postgres);
    for (size_t i = 0; i < COUNT_OF(fleet->fixtures); i++) {
        assert_int_equal(server_fixture_set_up((void **)&fleet->fixtures[i]), 0);
        fleet->short_runs = short_runs_prepare(fleet->fixtures[i]);
    }
    *state = fleet;
    return 0;
}

static int tear_down(void **state)
{
    Fleet *fleet = *state;
    int result = 0;

    short_runs_abandon(fleet->short_runs);
    for (size_t i = 0; i < COUNT_OF(fleet->fixtures); i++) {
        ServerFixture *fixture = fleet->fixtures[i];
        for (int started = 0; started < fixture->process_count; started++) {
            assert_null(strstr(process_errors(&fixture->processes[started]), POSTGRES_PASSWORD));
            assert_null(strstr(process_output(&fixture->processes[started]), POSTGRES_PASSWORD));
        }
        result |= server_fixture_tear_down((void **)&fleet->fixtures[i]);
    }
    free(fleet);
    return result;
}

static void serve(Fleet *fleet, ServerFixture *fixture)
{
    server_fixture_serve(fixture,
                         WORDS("--level", SHORT_RUN_LEVEL, "--database", fleet->postgres->url));
}

static void start_a_run_on_each(Fleet *fleet)
{
    for (size_t i = 0; i < COUNT_OF(fleet->fixtures); i++) {
        short_runs_start(fleet->short_runs, &fleet->fixtures[i]->address);
    }
}

static void finish_runs(Fleet *fleet)
{
    AWAIT(fleet->fixtures[0], short_runs_play(fleet->short_runs) == fleet->short_runs->count);
}

static void await_each_run_exactly_once(Fleet *fleet)
{
    ServerFixture *fixture = fleet->fixtures[0];

    for (int i = 0; i < fleet->short_runs->count; i++) {
        const char *query = short_run_query(fixture, &fleet->short_runs->all[i]);
        for (int tries = 0; postgres_number(fleet->postgres, query) != 1; tries++) {
            assert_true(tries < 100);
            server_fixture_pass_ms(fixture, 300);
        }
    }
    assert_int_equal(postgres_number(fleet->postgres, "SELECT count(*) FROM runs WHERE score > 0"),
                     fleet->short_runs->count);
}

static void two_servers_share_a_board_across_an_outage_with_no_score_lost_or_doubled(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *first = fleet->fixtures[0];
    ServerFixture *second = fleet->fixtures[1];

    serve(fleet, first);
    serve(fleet, second);
    start_a_run_on_each(fleet);
    finish_runs(fleet);

    start_a_run_on_each(fleet);
    postgres_stop(fleet->postgres);
    finish_runs(fleet);
    AWAIT(first, server_fixture_log_count(first, "results wait") > 0);
    assert_int_equal(web_ask(first, (Fetch){.url = "/api/v1/scores"}).status, 503);

    /* What waits is on its disk, and it starts without the database. */
    const char *runs_db = server_fixture_path(second, "crownfire/" RUNS_DB_FILE);
    AWAIT(second,
          sqlite_number(runs_db, "SELECT count(*) FROM runs WHERE is_closed AND room = 'short4'"));
    server_fixture_end_server(second, SIGKILL);
    const char *stale_runs_db = server_fixture_path(second, "stale.db");
    sqlite_number(runs_db, server_fixture_format(second, "VACUUM INTO '%s'", stale_runs_db));
    serve(fleet, second);

    start_a_run_on_each(fleet);
    postgres_start(fleet->postgres);
    finish_runs(fleet);
    await_each_run_exactly_once(fleet);

    /* As if it had died between the database's commit and its own. */
    server_fixture_end_server(second, SIGTERM);
    scratch_copy(stale_runs_db, runs_db);
    serve(fleet, second);
    AWAIT(second, sqlite_number(runs_db, "SELECT count(*) FROM runs WHERE is_closed") == 0);
    await_each_run_exactly_once(fleet);

    assert_int_equal(postgres_number(fleet->postgres, "SELECT count(*) FROM boards"), 1);
    for (int i = 0; i < fleet->short_runs->count; i++) {
        assert_mentions(web_get(second, "/api/v1/scores"), fleet->short_runs->all[i].room);
    }
}

static void a_draining_server_waits_for_the_database_to_take_its_results(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixtures[0];
    MockSidecar *mock = mock_sidecar_create(1);

    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    fixture->variables[0] =
        server_fixture_format(fixture, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    serve(fleet, fixture);
    postgres_stop(fleet->postgres);
    short_runs_start(fleet->short_runs, &fixture->address);
    finish_runs(fleet);

    process_signal(fixture->server, SIGTERM);
    AWAIT(fixture, server_fixture_log_count(fixture, "draining") > 0);
    server_fixture_pass_ms(fixture, 1000);
    assert_int_equal(server_fixture_log_count(fixture, "stopping"), 0);
    postgres_start(fleet->postgres);
    AWAIT(fixture, process_has_ended(fixture->server));
    assert_int_equal(postgres_number(fleet->postgres, "SELECT sum(score)::bigint FROM runs"),
                     fleet->short_runs->all[0].score);
    assert_int_equal(mock_sidecar_status(mock).shutdowns, 1);
    mock_sidecar_destroy(mock);
}

static void a_ban_on_one_server_drops_the_player_from_another(void **state)
{
    Fleet *fleet = *state;
    JoinDef join = {.identity = key_random()};
    Key identity = public_key_of(&join.identity);
    char text[KEY_TEXT_SIZE];

    serve(fleet, fleet->fixtures[0]);
    serve(fleet, fleet->fixtures[1]);
    Player *player = server_fixture_join(fleet->fixtures[1], join);
    key_to_text(&identity, text);
    assert_int_equal(web_admin(fleet->fixtures[0], WORDS("ban", text))->status, 0);

    AWAIT(fleet->fixtures[1], session_state(player->session) == SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(player->session), DISCONNECT_BANNED);
}

static void one_command_copies_an_sqlite_store_and_can_be_repeated(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixtures[0];

    server_fixture_serve(fixture, WORDS("--level", SHORT_RUN_LEVEL));
    const ShortRun *short_run = short_runs_start(fleet->short_runs, &fixture->address);
    finish_runs(fleet);
    const char *query = short_run_query(fixture, short_run);
    AWAIT(fixture,
          sqlite_number(server_fixture_path(fixture, "crownfire/" SCORES_DB_FILE), query) == 1);

    for (int round = 0; round < 2; round++) {
        Process *tool = server_fixture_run(
            fixture, WORDS("crownfire-tool", "copy", "crownfire", fleet->postgres->url));
        assert_int_equal(tool->status, 0);
        assert_int_equal(json_line_number(process_output(tool), "new_runs"), round == 0);
    }
    await_each_run_exactly_once(fleet);

    /* A server that never saw the run serves its replay, and backs it up. */
    ServerFixture *other = fleet->fixtures[1];
    serve(fleet, other);
    AWAIT(other, strstr(web_get(other, "/api/v1/scores"), short_run->room) != NULL);
    const char *id = json_at(other, web_get(other, "/api/v1/scores"), "0.id");
    assert_mentions(web_get(other, server_fixture_format(other, "/api/v1/replays/%s", id)),
                    "CROWNFIRE REPLAY");
    const char *backup = json_at(other, process_output(web_admin(other, WORDS("backup"))), "path");
    assert_int_equal(sqlite_number(backup, query), 1);

    server_fixture_end_server(other, SIGTERM);
    postgres_reset(fleet->postgres);
    other->variables[0] =
        server_fixture_format(other, "CROWNFIRE_DATABASE=%s", fleet->postgres->url);
    assert_int_equal(
        server_fixture_run(other, WORDS("crownfire-tool", "restore", "latest"))->status, 0);
    await_each_run_exactly_once(fleet);
}

static void a_newer_database_stops_the_start(void **state)
{
    Fleet *fleet = *state;

    postgres_number(fleet->postgres, "CREATE TABLE crownfire_migrations AS SELECT 999 AS version");
    Process *server =
        server_fixture_run(fleet->fixtures[0], WORDS("crownfire-server", "--port", "0",
                                                     "--database", fleet->postgres->url));
    assert_int_equal(server->status, 1);
    assert_mentions(process_errors(server), "newer Crownfire");
}

/* Every test's tear-down looks for the password in all that was printed. */
static void a_mistyped_url_is_explained_without_its_password(void **state)
{
    static const char *const beginnings[] = {
        "postgres://crownfire:" POSTGRES_PASSWORD "%zz@127.0.0.1",
        "postgres://crownfire:x@" POSTGRES_PASSWORD "@127.0.0.1",
        "postgres://127.0.0.1:" POSTGRES_PASSWORD "/x@127.0.0.1",
        "postgress://crownfire:" POSTGRES_PASSWORD "@127.0.0.1",
    };
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixtures[0];

    /* However libpq might read these, it can reach only the test's own database. */
    fixture->variables[0] = "PGHOSTADDR=127.0.0.1";
    fixture->variables[1] = server_fixture_format(fixture, "PGPORT=%u", fleet->postgres->port);
    for (size_t i = 0; i < COUNT_OF(beginnings); i++) {
        const char *url =
            server_fixture_format(fixture, "%s:%u/postgres", beginnings[i], fleet->postgres->port);
        Process *server = server_fixture_run(
            fixture, WORDS("crownfire-server", "--port", "0", "--database", url));
        assert_int_equal(server->status, 1);
        assert_mentions(process_errors(server), "must be a URL like");
    }
    server_fixture_serve(
        fixture, WORDS("--database", server_fixture_format(
                                         fixture, "postgres://crownfire:%s2@127.0.0.1:%u/postgres",
                                         POSTGRES_PASSWORD, fleet->postgres->port)));
    AWAIT(fixture, server_fixture_log_count(fixture, "password authentication failed") > 0);
}

#define FLEET_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(two_servers_share_a_board_across_an_outage_with_no_score_lost_or_doubled),
        FLEET_TEST(a_draining_server_waits_for_the_database_to_take_its_results),
        FLEET_TEST(a_ban_on_one_server_drops_the_player_from_another),
        FLEET_TEST(one_command_copies_an_sqlite_store_and_can_be_repeated),
        FLEET_TEST(a_newer_database_stops_the_start),
        FLEET_TEST(a_mistyped_url_is_explained_without_its_password),
    };
    return RUN_WITH_POSTGRES(tests);
}
