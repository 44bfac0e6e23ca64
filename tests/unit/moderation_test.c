/* What a room's owner can do, and votes in a room that has none. */
#include "server/rooms/moderation.h"
#include "tests/support/rig_fixture.h"

#include <stdio.h>

static const Key ann_key = {{1}};
static const Key bob_key = {{2}};

static void command(Rig *rig, RigPlayer *sender, RoomCommandKind kind, const char *player)
{
    RoomCommand sent = {.kind = kind};

    (void)snprintf(sent.player, sizeof sent.player, "%s", player);
    client_command(sender->client, sent);
    rig_run(rig, SECONDS(1) / 4);
}

static RigPlayer *enter_den(Rig *rig, const char *name, Key identity)
{
    return rig_arrive(rig, (JoinDef){.name = name, .room = "den", .identity = identity});
}

static RigPlayer *arrive_from(Rig *rig, uint32_t address, const char *name)
{
    RigPlayer *player = rig_join_from(rig, ip_address_from_v4(address), &(JoinDef){.name = name},
                                      SKILL_DODGE, PERFECT_LINK);
    rig_run(rig, SECONDS(1) / 4);
    return player;
}

static void assert_refused(const RigPlayer *player, DisconnectReason reason)
{
    assert_false(player->connected);
    assert_int_equal(player->reason, reason);
}

static bool is_owner(const RigPlayer *player)
{
    return view_of(player)->room_news.owner_seat == view_of(player)->seat;
}

static VoteTally votes_against(const RigPlayer *target, const RigPlayer *viewer)
{
    return view_of(viewer)->room_news.votes[view_of(target)->seat];
}

static Input fidget(void *context, const View *view)
{
    (void)context;
    return (Input){.crown = (uint8_t)(1 + view->tick % GRID_HEIGHT)};
}

TEST(only_the_owner_kicks_and_it_keeps_that_player_out_for_ten_minutes)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *ann = enter_den(rig, "Ann", ann_key);
    RigPlayer *bob = enter_den(rig, "Bob", bob_key);
    RigPlayer *cy = enter_den(rig, "Cy", (Key){0});

    command(rig, bob, ROOM_COMMAND_KICK, "Ann");
    command(rig, bob, ROOM_COMMAND_VOTE, "Ann");
    command(rig, cy, ROOM_COMMAND_VOTE, "Ann");
    command(rig, ann, ROOM_COMMAND_KICK, "Ann");
    command(rig, ann, ROOM_COMMAND_KICK, "Nobody");
    assert_true(ann->connected && bob->connected && cy->connected);

    command(rig, ann, ROOM_COMMAND_KICK, "Bob");
    assert_refused(bob, DISCONNECT_KICKED_BY_OWNER);
    assert_string_equal(view_of(ann)->ships[1].name, "");
    assert_refused(enter_den(rig, "Rob", bob_key), DISCONNECT_KICKED_BY_OWNER);
    assert_refused(rig_arrive(rig, (JoinDef){.room = "den", .identity = bob_key, .spectate = true}),
                   DISCONNECT_KICKED_BY_OWNER);
    assert_true(rig_arrive(rig, (JoinDef){.identity = bob_key})->connected);
    lobby_skip_ticks(rig_lobby(rig), BARRED_TICKS);
    assert_true(enter_den(rig, "Bob", bob_key)->connected);
    rig_destroy(rig);
}

TEST(a_lock_keeps_out_newcomers_but_not_those_who_hold_a_seat)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *ann = enter_den(rig, "Ann", ann_key);
    RigPlayer *bob = enter_den(rig, "Bob", bob_key);

    command(rig, bob, ROOM_COMMAND_LOCK, "");
    assert_false(view_of(bob)->room_news.is_locked);
    command(rig, ann, ROOM_COMMAND_LOCK, "");
    assert_true(view_of(bob)->room_news.is_locked);
    assert_refused(enter_den(rig, "Cy", (Key){0}), DISCONNECT_ROOM_LOCKED);
    assert_refused(rig_arrive(rig, (JoinDef){.room = "den", .spectate = true}),
                   DISCONNECT_ROOM_LOCKED);
    rig_leave(rig, bob);
    assert_true(enter_den(rig, "Bob", bob_key)->connected);
    command(rig, ann, ROOM_COMMAND_UNLOCK, "");
    assert_true(enter_den(rig, "Cy", (Key){0})->connected);
    rig_destroy(rig);
}

