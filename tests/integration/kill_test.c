#include "server/store/scores_db.h"
#include "shared/numbers.h"
#include "tests/support/scratch.h"
#include "tests/support/short_runs.h"

#include <signal.h>
#include <stdlib.h>

/* The shortest run takes seconds, so several servers go side by side, each on its own folder. */
enum { VICTIMS = 4, KILLS_EACH = 5, SEED = 2026 };
enum { SHORT_RUNS_APART_US = 150000, KILL_WITHIN_US = 500000 };
/* Results show on the tick that ends a run, and the tick waits for no disk: this covers a write. */
enum { WRITE_US = 400000 };

typedef struct KilledServer {
    ServerFixture *fixture;
    ShortRuns *short_runs;
    int first_short_run, ended_before; /* as of its latest start */
    Microseconds next_short_run, delay, kill_at;
} KilledServer;

static int set_up(void **state)
{
    KilledServer *victims = allocate(VICTIMS, sizeof *victims);

    for (KilledServer *killed = victims; killed < victims + VICTIMS; killed++) {
        assert_int_equal(server_fixture_set_up((void **)&killed->fixture), 0);
        killed->short_runs = short_runs_prepare(killed->fixture);
    }
    *state = victims;
    return 0;
}

static int tear_down(void **state)
{
    KilledServer *victims = *state;
    int result = 0;

    for (KilledServer *killed = victims; killed < victims + VICTIMS; killed++) {
        result |= server_fixture_tear_down((void **)&killed->fixture);
    }
    free(victims);
    return result;
}

static void restart(KilledServer *killed, Microseconds delay)
{
    ShortRuns *short_runs = killed->short_runs;

    *killed = (KilledServer){killed->fixture, short_runs, short_runs->count,
                             short_runs->ended_count, .delay = delay};
    server_fixture_serve(killed->fixture, WORDS("--level", SHORT_RUN_LEVEL));
}

static void kill_now(KilledServer *killed)
{
    ShortRuns *short_runs = killed->short_runs;

    process_signal(killed->fixture->server, SIGKILL);
    AWAIT(killed->fixture, process_has_ended(killed->fixture->server));
    short_runs_abandon(short_runs);
    for (int i = killed->first_short_run; i < short_runs->count; i++) {
        if (short_runs->all[i].ended_at > killed->kill_at - WRITE_US) {
            short_runs->all[i].ended_at = 0;
        }
    }
}

/* Runs keep starting and ending, so that the kill falls among writes, deliveries and checks. */
static void play_towards_the_kill(KilledServer *killed)
{
    if (clock_now() >= killed->next_short_run) {
        short_runs_start(killed->short_runs, &killed->fixture->address);
        killed->next_short_run = clock_now() + SHORT_RUNS_APART_US;
    }
    if (short_runs_play(killed->short_runs) > killed->ended_before && killed->kill_at == 0) {
        killed->kill_at = clock_now() + WRITE_US + killed->delay;
    }
    if (killed->kill_at != 0 && clock_now() >= killed->kill_at) {
        kill_now(killed);
    }
}

static int count_survivors(KilledServer *victims)
{
    int count = 0;

    for (KilledServer *killed = victims; killed < victims + VICTIMS; killed++) {
        if (!killed->fixture->server->has_ended) {
            play_towards_the_kill(killed);
            count++;
        }
    }
    return count;
}

static void assert_every_score_is_kept(const KilledServer *killed)
{
    ServerFixture *fixture = killed->fixture;
    const char *scores_db = server_fixture_path(fixture, "crownfire/" SCORES_DB_FILE);
    int scored = 0;

    for (int i = 0; i < killed->short_runs->count; i++) {
        const ShortRun *short_run = &killed->short_runs->all[i];
        if (short_run->ended_at != 0) {
            const char *query = short_run_query(fixture, short_run);
            AWAIT(fixture, sqlite_number(scores_db, query) == 1);
            scored += short_run->score > 0;
        }
    }
    assert_true(scored >= KILLS_EACH);
    assert_int_equal(sqlite_number(scores_db, "SELECT count(*) FROM runs WHERE verdict > 2"), 0);
    assert_int_equal(sqlite_number(scores_db, "SELECT count(*) - count(DISTINCT room) FROM runs"),
                     0);
}

static void no_finished_score_is_lost_to_kill_9_at_twenty_seeded_moments(void **state)
{
    KilledServer *victims = *state;
    Random random = {.seed = SEED};

    for (int round = 0; round < KILLS_EACH; round++) {
        for (int i = 0; i < VICTIMS; i++) {
            restart(&victims[i], random_below(&random, KILL_WITHIN_US));
        }
        AWAIT(victims->fixture, count_survivors(victims) == 0);
    }
    for (int i = 0; i < VICTIMS; i++) {
        restart(&victims[i], 0);
        assert_every_score_is_kept(&victims[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            no_finished_score_is_lost_to_kill_9_at_twenty_seeded_moments, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
