/* bullets_bench.c: a snapshot's size among 500 enemy bullets, from a real server on loopback. */
#include "tests/support/server_fixture.h"
#include "tests/support/udp_payload.h"

#include <stdlib.h>

enum {
    CREW = 4,
    BULLETS_WANTED = 500,
    BYTES_TARGET = 150,
    WARM_UP_MS = 6000,
    SAMPLE_MS = 100,
    SAMPLE_COUNT = 200,
};

/* A bullet is sent when it is fired and when it ends, so brief ones and lone ones cost most. */
typedef struct BulletCase {
    const char *name;
    int guns;
    double interval; /* between guns setting off, which keeps them out of step */
    const char *gun;
} BulletCase;

static void write_level(ServerFixture *fixture, const BulletCase *bullet_case)
{
    static const char format[] =
        "{\"enemies\": {\"gun\": {\"sprite\": \"turret\", \"health\": 1000000, \"boss\": true,"
        " \"behavior\": {\"type\": \"parallel\", \"children\": ["
        "  {\"type\": \"repeat\", \"child\":"
        "   {\"type\": \"orbit\", \"radius\": {\"x\": 5, \"y\": 10}, \"duration\": 5}},"
        "  {\"type\": \"fire\", \"gun\": {%s, \"sprite\": \"spark\", \"bursts\": 1000}}]}}},"
        " \"commands\": [{\"type\": \"SpawnEnemy\", \"timestamp\": 0, \"enemyId\": \"gun\","
        "  \"position\": {\"x\": 72, \"y\": 24}, \"count\": %d, \"interval\": %g}]}";

    server_fixture_write(fixture, "barrage.json",
                         server_fixture_format(fixture, format, bullet_case->gun, bullet_case->guns,
                                               bullet_case->interval));
}

/* Only those in sight: not the announced ones, which the scene holds too. */
static int bullets_in_sight(const View *view)
{
    int count = 0;
    for (int i = 0; i < view->figure_count; i++) {
        count += view->figures[i].kind == BODY_BULLET;
    }
    return count;
}

static void measure(ServerFixture *fixture, const BulletCase *bullet_case)
{
    write_level(fixture, bullet_case);
    server_fixture_serve(fixture,
                         (const char *const[]){"--level", "barrage.json", "--lives", "0", NULL});
    for (int i = 0; i < CREW; i++) {
        server_fixture_join(fixture, (JoinDef){0});
    }
    server_fixture_pass_ms(fixture, WARM_UP_MS);

    const Player *player = &fixture->players[0];
    ClientStats before = player_stats(player);
    double bullets = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        server_fixture_pass_ms(fixture, SAMPLE_MS);
        bullets += bullets_in_sight(player_view(player)) / (double)SAMPLE_COUNT;
    }
    ClientStats sample = {0};
    client_stats_add(&sample, before, player_stats(player));

    printf("{\"barrage\":\"%s\",\"players\":%d,\"live_bullets\":%.0f,\"snapshots\":%.0f,"
           "\"udp_payload_bytes\":%.1f,\"target_bytes\":%d}\n",
           bullet_case->name, CREW, bullets, (double)sample.snapshots, udp_payload_bytes(sample),
           BYTES_TARGET);
    assert_true(bullets >= BULLETS_WANTED);
    assert_int_equal(player_stats(player).desyncs, 0);
}

static void spirals_at_the_finales_speed(void **state)
{
    measure(*state, &(BulletCase){"spirals", 13, 0.37,
                                  "\"type\": \"spiral\", \"count\": 7, \"turn\": 11, \"speed\": 17,"
                                  " \"interval\": 0.28"});
}

static void aimed_fans_at_the_default_speed(void **state)
{
    measure(*state, &(BulletCase){"fans", 15, 0.33,
                                  "\"type\": \"fan\", \"count\": 5, \"aimed\": true,"
                                  " \"interval\": 0.25"});
}

static void single_aimed_shots_at_the_default_speed(void **state)
{
    measure(*state, &(BulletCase){"aimed", 70, 0.07, "\"type\": \"aimed\", \"interval\": 0.25"});
}

int main(void)
{
    const struct CMUnitTest bullet_cases[] = {
        SERVER_FIXTURE_TEST(spirals_at_the_finales_speed),
        SERVER_FIXTURE_TEST(aimed_fans_at_the_default_speed),
        SERVER_FIXTURE_TEST(single_aimed_shots_at_the_default_speed),
    };
    return cmocka_run_group_tests(bullet_cases, NULL, NULL);
}
