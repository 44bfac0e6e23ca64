/* The HUD, and the words that lie over the field. */
#include "tests/support/render_fixture.h"

static bool shows_special(const Frame *frame, PickupKind kind, const char *count)
{
    for (int x = 0; x < GRID_WIDTH; x++) {
        Frame expected = *frame;
        frame_fill(&expected, (Box){x, 0, 6 + text_width(count), HUD_HEIGHT}, TONE_GHOST);
        frame_draw_art(&expected, (Point){x, 0}, special_type(kind)->icon, TONE_INK);
        text_draw(&expected, (Point){x + 6, 0}, count, TONE_INK);
        if (memcmp(expected.tones, frame->tones, sizeof frame->tones) == 0) {
            return true;
        }
    }
    return false;
}

static void the_hud_shows_lives_special_wave_kills_and_score_at_either_edge(void **state)
{
    RenderFixture *fixture = *state;
    Scene *scene = &fixture->staged.scene;
    scene->run = (RunStatus){12, 34, MODE_SURVIVAL, .phase = PHASE_PLAYING};
    scene->seats[0].score = 5678;
    scene->seats[0].special = PICKUP_LASER;
    scene->seats[0].special_count = 2;
    Frame top = *render(fixture);

    assert_true(frame_shows(&top, label_of("%c3", ICON_HEART).text));
    assert_true(shows_special(&top, PICKUP_LASER, "2"));
    assert_true(frame_shows(&top, "W12"));
    assert_true(frame_shows(&top, label_of("%c34", ICON_SKULL).text));
    assert_true(frame_shows(&top, "5678"));

    fixture->staged.assets.hud_at_bottom = true;
    assert_memory_equal(render(fixture)->tones[PLAYFIELD_HEIGHT], top.tones,
                        sizeof top.tones[0] * HUD_HEIGHT);
}

TEST(any_count_can_be_made_to_fit)
{
    for (uint64_t count = UINT64_MAX; count > 0; count = count / 10 * 9) {
        Label label = label_of_count(count, COUNT_WIDTH_MIN);
        assert_true(text_width(label.text) <= COUNT_WIDTH_MIN);
        assert_null(strstr(label.text, ".0"));
    }
    assert_string_equal(label_of_count(1234567, 27).text, "1234567");
    assert_string_equal(label_of_count(1234567, 26).text, "1234K");
    assert_string_equal(label_of_count(UINT64_MAX, COUNT_WIDTH_MIN).text, "18E");
}

TEST(every_printable_character_has_a_glyph_of_five_rows)
{
    for (int c = ' '; c <= '~'; c++) {
        Glyph glyph = font_glyph((char)c);
        assert_int_equal(strlen(glyph.rows), GLYPH_HEIGHT * (glyph.width + 1) - 1);
        assert_string_not_equal(glyph.rows, font_glyph('\x7F').rows);
    }
    assert_int_equal(text_width("\xE7\x81\xAB"), text_width("\x7F"));
}

static void a_long_message_wraps_at_spaces_and_turns_its_pages(void **state)
{
    RenderFixture *fixture = *state;
    const char *text = "First comes a message that runs on for so many lines that no single page "
                       "could possibly hold everything until the finish";
    fixture->staged.view.ships[0].visible = false;
    show_message(fixture, &text);

    assert_true(frame_shows(render(fixture), "message that runs"));
    assert_false(frame_shows(&fixture->frame, "finish"));
    fixture->staged.view.tick += 99;
    assert_true(frame_shows(render(fixture), "finish"));
}

static void no_banner_hides_a_threat(void **state)
{
    RenderFixture *fixture = *state;
    const char *text = "A message of several lines lies right across the field";

    fixture->staged.scene.run.wave = 1;
    fixture->staged.scene.run.wave_from = fixture->staged.view.tick;
    assert_no_bullet_can_hide(fixture);
    show_message(fixture, &text);
    assert_no_bullet_can_hide(fixture);
    fixture->staged.scene.run.phase = PHASE_SHOP;
    fixture->staged.view.tick += TICKS_PER_SECOND;
    assert_no_bullet_can_hide(fixture);
    fixture->staged.view.paused = true;
    assert_no_bullet_can_hide(fixture);
}

