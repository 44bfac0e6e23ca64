/* Ships, enemies, terrain and effects, as the renderer draws them. */
#include "client/render/palette.h"
#include "tests/support/render_fixture.h"

static void the_own_ship_is_solid_and_a_teammate_is_faint(void **state)
{
    RenderFixture *fixture = *state;
    ShipView *teammate = &fixture->staged.view.ships[3];
    teammate->visible = true;
    teammate->pose.position = (Point){30, 24};

    assert_int_equal(count_tone(render(fixture), (Box){4, 24, 9, 5}, TONE_INK), 45);
    assert_int_equal(count_tone(&fixture->frame, (Box){30, 24, 9, 5}, TONE_FAINT), 45);
    assert_true(frame_shows(&fixture->frame, label_of("%c", ICON_FIRST_MARK + 3).text));

    teammate->pose.black_world = true;
    assert_int_equal(count_tone(render(fixture), (Box){30, 24, 9, 5}, TONE_PAPER), 45);
}

static void wind_ups_hits_entries_and_arrivals_each_look_different(void **state)
{
    RenderFixture *fixture = *state;
    Figure *enemy = add_figure(fixture, BODY_ENEMY, STAGED_SHIP, (Point){50, 20});
    Box above = {50, 19, 9, 1};

    enemy->winding_up = true;
    assert_int_equal(count_tone(render(fixture), above, TONE_FAINT), 9);
    assert_int_equal(count_tone(&fixture->frame, enemy->box, TONE_INK), 45);

    enemy->winding_up = false;
    enemy->flashing = true;
    assert_int_equal(count_tone(render(fixture), enemy->box, TONE_FAINT), 24);

    enemy->flashing = false;
    enemy->entering = true;
    assert_int_equal(count_tone(render(fixture), enemy->box, TONE_INK), 27);
    assert_int_equal(count_tone(&fixture->frame, enemy->box, TONE_FAINT), 18);

    enemy->arriving = true;
    assert_int_equal(count_tone(render(fixture), enemy->box, TONE_GHOST), 45);
}

static void an_explosion_plays_out_and_leaves_nothing(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    Box around = {40, 14, 20, 20};
    view->cues[view->cue_total++] = (Cue){CUE_KILL, view->tick, {47, 21, 7, 5}, 0};

    view->tick += 8;
    assert_true(count_tone(render(fixture), around, TONE_FAINT) > 10);
    view->tick += TICKS_PER_SECOND;
    assert_int_equal(count_tone(render(fixture), around, TONE_FAINT), 0);
}

static void large_flashes_come_at_most_three_times_a_second(void **state)
{
    enum { SECONDS = 10 };
    RenderFixture *fixture = *state;
    Figure *boss = add_figure(fixture, BODY_ENEMY, STAGED_BOSS, (Point){50, 20});
    Frame before = *render(fixture);
    int flips = 0;
    int boss_changes = 0;

    for (uint32_t i = 0; i < SECONDS * TICKS_PER_SECOND; i++) {
        fixture->staged.view.tick++;
        fixture->staged.scene.run.dark = i / 3 % 2;
        boss->flashing = i / 2 % 2 == 0;
        flips += render(fixture)->dark != before.dark;
        boss_changes += fixture->frame.tones[30][60] != before.tones[30][60];
        before = fixture->frame;
    }
    assert_true(flips > 0 && boss_changes > 0);
    assert_true(flips + boss_changes <= 2 * 3 * SECONDS); /* a flash is there and back */
}

