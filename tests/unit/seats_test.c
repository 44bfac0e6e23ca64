#include "server/rooms/lobby_admin.h"
#include "tests/support/rig_fixture.h"

static const Key ann = {{1}};
static const Key bob = {{2}};

static Rig *rig_of_size(int room_size)
{
    LobbyDef def = default_lobby();
    def.room_size = room_size;
    return shipped_rig(def);
}

static Rig *immortal_rig(void)
{
    LobbyDef def = default_lobby();
    def.lives = 0;
    return shipped_rig(def);
}

static const ShipView *as_seen_by(const RigPlayer *viewer, const RigPlayer *player)
{
    return &view_of(viewer)->ships[view_of(player)->seat];
}

static Input weave(void *context, const View *view)
{
    (void)context;
    return (Input){.crown = (uint8_t)(1 + view->tick / 4 % GRID_HEIGHT)};
}

static void play_badly_until(Rig *rig, RigPlayer *player, uint32_t lives)
{
    Pilot pilot = player->pilot;

    player->pilot = (Pilot){NULL, weave};
    for (int tick = 0; status_of(player).lives > lives; tick++) {
        assert_true(tick < MINUTES(20));
        rig_run(rig, 1);
    }
    player->pilot = pilot;
}

TEST(a_player_who_comes_back_has_the_same_seat_lives_and_score)
{
    Rig *rig = rig_of_size(SEAT_MAX);
    rig_arrive(rig, (JoinDef){0});
    RigPlayer *before = rig_arrive(rig, (JoinDef){.identity = ann});

    rig_run(rig, SECONDS(30));
    play_badly_until(rig, before, status_of(before).lives - 1);
    rig_run(rig, SECONDS(1) / 2);
    SeatStatus had = status_of(before);
    assert_true(had.score > 0);
    rig_leave(rig, before);
    rig_arrive(rig, (JoinDef){0});
    rig_run(rig, SECONDS(5));

    RigPlayer *after = rig_arrive(rig, (JoinDef){.identity = ann});
    assert_int_equal(view_of(after)->seat, 1);
    assert_int_equal(status_of(after).lives, had.lives);
    assert_int_equal(status_of(after).score, had.score);
    rig_destroy(rig);
}

TEST(a_seat_is_held_for_a_minute_and_not_for_whoever_uses_the_name)
{
    Rig *rig = rig_of_size(2);
    RigPlayer *stayer = rig_arrive(rig, (JoinDef){.room = "den"});

    rig_leave(rig, rig_arrive(rig, (JoinDef){.room = "den", .name = "Ann", .identity = ann}));
    rig_run(rig, SECONDS(58));
    assert_int_equal(view_of(stayer)->ships[1].presence, PRESENCE_AWAY);
    assert_int_equal(rig_arrive(rig, (JoinDef){.room = "den", .name = "Ann"})->reason,
                     DISCONNECT_ROOM_FULL);
    rig_run(rig, SECONDS(3));
    assert_string_equal(view_of(stayer)->ships[1].name, "");

    RigPlayer *namesake = rig_arrive(rig, (JoinDef){.room = "den", .name = "Ann"});
    assert_string_equal(as_seen_by(stayer, namesake)->name, "Ann 2");
    assert_int_equal(status_of(namesake).score, 0);
    rig_destroy(rig);
}

TEST(the_first_with_a_name_keeps_it)
{
    const char *const typed[] = {"Zoe\u0308", "ZO\u00cb", "Zo\u00eb", "", NULL};
    const char *const given[] = {"Zo\u00eb", "ZO\u00cb 2", "Zo\u00eb 3", "Pilot", "Pilot 2"};
    Rig *rig = rig_of_size(SEAT_MAX);
    RigPlayer *last = NULL;

    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        last = rig_arrive(rig, (JoinDef){.name = typed[i]});
    }
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        assert_string_equal(view_of(last)->ships[i].name, given[i]);
    }
    rig_destroy(rig);
}

TEST(a_new_connection_displaces_the_old_one_even_on_a_full_server)
{
    LobbyDef def = default_lobby();
    def.max_clients = 1;
    Rig *rig = shipped_rig(def);
    RigPlayer *old = rig_arrive(rig, (JoinDef){.identity = ann});

    assert_int_equal(rig_arrive(rig, (JoinDef){.identity = bob})->reason, DISCONNECT_SERVER_FULL);
    assert_true(rig_arrive(rig, (JoinDef){.identity = ann})->connected);
    assert_int_equal(old->reason, DISCONNECT_REPLACED);
    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 1);
    rig_destroy(rig);
}

