#include "server/store/scores_db.h"
#include "shared/numbers.h"
#include "tests/support/scratch.h"
#include "tests/support/sprints.h"

#include <signal.h>
#include <stdlib.h>

/* The shortest run takes seconds, so several servers go side by side, each on its own folder. */
enum { VICTIMS = 4, KILLS_EACH = 5, SEED = 2026 };
enum { SPRINTS_APART_US = 150000, KILL_WITHIN_US = 500000 };
/* Results show on the tick that ends a run, and the tick waits for no disk: this covers a write. */
enum { WRITE_US = 400000 };

typedef struct Victim {
    Venue *venue;
    Sprints *sprints;
    int first_sprint, ended_before; /* as of its latest start */
    Microseconds next_sprint, delay, kill_at;
} Victim;

static int set_up(void **state)
{
    Victim *victims = allocate(VICTIMS, sizeof *victims);

    for (Victim *victim = victims; victim < victims + VICTIMS; victim++) {
        assert_int_equal(venue_set_up((void **)&victim->venue), 0);
        victim->sprints = sprints_prepare(victim->venue);
    }
    *state = victims;
    return 0;
}

static int tear_down(void **state)
{
    Victim *victims = *state;
    int result = 0;

    for (Victim *victim = victims; victim < victims + VICTIMS; victim++) {
        result |= venue_tear_down((void **)&victim->venue);
    }
    free(victims);
    return result;
}

static void revive(Victim *victim, Microseconds delay)
{
    Sprints *sprints = victim->sprints;

    *victim =
        (Victim){victim->venue, sprints, sprints->count, sprints->ended_count, .delay = delay};
    venue_serve(victim->venue, WORDS("--level", SPRINT_LEVEL));
}

static void kill_now(Victim *victim)
{
    Sprints *sprints = victim->sprints;

    process_signal(victim->venue->server, SIGKILL);
    AWAIT(victim->venue, process_has_ended(victim->venue->server));
    sprints_abandon(sprints);
    for (int i = victim->first_sprint; i < sprints->count; i++) {
        if (sprints->all[i].ended_at > victim->kill_at - WRITE_US) {
            sprints->all[i].ended_at = 0;
        }
    }
}

/* Runs keep starting and ending, so that the kill falls among writes, deliveries and checks. */
static void play_towards_the_kill(Victim *victim)
{
    if (clock_now() >= victim->next_sprint) {
        sprints_start(victim->sprints, &victim->venue->address);
        victim->next_sprint = clock_now() + SPRINTS_APART_US;
    }
    if (sprints_play(victim->sprints) > victim->ended_before && victim->kill_at == 0) {
        victim->kill_at = clock_now() + WRITE_US + victim->delay;
    }
    if (victim->kill_at != 0 && clock_now() >= victim->kill_at) {
        kill_now(victim);
    }
}

static int count_survivors(Victim *victims)
{
    int count = 0;

    for (Victim *victim = victims; victim < victims + VICTIMS; victim++) {
        if (!victim->venue->server->has_ended) {
            play_towards_the_kill(victim);
            count++;
        }
    }
    return count;
}

static void assert_every_score_is_kept(const Victim *victim)
{
    Venue *venue = victim->venue;
    const char *scores_db = venue_path(venue, "crownfire/" SCORES_DB_FILE);
    int scored = 0;

    for (int i = 0; i < victim->sprints->count; i++) {
        const Sprint *sprint = &victim->sprints->all[i];
        if (sprint->ended_at != 0) {
            const char *query = sprint_query(venue, sprint);
            AWAIT(venue, sqlite_number(scores_db, query) == 1);
            scored += sprint->score > 0;
        }
    }
    assert_true(scored >= KILLS_EACH);
    assert_int_equal(sqlite_number(scores_db, "SELECT count(*) FROM runs WHERE verdict > 2"), 0);
    assert_int_equal(sqlite_number(scores_db, "SELECT count(*) - count(DISTINCT room) FROM runs"),
                     0);
}

static void no_finished_score_is_lost_to_kill_9_at_twenty_seeded_moments(void **state)
{
    Victim *victims = *state;
    Random random = {.seed = SEED};

    for (int round = 0; round < KILLS_EACH; round++) {
        for (int i = 0; i < VICTIMS; i++) {
            revive(&victims[i], random_below(&random, KILL_WITHIN_US));
        }
        AWAIT(victims->venue, count_survivors(victims) == 0);
    }
    for (int i = 0; i < VICTIMS; i++) {
        revive(&victims[i], 0);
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