TEST(a_room_is_its_owners_while_their_seat_is_held_and_then_the_longest_stayers)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *ann = enter_den(rig, "Ann", ann_key);
    RigPlayer *bob = enter_den(rig, "Bob", bob_key);
    RigPlayer *cy = enter_den(rig, "Cy", (Key){0});

    command(rig, ann, ROOM_COMMAND_KICK, "Bob");
    RigPlayer *di = enter_den(rig, "Di", (Key){0});
    assert_int_equal(view_of(di)->seat, view_of(bob)->seat);
    rig_leave(rig, ann);
    ann = enter_den(rig, "Ann", ann_key);
    assert_true(is_owner(ann));
    rig_leave(rig, ann);
    rig_run(rig, SECONDS(62));
    assert_true(is_owner(cy));

    /* A lock does not outlast all who were behind it. */
    command(rig, cy, ROOM_COMMAND_LOCK, "");
    rig_leave(rig, cy);
    rig_leave(rig, di);
    rig_run(rig, SECONDS(62));
    assert_true(is_owner(enter_den(rig, "Ed", (Key){0})));
    rig_destroy(rig);
}

TEST(the_owner_starts_without_those_who_are_not_ready_and_they_can_follow)
{
    Rig *rig = shipped_rig(default_lobby());
    Input still = {0};
    Input also_still = {0};
    RigPlayer *ann = rig_join(rig, &(JoinDef){.room = "den"}, SKILL_DODGE, PERFECT_LINK);

    fly_by_hand(ann, &still);
    rig_run(rig, SECONDS(1) / 4);
    RigPlayer *fidgeter = enter_den(rig, "Fidget", (Key){0});
    RigPlayer *absent = enter_den(rig, "Absent", (Key){0});
    RigPlayer *keen = enter_den(rig, "Keen", (Key){0});
    fidgeter->pilot = (Pilot){NULL, fidget};
    fly_by_hand(absent, &also_still);
    rig_run(rig, SECONDS(1));
    command(rig, keen, ROOM_COMMAND_START, "");
    assert_int_equal(view_of(ann)->scene->run.phase, PHASE_WAITING);

    command(rig, ann, ROOM_COMMAND_START, "");
    assert_int_equal(view_of(ann)->scene->run.phase, PHASE_PLAYING);
    assert_int_equal(status_of(ann).state, SEAT_FLYING);
    assert_int_equal(status_of(keen).state, SEAT_FLYING);
    assert_int_equal(status_of(fidgeter).state, SEAT_FLYING);
    assert_int_equal(view_of(ann)->ships[view_of(absent)->seat].presence, PRESENCE_BENCHED);
    also_still.buttons = BUTTON_UP;
    rig_run(rig, SECONDS(1));
    assert_int_equal(status_of(absent).state, SEAT_FLYING);
    assert_false(view_of(ann)->scene->run.ranking_closed);
    rig_destroy(rig);
}

TEST(a_majority_votes_a_player_out_of_a_public_room_and_into_another)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *bob = rig_arrive(rig, (JoinDef){.name = "Bob", .identity = bob_key});
    RigPlayer *ann = arrive_from(rig, 101, "Ann");

    command(rig, bob, ROOM_COMMAND_KICK, "Ann");
    command(rig, bob, ROOM_COMMAND_VOTE, "Ann");
    assert_true(ann->connected);
    assert_int_equal(votes_against(ann, bob).needed, 0);

    RigPlayer *cy = arrive_from(rig, 102, "Cy");
    RigPlayer *di = arrive_from(rig, 103, "Di");
    command(rig, ann, ROOM_COMMAND_VOTE, "Bob");
    command(rig, ann, ROOM_COMMAND_VOTE, "Bob");
    command(rig, cy, ROOM_COMMAND_VOTE, "Bob");
    assert_true(bob->connected && votes_against(bob, cy).has_own_vote);
    assert_int_equal(votes_against(bob, di).count, 2);
    assert_int_equal(votes_against(bob, di).needed, 3);
    command(rig, di, ROOM_COMMAND_VOTE, "Bob");
    assert_refused(bob, DISCONNECT_VOTED_OUT);

    assert_refused(rig_arrive(rig, (JoinDef){.room = view_of(ann)->room, .identity = bob_key}),
                   DISCONNECT_VOTED_OUT);
    assert_string_not_equal(view_of(rig_arrive(rig, (JoinDef){.identity = bob_key}))->room,
                            view_of(ann)->room);
    assert_int_equal(votes_against(arrive_from(rig, 104, "Ed"), ann).count, 0);
    rig_destroy(rig);
}

