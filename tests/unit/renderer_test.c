#include "client/render/palette.h"
#include "client/render/renderer.h"
#include "client/render/text.h"
#include "tests/support/frame_checks.h"
#include "tests/support/staged_view.h"
#include "tests/support/test.h"

typedef struct Fixture {
    StagedView staged;
    Renderer renderer;
    Overlay overlay;
    Frame frame;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    stage_view(&fixture->staged);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    test_free(*state);
    return 0;
}

static const Frame *render(Fixture *fixture)
{
    render_view(&fixture->renderer, &fixture->staged.view, fixture->overlay, &fixture->frame);
    return &fixture->frame;
}

static Figure *add_figure(Fixture *fixture, BodyKind kind, SpriteId sprite, Point at)
{
    View *view = &fixture->staged.view;
    Figure *figure = &view->figures[view->figure_count++];
    *figure =
        (Figure){sprite_box(view->assets, sprite, at), .sprite = sprite, .kind = (uint8_t)kind};
    return figure;
}

static int count_tone(const Frame *frame, Box box, Tone tone)
{
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            count += frame->tones[y][x] == tone;
        }
    }
    return count;
}

static void show_message(Fixture *fixture, const char *const *text)
{
    fixture->staged.assets.texts = text;
    fixture->staged.assets.text_count = 1;
    fixture->staged.scene.run.message = 1;
    fixture->staged.scene.run.message_from = fixture->staged.view.tick;
    fixture->staged.scene.run.message_until = fixture->staged.view.tick + 100;
}

static void the_own_ship_is_solid_and_a_teammate_is_faint(void **state)
{
    Fixture *fixture = *state;
    ShipView *teammate = &fixture->staged.view.ships[3];
    teammate->visible = true;
    teammate->pose.position = (Point){30, 24};

    assert_int_equal(count_tone(render(fixture), (Box){4, 24, 9, 5}, TONE_INK), 45);
    assert_int_equal(count_tone(&fixture->frame, (Box){30, 24, 9, 5}, TONE_FAINT), 45);
    assert_true(frame_shows(&fixture->frame, label_of("%c", ICON_FIRST_MARK + 3).text));

    teammate->pose.black_world = true;
    assert_int_equal(count_tone(render(fixture), (Box){30, 24, 9, 5}, TONE_PAPER), 45);
}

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
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
    const char *text = "First comes a message that runs on for so many lines that no single page "
                       "could possibly hold everything until the finish";
    fixture->staged.view.ships[0].visible = false;
    show_message(fixture, &text);

    assert_true(frame_shows(render(fixture), "message that runs"));
    assert_false(frame_shows(&fixture->frame, "finish"));
    fixture->staged.view.tick += 99;
    assert_true(frame_shows(render(fixture), "finish"));
}

static void assert_no_bullet_can_hide(Fixture *fixture)
{
    for (int y = HUD_HEIGHT; y + 2 <= GRID_HEIGHT; y += 2) {
        for (int x = 1; x + 4 <= GRID_WIDTH; x += 3) {
            fixture->staged.view.figure_count = 0;
            Box box = add_figure(fixture, BODY_BULLET, STAGED_BULLET, (Point){x, y})->box;
            assert_int_equal(count_tone(render(fixture), box, TONE_INK), 6);
            assert_int_equal(count_tone(&fixture->frame, (Box){x - 1, y, 5, 2}, TONE_PAPER), 4);
        }
    }
}