TEST(choosing_another_room_gives_up_the_old_seat)
{
    Rig *rig = rig_of_size(1);

    rig_leave(rig, rig_arrive(rig, (JoinDef){.room = "den", .identity = ann}));
    rig_arrive(rig, (JoinDef){.room = "attic", .identity = ann});
    assert_true(rig_arrive(rig, (JoinDef){.room = "den", .identity = bob})->connected);
    rig_destroy(rig);
}

TEST(an_empty_room_stands_still_and_resumes_after_a_countdown)
{
    Rig *rig = rig_of_size(SEAT_MAX);
    RigPlayer *player = rig_arrive(rig, (JoinDef){.identity = ann});

    rig_run(rig, SECONDS(20));
    Tick left_at = view_of(player)->tick;
    rig_leave(rig, player);
    rig_run(rig, SECONDS(50));
    player = rig_arrive(rig, (JoinDef){.identity = ann});
    assert_true(view_of(player)->paused);
    assert_in_range(view_of(player)->resume_ticks, SECONDS(2), SECONDS(3));
    assert_in_range(view_of(player)->tick, left_at - LEAD_TICKS, left_at);
    rig_run(rig, SECONDS(3));
    assert_false(view_of(player)->paused);
    rig_destroy(rig);
}

TEST(a_room_that_stays_empty_closes_after_five_minutes)
{
    Rig *rig = rig_of_size(SEAT_MAX);
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});
    RigPlayer *spectator = rig_arrive(rig, (JoinDef){.spectate = true});

    rig_leave(rig, player);
    rig_run(rig, MINUTES(5) - SECONDS(2));
    assert_true(view_of(spectator)->paused);
    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 1);
    rig_run(rig, SECONDS(4));
    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 0);
    assert_int_equal(spectator->reason, DISCONNECT_ROOM_CLOSED);
    rig_destroy(rig);
}

TEST(a_ship_whose_link_is_down_is_taken_out_of_harms_way)
{
    Rig *rig = rig_of_size(SEAT_MAX);
    RigPlayer *stayer = rig_arrive(rig, (JoinDef){0});
    RigPlayer *cut_off = rig_arrive(rig, (JoinDef){0});

    cut_off->link.loss_percent = 100;
    rig_run(rig, SECONDS(2));
    assert_int_equal(as_seen_by(stayer, cut_off)->presence, PRESENCE_AWAY);
    assert_false(as_seen_by(stayer, cut_off)->visible);
    assert_false(view_of(stayer)->paused);
    cut_off->link.loss_percent = 0;
    rig_run(rig, SECONDS(8));
    assert_int_equal(as_seen_by(stayer, cut_off)->presence, PRESENCE_HERE);
    assert_true(as_seen_by(stayer, cut_off)->visible);
    rig_destroy(rig);
}

TEST(a_run_waits_a_while_for_its_last_living_player)
{
    Rig *rig = rig_of_size(SEAT_MAX);
    RigPlayer *fallen = rig_arrive(rig, (JoinDef){0});
    RigPlayer *living = rig_arrive(rig, (JoinDef){.identity = ann});

    rig_run(rig, SECONDS(20)); /* longer than a visit */
    rig_leave(rig, living);
    play_badly_until(rig, fallen, 1);
    living = rig_arrive(rig, (JoinDef){.identity = ann, .room = "public-1"});
    play_badly_until(rig, fallen, 0);
    rig_leave(rig, living);
    rig_run(rig, SECONDS(14));
    assert_true(view_of(fallen)->paused);
    assert_int_equal(view_of(fallen)->scene->run.phase, PHASE_PLAYING);
    rig_run(rig, SECONDS(6));
    assert_int_equal(view_of(fallen)->scene->run.phase, PHASE_DEFEAT);
    rig_destroy(rig);
}

TEST(an_idle_player_is_warned_then_benched_and_returns_at_a_touch)
{
    Rig *rig = immortal_rig();
    RigPlayer *busy = rig_arrive(rig, (JoinDef){0});
    RigPlayer *idler = rig_arrive(rig, (JoinDef){0});
    RigPlayer *spectator = rig_arrive(rig, (JoinDef){.spectate = true});
    Input input = {0};

    fly_by_hand(idler, &input);
    rig_run(rig, SECONDS(58));
    assert_int_equal(as_seen_by(idler, idler)->presence, PRESENCE_HERE);
    rig_run(rig, SECONDS(4));
    assert_int_equal(as_seen_by(idler, idler)->presence, PRESENCE_IDLE);
    rig_run(rig, SECONDS(15));
    assert_int_equal(as_seen_by(busy, idler)->presence, PRESENCE_BENCHED);
    assert_false(as_seen_by(busy, idler)->visible);
    assert_int_equal(as_seen_by(busy, busy)->presence, PRESENCE_HERE);

    input.crown = 9;
    rig_run(rig, SECONDS(1));
    assert_true(as_seen_by(busy, idler)->visible);
    assert_true(spectator->connected);
    rig_destroy(rig);
}

