#include "server/store/runs_db.h"
#include "tests/support/mock_sidecar.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/sprints.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

typedef struct Fleet {
    Postgres *postgres;
    Venue *venues[2];
    Sprints *sprints;
} Fleet;

static int set_up(void **state)
{
    Fleet *fleet = allocate(1, sizeof *fleet);

    fleet->postgres = *state;
    postgres_reset(fleet->postgres);
    for (size_t i = 0; i < COUNT_OF(fleet->venues); i++) {
        assert_int_equal(venue_set_up((void **)&fleet->venues[i]), 0);
        fleet->sprints = sprints_prepare(fleet->venues[i]);
    }
    *state = fleet;
    return 0;
}

static int tear_down(void **state)
{
    Fleet *fleet = *state;
    int result = 0;

    sprints_abandon(fleet->sprints);
    for (size_t i = 0; i < COUNT_OF(fleet->venues); i++) {
        Venue *venue = fleet->venues[i];
        for (int started = 0; started < venue->process_count; started++) {
            assert_null(strstr(process_errors(&venue->processes[started]), POSTGRES_PASSWORD));
            assert_null(strstr(process_output(&venue->processes[started]), POSTGRES_PASSWORD));
        }
        result |= venue_tear_down((void **)&fleet->venues[i]);
    }
    free(fleet);
    return result;
}

static void serve(Fleet *fleet, Venue *venue)
{
    venue_serve(venue, WORDS("--level", SPRINT_LEVEL, "--database", fleet->postgres->url));
}

static void start_a_run_on_each(Fleet *fleet)
{
    for (size_t i = 0; i < COUNT_OF(fleet->venues); i++) {
        sprints_start(fleet->sprints, &fleet->venues[i]->address);
    }
}

static void finish_runs(Fleet *fleet)
{
    AWAIT(fleet->venues[0], sprints_play(fleet->sprints) == fleet->sprints->count);
}

static void await_each_run_exactly_once(Fleet *fleet)
{
    Venue *venue = fleet->venues[0];

    for (int i = 0; i < fleet->sprints->count; i++) {
        const char *query = sprint_query(venue, &fleet->sprints->all[i]);
        for (int tries = 0; postgres_number(fleet->postgres, query) != 1; tries++) {
            assert_true(tries < 100);
            venue_pass_ms(venue, 300);
        }
    }
    assert_int_equal(postgres_number(fleet->postgres, "SELECT count(*) FROM runs WHERE score > 0"),
                     fleet->sprints->count);
}

static void two_servers_share_a_board_across_an_outage_with_no_score_lost_or_doubled(void **state)
{
    Fleet *fleet = *state;
    Venue *first = fleet->venues[0];
    Venue *second = fleet->venues[1];

    serve(fleet, first);
    serve(fleet, second);
    start_a_run_on_each(fleet);
    finish_runs(fleet);

    start_a_run_on_each(fleet);
    postgres_stop(fleet->postgres);
    finish_runs(fleet);
    AWAIT(first, venue_log_count(first, "results wait") > 0);
    assert_int_equal(web_ask(first, (Fetch){.url = "/api/v1/scores"}).status, 503);

    /* What waits is on its disk, and it starts without the database. */
    const char *runs_db = venue_path(second, "crownfire/" RUNS_DB_FILE);
    AWAIT(second,
          sqlite_number(runs_db, "SELECT count(*) FROM runs WHERE is_closed AND room = 'sprint4'"));
    venue_end_server(second, SIGKILL);
    const char *stale_runs_db = venue_path(second, "stale.db");
    sqlite_number(runs_db, venue_format(second, "VACUUM INTO '%s'", stale_runs_db));
    serve(fleet, second);

    start_a_run_on_each(fleet);
    postgres_start(fleet->postgres);
    finish_runs(fleet);
    await_each_run_exactly_once(fleet);

    /* As if it had died between the database's commit and its own. */
    venue_end_server(second, SIGTERM);
    scratch_copy(stale_runs_db, runs_db);
    serve(fleet, second);
    AWAIT(second, sqlite_number(runs_db, "SELECT count(*) FROM runs WHERE is_closed") == 0);
    await_each_run_exactly_once(fleet);

    assert_int_equal(postgres_number(fleet->postgres, "SELECT count(*) FROM boards"), 1);
    for (int i = 0; i < fleet->sprints->count; i++) {
        assert_mentions(web_get(second, "/api/v1/scores"), fleet->sprints->all[i].room);
    }
}

