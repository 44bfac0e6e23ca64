/* The panels that cover the field: the shop and the results. */
#include "tests/support/render_fixture.h"

static void the_shop_shows_each_item_with_its_next_price(void **state)
{
    RenderFixture *fixture = *state;
    Scene *scene = &fixture->staged.scene;
    scene->run.phase = PHASE_SHOP;
    scene->run.phase_until = fixture->staged.view.tick + 7 * TICKS_PER_SECOND;
    scene->seats[0].points = 905;
    scene->seats[0].shop_levels = 0x11111111;
    assert_true(frame_shows(render(fixture), "Ready"));

    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        fixture->staged.assets.shop[item] = (ShopOffer){3, {10, 240 + item, 30}};
        fixture->overlay.shop_row = 1 + (int)item;
        assert_true(frame_shows(render(fixture), shop_item_names[item]));
        assert_true(frame_shows(&fixture->frame, label_of("%d", 240 + item).text));
        assert_true(frame_shows(&fixture->frame, "905"));
        assert_true(frame_shows(&fixture->frame, "0:07"));
    }

    scene->seats[0].points = 200;
    fixture->overlay.shop_row = 1 + SHOP_RATE;
    assert_false(frame_shows(render(fixture), "40 more"));
    fixture->overlay.ordering = true;
    assert_true(frame_shows(render(fixture), "40 more"));
}

static void results_list_all_eight_players_best_first(void **state)
{
    RenderFixture *fixture = *state;
    Scene *scene = &fixture->staged.scene;
    scene->run.phase = PHASE_DEFEAT;
    scene->run.phase_until = fixture->staged.view.tick + 10 * TICKS_PER_SECOND;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        scene->seats[seat] = (SeatStatus){.score = 7000U + (unsigned)seat, .state = SEAT_OUT};
        memset(fixture->staged.view.ships[seat].name, 'W', NAME_BYTES_MAX);
    }

    assert_true(frame_shows(render(fixture), "7007"));
    assert_false(frame_shows(&fixture->frame, "7000"));
    fixture->staged.view.tick += 3 * TICKS_PER_SECOND;
    assert_true(frame_shows(render(fixture), "7000"));
}

static void in_the_results_signals_take_turns_in_place_of_the_title(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    bool saw_ann = false;
    bool saw_bob = false;

    fixture->staged.scene.run = (RunStatus){.phase = PHASE_DEFEAT, .phase_until = view->tick + 200};
    view->ships[0] = (ShipView){.name = "Ann", .signal = SIGNAL_AGAIN};
    view->ships[1] = (ShipView){.name = "Bob", .signal = SIGNAL_THANKS};
    for (int i = 0; i < 8; i++, view->tick += 10) {
        saw_ann |= frame_shows(render(fixture), "Ann: Again?");
        saw_bob |= frame_shows(&fixture->frame, "Bob: Thanks");
        assert_int_equal(count_tone(&fixture->frame, (Box){0, 0, GRID_WIDTH, 14}, TONE_INK), 0);
    }
    assert_true(saw_ann && saw_bob);
}

static void results_show_the_crews_figures_and_the_own_best(void **state)
{
    RenderFixture *fixture = *state;
    Scene *scene = &fixture->staged.scene;
    BestsResult bests = {.best.values[STAT_SCORE] = 9100};

    scene->run = (RunStatus){.phase = PHASE_DEFEAT,
                             .phase_until = fixture->staged.view.tick + 9 * TICKS_PER_SECOND,
                             .crew_score = 8250,
                             .kills = 213,
                             .played_ticks = 185 * TICKS_PER_SECOND,
                             .best_chain = 47,
                             .multiplier = 1};
    scene->seats[1] = (SeatStatus){.score = 6543, .state = SEAT_OUT, .rescues = 16};
    fixture->overlay.bests = &bests;
    fixture->staged.view.can_signal = true;
    render(fixture);
    for (const char *const *text = (const char *const[]){"213", "3:05", "47", "16",
                                                         "Your best 9100", "Fire: again", NULL};
         *text != NULL; text++) {
        assert_true(frame_shows(&fixture->frame, *text));
    }
    bests.beaten = 1 << STAT_CHAIN;
    assert_true(frame_shows(render(fixture), "New best chain!"));
    bests = (BestsResult){.run.values[STAT_SCORE] = 6543, .beaten = 1 << STAT_SCORE};
    assert_true(frame_shows(render(fixture), "New best: 6543!"));
    fixture->staged.view.tick += 6 * TICKS_PER_SECOND;
    assert_true(frame_shows(render(fixture), "6543"));
}

static void the_field_the_shop_and_the_results_look_as_pinned(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    Scene *scene = &fixture->staged.scene;

    scene->run = (RunStatus){.wave = 30, .phase = PHASE_PLAYING, .boss_health = 40};
    scene->seats[0] = (SeatStatus){12345, 500, SEAT_FLYING, 2, .special_count = 3};
    scene->seats[1] = (SeatStatus){.score = 678, .state = SEAT_FLYING, .lives = 1};
    strcpy(view->ships[0].name, "Ann");
    view->ships[1] = (ShipView){.visible = true, .pose.position = {10, 36}, .name = "Zo\u00EB"};
    add_figure(fixture, BODY_ENEMY, STAGED_BOSS, (Point){60, 14});
    add_figure(fixture, BODY_BULLET, STAGED_BULLET, (Point){40, 25});
    frame_assert_pinned(render(fixture), "field");

    fixture->overlay.reconnecting = true;
    frame_assert_pinned(render(fixture), "reconnecting");

    view->figure_count = 0;
    scene->run.phase = PHASE_SHOP;
    scene->run.phase_until = view->tick + 7 * TICKS_PER_SECOND;
    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        fixture->staged.assets.shop[item] = (ShopOffer){3, {200 * (item + 1), 900, 990}};
    }
    fixture->overlay = (Overlay){.shop_row = 1};
    frame_assert_pinned(render(fixture), "shop");

    scene->run.phase = PHASE_DEFEAT;
    fixture->overlay.rank = 100;
    frame_assert_pinned(render(fixture), "results");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RENDER_TEST(the_shop_shows_each_item_with_its_next_price),
        RENDER_TEST(results_list_all_eight_players_best_first),
        RENDER_TEST(in_the_results_signals_take_turns_in_place_of_the_title),
        RENDER_TEST(results_show_the_crews_figures_and_the_own_best),
        RENDER_TEST(the_field_the_shop_and_the_results_look_as_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