static void
only_blocks_of_the_own_world_are_solid_and_the_black_world_flips_the_palette(void **state)
{
    RenderFixture *fixture = *state;
    const uint8_t cells[] = {CELL_WHITE, CELL_BLACK};
    Map map = {2, 1, 4, SPEED_ONE, cells};
    Box white = {44, 44, 4, 4};
    Box black = {48, 44, 4, 4};
    fixture->staged.assets.maps = &map;
    fixture->staged.assets.map_count = 1;
    fixture->staged.view.terrain.scrolled = 40;

    assert_false(render(fixture)->dark);
    assert_int_equal(count_tone(&fixture->frame, white, TONE_INK), 16);
    assert_int_equal(count_tone(&fixture->frame, black, TONE_FAINT), 12);

    fixture->staged.view.ships[0].pose.black_world = true;
    assert_true(render(fixture)->dark);
    assert_int_equal(count_tone(&fixture->frame, white, TONE_FAINT), 12);
    assert_int_equal(count_tone(&fixture->frame, black, TONE_INK), 16);
    assert_int_equal(palette_colour(PALETTE_GREEN, true, TONE_PAPER),
                     palette_colour(PALETTE_GREEN, false, TONE_INK));
}

static void the_own_ship_stands_clear_in_a_crowd_of_eight(void **state)
{
    RenderFixture *fixture = *state;

    for (int seat = 1; seat < SEAT_MAX; seat++) {
        fixture->staged.scene.seats[seat].state = SEAT_FLYING;
        fixture->staged.view.ships[seat] =
            (ShipView){.visible = true, .pose.position = {seat, 20 + seat}};
    }
    assert_int_equal(count_tone(render(fixture), (Box){4, 22, 9, 9}, TONE_FAINT), 0);
    assert_int_equal(count_tone(&fixture->frame, (Box){20, 26, 64, 1}, TONE_GHOST), 64);
}

/* Small numbers reach every branch, and wild ones every limit. */
static void scramble(void *words, size_t size, Random *random)
{
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        uint32_t word = (uint32_t)splitmix(random->seed, ++random->draws);
        const uint32_t choices[] = {0, 0, word % 8, word, UINT32_MAX, 1U << 31};
        memcpy((char *)words + at, &choices[random_below(random, COUNT_OF(choices))], sizeof word);
    }
}

static void no_status_from_a_server_breaks_the_renderer(void **state)
{
    RenderFixture *fixture = *state;
    StagedView *staged = &fixture->staged;
    const char *text = "\xFF\x80\x80 \n\n%s%n WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";
    Random random = {.seed = 5};
    Figure *walker = add_figure(fixture, BODY_ENEMY, STAGED_BOSS, (Point){0, 0});
    show_message(fixture, &text);

    for (int i = 0; i < 3000; i++) {
        scramble(&staged->scene.run, sizeof staged->scene.run, &random);
        scramble(staged->scene.seats, sizeof staged->scene.seats, &random);
        scramble(staged->assets.shop, sizeof staged->assets.shop, &random);
        scramble(&staged->view.tick, sizeof staged->view.tick, &random);
        staged->view.seat = random_below(&random, SEAT_MAX + 1);
        staged->sprites[STAGED_BOSS].leg_count = (uint8_t)random_below(&random, 256);
        staged->sprites[STAGED_BOSS].leg_length = (uint8_t)random_below(&random, 256);
        fixture->overlay.shop_row = random_below(&random, 12) - 1;
        walker->sprite = (SpriteId)random_below(&random, STAGED_SPRITE_COUNT + 1);
        walker->box.x = random_below(&random, 2 * COORDINATE_MAX) - COORDINATE_MAX;

        assert_true(count_tone(render(fixture), GRID_BOX, TONE_INK) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RENDER_TEST(the_own_ship_is_solid_and_a_teammate_is_faint),
        RENDER_TEST(wind_ups_hits_entries_and_arrivals_each_look_different),
        RENDER_TEST(an_explosion_plays_out_and_leaves_nothing),
        RENDER_TEST(large_flashes_come_at_most_three_times_a_second),
        RENDER_TEST(only_blocks_of_the_own_world_are_solid_and_the_black_world_flips_the_palette),
        RENDER_TEST(the_own_ship_stands_clear_in_a_crowd_of_eight),
        RENDER_TEST(no_status_from_a_server_breaks_the_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
