/* moving_runs.h: long ranked runs on a fleet, and checks that they survive a change of server. */
#pragma once

#include "tests/support/fleet_fixture.h"
#include "tests/support/web.h"

#define LONG_RUN_LEVEL "long.json"
/* The flags of a server whose runs give a score at once, and then last for minutes. */
#define LONG_RUNS "--level", LONG_RUN_LEVEL

/* As FLEET_TEST, with that level written. */
int long_runs_set_up(void **state);
#define LONG_RUNS_TEST(name) \
    cmocka_unit_test_setup_teardown(name, long_runs_set_up, fleet_tear_down)

/* What a player has to lose. */
typedef struct Progress {
    int seat;
    uint64_t score;
    char room[NAME_BYTES_MAX + 1];
} Progress;

/* From now on they only get ready, and their ship fires by itself. */
void stay_put(Player *player);
/* Does that, and waits until they have scored. */
Progress await_progress(FleetFixture *fleet, Player *player);
/* Waits until they have been sent on once more, and are in the game. */
void await_move(FleetFixture *fleet, const Player *player, uint64_t redirects_before);
/* Waits until they are in the game, and asserts that they have lost none of it. */
void await_return(FleetFixture *fleet, const Player *player, const Progress *progress);

/* Of a server that has ended, as the end of its pod would. */
void discard_data_folder(FleetFixture *fleet, int index);
double fleet_metric(FleetFixture *fleet, int index, const char *series);
/*
 * Closes the room. Asserts that it has had one run, which was taken over `moves` times, and which
 * verifies with at least that score.
 */
void assert_one_verified_run(FleetFixture *fleet, const Progress *progress, int moves);
