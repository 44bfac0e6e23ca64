/* handover_bench.c: how long rooms stand still when their server drains. See docs/fleet.md. */
#include "shared/options.h"
#include "tests/support/moving_runs.h"

#include <signal.h>
#include <stdlib.h>

enum { CREW_SIZE = 4, ROOMS_MAX = 60, FRAME_MS = 12 };

typedef struct BenchOptions {
    uint64_t rooms, drains;
} BenchOptions;

/* Times are 0 until it has happened in this drain. */
typedef struct Mover {
    Player player;
    uint64_t redirects_before;
    Microseconds back_at, flying_at;
} Mover;

static BenchOptions plan;
static Mover movers[ROOMS_MAX * CREW_SIZE];

static size_t mover_count(void)
{
    return plan.rooms * CREW_SIZE;
}

static bool is_flying(const Player *player)
{
    return player_is_playing(player) && !player_view(player)->paused &&
           player_status(player).state == SEAT_FLYING && player_status(player).score > 0;
}

/* Says how many are flying, on another server than before. */
static size_t play_frame(FleetFixture *fleet, bool expects_move)
{
    size_t flying = 0;

    server_fixture_pass_ms(fleet->base, FRAME_MS);
    for (Mover *mover = movers; mover < movers + mover_count(); mover++) {
        Player *player = &mover->player;

        session_update(player->session, player->pilot, clock_now());
        if (expects_move && session_redirects(player->session) == mover->redirects_before) {
            continue;
        }
        if (mover->back_at == 0 && player_is_playing(player)) {
            mover->back_at = clock_now();
        }
        if (mover->flying_at == 0 && is_flying(player)) {
            mover->flying_at = clock_now();
        }
        flying += mover->flying_at != 0;
    }
    return flying;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const Microseconds *)a > *(const Microseconds *)b) -
           (*(const Microseconds *)a < *(const Microseconds *)b);
}

static void print_times(const char *name, Microseconds *times)
{
    size_t middle = mover_count() / 2;

    qsort(times, mover_count(), sizeof *times, compare_times);
    printf(",\"%s_median_ms\":%.0f,\"%s_max_ms\":%.0f", name, (double)times[middle] / 1e3, name,
           (double)times[mover_count() - 1] / 1e3);
}

/* From the signal, which comes before any room stops, so the figures err on the long side. */
static void measure_drain(FleetFixture *fleet, int index)
{
    static Microseconds back[COUNT_OF(movers)];
    static Microseconds still[COUNT_OF(movers)];

    for (Mover *mover = movers; mover < movers + mover_count(); mover++) {
        *mover =
            (Mover){mover->player, .redirects_before = session_redirects(mover->player.session)};
    }
    Microseconds signalled_at = clock_now();
    process_signal(fleet->servers[index].process, SIGTERM);
    AWAIT(fleet->base, play_frame(fleet, true) == mover_count());
    for (size_t i = 0; i < mover_count(); i++) {
        back[i] = movers[i].back_at - signalled_at;
        still[i] = movers[i].flying_at - signalled_at;
    }
    printf("{\"rooms\":%d,\"players\":%zu", (int)plan.rooms, mover_count());
    print_times("back_in_room", back);
    print_times("standstill", still);
    printf("}\n");
}

static void drain_one_server_after_another(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    for (size_t i = 0; i < mover_count(); i++) {
        JoinDef join = {.room = server_fixture_format(fleet->base, "room%zu", i / CREW_SIZE),
                        .waits_for_kills = true};

        movers[i].player.session =
            session_open(&enet_client_transport, &fleet->servers[0].address, &join, clock_now());
        stay_put(&movers[i].player);
    }
    AWAIT(fleet->base, play_frame(fleet, false) == mover_count());
    for (int drain = 0; drain < (int)plan.drains; drain++) {
        fleet_start(fleet, (drain + 1) % FLEET_SIZE, WORDS(LONG_RUNS));
        for (int frame = 0; frame < 2000 / FRAME_MS; frame++) {
            play_frame(fleet, false);
        }
        measure_drain(fleet, drain % FLEET_SIZE);
    }
    for (size_t i = 0; i < mover_count(); i++) {
        player_leave(&movers[i].player);
    }
}

int main(int argc, char **argv)
{
    static const Option options[] = {
        {"rooms", OPTION_WHOLE, offsetof(BenchOptions, rooms), "N", "of four players each",
         .preset = "50", .min = 1, .max = ROOMS_MAX},
        {"drains", OPTION_WHOLE, offsetof(BenchOptions, drains), "N", "one after another",
         .preset = "5", .min = 1, .max = 20},
    };
    static const Usage usage = {.program = "handover_bench",
                                .summary = "Times the hand-over of a server's rooms on 127.0.0.1.",
                                .options = options,
                                .option_count = COUNT_OF(options)};
    const struct CMUnitTest tests[] = {LONG_RUNS_TEST(drain_one_server_after_another)};

    options_parse(&usage, argc, argv, &plan);
    return RUN_WITH_POSTGRES(tests);
}