static void a_draining_server_waits_for_the_database_to_take_its_results(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venues[0];
    MockSidecar *mock = mock_sidecar_create(1);

    mock_sidecar_attend(mock, SIDECAR_PRESENT);
    venue->variables[0] = venue_format(venue, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    serve(fleet, venue);
    postgres_stop(fleet->postgres);
    sprints_start(fleet->sprints, &venue->address);
    finish_runs(fleet);

    process_signal(venue->server, SIGTERM);
    AWAIT(venue, venue_log_count(venue, "draining") > 0);
    venue_pass_ms(venue, 1000);
    assert_int_equal(venue_log_count(venue, "stopping"), 0);
    postgres_start(fleet->postgres);
    AWAIT(venue, process_has_ended(venue->server));
    assert_int_equal(postgres_number(fleet->postgres, "SELECT sum(score)::bigint FROM runs"),
                     fleet->sprints->all[0].score);
    assert_int_equal(mock_sidecar_record(mock).shutdowns, 1);
    mock_sidecar_destroy(mock);
}

static void a_ban_on_one_server_drops_the_player_from_another(void **state)
{
    Fleet *fleet = *state;
    JoinDef join = {.identity = key_random()};
    Key identity = public_key_of(&join.identity);
    char text[KEY_TEXT_SIZE];

    serve(fleet, fleet->venues[0]);
    serve(fleet, fleet->venues[1]);
    Player *player = venue_join(fleet->venues[1], join);
    key_to_text(&identity, text);
    assert_int_equal(web_admin(fleet->venues[0], WORDS("ban", text))->status, 0);

    AWAIT(fleet->venues[1], session_state(player->session) == SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(player->session), DISCONNECT_BANNED);
}

static void one_command_copies_an_sqlite_store_and_can_be_repeated(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venues[0];

    venue_serve(venue, WORDS("--level", SPRINT_LEVEL));
    const Sprint *sprint = sprints_start(fleet->sprints, &venue->address);
    finish_runs(fleet);
    const char *query = sprint_query(venue, sprint);
    AWAIT(venue, sqlite_number(venue_path(venue, "crownfire/" SCORES_DB_FILE), query) == 1);

    for (int round = 0; round < 2; round++) {
        Process *tool =
            venue_run(venue, WORDS("crownfire-tool", "copy", "crownfire", fleet->postgres->url));
        assert_int_equal(tool->status, 0);
        assert_int_equal(json_line_number(process_output(tool), "new_runs"), round == 0);
    }
    await_each_run_exactly_once(fleet);

    /* A server that never saw the run serves its replay, and backs it up. */
    Venue *other = fleet->venues[1];
    serve(fleet, other);
    AWAIT(other, strstr(web_get(other, "/api/v1/scores"), sprint->room) != NULL);
    const char *id = json_at(other, web_get(other, "/api/v1/scores"), "0.id");
    assert_mentions(web_get(other, venue_format(other, "/api/v1/replays/%s", id)),
                    "CROWNFIRE REPLAY");
    const char *backup = json_at(other, process_output(web_admin(other, WORDS("backup"))), "path");
    assert_int_equal(sqlite_number(backup, query), 1);
}

static void a_newer_database_stops_the_start(void **state)
{
    Fleet *fleet = *state;

    postgres_number(fleet->postgres, "CREATE TABLE crownfire_migrations AS SELECT 999 AS version");
    Process *server = venue_run(fleet->venues[0], WORDS("crownfire-server", "--port", "0",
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
    Venue *venue = fleet->venues[0];

    /* However libpq might read these, it can reach only the test's own database. */
    venue->variables[0] = "PGHOSTADDR=127.0.0.1";
    venue->variables[1] = venue_format(venue, "PGPORT=%u", fleet->postgres->port);
    for (size_t i = 0; i < COUNT_OF(beginnings); i++) {
        const char *url =
            venue_format(venue, "%s:%u/postgres", beginnings[i], fleet->postgres->port);
        Process *server =
            venue_run(venue, WORDS("crownfire-server", "--port", "0", "--database", url));
        assert_int_equal(server->status, 1);
        assert_mentions(process_errors(server), "must be a URL like");
    }
    venue_serve(venue, WORDS("--database",
                             venue_format(venue, "postgres://crownfire:%s2@127.0.0.1:%u/postgres",
                                          POSTGRES_PASSWORD, fleet->postgres->port)));
    AWAIT(venue, venue_log_count(venue, "password authentication failed") > 0);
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