static void the_hud_shows_the_crews_score_and_a_chain_that_drains(void **state)
{
    RenderFixture *fixture = *state;
    RunStatus *run = &fixture->staged.scene.run;
    Box hud = {0, 0, GRID_WIDTH, HUD_HEIGHT};

    fixture->staged.scene.seats[0].score = 777;
    assert_true(frame_shows(render(fixture), "777"));
    assert_false(frame_shows(&fixture->frame, label_of("%c0", ICON_TIMES).text));

    *run = (RunStatus){12,          .phase = PHASE_PLAYING, .crew_score = 4560,
                       .chain = 27, .multiplier = 3,        .chain_meter = CHAIN_METER_FULL};
    int full = count_tone(render(fixture), hud, TONE_INK);
    assert_true(frame_shows(&fixture->frame, "4560") && frame_shows(&fixture->frame, "27"));
    assert_true(frame_shows(&fixture->frame, label_of("%c3", ICON_TIMES).text));
    run->chain_meter = 2;
    assert_true(count_tone(render(fixture), hud, TONE_INK) < full);
}

static void the_hud_keeps_off_the_field_and_apart_from_the_top_row(void **state)
{
    RenderFixture *fixture = *state;
    Frame before = *render(fixture);

    fixture->staged.scene.run.boss_health = 40;
    assert_memory_equal(render(fixture)->tones[HUD_HEIGHT], before.tones[HUD_HEIGHT],
                        sizeof before.tones[0] * PLAYFIELD_HEIGHT);
    assert_memory_not_equal(fixture->frame.tones, before.tones, sizeof before.tones);
    for (int x = 1; x + 10 <= GRID_WIDTH; x++) {
        fixture->staged.view.figure_count = 0;
        add_figure(fixture, BODY_ENEMY, STAGED_SHIP, (Point){x, HUD_HEIGHT});
        assert_int_equal(count_tone(render(fixture), (Box){x - 1, 0, 11, HUD_HEIGHT}, TONE_INK), 0);
    }
}

static void a_boss_bonus_leaves_the_banner_readable(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;

    view->ships[0].pose.position = (Point){0, HUD_HEIGHT};
    fixture->overlay.hint = "Click: special weapon";
    render(fixture);
    fixture->staged.scene.run = (RunStatus){.phase = PHASE_LEVEL_CLEAR,
                                            .bonus = BONUS_QUICK_BOSS,
                                            .bonus_score = 450,
                                            .bonus_at = view->tick};
    for (int i = 0; i < 3; i++, view->tick += TICKS_PER_SECOND) {
        assert_true(frame_shows(render(fixture), "Level complete"));
        assert_true(frame_shows(&fixture->frame, "Quick!"));
        assert_true(frame_shows(&fixture->frame, "+450"));
    }
}

static void bonuses_and_a_grown_gun_are_told_and_hide_no_threat(void **state)
{
    static const struct {
        Bonus bonus;
        const char *word;
    } bonuses[] = {{BONUS_FORMATION, "All"},
                   {BONUS_RESCUE, "Rescue!"},
                   {BONUS_QUICK_BOSS, "Quick!"},
                   {BONUS_FLAWLESS_BOSS, "Flawless!"}};
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    RunStatus *run = &fixture->staged.scene.run;

    render(fixture);
    fixture->staged.scene.seats[0].gun_step = 1;
    assert_true(frame_shows(render(fixture), "Gun 2!"));
    view->tick += 3 * TICKS_PER_SECOND;
    for (size_t i = 0; i < COUNT_OF(bonuses); i++) {
        *run = (RunStatus){.phase = PHASE_PLAYING,
                           .bonus = bonuses[i].bonus,
                           .bonus_score = 450,
                           .bonus_at = view->tick};
        assert_true(frame_shows(render(fixture), bonuses[i].word));
        assert_true(frame_shows(&fixture->frame, "+450"));
        assert_no_bullet_can_hide(fixture);
        view->tick += 3 * TICKS_PER_SECOND;
        assert_false(frame_shows(render(fixture), "+450"));
    }
}

static void a_beacon_calls_to_the_crew_and_counts_down_for_its_owner(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    Scene *scene = &fixture->staged.scene;

    scene_add(scene, FIRST_PICKUP, STAGED_BULLET,
              &(Motion){.start = view->tick + 5 * TICKS_PER_SECOND, .x = 56, .y = 14});
    scene->seats[2] = (SeatStatus){.state = SEAT_OUT, .beacon = 1 + FIRST_PICKUP};
    strcpy(view->ships[2].name, "Ann");
    assert_false(frame_shows(render(fixture), "Rescue"));
    view->seat = 2;
    assert_true(frame_shows(render(fixture), "Your beacon in 5"));

    view->tick += 5 * TICKS_PER_SECOND;
    assert_true(frame_shows(render(fixture), "reaches your beacon"));
    view->seat = 0;
    assert_true(frame_shows(render(fixture), label_of("Rescue %c Ann!", ICON_FIRST_MARK + 2).text));
    scene->seats[0].is_visitor = 1;
    assert_true(frame_shows(render(fixture), "Too new to rescue"));
}

