/* redirect_bench.c: how much longer a join takes when the room is on another server. */
#include "tests/support/fleet_fixture.h"

#include <stdlib.h>

enum { JOINS = 60, TARGET_MS = 200, PAUSE_MS = 40 };

typedef struct JoinTimes {
    double median_ms, worst_ms;
} JoinTimes;

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* From the dial to the first view of the game. */
static JoinTimes time_joins(FleetFixture *fleet, int dialled, const char *room)
{
    double times_ms[JOINS];

    for (int i = 0; i < JOINS; i++) {
        /* So that the joins fall on every part of a tick. */
        server_fixture_pass_ms(fleet->base, PAUSE_MS + i % 17);
        Microseconds start = clock_now();
        Player *player = fleet_join(fleet, dialled, (JoinDef){.room = room});

        times_ms[i] = (double)(clock_now() - start) / 1000;
        player_leave(player);
        fleet->base->player_count--;
    }
    qsort(times_ms, JOINS, sizeof *times_ms, compare);
    return (JoinTimes){times_ms[JOINS / 2], times_ms[JOINS - 1]};
}

static void print_times(const char *name, JoinTimes times, JoinTimes direct)
{
    printf("{\"join\":\"%s\",\"joins\":%d,\"median_ms\":%.0f,\"worst_ms\":%.0f,"
           "\"median_added_ms\":%.0f,\"worst_added_ms\":%.0f,\"target_added_ms\":%d}\n",
           name, JOINS, times.median_ms, times.worst_ms, times.median_ms - direct.median_ms,
           times.worst_ms - direct.median_ms, TARGET_MS);
}

TEST(being_sent_on)
{
    FleetFixture *fleet = *state;

    fleet_start_all(fleet, WORDS("--lives", "0"));
    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    fleet_join(fleet, 0, (JoinDef){0});
    /* A server with players reads its socket only once a tick, which is the slower case. */
    fleet_join(fleet, 1, (JoinDef){.room = "Barn"});

    JoinTimes direct = time_joins(fleet, 0, "Attic");
    print_times("direct", direct, direct);
    print_times("sent on to a named room", time_joins(fleet, 1, "Attic"), direct);
    print_times("sent on in quick play", time_joins(fleet, 1, NULL), direct);
    assert_int_equal(server_fixture_status(fleet_use(fleet, 1), "rooms"), 1);
}

int main(void)
{
    const struct CMUnitTest cases[] = {FLEET_TEST(being_sent_on)};
    return RUN_WITH_POSTGRES(cases);
}
