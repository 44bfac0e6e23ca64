#include "server/rooms/lobby_admin.h"
#include "server/rooms/room.h"
#include "tests/support/rig_fixture.h"

#include <string.h>

enum { JOIN_TICKS = 5 };

static const Key ann = {{1}};

static DisconnectReason join_result_from(Rig *rig, uint32_t address, JoinDef join)
{
    RigPlayer *player =
        rig_join_from(rig, ip_address_from_v4(address), &join, SKILL_RANDOM, PERFECT_LINK);

    rig_run(rig, JOIN_TICKS);
    return player->connected ? DISCONNECT_COUNT : player->reason;
}

#define assert_join_result(rig, reason, ...) \
    assert_int_equal(join_result_from(rig, 1, (JoinDef){__VA_ARGS__}), reason)
#define assert_admitted(rig, ...) assert_join_result(rig, DISCONNECT_COUNT, __VA_ARGS__)

static Rig *locked_rig(void)
{
    LobbyDef def = default_lobby();
    def.password = "sesame";
    return shipped_rig(def);
}

TEST(a_servers_password_guards_play_spectating_and_questions)
{
    Rig *rig = locked_rig();

    assert_join_result(rig, DISCONNECT_PASSWORD, 0);
    assert_join_result(rig, DISCONNECT_PASSWORD, .password = "Sesame");
    assert_admitted(rig, .password = "sesame");
    assert_join_result(rig, DISCONNECT_PASSWORD, .spectate = true);
    assert_join_result(rig, DISCONNECT_PASSWORD, .question = "/api/v1/rooms");
    rig_destroy(rig);
}

TEST(whoever_opens_a_room_sets_its_password)
{
    Rig *rig = shipped_rig(default_lobby());

    rig_leave(rig,
              rig_arrive(rig, (JoinDef){.room = "Den", .room_password = "x", .identity = ann}));
    assert_join_result(rig, DISCONNECT_ROOM_PASSWORD, .room = "den");
    assert_join_result(rig, DISCONNECT_ROOM_PASSWORD, .room = "den", .room_password = "y");
    assert_join_result(rig, DISCONNECT_ROOM_PASSWORD, .room = "den", .spectate = true);
    assert_join_result(rig, DISCONNECT_ROOM_PASSWORD, .room = "den", .mode = "survival");
    assert_admitted(rig, .room = "DEN", .room_password = "x");
    assert_string_equal(view_of(rig_arrive(rig, (JoinDef){.identity = ann}))->room, "Den");
    rig_destroy(rig);
}

TEST(a_password_never_leads_into_an_open_room)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *opener = rig_arrive(rig, (JoinDef){.room = "den", .identity = ann});

    assert_join_result(rig, DISCONNECT_ROOM_IS_OPEN, .room = "DEN", .room_password = "x");
    assert_join_result(rig, DISCONNECT_ROOM_IS_OPEN, .room = "den", .room_password = "x",
                       .spectate = true);
    assert_admitted(rig, 0);
    assert_join_result(rig, DISCONNECT_ROOM_IS_OPEN, .room = "public-1", .room_password = "x");
    assert_join_result(rig, DISCONNECT_ROOM_IS_OPEN, .room = "public-9", .room_password = "x");

    /* Alone in it, its opener can open it again with one. */
    rig_leave(rig, opener);
    assert_admitted(rig, .room = "den", .room_password = "x", .identity = ann);
    assert_join_result(rig, DISCONNECT_ROOM_PASSWORD, .room = "den");
    rig_destroy(rig);
}

TEST(guessing_is_slowed_but_not_for_other_addresses_or_seat_holders)
{
    Rig *rig = locked_rig();

    rig_leave(rig, rig_arrive(rig, (JoinDef){.password = "sesame", .identity = ann}));
    for (int guess = 0; guess < 10; guess++) {
        assert_join_result(rig, DISCONNECT_PASSWORD, .password = "guess");
    }
    assert_join_result(rig, DISCONNECT_TOO_MANY_TRIES, .password = "sesame");
    assert_admitted(rig, .password = "sesame", .identity = ann);
    /* Any one address may happen to share the guesser's allowance. */
    assert_true(join_result_from(rig, 2, (JoinDef){.password = "sesame"}) == DISCONNECT_COUNT ||
                join_result_from(rig, 3, (JoinDef){.password = "sesame"}) == DISCONNECT_COUNT);
    rig_run(rig, SECONDS(6));
    assert_admitted(rig, .password = "sesame");
    rig_destroy(rig);
}

