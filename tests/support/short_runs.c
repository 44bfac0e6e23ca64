#include "tests/support/short_runs.h"

#include <inttypes.h>

const char *short_runs_wall(ServerFixture *fixture, int seconds)
{
    const char *commands = "";

    for (int y = 5; y < GRID_HEIGHT - 3; y += 3) {
        commands = server_fixture_format(
            fixture,
            "%s%s{\"type\":\"SpawnEnemy\",\"timestamp\":%d,\"enemyId\":\"fast\","
            "\"speed\":80,\"position\":{\"x\":40,\"y\":%d}}",
            commands, commands[0] == '\0' ? "" : ",", seconds, y);
    }
    return commands;
}

ShortRuns *short_runs_prepare(ServerFixture *fixture)
{
    server_fixture_write(fixture, SHORT_RUN_LEVEL,
                         server_fixture_format(fixture, "[%s]", short_runs_wall(fixture, 0)));
    return arena_allocate(&fixture->arena, 1, sizeof(ShortRuns));
}

ShortRun *short_runs_start(ShortRuns *short_runs, const Address *server)
{
    assert_true(short_runs->count < SHORT_RUN_MAX);
    ShortRun *short_run = &short_runs->all[short_runs->count++];

    (void)snprintf(short_run->room, sizeof short_run->room, "short%d", short_runs->count);
    short_run->autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)short_runs->count);
    short_run->session = session_open(&enet_client_transport, server,
                                      &(JoinDef){.room = short_run->room}, clock_now());
    return short_run;
}

static void leave(ShortRun *short_run)
{
    session_close(short_run->session);
    short_run->session = NULL;
}

static bool play(ShortRun *short_run)
{
    session_update(short_run->session, autopilot_pilot(&short_run->autopilot), clock_now());
    if (session_state(short_run->session) != SESSION_PLAYING) {
        return false;
    }
    const View *view = client_view(session_client(short_run->session));
    if (view->scene->run.phase != PHASE_VICTORY && view->scene->run.phase != PHASE_DEFEAT) {
        return false;
    }
    short_run->score = view->scene->seats[view->seat].score;
    short_run->ended_at = clock_now();
    leave(short_run);
    return true;
}

int short_runs_play(ShortRuns *short_runs)
{
    for (int i = 0; i < short_runs->count; i++) {
        short_runs->ended_count += short_runs->all[i].session != NULL && play(&short_runs->all[i]);
    }
    return short_runs->ended_count;
}

ShortRuns *short_runs_serve(ServerFixture *fixture, const char *database)
{
    ShortRuns *short_runs = short_runs_prepare(fixture);

    server_fixture_serve(fixture, WORDS("--level", SHORT_RUN_LEVEL, "--database", database));
    return short_runs;
}

void short_runs_play_more(ShortRuns *short_runs, ServerFixture *fixture, int count)
{
    for (int i = 0; i < count; i++) {
        short_runs_start(short_runs, &fixture->address);
    }
    AWAIT(fixture, short_runs_play(short_runs) == short_runs->count);
}

void short_runs_abandon(ShortRuns *short_runs)
{
    for (int i = 0; i < short_runs->count; i++) {
        leave(&short_runs->all[i]);
    }
}

const char *short_run_query(ServerFixture *fixture, const ShortRun *short_run)
{
    return server_fixture_format(
        fixture,
        "SELECT count(*) FROM runs WHERE verdict IN (0, 2) AND room = '%s' AND score = %" PRIu64,
        short_run->room, short_run->score);
}
