#include "server/ops/room_counter.h"
#include "tests/support/test.h"

enum { HOLD_MS = 60000, CAPACITY = 10 };

static int64_t reconcile(RoomCounter *counter, int64_t count, int rooms, uint64_t now_ms)
{
    assert_true(room_counter_is_settled(counter, now_ms));
    return room_counter_reconcile(counter, (Counter){count, CAPACITY}, rooms, false, now_ms);
}

TEST(an_allocated_room_is_not_counted_again_when_it_opens)
{
    RoomCounter counter = {.hold_ms = HOLD_MS};

    assert_int_equal(reconcile(&counter, 2, 0, 1000), 0);
    assert_int_equal(reconcile(&counter, 2, 1, 2000), 0);
    assert_int_equal(reconcile(&counter, 3, 3, 3000), 0);
    assert_int_equal(reconcile(&counter, 3, 3, 3000 + HOLD_MS), 0);
}

TEST(each_reservation_expires_in_its_own_time)
{
    RoomCounter counter = {.hold_ms = HOLD_MS};

    assert_int_equal(reconcile(&counter, 1, 0, 0), 0);
    assert_int_equal(reconcile(&counter, 2, 0, 10000), 0);
    assert_int_equal(reconcile(&counter, 2, 0, HOLD_MS - 1), 0);
    assert_int_equal(reconcile(&counter, 2, 0, HOLD_MS), -1);
    assert_int_equal(reconcile(&counter, 1, 0, HOLD_MS + 10000), -1);
}

TEST(a_closed_room_is_given_back_while_allocations_keep_coming)
{
    RoomCounter counter = {.hold_ms = HOLD_MS};

    assert_int_equal(reconcile(&counter, 0, 2, 0), 2);
    assert_false(room_counter_is_settled(&counter, 1000));
    assert_int_equal(reconcile(&counter, 3, 1, 5000), -1);
    assert_int_equal(reconcile(&counter, 3, 1, 10000), 0);
}

TEST(a_change_in_doubt_takes_effect_exactly_once)
{
    for (int was_applied = 0; was_applied <= 1; was_applied++) {
        RoomCounter counter = {.hold_ms = HOLD_MS};

        assert_int_equal(reconcile(&counter, 0, 1, 0), 1);
        room_counter_note_failure(&counter, (Counter){0, CAPACITY});
        assert_int_equal(reconcile(&counter, was_applied, 1, 5000), 1 - was_applied);

        assert_int_equal(reconcile(&counter, 1, 0, 10000), -1);
        room_counter_note_failure(&counter, (Counter){1, CAPACITY});
        assert_int_equal(reconcile(&counter, 1 - was_applied, 0, 15000), was_applied - 1);
    }
}

TEST(rooms_beyond_the_capacity_leave_the_counter_full)
{
    RoomCounter counter = {.hold_ms = HOLD_MS};

    assert_int_equal(reconcile(&counter, 0, CAPACITY + 5, 0), CAPACITY);
    assert_int_equal(reconcile(&counter, CAPACITY, CAPACITY + 1, 5000), 0);
    assert_int_equal(reconcile(&counter, CAPACITY, CAPACITY - 1, 10000), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_allocated_room_is_not_counted_again_when_it_opens),
        cmocka_unit_test(each_reservation_expires_in_its_own_time),
        cmocka_unit_test(a_closed_room_is_given_back_while_allocations_keep_coming),
        cmocka_unit_test(a_change_in_doubt_takes_effect_exactly_once),
        cmocka_unit_test(rooms_beyond_the_capacity_leave_the_counter_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
