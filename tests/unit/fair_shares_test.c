/* One address takes all that it can, and another still gets its share. */
#include "server/ops/api.h"
#include "server/rooms/queries.h"
#include "shared/places.h"
#include "tests/support/large_level.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { VISITOR = 1, BYSTANDER = 2, JOIN_TICKS = 5 };

static const Key ann = {{1}};
static const JoinDef ask_for_rooms = {.question = "/api/v1/rooms"};

static RigPlayer *dial(Rig *rig, uint32_t address, JoinDef join)
{
    return rig_join_from(rig, ip_address_from_v4(address), &join, SKILL_DODGE, PERFECT_LINK);
}

static RigPlayer *arrive(Rig *rig, uint32_t address, JoinDef join)
{
    RigPlayer *player = dial(rig, address, join);

    rig_run(rig, JOIN_TICKS);
    return player;
}

static RigPlayer *open_room(Rig *rig, uint32_t address, int number)
{
    char name[NAME_BYTES_MAX];

    (void)snprintf(name, sizeof name, "room %d", number);
    return arrive(rig, address, (JoinDef){.room = name});
}

static Rig *rig_for(int max_clients)
{
    LobbyDef def = default_lobby();

    def.max_clients = max_clients;
    return shipped_rig(def);
}

TEST(askers_who_stay_after_their_answer_keep_nobody_out)
{
    Rig *rig = rig_for(256);
    Api api = {.lobby = rig_lobby(rig)};

    lobby_set_query_handler(api.lobby, api_query_handler(&api));
    for (int i = 0; i < 3 * QUERY_MAX; i++) {
        RigPlayer *asker = arrive(rig, VISITOR, ask_for_rooms);
        assert_true(asker->connected);
        assert_int_equal(client_answer(asker->client).status, 200);
    }
    rig_destroy(rig);
}

static void count_query(void *count, uint64_t query_id, const char *path, uint64_t capabilities)
{
    (void)query_id, (void)path, (void)capabilities;
    ++*(int *)count;
}

TEST(slow_queries_give_way_to_another_address_at_once_and_to_their_own_later)
{
    Rig *rig = rig_for(256);
    int asked = 0;

    lobby_set_query_handler(rig_lobby(rig), (QueryHandler){&asked, count_query});
    RigPlayer *first = arrive(rig, VISITOR, ask_for_rooms);
    for (int i = 0; i < QUERY_MAX; i++) {
        dial(rig, VISITOR, ask_for_rooms);
    }
    rig_run(rig, JOIN_TICKS);
    assert_int_equal(asked, QUERY_MAX);

    RigPlayer *bystander = arrive(rig, BYSTANDER, ask_for_rooms);
    assert_int_equal(asked, QUERY_MAX + 1);
    assert_int_equal(first->reason, DISCONNECT_SERVER_FULL);
    rig_run(rig, QUERY_KEPT_TICKS);
    assert_true(arrive(rig, VISITOR, ask_for_rooms)->connected);
    assert_true(bystander->connected);
    rig_destroy(rig);
}

static uint64_t score_of(const RigPlayer *player)
{
    return status_of(player).score;
}

static void assert_held_run_outlasts_rooms_from(uint32_t address)
{
    enum { ROOMS = 8 };
    Rig *rig = rig_for(ROOMS);
    JoinDef join = {.room = "den", .identity = ann};
    RigPlayer *player = arrive(rig, BYSTANDER, join);

    for (int seconds = 0; seconds == 0 || score_of(player) == 0; seconds++) {
        assert_true(seconds < 60);
        rig_run(rig, SECONDS(1));
    }
    uint64_t score = score_of(player);
    rig_leave(rig, player);
    for (int i = 0; i < 3 * ROOMS; i++) {
        rig_leave(rig, open_room(rig, address, i));
    }
    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, ROOMS);
    assert_true(score_of(rig_arrive(rig, join)) >= score);
    rig_destroy(rig);
}

TEST(opening_and_leaving_rooms_ends_no_held_run_even_from_the_same_address)
{
    assert_held_run_outlasts_rooms_from(VISITOR);
    assert_held_run_outlasts_rooms_from(BYSTANDER);
}

TEST(of_rooms_with_no_score_the_address_that_left_most_loses_one)
{
    Rig *rig = rig_for(4);

    rig_leave(rig, arrive(rig, BYSTANDER, (JoinDef){.room = "den"}));
    for (int i = 0; i < 12; i++) {
        RigPlayer *visitor = open_room(rig, VISITOR, i);
        rig_run(rig, SECONDS(1));
        rig_leave(rig, visitor);
    }
    assert_true(arrive(rig, BYSTANDER, (JoinDef){.room = "den", .spectate = true})->connected);
    rig_destroy(rig);
}

TEST(one_address_may_fill_a_server_and_then_gives_up_to_half_of_it)
{
    enum { PLACES = 8 };
    Rig *rig = rig_for(PLACES);
    RigPlayer *crowd[PLACES];

    for (int i = 0; i < PLACES; i++) {
        crowd[i] = open_room(rig, VISITOR, i);
        assert_true(crowd[i]->connected);
    }
    assert_int_equal(open_room(rig, VISITOR, PLACES)->reason, DISCONNECT_SERVER_FULL);
    /* Neither somebody who is refused nor a spectator costs a player their place. */
    assert_false(arrive(rig, BYSTANDER, (JoinDef){.level = "no such level"})->connected);
    assert_false(arrive(rig, BYSTANDER, (JoinDef){.room = "room 0", .spectate = true})->connected);
    assert_int_equal(lobby_status(rig_lobby(rig)).players, PLACES);

    for (int i = 0; i < PLACES / 2; i++) {
        assert_true(open_room(rig, BYSTANDER, PLACES + i)->connected);
    }
    assert_int_equal(arrive(rig, BYSTANDER, (JoinDef){0})->reason, DISCONNECT_SERVER_FULL);
    assert_int_equal(arrive(rig, VISITOR, (JoinDef){0})->reason, DISCONNECT_SERVER_FULL);
    for (int i = 0; i < PLACES; i++) {
        assert_int_equal(crowd[i]->connected, i < PLACES / 2);
    }
    assert_int_equal(lobby_status(rig_lobby(rig)).rooms, PLACES);
    rig_destroy(rig);
}

