#include "client/render/legs.h"
#include "tests/support/test.h"

enum { LEG_COUNT = 3, BONE = 18, FLOOR_Y = 47 };

static Walker tripod_at(int x, int y)
{
    return (Walker){{x, y, 20, 12}, LEG_COUNT, BONE, FLOOR_Y};
}

/* Joints are rounded to pixels. */
static void assert_is_a_bone(Point a, Point b)
{
    assert_in_range(length_of(a.x - b.x, a.y - b.y), BONE * FIX_ONE - 3 * FIX_ONE / 2,
                    BONE * FIX_ONE + 3 * FIX_ONE / 2);
}

TEST(feet_stay_planted_and_step_in_turn)
{
    Gait gait = {0};
    Walker walker = tripod_at(64, 12);
    gait_update(&gait, &walker, 0);
    int last_to_step = LEG_COUNT - 1;
    int steps = 0;

    for (Tick tick = 1; tick < 240; tick++) {
        Gait before = gait;
        Walker was = walker;
        int moving = 0;
        walker = tripod_at(64 - (int)tick / 4, 12 + (int)tick / 40);
        gait_update(&gait, &walker, tick);

        for (int leg = 0; leg < LEG_COUNT; leg++) {
            Point from = gait_leg(&before, &was, leg).foot;
            Point to = gait_leg(&gait, &walker, leg).foot;
            moving += from.x != to.x || from.y != to.y;
            if (from.y == FLOOR_Y && to.y == FLOOR_Y) {
                assert_int_equal(from.x, to.x);
            } else if (from.y == FLOOR_Y) {
                assert_int_equal(leg, (last_to_step + 1) % LEG_COUNT);
                last_to_step = leg;
                steps++;
            }
        }
        assert_in_range(moving, 0, 1);
    }
    assert_true(steps >= 3 * LEG_COUNT);
}

TEST(a_walker_that_stops_comes_to_rest)
{
    Gait gait = {0};
    Walker walker = {0};
    for (Tick tick = 0; tick < 200; tick++) {
        walker = tripod_at(min_int((int)tick, 50), 12);
        gait_update(&gait, &walker, tick);
        assert_true(tick < 120 || !gait.stepping);
    }
}

TEST(bones_keep_their_length_at_any_height)
{
    for (int y = -30; y < 36; y++) {
        Gait gait = {0};
        Walker walker = tripod_at(40, y);
        gait_update(&gait, &walker, 0);
        for (int i = 0; i < LEG_COUNT; i++) {
            Leg leg = gait_leg(&gait, &walker, i);
            assert_is_a_bone(leg.hip, leg.knee);
            assert_is_a_bone(leg.knee, leg.foot);
            assert_true(y < HUD_HEIGHT || leg.foot.y == FLOOR_Y);
        }
    }
}

TEST(a_teleport_brings_the_feet_along)
{
    Gait gait = {0};
    Walker walker = tripod_at(60, 12);
    gait_update(&gait, &walker, 0);
    walker = tripod_at(10, 12);
    gait_update(&gait, &walker, 1);

    assert_int_equal(gait_leg(&gait, &walker, 1).foot.x, box_centre(walker.body).x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_stay_planted_and_step_in_turn),
        cmocka_unit_test(a_walker_that_stops_comes_to_rest),
        cmocka_unit_test(bones_keep_their_length_at_any_height),
        cmocka_unit_test(a_teleport_brings_the_feet_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