TEST(a_vote_can_be_taken_back_and_lapses_after_a_minute)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *ann = arrive_from(rig, 1, "Ann");
    RigPlayer *bob = arrive_from(rig, 1, "Bob");
    RigPlayer *cy = arrive_from(rig, 1, "Cy");

    command(rig, ann, ROOM_COMMAND_VOTE, "Bob");
    command(rig, ann, ROOM_COMMAND_WITHDRAW_VOTE, "Bob");
    command(rig, cy, ROOM_COMMAND_VOTE, "Bob");
    assert_int_equal(votes_against(bob, ann).count, 1);
    rig_run(rig, VOTE_TICKS + SECONDS(1));
    assert_int_equal(votes_against(bob, ann).count, 0);

    /* They all have one address, as behind Docker. */
    command(rig, ann, ROOM_COMMAND_VOTE, "Bob");
    command(rig, cy, ROOM_COMMAND_VOTE, "Bob");
    assert_refused(bob, DISCONNECT_VOTED_OUT);
    rig_destroy(rig);
}

TEST(one_visitor_with_many_seats_has_one_vote_and_a_spectator_none)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *ann = arrive_from(rig, 101, "Ann");

    arrive_from(rig, 102, "Bob");
    for (int i = 0; i < 5; i++) {
        command(rig, arrive_from(rig, 103, "Twin"), ROOM_COMMAND_VOTE, "Ann");
    }
    RigPlayer *spectator = rig_arrive(rig, (JoinDef){.spectate = true});
    rig_send(spectator, CHANNEL_CONTROL,
             (Bytes){(uint8_t[]){MESSAGE_ROOM_COMMAND, ROOM_COMMAND_VOTE, 3, 'A', 'n', 'n'}, 6});
    rig_run(rig, SECONDS(2));
    assert_true(ann->connected && spectator->connected);
    assert_int_equal(votes_against(ann, ann).count, 1);
    rig_destroy(rig);
}

TEST(an_unknown_command_is_ignored_and_a_cut_one_is_a_bad_packet)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *ann = enter_den(rig, "Ann", ann_key);

    rig_send(ann, CHANNEL_CONTROL, (Bytes){(uint8_t[]){MESSAGE_ROOM_COMMAND, 200, 0}, 3});
    rig_run(rig, 10);
    assert_true(ann->connected);
    rig_send(ann, CHANNEL_CONTROL,
             (Bytes){(uint8_t[]){MESSAGE_ROOM_COMMAND, ROOM_COMMAND_LOCK}, 2});
    rig_run(rig, 10);
    assert_refused(ann, DISCONNECT_BAD_PACKET);
    rig_destroy(rig);
}

TEST(a_released_client_is_given_only_reasons_that_it_knows)
{
    for (DisconnectReason reason = DISCONNECT_KICKED_BY_OWNER; reason <= DISCONNECT_ROOM_IS_OPEN;
         reason++) {
        assert_in_range(disconnect_reason_for(reason, CAPABILITY_SHOP), 1, DISCONNECT_DRAINING);
        assert_false(disconnect_is_temporary(disconnect_reason_for(reason, CAPABILITY_SHOP)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_owner_kicks_and_it_keeps_that_player_out_for_ten_minutes),
        cmocka_unit_test(a_lock_keeps_out_newcomers_but_not_those_who_hold_a_seat),
        cmocka_unit_test(
            a_room_is_its_owners_while_their_seat_is_held_and_then_the_longest_stayers),
        cmocka_unit_test(the_owner_starts_without_those_who_are_not_ready_and_they_can_follow),
        cmocka_unit_test(a_majority_votes_a_player_out_of_a_public_room_and_into_another),
        cmocka_unit_test(a_vote_can_be_taken_back_and_lapses_after_a_minute),
        cmocka_unit_test(one_visitor_with_many_seats_has_one_vote_and_a_spectator_none),
        cmocka_unit_test(an_unknown_command_is_ignored_and_a_cut_one_is_a_bad_packet),
        cmocka_unit_test(a_released_client_is_given_only_reasons_that_it_knows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