TEST(a_hello_signed_for_another_challenge_takes_no_seat)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *owner = rig_arrive(rig, (JoinDef){.identity = ann});
    RigPlayer *thief =
        rig_join(rig, &(JoinDef){.protocol = PROTOCOL_PLAIN}, SKILL_RANDOM, PERFECT_LINK);
    Wire wire = wire_growing();

    wire_message_kind(&wire, MESSAGE_HELLO);
    wire_hello(&wire, &(Hello){CAPABILITY_ALL,
                               .identity = proof_make(&ann, &(Challenge){PROTOCOL_PLAIN, {{7}}})});
    rig_send(thief, CHANNEL_CONTROL, wire_written(&wire));
    rig_run(rig, 5);
    assert_int_equal(thief->reason, DISCONNECT_BAD_PACKET);
    assert_true(owner->connected);
    wire_free(&wire);
    rig_destroy(rig);
}

TEST(a_room_keeps_its_mode_while_anyone_else_has_a_seat)
{
    Rig *rig = shipped_rig(default_lobby());

    rig_leave(rig, rig_arrive(rig, (JoinDef){.room = "den", .identity = ann}));
    assert_join_result(rig, DISCONNECT_ROOM_PLAYS_OTHER, .room = "den", .mode = "rhythm");
    RigPlayer *owner = rig_arrive(rig, (JoinDef){.room = "den", .mode = "rhythm", .identity = ann});
    assert_int_equal(view_of(owner)->scene->run.mode, MODE_RHYTHM);
    rig_destroy(rig);
}

TEST(returning_to_a_public_room_that_has_gone_gives_another)
{
    Rig *rig = shipped_rig(default_lobby());

    rig_arrive(rig, (JoinDef){0});
    assert_string_equal(view_of(rig_arrive(rig, (JoinDef){.room = "public-77"}))->room, "public-1");
    rig_destroy(rig);
}

TEST(a_room_takes_64_spectators_and_only_if_it_exists)
{
    Rig *rig = shipped_rig(default_lobby());

    assert_join_result(rig, DISCONNECT_NO_SUCH_ROOM, .spectate = true);
    assert_join_result(rig, DISCONNECT_NO_SUCH_ROOM, .spectate = true, .room = "den");
    assert_admitted(rig, .room = "den");
    for (int i = 0; i < SPECTATOR_MAX; i++) {
        assert_admitted(rig, .spectate = true, .room = "den");
    }
    assert_join_result(rig, DISCONNECT_ROOM_FULL, .spectate = true, .room = "den");
    assert_admitted(rig, .room = "den");
    rig_destroy(rig);
}

TEST(there_are_never_more_rooms_than_clients_may_connect)
{
    LobbyDef def = default_lobby();
    def.max_clients = 2;
    Rig *rig = shipped_rig(def);
    RigPlayer *stayer = rig_arrive(rig, (JoinDef){.room = "first"});

    for (char name[] = "a"; name[0] < 'e'; name[0]++) {
        rig_leave(rig, rig_arrive(rig, (JoinDef){.room = name}));
        assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 2);
    }
    assert_true(stayer->connected);
    rig_destroy(rig);
}

TEST(a_ban_drops_and_keeps_out_an_identity_or_an_address_until_it_is_lifted)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *banned = rig_arrive(rig, (JoinDef){.identity = ann});
    RigPlayer *bystander = rig_arrive(rig, (JoinDef){0});

    lobby_set_bans(rig_lobby(rig),
                   (Ban[]){{.identity = public_key_of(&ann)}, {.address = ip_address_from_v4(9)}},
                   2);
    rig_run(rig, 1); /* for the goodbye to arrive */
    assert_int_equal(banned->reason, DISCONNECT_BANNED);
    assert_true(bystander->connected);
    assert_join_result(rig, DISCONNECT_BANNED, .identity = ann);
    assert_int_equal(join_result_from(rig, 9, (JoinDef){0}), DISCONNECT_BANNED);
    lobby_set_bans(rig_lobby(rig), NULL, 0);
    assert_admitted(rig, .identity = ann);
    rig_destroy(rig);
}

TEST(a_draining_server_fills_its_rooms_and_opens_no_more)
{
    Rig *rig = shipped_rig(default_lobby());

    assert_admitted(rig, .room = "den");
    lobby_drain(rig_lobby(rig));
    assert_admitted(rig, .room = "den");
    assert_join_result(rig, DISCONNECT_DRAINING, 0);
    rig_destroy(rig);
}

