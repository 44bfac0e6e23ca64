#include "client/core/client_internal.h"
#include "tests/support/fairness_run.h"
#include "tests/support/udp_payload.h"

#define assert_at_most_permille(part, whole, permille) \
    assert_in_range(part, 0, (whole) * (permille) / 1000)

static ClientStats play(FairnessRun run, int minutes)
{
    run.link = BAD_LINK;
    run.ticks = MINUTES(minutes);
    run.start_wave = run.start_wave == 0 ? 121 : run.start_wave;
    return play_fairness_run(run);
}

static void assert_weapons_are_fair(ClientStats total)
{
    assert_true(total.strikes >= 400 && total.predicted_kills >= 100 && total.specials > 0);
    assert_at_most_permille(total.void_strikes, total.strikes, 40);
    assert_at_most_permille(total.wrong_kills, total.predicted_kills, 5);
    assert_int_equal(total.desyncs, 0);
}

TEST(a_lone_ships_strikes_kills_and_specials_show_at_once_and_are_true)
{
    ClientStats total = play((FairnessRun){.skill = SKILL_DODGE, .crew = 1, .start_wave = 1}, 5);

    assert_weapons_are_fair(total);
    assert_int_equal(total.late_kills, 0);
    assert_int_equal(total.late_specials, 0);
}

/* What a teammate has only just fired or collected can only be guessed at. */
TEST(a_crews_are_too_but_for_what_teammates_have_only_just_fired)
{
    static const FairnessRun runs[] = {
        {.skill = SKILL_DODGE, .crew = 4, .start_wave = 1},
        {.skill = SKILL_RANDOM, .crew = 4, .start_wave = 1},
        {.skill = SKILL_DODGE, .crew = 4},
    };

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        ClientStats total = play(runs[i], 5);

        assert_weapons_are_fair(total);
        assert_at_most_permille(total.late_kills, total.kills, 60);
        assert_at_most_permille(total.late_kills - total.late_crew_kills, total.kills, 10);
        assert_at_most_permille(total.late_specials, total.specials, 50);
        assert_in_range((int)udp_payload_bytes(total), 0, 79);
    }
}

TEST(so_are_those_of_a_crew_whose_guns_all_aim_at_the_nearest_enemy)
{
    ClientStats total = play(
        (FairnessRun){.join.mode = "survival", .skill = SKILL_DODGE, .crew = 4, .start_wave = 12},
        5);

    assert_weapons_are_fair(total);
    assert_at_most_permille(total.late_kills - total.late_crew_kills, total.kills, 10);
}

TEST(parts_and_homing_bullets_hit_only_where_they_are_seen)
{
    for (int crew = 1; crew <= 4; crew += 3) {
        ClientStats total = play((FairnessRun){.level_file = SET_PIECES_LEVEL,
                                               .skill = SKILL_RANDOM,
                                               .crew = crew,
                                               .start_wave = 1},
                                 10);

        assert_true(total.hits >= 100);
        assert_at_most_permille(total.unseen_hits, total.hits, 10);
        assert_at_most_permille(total.void_collisions, total.collisions, 80);
        assert_weapons_are_fair(total);
    }
}

TEST(without_prediction_the_measures_show_the_wait)
{
    ClientStats total = play((FairnessRun){.join = {.mode = "classic", .waits_for_kills = true},
                                           .skill = SKILL_DODGE,
                                           .crew = 4},
                             2);

    assert_true(total.kills > 20 && total.specials > 0);
    assert_int_equal(total.predicted_kills, 0);
    assert_int_equal(total.late_kills, total.kills);
    assert_in_range(total.kill_delay_ticks / total.kills, 12, LEAD_TICKS);
    assert_int_equal(total.late_specials, total.specials);
    assert_true(total.void_strikes * 10 > total.strikes);
}

TEST(collisions_and_hits_agree_to_the_pixel)
{
    for (int crew = 1; crew <= 4; crew += 3) {
        ClientStats total = play((FairnessRun){.skill = SKILL_RANDOM, .crew = crew}, 10);

        assert_true(total.hits >= 50);
        assert_at_most_permille(total.void_collisions, total.collisions, 80);
        assert_at_most_permille(total.unseen_hits, total.hits, 10);
        assert_int_equal(total.unlit_hits, 0);
    }
}

