#include "server/app/tick_schedule.h"
#include "tests/support/test.h"

/* Ticks begun by `until_ns`, when each takes `work_ns` and the timer fires on time. */
static int count_ticks(TickSchedule *schedule, uint64_t from_ns, uint64_t until_ns,
                       uint64_t work_ns)
{
    int ticks = 0;
    for (uint64_t now_ns = from_ns; now_ns < until_ns; ticks++) {
        now_ns += work_ns;
        now_ns += tick_schedule_next_ms(schedule, now_ns) * NS_PER_MS;
    }
    return ticks;
}

TEST(an_hour_holds_sixty_ticks_a_second_whatever_the_work)
{
    for (uint64_t work_ms = 0; work_ms < 15; work_ms += 7) {
        TickSchedule schedule = {0};
        assert_int_equal(count_ticks(&schedule, 0, 3600ULL * NS_PER_SECOND, work_ms * NS_PER_MS),
                         3600 * TICKS_PER_SECOND);
    }
}

TEST(a_long_stall_is_not_made_up_for)
{
    TickSchedule schedule = {0};
    int ticks = count_ticks(&schedule, 10ULL * NS_PER_SECOND, 11ULL * NS_PER_SECOND, 0);
    assert_in_range(ticks, TICKS_PER_SECOND, TICKS_PER_SECOND + CATCH_UP_TICKS_MAX + 1);
}

TEST(a_late_tick_still_leaves_time_for_io)
{
    TickSchedule schedule = {0};
    assert_int_equal(tick_schedule_next_ms(&schedule, NS_PER_SECOND), 1);
}

TEST(many_short_sleeps_count_for_as_much_as_one_long_one)
{
    TickSchedule schedule = {0};
    uint64_t ticks = 0;

    for (uint64_t ms = 0; ms <= 10005; ms += 5) {
        ticks += tick_schedule_skip(&schedule, ms * NS_PER_MS);
    }
    assert_int_equal(ticks, 10 * TICKS_PER_SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_holds_sixty_ticks_a_second_whatever_the_work),
        cmocka_unit_test(a_long_stall_is_not_made_up_for),
        cmocka_unit_test(a_late_tick_still_leaves_time_for_io),
        cmocka_unit_test(many_short_sleeps_count_for_as_much_as_one_long_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
