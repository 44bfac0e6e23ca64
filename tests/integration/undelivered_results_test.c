#include "tests/support/mock_sidecar.h"
#include "tests/support/postgres_fixture.h"
#include "tests/support/short_runs.h"
#include "tests/support/web.h"

#include <signal.h>

static const char *visitor_of(ServerFixture *fixture, const char *room)
{
    char *rest = arena_copy_text(&fixture->arena, web_admin_output(fixture, WORDS("visitors")));
    const char *line = NULL;

    while (strcmp(json_at(fixture, line = strsep(&rest, "\n"), "room"), room) != 0) {
    }
    return json_at(fixture, line, "identity");
}

static void a_run_that_cannot_be_stored_holds_up_no_other_and_is_not_lost(void **state)
{
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;
    ShortRuns *short_runs = short_runs_serve(fixture, postgres->url);

    /* One is refused for what it holds. The other fails as a statement that takes too long would.
     */
    postgres_number(postgres,
                    "ALTER TABLE runs ADD CONSTRAINT fault CHECK (room <> 'short1');"
                    "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
                    " 'BEGIN RAISE query_canceled; END';"
                    "CREATE TRIGGER fault BEFORE INSERT ON runs FOR EACH ROW"
                    " WHEN (NEW.room = 'short2') EXECUTE FUNCTION fail();"
                    "ALTER TABLE recordings ADD CONSTRAINT no_replays CHECK (content IS NOT NULL)");
    short_runs_play_more(short_runs, fixture, 2);
    AWAIT(fixture, server_fixture_log_count(fixture, "query_canceled") > 0);
    short_runs_play_more(short_runs, fixture, 1);
    web_await_on_board(fixture, "short3");
    AWAIT(fixture, web_metric(fixture, "crownfire_refused_runs") == 1);
    assert_mentions(process_errors(fixture->server), "PostgreSQL refuses run");

    postgres_number(postgres, "DROP TRIGGER fault ON runs");
    web_await_on_board(fixture, "short2");
    AWAIT(fixture, web_metric(fixture, "crownfire_database_up") == 1);
    web_assert_admin_fails(fixture, WORDS("erase", visitor_of(fixture, "short1")), 1,
                           "refuses one of their runs");

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    postgres_number(postgres, "ALTER TABLE runs DROP CONSTRAINT fault");
    short_runs_serve(fixture, postgres->url);
    web_await_on_board(fixture, "short1");
    assert_int_equal(postgres_number(postgres, "SELECT count(*) FROM runs WHERE score > 0"), 3);
}

static void a_pod_that_ends_with_results_undelivered_fails(void **state)
{
    ServerFixture *fixture = ((PostgresFixture *)*state)->fixture;
    Postgres *postgres = ((PostgresFixture *)*state)->postgres;
    MockSidecar *mock = mock_sidecar_create(1);

    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    fixture->variables[0] =
        server_fixture_format(fixture, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    fixture->variables[1] = "CROWNFIRE_DRAIN_SECONDS=0";
    ShortRuns *short_runs = short_runs_serve(fixture, postgres->url);
    postgres_stop(postgres);
    short_runs_play_more(short_runs, fixture, 1);

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 1);
    assert_mentions(process_errors(fixture->server), "ends with the pod");
    fixture->server = NULL;
    mock_sidecar_destroy(mock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POSTGRES_FIXTURE_TEST(a_run_that_cannot_be_stored_holds_up_no_other_and_is_not_lost),
        POSTGRES_FIXTURE_TEST(a_pod_that_ends_with_results_undelivered_fails),
    };
    return RUN_WITH_POSTGRES(tests);
}
