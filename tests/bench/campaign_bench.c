/* campaign_bench.c: bots play every shipped level to its end, side by side on a real server. */
#include "tests/support/server_fixture.h"

enum { CREW = 2, LEVEL_COUNT = 6, SECONDS_MAX = 240 };

static const char *const levels[LEVEL_COUNT] = {"dawn",  "reef", "skyline",
                                                "vault", "halo", "crownfire"};

static void report(const char *level, const Player crew[static CREW])
{
    const View *view = player_view(crew);
    ClientStats total = {0};

    for (int i = 0; i < CREW; i++) {
        ClientStats stats = player_stats(&crew[i]);
        total.kills += stats.kills;
        total.hits += stats.hits;
        total.unseen_hits += stats.unseen_hits;
        total.desyncs += stats.desyncs;
    }
    printf("{\"level\":\"%s\",\"seconds\":%d,\"kills\":%d,\"hits\":%d,\"unseen_hits\":%d,"
           "\"desyncs\":%d}\n",
           level, ticks_since(view->scene->run.level_from, view->tick) / TICKS_PER_SECOND,
           (int)total.kills, (int)total.hits, (int)total.unseen_hits, (int)total.desyncs);
}

static void dodging_bots_finish_each_level_over_the_network(void **state)
{
    ServerFixture *fixture = *state;
    bool finished[LEVEL_COUNT] = {false};
    int left = LEVEL_COUNT;

    server_fixture_serve(fixture, (const char *const[]){"--lives", "0", NULL});
    for (int i = 0; i < LEVEL_COUNT * CREW; i++) {
        Player *player = server_fixture_join(fixture, (JoinDef){.level = levels[i / CREW]});
        player->autopilot = autopilot_make(SKILL_DODGE, (uint64_t)i);
    }
    for (int second = 0; left > 0 && second < SECONDS_MAX; second++) {
        server_fixture_pass_ms(fixture, 1000);
        for (size_t i = 0; i < LEVEL_COUNT; i++) {
            const Player *crew = &fixture->players[i * CREW];
            if (!finished[i] && player_view(crew)->scene->run.phase == PHASE_LEVEL_CLEAR) {
                report(levels[i], crew);
                finished[i] = true;
                left--;
            }
        }
    }
    assert_int_equal(left, 0);
}

int main(void)
{
    const struct CMUnitTest runs[] = {
        SERVER_FIXTURE_TEST(dodging_bots_finish_each_level_over_the_network)};
    return cmocka_run_group_tests(runs, NULL, NULL);
}
