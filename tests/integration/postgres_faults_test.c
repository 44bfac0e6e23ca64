#include "tests/support/mock_sidecar.h"
#include "tests/support/postgres.h"
#include "tests/support/short_runs.h"
#include "tests/support/web.h"

#include <signal.h>

static Postgres *postgres;

static int set_up(void **state)
{
    postgres = *state;
    postgres_reset(postgres);
    return server_fixture_set_up(state);
}

static ShortRuns *serve(ServerFixture *fixture, const char *url)
{
    ShortRuns *short_runs = short_runs_prepare(fixture);

    server_fixture_serve(fixture, WORDS("--level", SHORT_RUN_LEVEL, "--database", url));
    return short_runs;
}

static void make_tables(ServerFixture *fixture, const Postgres *database)
{
    serve(fixture, database->url);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
}

static void play_runs(ServerFixture *fixture, ShortRuns *short_runs, int count)
{
    for (int i = 0; i < count; i++) {
        short_runs_start(short_runs, &fixture->address);
    }
    AWAIT(fixture, short_runs_play(short_runs) == short_runs->count);
}

static void await_on_board(ServerFixture *fixture, const char *room)
{
    AWAIT(fixture, (server_fixture_pass_ms(fixture, 100),
                    strstr(web_ask(fixture, (Fetch){.url = "/api/v1/scores"}).body, room) != NULL));
}

/* For new sessions only, as when a name comes to stand for another machine. */
static void set_read_only(const Postgres *database, const char *state)
{
    char statement[128];

    (void)snprintf(
        statement, sizeof statement,
        "BEGIN READ WRITE; ALTER DATABASE postgres SET default_transaction_read_only = %s; COMMIT",
        state);
    postgres_number(database, statement);
}

static void a_read_only_session_is_given_up_once_the_database_takes_writes(void **state)
{
    ServerFixture *fixture = *state;

    make_tables(fixture, postgres);
    set_read_only(postgres, "on");
    ShortRuns *short_runs = serve(fixture, postgres->url);
    play_runs(fixture, short_runs, 1);
    AWAIT(fixture, server_fixture_log_count(fixture, "read-only transaction") > 0);
    assert_string_equal(web_get(fixture, "/api/v1/boards"), "[]");

    set_read_only(postgres, "off");
    await_on_board(fixture, short_runs->all[0].room);
    AWAIT(fixture, web_metric(fixture, "crownfire_database_up") == 1);
}

static void of_several_hosts_the_one_that_takes_writes_is_used(void **state)
{
    ServerFixture *fixture = *state;
    Postgres *standby = postgres_create();

    set_read_only(standby, "on");
    serve(fixture, server_fixture_format(
                       fixture, "postgres://crownfire:%s@127.0.0.1:%u,127.0.0.1:%u/postgres",
                       POSTGRES_PASSWORD, standby->port, postgres->port));
    web_admin_output(fixture, WORDS("ban", "192.0.2.7"));
    assert_int_equal(postgres_number(postgres, "SELECT count(*) FROM bans"), 1);
    postgres_destroy(standby);
}

static void a_latin1_database_keeps_any_name_whole(void **state)
{
    static const char reason[] = "café Łódź 東京 🚀";
    ServerFixture *fixture = *state;

    postgres_number(postgres, "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    serve(fixture, server_fixture_format(fixture, "postgres://crownfire:%s@127.0.0.1:%u/latin",
                                         POSTGRES_PASSWORD, postgres->port));
    web_record_a_run(fixture, (JoinDef){.room = "Łódź"});
    web_admin_output(fixture, WORDS("ban", "192.0.2.7", "--reason", reason));
    assert_string_equal(json_at(fixture, web_admin_output(fixture, WORDS("bans")), "reason"),
                        reason);
    assert_int_equal(web_metric(fixture, "crownfire_storage_errors_total"), 0);
}

static void a_run_that_cannot_be_stored_holds_up_no_other_and_is_not_lost(void **state)
{
    ServerFixture *fixture = *state;
    ShortRuns *short_runs = serve(fixture, postgres->url);

    /* One is refused for what it holds. The other fails as a statement that takes too long would.
     */
    postgres_number(postgres,
                    "ALTER TABLE runs ADD CONSTRAINT fault CHECK (room <> 'short1');"
                    "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
                    " 'BEGIN RAISE query_canceled; END';"
                    "CREATE TRIGGER fault BEFORE INSERT ON runs FOR EACH ROW"
                    " WHEN (NEW.room = 'short2') EXECUTE FUNCTION fail();"
                    "ALTER TABLE recordings ADD CONSTRAINT no_replays CHECK (content IS NOT NULL)");
    play_runs(fixture, short_runs, 2);
    AWAIT(fixture, server_fixture_log_count(fixture, "query_canceled") > 0);
    play_runs(fixture, short_runs, 1);
    await_on_board(fixture, "short3");
    AWAIT(fixture, web_metric(fixture, "crownfire_refused_runs") == 1);
    assert_mentions(process_errors(fixture->server), "PostgreSQL refuses run");

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    postgres_number(postgres, "ALTER TABLE runs DROP CONSTRAINT fault; DROP TRIGGER fault ON runs");
    serve(fixture, postgres->url);
    await_on_board(fixture, "short1");
    await_on_board(fixture, "short2");
    assert_int_equal(postgres_number(postgres, "SELECT count(*) FROM runs WHERE score > 0"), 3);
}

static void a_pod_that_ends_with_results_undelivered_fails(void **state)
{
    ServerFixture *fixture = *state;
    MockSidecar *mock = mock_sidecar_create(1);

    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    fixture->variables[0] =
        server_fixture_format(fixture, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    fixture->variables[1] = "CROWNFIRE_DRAIN_SECONDS=0";
    ShortRuns *short_runs = serve(fixture, postgres->url);
    postgres_stop(postgres);
    play_runs(fixture, short_runs, 1);

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 1);
    assert_mentions(process_errors(fixture->server), "ends with the pod");
    fixture->server = NULL;
    mock_sidecar_destroy(mock);
}

static void the_url_may_come_from_a_file_and_the_password_from_a_windows_env_file(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, "url",
                         server_fixture_format(fixture,
                                               "postgres://crownfire@127.0.0.1:%u/postgres\r\n",
                                               postgres->port));
    fixture->variables[0] = "CROWNFIRE_DATABASE_FILE=url";
    fixture->variables[1] = "PGPASSWORD=" POSTGRES_PASSWORD "\r";
    server_fixture_serve(fixture, NULL);
    web_admin_output(fixture, WORDS("ban", "192.0.2.7"));
    assert_int_equal(postgres_number(postgres, "SELECT count(*) FROM bans"), 1);
    assert_int_equal(server_fixture_log_count(fixture, "postgres://"), 0);
}

#define POSTGRES_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, server_fixture_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        POSTGRES_TEST(a_read_only_session_is_given_up_once_the_database_takes_writes),
        POSTGRES_TEST(of_several_hosts_the_one_that_takes_writes_is_used),
        POSTGRES_TEST(a_latin1_database_keeps_any_name_whole),
        POSTGRES_TEST(a_run_that_cannot_be_stored_holds_up_no_other_and_is_not_lost),
        POSTGRES_TEST(a_pod_that_ends_with_results_undelivered_fails),
        POSTGRES_TEST(the_url_may_come_from_a_file_and_the_password_from_a_windows_env_file),
    };
    return RUN_WITH_POSTGRES(tests);
}