/* As after a lost link, a restart or a move: their first input comes after their welcome. */
TEST(a_player_who_comes_back_with_the_menu_open_finds_the_run_still_paused)
{
    Rig *rig = immortal_rig();
    Input input = {.buttons = BUTTON_PAUSE};
    RigPlayer *before = rig_arrive(rig, (JoinDef){.identity = ann});

    rig_run(rig, SECONDS(5));
    fly_by_hand(before, &input);
    rig_run(rig, SECONDS(2));
    Tick paused_at = view_of(before)->tick;
    rig_leave(rig, before);
    rig_run(rig, SECONDS(1));

    RigPlayer *after = rig_join(rig, &(JoinDef){.identity = ann}, SKILL_DODGE, BAD_LINK);
    fly_by_hand(after, &input);
    rig_run(rig, SECONDS(10));
    assert_int_equal(view_of(after)->tick, paused_at);

    input.buttons = 0;
    rig_run(rig, SECONDS(4));
    assert_false(view_of(after)->paused);
    assert_int_equal(client_stats(after->client).desyncs, 0);
    rig_destroy(rig);
}

TEST(a_pause_and_a_wait_for_others_are_not_idling)
{
    Rig *rig = immortal_rig();
    RigPlayer *pauser = rig_arrive(rig, (JoinDef){0});
    RigPlayer *dawdler = rig_join(rig, &(JoinDef){.room = "den"}, SKILL_RANDOM, PERFECT_LINK);
    RigPlayer *ready = rig_join(rig, &(JoinDef){.room = "den"}, SKILL_RANDOM, PERFECT_LINK);

    fly_by_hand(pauser, &(Input){.buttons = BUTTON_PAUSE});
    fly_by_hand(dawdler, &(Input){0});
    fly_by_hand(ready, &(Input){.buttons = BUTTON_READY});
    rig_run(rig, SECONDS(74));
    assert_int_equal(view_of(ready)->scene->run.phase, PHASE_WAITING);
    rig_run(rig, SECONDS(6));
    assert_int_equal(view_of(ready)->scene->run.phase, PHASE_PLAYING);
    assert_int_equal(as_seen_by(ready, ready)->presence, PRESENCE_HERE);
    assert_int_equal(as_seen_by(pauser, pauser)->presence, PRESENCE_HERE);
    rig_destroy(rig);
}

TEST(a_spectator_sees_the_players_world_and_takes_no_seat)
{
    Rig *rig = rig_of_size(1);
    RigPlayer *player = rig_join(rig, &(JoinDef){.name = "Ann"}, SKILL_DODGE, BAD_LINK);

    rig_run(rig, SECONDS(5));
    RigPlayer *spectator = rig_join(rig, &(JoinDef){.spectate = true}, SKILL_DODGE, BAD_LINK);
    rig_run(rig, SECONDS(60));

    const View *view = view_of(spectator);
    assert_true(view->spectating);
    assert_string_equal(view->ships[view->seat].name, "Ann");
    assert_int_equal(view->ships[view->seat].ping_ms, 150);
    assert_in_range(view_of(player)->tick - view->tick, 5, 2 * LEAD_TICKS);
    assert_true(status_of(spectator).score > 0);
    assert_int_equal(client_stats(spectator->client).desyncs, 0);
    assert_int_equal(lobby_status(rig_lobby(rig)).players, 1);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_who_comes_back_has_the_same_seat_lives_and_score),
        cmocka_unit_test(a_seat_is_held_for_a_minute_and_not_for_whoever_uses_the_name),
        cmocka_unit_test(the_first_with_a_name_keeps_it),
        cmocka_unit_test(a_new_connection_displaces_the_old_one_even_on_a_full_server),
        cmocka_unit_test(choosing_another_room_gives_up_the_old_seat),
        cmocka_unit_test(an_empty_room_stands_still_and_resumes_after_a_countdown),
        cmocka_unit_test(a_room_that_stays_empty_closes_after_five_minutes),
        cmocka_unit_test(a_ship_whose_link_is_down_is_taken_out_of_harms_way),
        cmocka_unit_test(a_run_waits_a_while_for_its_last_living_player),
        cmocka_unit_test(an_idle_player_is_warned_then_benched_and_returns_at_a_touch),
        cmocka_unit_test(a_player_who_comes_back_with_the_menu_open_finds_the_run_still_paused),
        cmocka_unit_test(a_pause_and_a_wait_for_others_are_not_idling),
        cmocka_unit_test(a_spectator_sees_the_players_world_and_takes_no_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
