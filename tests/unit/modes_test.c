#include "tests/support/rig_fixture.h"

TEST(one_lobby_hosts_a_room_in_every_mode_at_once)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *hosts[MODE_COUNT];
    RigPlayer *connections[MODE_COUNT];

    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        JoinDef join = {.room = mode_name(mode), .mode = mode_name(mode)};
        hosts[mode] = rig_join(rig, &join, SKILL_DODGE, PERFECT_LINK);
    }
    rig_run(rig, SECONDS(1));
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        connections[mode] =
            rig_join(rig, &(JoinDef){.room = mode_name(mode)}, SKILL_DODGE, BAD_LINK);
    }
    rig_run(rig, SECONDS(40));

    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, MODE_COUNT);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const Scene *scene = view_of(connections[mode])->scene;
        assert_int_equal(run_mode(&view_of(hosts[mode])->scene->run), mode);
        assert_int_equal(scene->run.mode, mode == MODE_CLASSIC ? MODE_ENDLESS : mode);
        assert_true(scene->seats[0].score + scene->seats[1].score > 0);
        assert_int_equal(client_stats(connections[mode]->client).desyncs, 0);
    }
    rig_destroy(rig);
}

TEST(bots_shop_over_a_bad_link_and_pay_once_for_each_level)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *bot = rig_join(rig, &(JoinDef){.mode = "survival"}, SKILL_DODGE, BAD_LINK);

    bot->autopilot.shunned_items = ~(1U << SHOP_RATE);
    rig_run(rig, SECONDS(1));
    const SeatStatus *status = &view_of(bot)->scene->seats[0];
    uint64_t points_before = 0;
    for (int tick = 0; shop_level(status, SHOP_RATE) == 0; tick++) {
        assert_true(tick < MINUTES(2));
        if (view_of(bot)->scene->run.phase == PHASE_SHOP) {
            /* It keeps still, so that no gem adds to its points. */
            bot->autopilot.skill = SKILL_IDLE;
            bot->autopilot.held = (Input){0};
        }
        points_before = status->points;
        rig_run(rig, 1);
    }
    rig_run(rig, SECONDS(1) / 2);
    assert_int_equal(status->shop_levels, 1);
    assert_int_equal(status->points,
                     points_before - view_of(bot)->assets->shop[SHOP_RATE].prices[0]);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_lobby_hosts_a_room_in_every_mode_at_once),
        cmocka_unit_test(bots_shop_over_a_bad_link_and_pay_once_for_each_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
