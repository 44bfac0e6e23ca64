/* What a player sees of real games. */
#include "client/screens/crew_sidebar.h"
#include "tests/support/rig_fixture.h"

#include <string.h>

TEST(drawn_shots_pass_through_an_enemy_that_is_entering)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});
    int passing = 0;

    for (int tick = 0; tick < SECONDS(40); tick++) {
        rig_run(rig, 1);
        const View *view = view_of(player);
        const Shots *shots = &view->ships[view->seat].shots;
        for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
             figure++) {
            for (int i = 0; figure->entering && i < shots->count; i++) {
                passing += boxes_overlap(shots->live[i].sweep.box, figure->box);
            }
        }
    }
    assert_true(passing > 10);
    rig_destroy(rig);
}

TEST(the_sidebar_names_classic_and_gives_each_of_eight_players_one_line)
{
    static Sidebar sidebar;
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *player = NULL;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        player = rig_arrive(rig, (JoinDef){.mode = "classic"});
    }
    sidebar_add_crew(&sidebar, view_of(player), true);
    assert_string_equal(sidebar.lines[0].value, "classic");
    assert_int_equal(sidebar.count, 1 + SEAT_MAX);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        assert_true(strlen(sidebar.lines[1 + seat].text) > 0);
        assert_string_equal(sidebar.lines[1 + seat].text, view_of(player)->ships[seat].name);
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_shots_pass_through_an_enemy_that_is_entering),
        cmocka_unit_test(the_sidebar_names_classic_and_gives_each_of_eight_players_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
