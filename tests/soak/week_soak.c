/* week_soak.c: every tick of one run that lasts a week, with visitors each day. */
#include "tests/support/rig_fixture.h"

#include <inttypes.h>
#include <malloc.h>

enum { DAY_TICKS = MINUTES(24 * 60), DAY_COUNT = 7, VISIT_TICKS = MINUTES(10), SLACK_KIB = 64 };

static size_t heap_kib(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (heap.uordblks + heap.hblkhd) >> 10;
}

static void assert_in_step(const RigPlayer *player)
{
    ClientStats stats = client_stats(player->client);

    assert_true(player->connected);
    assert_false(view_of(player)->stalled);
    assert_int_equal(stats.desyncs, 0);
    assert_int_equal(stats.input_delay_ticks, 0);
}

/* The endless one joins the long run. The others' rooms have to close behind them. */
static void admit_visitors(Rig *rig)
{
    RigPlayer *visitors[MODE_COUNT];

    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        visitors[mode] = rig_join(rig, &(JoinDef){.mode = mode_name(mode)}, SKILL_RANDOM, BAD_LINK);
    }
    rig_run(rig, VISIT_TICKS);
    assert_int_equal(view_of(visitors[MODE_ENDLESS])->seat, 1);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        assert_in_step(visitors[mode]);
        rig_leave(rig, visitors[mode]);
        client_destroy(visitors[mode]->client); /* or the rig would keep it, as growth */
        visitors[mode]->client = NULL;
    }
}

TEST(a_run_of_a_week_stays_fair_in_step_and_the_same_size)
{
    LobbyDef def = default_lobby();
    def.lives = 0;
    def.first_tick = UINT32_MAX - DAY_COUNT * DAY_TICKS / 2;
    Rig *rig = shipped_rig(def);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, BAD_LINK);
    ClientStats before = {0};
    size_t first_kib = 0;

    for (int day = 1; day <= DAY_COUNT; day++) {
        rig_run(rig, DAY_TICKS - 2 * VISIT_TICKS);
        admit_visitors(rig);
        rig_run(rig, VISIT_TICKS);

        ClientStats stats = client_stats(player->client);
        print_message("Day %d: wave %" PRIu64 ", %" PRIu64 " hits, %" PRIu64 " unseen, %zu KiB\n",
                      day, view_of(player)->scene->run.wave, stats.hits, stats.unseen_hits,
                      heap_kib());
        first_kib = day == 1 ? heap_kib() : first_kib;
        assert_in_step(player);
        assert_true(stats.kills > before.kills && stats.hits > before.hits);
        assert_true((stats.unseen_hits - before.unseen_hits) * 100 <= stats.hits - before.hits);
        assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 1);
        assert_true(heap_kib() <= first_kib + SLACK_KIB);
        before = stats;
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_a_week_stays_fair_in_step_and_the_same_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