TEST(classic_keeps_boxes_and_protects_nobody)
{
    ClientStats total =
        play((FairnessRun){.join.mode = "classic", .crew = 4, .has_outages = true}, 5);

    assert_true(total.unlit_hits * 10 > total.hits);
    assert_true(total.unseen_hits * 25 > total.hits);
}

TEST(a_link_that_falls_silent_costs_no_unseen_hits)
{
    for (int crew = 1; crew <= 4; crew += 3) {
        ClientStats total =
            play((FairnessRun){.skill = SKILL_RANDOM, .crew = crew, .has_outages = true}, 10);

        assert_true(total.hits >= 50);
        assert_at_most_permille(total.unseen_hits, total.hits, 10);
        assert_at_most_permille(total.void_collisions, total.collisions, 80);
        assert_at_most_permille(total.void_strikes, total.strikes, 40);
    }
}

static Rig *endless_rig(void)
{
    LobbyDef def = default_lobby();

    def.lives = 0;
    return shipped_rig(def);
}

static bool is_blind(const RigPlayer *watcher, int seat)
{
    const SeatStatus *status = &view_of(watcher)->scene->seats[seat];
    return seat_is_blind(status, view_of(watcher)->tick);
}

TEST(a_player_who_is_heard_but_cannot_hear_is_protected_too)
{
    Rig *rig = endless_rig();
    RigPlayer *deaf = rig_arrive(rig, (JoinDef){0});
    RigPlayer *watcher = rig_arrive(rig, (JoinDef){0});

    rig_run(rig, SECONDS(10));
    assert_false(is_blind(watcher, 0));
    deaf->loses_snapshots = true;
    rig_run(rig, SECONDS(3) / 4);
    assert_true(is_blind(watcher, 0));
    deaf->loses_snapshots = false;
    rig_run(rig, SECONDS(1));
    assert_false(is_blind(watcher, 0));
    rig_destroy(rig);
}

TEST(a_ship_is_shown_as_spared_only_while_the_server_spares_it)
{
    LobbyDef ranked = default_lobby();
    Rig *rig = shipped_rig(ranked);
    RigPlayer *deaf = rig_join(rig, &(JoinDef){0}, SKILL_DODGE, (LinkDef){.round_trip_ms = 150});
    RigPlayer *watcher = rig_arrive(rig, (JoinDef){0});
    int shown_outages = 0;

    rig_run(rig, SECONDS(5));
    for (int outage = 0; outage < 4; outage++) {
        Tick shown_from = 0;

        deaf->loses_snapshots = true;
        for (int tick = 0; tick < SECONDS(1); tick++) {
            rig_run(rig, 1);
            const View *view = view_of(deaf);
            if (shown_from == 0 && view->ships[view->seat].shielded &&
                !seat_is_shielded(&view->scene->seats[view->seat], view->tick)) {
                shown_from = view->tick;
            }
        }
        if (shown_from != 0) {
            shown_outages++;
            assert_true(
                seat_is_blind(&view_of(watcher)->scene->seats[view_of(deaf)->seat], shown_from));
        }
        deaf->loses_snapshots = false;
        rig_run(rig, SECONDS(2));
    }
    assert_in_range(shown_outages, 1, 3); /* the budget runs out */
    rig_destroy(rig);
}

TEST(a_slow_or_lossy_link_is_not_taken_for_a_silent_one)
{
    static const LinkDef links[] = {{150, 20, 5}, {400, 20, 5}};

    for (size_t i = 0; i < COUNT_OF(links); i++) {
        Rig *rig = endless_rig();
        RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, links[i]);

        rig_run(rig, SECONDS(10));
        Tick last = status_of(player).blind_from;
        rig_run(rig, MINUTES(2));
        assert_int_equal(status_of(player).blind_from, last);
        rig_destroy(rig);
    }
}

static int count_figures(const Figure *figures, int count, BodyKind kind)
{
    int found = 0;

    for (int i = 0; i < count; i++) {
        found += figures[i].kind == kind;
    }
    return found;
}