static void
the_words_of_a_rescue_keep_off_the_beacon_and_a_waiting_player_can_read_them(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    Scene *scene = &fixture->staged.scene;
    Box below_left = {0, 31, 40, 17};

    scene_add(scene, FIRST_PICKUP, STAGED_BULLET, &(Motion){.start = view->tick, .x = 60, .y = 38});
    scene->seats[2] = (SeatStatus){.state = SEAT_OUT, .beacon = 1 + FIRST_PICKUP};
    assert_true(frame_shows(render(fixture), "Rescue"));
    assert_int_equal(count_tone(&fixture->frame, below_left, TONE_FAINT), 0);

    view->seat = 2;
    fixture->overlay.signal_choice = SIGNAL_THANKS;
    add_figure(fixture, BODY_ENEMY, STAGED_BOSS, (Point){30, 6});
    assert_true(frame_shows(render(fixture), "reaches your beacon"));
    assert_true(frame_shows(&fixture->frame, "Thanks"));
    view->ships[2] = (ShipView){.name = "Ann", .signal = SIGNAL_HELP};
    assert_true(frame_shows(render(fixture), "Ann: Help!"));
}

static void neither_sparks_nor_pickups_cover_the_signal_list(void **state)
{
    RenderFixture *fixture = *state;
    View *view = &fixture->staged.view;
    Box list = {55, 12, 28, 24};
    Frame clean = {0};
    Frame busy = {0};

    fixture->overlay.lists_signals = true;
    frame_copy(&clean, render(fixture), list);
    view->cues[0] = (Cue){.kind = CUE_KILL, .tick = view->tick - 6, .box = {62, 20, 8, 8}};
    view->cue_total = 1;
    add_figure(fixture, BODY_PICKUP, STAGED_BULLET, (Point){60, 28});
    frame_copy(&busy, render(fixture), list);
    assert_memory_equal(clean.tones, busy.tones, sizeof clean.tones);
}

static void the_screen_says_why_a_player_waits_or_is_unranked(void **state)
{
    RenderFixture *fixture = *state;
    fixture->staged.scene.run.ranking_closed = 1;
    assert_true(frame_shows(render(fixture), "unranked"));
    fixture->staged.scene.seats[0].state = SEAT_OUT;
    assert_true(frame_shows(render(fixture), "the next boss"));
    fixture->staged.scene.run.phase = PHASE_WAITING;
    assert_true(frame_shows(render(fixture), "0 of 1 ready"));
}

static void a_first_level_goes_by_its_name_and_later_ones_by_number_too(void **state)
{
    RenderFixture *fixture = *state;
    RunStatus *run = &fixture->staged.scene.run;
    *run = (RunStatus){.wave = 1, .mode = MODE_CAMPAIGN, .phase = PHASE_PLAYING, .wave_from = 1000};

    assert_true(frame_shows(render(fixture), "Staged"));
    assert_false(frame_shows(&fixture->frame, "L1"));
    frame_assert_pinned(&fixture->frame, "first-level");
    run->wave = 2;
    assert_true(frame_shows(render(fixture), "L2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RENDER_TEST(the_hud_shows_lives_special_wave_kills_and_score_at_either_edge),
        cmocka_unit_test(any_count_can_be_made_to_fit),
        cmocka_unit_test(every_printable_character_has_a_glyph_of_five_rows),
        RENDER_TEST(a_long_message_wraps_at_spaces_and_turns_its_pages),
        RENDER_TEST(no_banner_hides_a_threat),
        RENDER_TEST(the_hud_shows_the_crews_score_and_a_chain_that_drains),
        RENDER_TEST(the_hud_keeps_off_the_field_and_apart_from_the_top_row),
        RENDER_TEST(a_boss_bonus_leaves_the_banner_readable),
        RENDER_TEST(bonuses_and_a_grown_gun_are_told_and_hide_no_threat),
        RENDER_TEST(a_beacon_calls_to_the_crew_and_counts_down_for_its_owner),
        RENDER_TEST(the_words_of_a_rescue_keep_off_the_beacon_and_a_waiting_player_can_read_them),
        RENDER_TEST(neither_sparks_nor_pickups_cover_the_signal_list),
        RENDER_TEST(the_screen_says_why_a_player_waits_or_is_unranked),
        RENDER_TEST(a_first_level_goes_by_its_name_and_later_ones_by_number_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
