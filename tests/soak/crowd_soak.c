/* crowd_soak.c: two real servers, each with a crowd. One keeps restarting; one never does. */
#include "shared/options.h"
#include "tests/soak/visitor.h"
#include "tests/support/web.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    VISITOR_COUNT = 16, /* for each server */
    ROUND_COUNT =
        20, /* each ends in a restart of one server, and a measurement of the other's memory */
    QUARTER = ROUND_COUNT / 4,
    FRAME_US = US_PER_SECOND / TICKS_PER_SECOND,
    WARM_SECONDS = 10 * 60, /* a shorter run ends before rooms close as fast as they open */
    GROWTH_PERCENT_MAX = 5,
};

typedef struct SoakOptions {
    uint64_t seconds;
    uint64_t seed;
    uint64_t loss_percent;
} SoakOptions;

typedef struct SoakServer {
    ServerFixture *fixture;
    int visitor_count;
    Visitor visitors[VISITOR_COUNT];
    double restored_runs, verified_runs;
} SoakServer;

typedef struct Soak {
    SoakOptions plan;
    SoakServer steady, restarting;
    Tally tally;
    double resident_mib[ROUND_COUNT];
} Soak;

static void serve(ServerFixture *fixture, const char *seed, const char *start_wave)
{
    server_fixture_serve(fixture, WORDS("--port",
                                        server_fixture_format(fixture, "%u", fixture->address.port),
                                        "--seed", seed, "--room-size", "4", "--storage-mib", "4",
                                        "--start-wave", start_wave));
}

static void open_server(Soak *soak, SoakServer *server, uint64_t seed)
{
    static const char *const passed_on[] = {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"};
    void *fixture = NULL;

    assert_int_equal(server_fixture_set_up(&fixture), 0);
    server->fixture = fixture;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        const char *value = getenv(passed_on[i]);
        server->fixture->variables[i] =
            server_fixture_format(fixture, "%s=%s", passed_on[i], value == NULL ? "" : value);
    }
    serve(fixture, "555", "1"); /* such runs are ranked, and so verified */
    for (uint64_t i = 0; i < VISITOR_COUNT; i++) {
        visitor_start(&server->visitors[i], &server->fixture->address, web_public_port(fixture),
                      splitmix(seed, i), (int)soak->plan.loss_percent, &soak->tally);
        server->visitors[i].has_steady_server = server == &soak->steady;
        server->visitor_count++;
    }
}

static void update_server(SoakServer *server)
{
    if (process_has_ended(server->fixture->server)) {
        (void)fputs(process_errors(server->fixture->server), stderr);
        fail_msg("A server ended by itself, with %d.", server->fixture->server->status);
    }
    for (int i = 0; i < VISITOR_COUNT; i++) {
        visitor_update(&server->visitors[i]);
    }
}

static void assert_no_faults(ServerFixture *fixture)
{
    static const char *const counters[] = {
        "crownfire_bad_packets_total", "crownfire_failed_checks_total",
        "crownfire_storage_errors_total", "crownfire_lost_journals_total",
        "crownfire_lost_runs_total"};

    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        if (web_metric(fixture, counters[i]) != 0) {
            (void)fputs(process_errors(fixture->server), stderr);
            fail_msg("%s is not 0.", counters[i]);
        }
    }
}

static void end_server(SoakServer *server, int signal_number)
{
    ServerFixture *fixture = server->fixture;

    assert_no_faults(fixture);
    server->restored_runs += web_metric(fixture, "crownfire_restored_runs_total");
    server->verified_runs += web_metric(fixture, "crownfire_verified_runs_total");
    if (server_fixture_end_server(fixture, signal_number) !=
        (signal_number == SIGKILL ? 128 + SIGKILL : 0)) {
        (void)fputs(process_errors(fixture->server), stderr);
        fail_msg("A server stopped with %d.", fixture->server->status);
    }
}

static void stop_visitors(SoakServer *server)
{
    while (server->visitor_count > 0) {
        visitor_stop(&server->visitors[--server->visitor_count]);
    }
}

static int close_server(SoakServer *server)
{
    stop_visitors(server);
    return server->fixture == NULL ? 0 : server_fixture_tear_down(&(void *){server->fixture});
}

static int close_servers(void **state)
{
    Soak *soak = *state;
    return close_server(&soak->steady) | close_server(&soak->restarting);
}