TEST(the_own_special_is_on_screen_in_the_frame_of_the_press_and_only_once)
{
    Rig *rig = endless_rig();
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, BAD_LINK);
    Input input = {0};

    fly_by_hand(player, &input);
    rig_run(rig, SECONDS(2));
    input.buttons = BUTTON_SPECIAL;
    for (int tick = 0; tick < SPECIAL_COOLDOWN_TICKS - 5; tick++) {
        rig_run(rig, 1);
        const View *view = view_of(player);
        assert_int_equal(count_figures(view->figures, view->figure_count, BODY_SPECIAL), 1);
    }
    assert_int_equal(client_stats(player->client).specials, 1);
    assert_int_equal(client_stats(player->client).late_specials, 0);
    rig_destroy(rig);
}

static bool lists(const Figure *figures, int count, BodyId id)
{
    for (int i = 0; i < count; i++) {
        if (figures[i].body == id) {
            return true;
        }
    }
    return false;
}

static void assert_shows_near_enemies(const View *view)
{
    Box near = box_grown(ship_hull(view->ships[view->seat].pose.position, view->assets), 16);

    FOR_EACH_BODY (id, view->scene, BODY_ENEMY) {
        Box box = body_box(&view->scene->bodies[id], view->assets, view->tick);
        if (tick_reached(view->scene->bodies[id].appears, view->tick) &&
            boxes_overlap(box, GRID_BOX) && boxes_overlap(box, near)) {
            assert_true(lists(view->figures, view->figure_count, id) ||
                        lists(view->wrecks, view->wreck_count, id));
        }
    }
}

TEST(an_enemy_that_is_wrongly_shown_to_die_stays_in_sight_near_the_ship)
{
    LobbyDef def = default_lobby();
    def.lives = 0;
    def.start_wave = 121;
    Rig *rig = shipped_rig(def);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, BAD_LINK);
    int wrecks = 0;

    rig_run(rig, SECONDS(2));
    for (int tick = 0; tick < MINUTES(2); tick++) {
        Tick before = view_of(player)->tick;
        for (int id = 0; id < ENEMY_MAX; id++) {
            player->client->replica.facts.enemies[id].health = 1;
        }
        rig_run(rig, 1);
        if (view_of(player)->tick != before) {
            assert_shows_near_enemies(view_of(player));
            wrecks += view_of(player)->wreck_count;
        }
    }
    assert_true(client_stats(player->client).wrong_kills >= 10);
    assert_true(wrecks > 0);
    rig_destroy(rig);
}

TEST(a_touch_in_a_tick_that_is_never_displayed_is_not_seen)
{
    Rig *rig = endless_rig();
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, BAD_LINK);

    player->ticks_per_frame = 6;
    rig_run(rig, MINUTES(5));
    ClientStats total = client_stats(player->client);
    assert_true(total.hits >= 20);
    assert_true(total.unseen_hits * 4 > total.hits);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_ships_strikes_kills_and_specials_show_at_once_and_are_true),
        cmocka_unit_test(a_crews_are_too_but_for_what_teammates_have_only_just_fired),
        cmocka_unit_test(so_are_those_of_a_crew_whose_guns_all_aim_at_the_nearest_enemy),
        cmocka_unit_test(parts_and_homing_bullets_hit_only_where_they_are_seen),
        cmocka_unit_test(without_prediction_the_measures_show_the_wait),
        cmocka_unit_test(collisions_and_hits_agree_to_the_pixel),
        cmocka_unit_test(classic_keeps_boxes_and_protects_nobody),
        cmocka_unit_test(a_link_that_falls_silent_costs_no_unseen_hits),
        cmocka_unit_test(a_player_who_is_heard_but_cannot_hear_is_protected_too),
        cmocka_unit_test(a_ship_is_shown_as_spared_only_while_the_server_spares_it),
        cmocka_unit_test(a_slow_or_lossy_link_is_not_taken_for_a_silent_one),
        cmocka_unit_test(the_own_special_is_on_screen_in_the_frame_of_the_press_and_only_once),
        cmocka_unit_test(an_enemy_that_is_wrongly_shown_to_die_stays_in_sight_near_the_ship),
        cmocka_unit_test(a_touch_in_a_tick_that_is_never_displayed_is_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