static void answer_at_length(void *lobby, uint64_t ticket, const char *path, uint64_t capabilities)
{
    (void)capabilities;
    char body[3 * SERVER_PACKET_MAX];

    for (size_t i = 0; i < sizeof body; i++) {
        body[i] = path[i % strlen(path)];
    }
    lobby_answer(lobby, ticket, 200, (Bytes){(uint8_t *)body, sizeof body});
}

TEST(a_question_gets_its_whole_answer_and_opens_no_room)
{
    Rig *rig = shipped_rig(default_lobby());

    lobby_set_query_handler(rig_lobby(rig), (QueryHandler){rig_lobby(rig), answer_at_length});
    Answer answer = client_answer(rig_arrive(rig, (JoinDef){.question = "/abcdef"})->client);
    assert_int_equal(answer.status, 200);
    assert_int_equal(answer.body.size, 3 * SERVER_PACKET_MAX);
    for (size_t i = 0; i < answer.body.size; i++) {
        assert_int_equal(answer.body.data[i], "/abcdef"[i % 7]);
    }
    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 0);
    rig_destroy(rig);
}

/* What the one player of a full server has had after a minute. */
static uint64_t hash_on_a_full_server(int joins_a_second)
{
    LobbyDef def = default_lobby();
    def.max_clients = 1;
    Rig *rig = shipped_rig(def);
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});

    for (int second = 0; second < 60; second++) {
        for (int i = 0; i < joins_a_second; i++) {
            assert_join_result(rig, DISCONNECT_SERVER_FULL, .spectate = i % 2 == 1);
        }
        rig_run(rig, SECONDS(1) - joins_a_second * JOIN_TICKS);
    }
    ClientStats stats = client_stats(player->client);
    uint64_t story = hash_add(hash_add(stats.snapshots, stats.snapshot_bytes),
                              scene_checksum(view_of(player)->scene));
    assert_true(stats.kills > 0);
    rig_destroy(rig);
    return story;
}

TEST(turning_people_away_changes_nothing_for_those_in_play)
{
    assert_int_equal(hash_on_a_full_server(2), hash_on_a_full_server(0));
}

/* Two restored runs can each hold a seat for one player. */
TEST(an_index_finds_a_key_for_as_long_as_any_of_its_rooms_has_it)
{
    static Room rooms[2];
    Key shared = {{1}}, other = {{2}};
    RoomIndex index = {0};

    room_index_add(&index, &shared, &rooms[0]);
    room_index_add(&index, &shared, &rooms[1]);
    room_index_add(&index, &shared, &rooms[1]);
    room_index_add(&index, &other, &rooms[0]);
    room_index_remove(&index, &other, &rooms[1]);
    room_index_remove(&index, &shared, &rooms[0]);
    assert_ptr_equal(room_index_find(&index, &shared), &rooms[1]);
    room_index_remove(&index, &shared, &rooms[1]);
    assert_null(room_index_find(&index, &shared));
    assert_ptr_equal(room_index_find(&index, &other), &rooms[0]);
    room_index_remove(&index, &other, &rooms[0]);
    assert_null(index.root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_servers_password_guards_play_spectating_and_questions),
        cmocka_unit_test(whoever_opens_a_room_sets_its_password),
        cmocka_unit_test(guessing_is_slowed_but_not_for_other_addresses_or_seat_holders),
        cmocka_unit_test(a_hello_signed_for_another_challenge_takes_no_seat),
        cmocka_unit_test(a_room_keeps_its_mode_while_anyone_else_has_a_seat),
        cmocka_unit_test(returning_to_a_public_room_that_has_gone_gives_another),
        cmocka_unit_test(a_room_takes_64_spectators_and_only_if_it_exists),
        cmocka_unit_test(there_are_never_more_rooms_than_clients_may_connect),
        cmocka_unit_test(a_ban_drops_and_keeps_out_an_identity_or_an_address_until_it_is_lifted),
        cmocka_unit_test(a_draining_server_fills_its_rooms_and_opens_no_more),
        cmocka_unit_test(a_question_gets_its_whole_answer_and_opens_no_room),
        cmocka_unit_test(turning_people_away_changes_nothing_for_those_in_play),
        cmocka_unit_test(a_password_never_leads_into_an_open_room),
        cmocka_unit_test(an_index_finds_a_key_for_as_long_as_any_of_its_rooms_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
