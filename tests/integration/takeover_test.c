/* With --save-seconds, a run outlives a server that dies or freezes, and only one copy counts. */
#include "server/fleet/fleet_db.h"
#include "tests/support/moving_runs.h"

#include <signal.h>

#define SAVING LONG_RUNS, "--save-seconds", "1"

typedef struct Crew {
    Player *host;   /* dialled server 1, which has the room */
    Player *friend; /* dialled server 0, and was sent on */
    Progress host_progress, friend_progress;
} Crew;

/* A journal is on the disk within 1.5 s, and the save after that has it. */
static Crew play_until_saved(FleetFixture *fleet)
{
    fleet_start_all(fleet, WORDS(SAVING));
    Crew crew = {.host = fleet_join(fleet, 1, (JoinDef){.room = "den"})};

    crew.friend = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    stay_put(crew.friend);
    crew.host_progress = await_progress(fleet, crew.host);
    crew.friend_progress = await_progress(fleet, crew.friend);

    double saves = fleet_metric(fleet, 1, "crownfire_run_saves_total");
    AWAIT(fleet->base, fleet_metric(fleet, 1, "crownfire_run_saves_total") >= saves + 3);
    return crew;
}

static void await_takeover(FleetFixture *fleet, const Crew *crew)
{
    AWAIT(fleet->base, session_reconnects(crew->friend->session) > 0);
    await_return(fleet, crew->friend, &crew->friend_progress);
    assert_int_equal(fleet_holder(fleet, "den"), 0);
}

static void assert_old_copy_is_dropped(FleetFixture *fleet, const Crew *crew)
{
    AWAIT(fleet->base, session_reconnects(crew->host->session) > 0);
    await_return(fleet, crew->host, &crew->host_progress);
    AWAIT(fleet_use(fleet, 1),
          server_fixture_log_count(fleet->base, "the copy here is dropped") > 0);
    assert_int_equal(fleet_metric(fleet, 1, "crownfire_fenced_runs_total"), 1);
    assert_int_equal(fleet_metric(fleet, 1, "crownfire_rooms"), 0);
    assert_int_equal(fleet_players(fleet, 0), 2);

    assert_one_verified_run(fleet, &crew->host_progress, 1);
    assert_int_equal(fleet_metric(fleet, 0, "crownfire_recorded_runs_total"), 1);
    assert_int_equal(fleet_metric(fleet, 1, "crownfire_recorded_runs_total"), 0);
}

static void a_killed_servers_run_goes_on_elsewhere_and_its_restart_drops_its_copy(void **state)
{
    FleetFixture *fleet = *state;
    Crew crew = play_until_saved(fleet);

    fleet_end(fleet, 1, SIGKILL);
    await_takeover(fleet, &crew);
    fleet_start(fleet, 1, WORDS(SAVING));
    assert_int_equal(fleet_metric(fleet, 1, "crownfire_restored_runs_total"), 0);
    assert_old_copy_is_dropped(fleet, &crew);
}

/* At the worst moment: in a save and in a heartbeat, so that it keeps the locks of both. */
static void freeze_with_locks(FleetFixture *fleet)
{
    static const char waiting[] = "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted";
    Sql *sql = sql_for_postgres(fleet->postgres->url, &fleet_db_schema);
    Arena arena = {0};

    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &arena);
    sql_run(sql, "SELECT id FROM saved_runs FOR UPDATE", SQL_NO_ARGS);
    AWAIT(fleet->base, sql_number(sql, waiting, SQL_NO_ARGS) == 1);
    sql_run(sql, "SELECT id FROM fleet_servers WHERE address = $1 FOR UPDATE",
            SQL_ARGS(sql_text(fleet->servers[1].address_text)));
    AWAIT(fleet->base, sql_number(sql, waiting, SQL_NO_ARGS) == 2);
    process_signal(fleet->servers[1].process, SIGSTOP);
    assert_true(sql_end(sql));
    sql_free(sql);
    arena_free(&arena);
}

static void a_frozen_server_returns_to_find_its_run_elsewhere(void **state)
{
    FleetFixture *fleet = *state;
    Crew crew = play_until_saved(fleet);

    freeze_with_locks(fleet);
    await_takeover(fleet, &crew);
    process_signal(fleet->servers[1].process, SIGCONT);
    assert_old_copy_is_dropped(fleet, &crew);
    assert_int_equal(server_fixture_log_count(fleet_use(fleet, 1), "goes on alone"), 0);
}

static void saving_is_refused_outside_a_fleet(void **state)
{
    FleetFixture *fleet = *state;
    Process *server = server_fixture_run(
        fleet->base, WORDS("crownfire-server", "--port", "0", "--save-seconds", "5"));

    assert_int_equal(server->status, 2);
    assert_mentions(process_errors(server), "--save-seconds needs a fleet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LONG_RUNS_TEST(a_killed_servers_run_goes_on_elsewhere_and_its_restart_drops_its_copy),
        LONG_RUNS_TEST(a_frozen_server_returns_to_find_its_run_elsewhere),
        LONG_RUNS_TEST(saving_is_refused_outside_a_fleet),
    };
    return RUN_WITH_POSTGRES(tests);
}
