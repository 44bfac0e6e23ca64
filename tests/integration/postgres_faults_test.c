#include "tests/support/postgres_fixture.h"
#include "tests/support/short_runs.h"
#include "tests/support/web.h"

#include <signal.h>

/* The directory has a connection of its own. */
#define IN_A_FLEET "CROWNFIRE_PUBLIC_ADDRESS=127.0.0.1"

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
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;

    fixture->variables[0] = IN_A_FLEET;
    short_runs_serve(fixture, postgres->url);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    set_read_only(postgres, "on");
    ShortRuns *short_runs = short_runs_serve(fixture, postgres->url);
    short_runs_play_more(short_runs, fixture, 1);
    AWAIT(fixture, server_fixture_log_count(fixture, "read-only transaction") > 0);
    assert_string_equal(web_get(fixture, "/api/v1/boards"), "[]");

    set_read_only(postgres, "off");
    web_await_on_board(fixture, short_runs->all[0].room);
    AWAIT(fixture, web_metric(fixture, "crownfire_database_up") == 1);
    AWAIT(fixture, web_metric(fixture, "crownfire_directory_up") == 1);
}

static void a_read_only_database_is_not_in_use_again_just_because_no_result_waits(void **state)
{
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;

    fixture->variables[0] = IN_A_FLEET;
    server_fixture_serve(fixture, WORDS("--database", postgres->url, "--save-seconds", "1"));
    server_fixture_join(fixture, (JoinDef){0});
    AWAIT(fixture, web_metric(fixture, "crownfire_run_saves_total") > 0);
    set_read_only(postgres, "on");
    postgres_number(postgres, "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
                              " WHERE application_name = 'crownfire'");
    AWAIT(fixture, web_metric(fixture, "crownfire_storage_errors_total") >= 5);
    assert_int_equal(server_fixture_log_count(fixture, "in use again"), 0);

    set_read_only(postgres, "off");
    AWAIT(fixture, web_metric(fixture, "crownfire_database_up") == 1);
}

static void of_several_hosts_the_one_that_takes_writes_is_used(void **state)
{
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;
    Postgres *standby = postgres_create();

    set_read_only(standby, "on");
    short_runs_serve(
        fixture,
        server_fixture_format(fixture, "postgres://crownfire:%s@127.0.0.1:%u,127.0.0.1:%u/postgres",
                              POSTGRES_PASSWORD, standby->port, postgres->port));
    web_admin_output(fixture, WORDS("ban", "192.0.2.7"));
    assert_int_equal(postgres_number(postgres, "SELECT count(*) FROM bans"), 1);
    postgres_destroy(standby);
}

static void a_latin1_database_keeps_any_name_whole(void **state)
{
    static const char reason[] = "café Łódź 東京 🚀";
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;

    fixture->variables[0] = IN_A_FLEET;
    postgres_number(postgres, "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    short_runs_serve(fixture,
                     server_fixture_format(fixture, "postgres://crownfire:%s@127.0.0.1:%u/latin",
                                           POSTGRES_PASSWORD, postgres->port));
    web_record_a_run(fixture, (JoinDef){.room = "Łódź"});
    web_admin_output(fixture, WORDS("ban", "192.0.2.7", "--reason", reason));
    assert_string_equal(json_at(fixture, web_admin_output(fixture, WORDS("bans")), "reason"),
                        reason);
    assert_int_equal(web_metric(fixture, "crownfire_storage_errors_total"), 0);
    assert_int_equal(web_metric(fixture, "crownfire_directory_errors_total"), 0);
}

static void the_url_may_come_from_a_file_and_the_password_from_a_windows_env_file(void **state)
{
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        POSTGRES_FIXTURE_TEST(a_read_only_session_is_given_up_once_the_database_takes_writes),
        POSTGRES_FIXTURE_TEST(
            a_read_only_database_is_not_in_use_again_just_because_no_result_waits),
        POSTGRES_FIXTURE_TEST(of_several_hosts_the_one_that_takes_writes_is_used),
        POSTGRES_FIXTURE_TEST(a_latin1_database_keeps_any_name_whole),
        POSTGRES_FIXTURE_TEST(
            the_url_may_come_from_a_file_and_the_password_from_a_windows_env_file),
    };
    return RUN_WITH_POSTGRES(tests);
}