static void no_banner_hides_a_threat(void **state)
{
    Fixture *fixture = *state;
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

static void wind_ups_hits_entries_and_arrivals_each_look_different(void **state)
{
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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

static void the_shop_shows_each_item_with_its_next_price(void **state)
{
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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

static void the_hud_shows_the_crews_score_and_a_chain_that_drains(void **state)
{
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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

static void bonuses_and_a_grown_gun_are_told_and_hide_no_threat(void **state)
{
    static const struct {
        Bonus bonus;
        const char *word;
    } bonuses[] = {{BONUS_FORMATION, "All"},
                   {BONUS_RESCUE, "Rescue!"},
                   {BONUS_QUICK_BOSS, "Quick!"},
                   {BONUS_FLAWLESS_BOSS, "Flawless!"}};
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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

static void in_the_results_signals_take_turns_in_place_of_the_title(void **state)
{
    Fixture *fixture = *state;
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

static void the_own_ship_stands_clear_in_a_crowd_of_eight(void **state)
{
    Fixture *fixture = *state;

    for (int seat = 1; seat < SEAT_MAX; seat++) {
        fixture->staged.scene.seats[seat].state = SEAT_FLYING;
        fixture->staged.view.ships[seat] =
            (ShipView){.visible = true, .pose.position = {seat, 20 + seat}};
    }
    assert_int_equal(count_tone(render(fixture), (Box){4, 22, 9, 9}, TONE_FAINT), 0);
    assert_int_equal(count_tone(&fixture->frame, (Box){20, 26, 64, 1}, TONE_GHOST), 64);
}

static void results_show_the_crews_figures_and_the_own_best(void **state)
{
    Fixture *fixture = *state;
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

static void the_screen_says_why_a_player_waits_or_is_unranked(void **state)
{
    Fixture *fixture = *state;
    fixture->staged.scene.run.ranking_closed = 1;
    assert_true(frame_shows(render(fixture), "unranked"));
    fixture->staged.scene.seats[0].state = SEAT_OUT;
    assert_true(frame_shows(render(fixture), "the next boss"));
    fixture->staged.scene.run.phase = PHASE_WAITING;
    assert_true(frame_shows(render(fixture), "0 of 1 ready"));
}

static void a_first_level_goes_by_its_name_and_later_ones_by_number_too(void **state)
{
    Fixture *fixture = *state;
    RunStatus *run = &fixture->staged.scene.run;
    *run = (RunStatus){.wave = 1, .mode = MODE_CAMPAIGN, .phase = PHASE_PLAYING, .wave_from = 1000};

    assert_true(frame_shows(render(fixture), "Staged"));
    assert_false(frame_shows(&fixture->frame, "L1"));
    frame_assert_pinned(&fixture->frame, "first-level");
    run->wave = 2;
    assert_true(frame_shows(render(fixture), "L2"));
}

static void the_field_the_shop_and_the_results_look_as_pinned(void **state)
{
    Fixture *fixture = *state;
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
    Fixture *fixture = *state;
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

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_own_ship_is_solid_and_a_teammate_is_faint),
        FIXTURE_TEST(the_hud_shows_lives_special_wave_kills_and_score_at_either_edge),
        cmocka_unit_test(any_count_can_be_made_to_fit),
        cmocka_unit_test(every_printable_character_has_a_glyph_of_five_rows),
        FIXTURE_TEST(a_long_message_wraps_at_spaces_and_turns_its_pages),
        FIXTURE_TEST(no_banner_hides_a_threat),
        FIXTURE_TEST(wind_ups_hits_entries_and_arrivals_each_look_different),
        FIXTURE_TEST(an_explosion_plays_out_and_leaves_nothing),
        FIXTURE_TEST(large_flashes_come_at_most_three_times_a_second),
        FIXTURE_TEST(only_blocks_of_the_own_world_are_solid_and_the_black_world_flips_the_palette),
        FIXTURE_TEST(the_shop_shows_each_item_with_its_next_price),
        FIXTURE_TEST(results_list_all_eight_players_best_first),
        FIXTURE_TEST(the_hud_shows_the_crews_score_and_a_chain_that_drains),
        FIXTURE_TEST(the_hud_keeps_off_the_field_and_apart_from_the_top_row),
        FIXTURE_TEST(bonuses_and_a_grown_gun_are_told_and_hide_no_threat),
        FIXTURE_TEST(a_beacon_calls_to_the_crew_and_counts_down_for_its_owner),
        FIXTURE_TEST(the_words_of_a_rescue_keep_off_the_beacon_and_a_waiting_player_can_read_them),
        FIXTURE_TEST(neither_sparks_nor_pickups_cover_the_signal_list),
        FIXTURE_TEST(in_the_results_signals_take_turns_in_place_of_the_title),
        FIXTURE_TEST(the_own_ship_stands_clear_in_a_crowd_of_eight),
        FIXTURE_TEST(results_show_the_crews_figures_and_the_own_best),
        FIXTURE_TEST(the_screen_says_why_a_player_waits_or_is_unranked),
        FIXTURE_TEST(a_first_level_goes_by_its_name_and_later_ones_by_number_too),
        FIXTURE_TEST(the_field_the_shop_and_the_results_look_as_pinned),
        FIXTURE_TEST(no_status_from_a_server_breaks_the_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