static void play_round(Soak *soak, int round)
{
    Microseconds end = clock_now() + (Microseconds)soak->plan.seconds * US_PER_SECOND / ROUND_COUNT;
    ServerFixture *steady = soak->steady.fixture;

    process_signal(steady->server, SIGHUP);
    while (clock_now() < end) {
        update_server(&soak->steady);
        update_server(&soak->restarting);
        (void)usleep(FRAME_US);
    }
    assert_no_faults(steady);
    soak->resident_mib[round] = web_metric(steady, "process_resident_memory_bytes") / (1 << 20);
    print_message("Round %d of %d: the steady server has %.0f players and %.0f rooms in %.1f MiB\n",
                  round + 1, ROUND_COUNT, web_metric(steady, "crownfire_players"),
                  web_metric(steady, "crownfire_rooms"), soak->resident_mib[round]);
    assert_int_equal(soak->tally.desyncs, 0);
}

static double mean_mib(const Soak *soak, int quarter)
{
    double sum = 0;

    for (int i = 0; i < QUARTER; i++) {
        sum += soak->resident_mib[quarter * QUARTER + i];
    }
    return sum / QUARTER;
}

static void check_results(const Soak *soak)
{
    const Tally *tally = &soak->tally;
    double verified_runs = soak->steady.verified_runs + soak->restarting.verified_runs;

    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        print_message("%" PRIu64 " visits to %s\n", tally->visits[mode], mode_name(mode));
        assert_true(tally->visits[mode] > 0);
    }
    print_message("%" PRIu64 " of those over WebSocket\n", tally->websocket_visits);
    assert_true(tally->websocket_visits > 0);
    print_message("%" PRIu64 " watched, %" PRIu64 " questions answered, %" PRIu64 " left, %" PRIu64
                  " vanished, %" PRIu64 " reconnects\n",
                  tally->watched, tally->answered, tally->left, tally->vanished, tally->reconnects);
    print_message("%" PRIu64 " visits to the steady server lost to a link that was up\n",
                  tally->dropped);
    print_message("%.0f runs restored, %.0f verified\n", soak->restarting.restored_runs,
                  verified_runs);
    print_message("%" PRIu64 " snapshots, %" PRIu64 " desyncs\n", tally->snapshots, tally->desyncs);
    print_message("MiB by quarter: %.1f, %.1f, %.1f, %.1f\n", mean_mib(soak, 0), mean_mib(soak, 1),
                  mean_mib(soak, 2), mean_mib(soak, 3));
    assert_int_equal(tally->desyncs, 0);
    assert_int_equal(tally->dropped, 0);
    assert_true(tally->left > 0 && tally->vanished > 0 && tally->reconnects > 0);
    assert_true(soak->restarting.restored_runs > 0);
    if (soak->plan.seconds < WARM_SECONDS) {
        print_message("Memory is judged only in a run of %d s or more.\n", WARM_SECONDS);
        return;
    }
    assert_true(verified_runs > 0);
    assert_true(mean_mib(soak, 3) * 100 <= mean_mib(soak, 2) * (100 + GROWTH_PERCENT_MAX));
}

static void crowds_on_bad_links_cause_no_report_no_desync_and_no_growth(void **state)
{
    static const char *const start_waves[] = {"1", "25", "121"};
    Soak *soak = *state;

    open_server(soak, &soak->steady, splitmix(soak->plan.seed, 1));
    open_server(soak, &soak->restarting, splitmix(soak->plan.seed, 2));
    for (int round = 0; round < ROUND_COUNT; round++) {
        play_round(soak, round);
        end_server(&soak->restarting, round % 2 == 0 ? SIGTERM : SIGKILL);
        serve(soak->restarting.fixture, "random",
              start_waves[(size_t)round % COUNT_OF(start_waves)]);
    }
    end_server(&soak->steady, SIGTERM);
    stop_visitors(&soak->steady);
    stop_visitors(&soak->restarting);
    check_results(soak);
}

int main(int argc, char **argv)
{
    static const Option options[] = {
        {"seconds", OPTION_WHOLE, offsetof(SoakOptions, seconds), "N", "of play", .preset = "1200",
         .min = 60, .max = 7 * 24 * 60 * 60},
        {"seed", OPTION_WHOLE, offsetof(SoakOptions, seed), "N",
         "for the bots' whims and their links", .preset = "1", .max = UINT64_MAX},
        {"loss", OPTION_WHOLE, offsetof(SoakOptions, loss_percent), "N",
         "percent on every link, or 0 for a mix", .preset = "0", .max = 50},
    };
    static const Usage usage = {.program = "crowd_soak",
                                .summary = "Soaks this build's server with bots on 127.0.0.1.",
                                .options = options,
                                .option_count = COUNT_OF(options)};
    Soak soak = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate_setup_teardown(
            crowds_on_bad_links_cause_no_report_no_desync_and_no_growth, NULL, close_servers,
            &soak),
    };

    options_parse(&usage, argc, argv, &soak.plan);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
