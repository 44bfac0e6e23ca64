/* short_runs.h: runs that are over in a few seconds, and a tally of those that players saw end. */
#pragma once

#include "tests/support/server_fixture.h"

#define SHORT_RUN_LEVEL "short.json"

/* One player in a room of its own, who leaves when the results show. */
typedef struct ShortRun {
    char room[NAME_BYTES_MAX + 1];
    Session *session;
    Autopilot autopilot;
    Microseconds ended_at; /* 0 until then */
    uint64_t score;
} ShortRun;

enum { SHORT_RUN_MAX = 1024 };

/* Starts as {0}. */
typedef struct ShortRuns {
    ShortRun all[SHORT_RUN_MAX];
    int count, ended_count;
} ShortRuns;

/* A level's commands for a wall of enemies, so that every ship meets one. */
const char *short_runs_wall(ServerFixture *fixture, int seconds);
/* Writes SHORT_RUN_LEVEL, which is one wall, for a server's --level. */
ShortRuns *short_runs_prepare(ServerFixture *fixture);
ShortRun *short_runs_start(ShortRuns *short_runs, const Address *server);
/* Plays them all for a moment, and says how many have ended. Made to be awaited. */
int short_runs_play(ShortRuns *short_runs);
/* Prepares, and starts the fixture's server on that level and this database. */
ShortRuns *short_runs_serve(ServerFixture *fixture, const char *database);
/* Starts so many more on the fixture's server, and waits until all have ended. */
void short_runs_play_more(ShortRuns *short_runs, ServerFixture *fixture, int count);
/* Disconnects those that have not ended. */
void short_runs_abandon(ShortRuns *short_runs);
/* A statement that counts the runs with this one's room and score, verified unless off the board.
 */
const char *short_run_query(ServerFixture *fixture, const ShortRun *short_run);