TEST(a_spectator_loses_a_place_before_a_player_does)
{
    Rig *rig = rig_for(3);

    arrive(rig, VISITOR, (JoinDef){0});
    RigPlayer *spectator = arrive(rig, VISITOR, (JoinDef){.spectate = true});
    RigPlayer *player = arrive(rig, VISITOR, (JoinDef){0});
    assert_true(arrive(rig, BYSTANDER, (JoinDef){0})->connected);
    assert_true(player->connected && !spectator->connected);
    rig_destroy(rig);
}

static bool lists(const RigPlayer *asker, const char *text)
{
    assert_int_equal(client_answer(asker->client).status, 200);
    return strstr((const char *)client_answer(asker->client).body.data, text) != NULL;
}

TEST(askers_share_one_long_list_of_rooms_until_it_is_stale)
{
    enum { KEPT_TICKS = 4, ROOMS = KEPT_TICKS * ROOMS_PER_KEPT_TICK };
    Rig *rig = rig_for(256);
    Api api = {.lobby = rig_lobby(rig)};
    RigPlayer *askers[HANDSHAKES_PER_TICK];

    lobby_set_query_handler(api.lobby, api_query_handler(&api));
    for (int i = 0; i < ROOMS; i++) {
        rig_leave(rig, open_room(rig, VISITOR, i));
    }
    for (size_t i = 0; i < COUNT_OF(askers); i++) {
        askers[i] = dial(rig, VISITOR, ask_for_rooms);
    }
    rig_run(rig, JOIN_TICKS);
    assert_int_equal(api.room_lists.builds, 1);
    for (size_t i = 0; i < COUNT_OF(askers); i++) {
        assert_true(lists(askers[i], "room 127"));
    }
    arrive(rig, BYSTANDER, (JoinDef){.room = "den"});
    assert_true(lists(arrive(rig, BYSTANDER, ask_for_rooms), "\"den\""));
    room_list_cache_clear(&api.room_lists);
    rig_destroy(rig);
}

static Rig *rig_with_large_level(void)
{
    char *folder = scratch_make();
    char *path = places_join(folder, "large.json");
    LobbyDef def = default_lobby();

    large_level_write(path, 1000);
    def.content = load_shipped(path);
    Rig *rig = rig_create(def, 1);
    content_release(def.content);
    free(path);
    scratch_remove(folder);
    return rig;
}

static int count_arrived(RigPlayer *const *players, int count)
{
    int arrived = 0;

    for (int i = 0; i < count; i++) {
        arrived += client_view(players[i]->client) != NULL;
    }
    return arrived;
}

TEST(a_large_level_is_encoded_once_and_each_address_gets_its_own_share_of_a_tick)
{
    enum { CROWD = 12, PARTS = LARGE_LEVEL_BYTES / SERVER_PACKET_MAX };
    Rig *rig = rig_with_large_level();
    RigPlayer *crowd[CROWD];
    int ticks = 0;

    for (int i = 0; i < CROWD; i++) {
        crowd[i] = dial(rig, VISITOR, (JoinDef){0});
    }
    RigPlayer *bystander = dial(rig, BYSTANDER, (JoinDef){.room = "den"});
    for (; client_view(bystander->client) == NULL; ticks++) {
        assert_true(ticks < SECONDS(1) / 2);
        rig_run(rig, 1);
    }
    assert_int_equal(count_arrived(crowd, CROWD), 0);
    for (; count_arrived(crowd, CROWD) < CROWD; ticks++) {
        assert_true(ticks < SECONDS(5));
        rig_run(rig, 1);
    }
    assert_true(ticks >= CROWD * PARTS / OUTBOX_PARTS_PER_ADDRESS);
    assert_int_equal(lobby_counters(rig_lobby(rig)).asset_encodings, 1);
    rig_run(rig, SECONDS(2));
    for (int i = 0; i < CROWD; i++) {
        assert_true(crowd[i]->connected);
        assert_int_equal(client_stats(crowd[i]->client).desyncs, 0);
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(askers_who_stay_after_their_answer_keep_nobody_out),
        cmocka_unit_test(slow_queries_give_way_to_another_address_at_once_and_to_their_own_later),
        cmocka_unit_test(opening_and_leaving_rooms_ends_no_held_run_even_from_the_same_address),
        cmocka_unit_test(of_rooms_with_no_score_the_address_that_left_most_loses_one),
        cmocka_unit_test(one_address_may_fill_a_server_and_then_gives_up_to_half_of_it),
        cmocka_unit_test(a_spectator_loses_a_place_before_a_player_does),
        cmocka_unit_test(askers_share_one_long_list_of_rooms_until_it_is_stale),
        cmocka_unit_test(
            a_large_level_is_encoded_once_and_each_address_gets_its_own_share_of_a_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
