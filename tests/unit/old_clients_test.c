/* What a client with the capabilities of 0.1.0 is shown, and can ask for. */
#include "client/core/client_internal.h"
#include "server/ops/api.h"
#include "tests/support/rig_fixture.h"

#include <string.h>

static RigPlayer *old_client_arrive(Rig *rig, JoinDef join)
{
    RigPlayer *player = rig_join(rig, &join, SKILL_DODGE, PERFECT_LINK);

    player->client->request.hello.capabilities =
        CAPABILITY_SHOP | CAPABILITY_TERRAIN | CAPABILITY_FREE_AIM;
    rig_run(rig, SECONDS(1) / 4);
    return player;
}

static const char *answer_of(const RigPlayer *player)
{
    assert_int_equal(client_answer(player->client).status, 200);
    return (const char *)client_answer(player->client).body.data;
}

TEST(lists_show_classic_as_endless_to_old_clients_alone)
{
    Rig *rig = shipped_rig(default_lobby());
    Api api = {.lobby = rig_lobby(rig)};
    JoinDef rooms = {.question = "/api/v1/rooms"};
    JoinDef modes = {.question = "/api/v1/levels"};

    lobby_set_query_handler(api.lobby, api_query_handler(&api));
    rig_arrive(rig, (JoinDef){.mode = "classic"});
    assert_non_null(strstr(answer_of(rig_arrive(rig, rooms)), "\"mode\":\"classic\""));
    assert_non_null(strstr(answer_of(old_client_arrive(rig, rooms)), "\"mode\":\"endless\""));
    assert_non_null(strstr(answer_of(rig_arrive(rig, modes)), "classic"));
    assert_null(strstr(answer_of(old_client_arrive(rig, modes)), "classic"));
    rig_destroy(rig);
}

TEST(an_old_client_joins_a_classic_or_daily_room_by_asking_for_endless)
{
    Rig *rig = shipped_rig(default_lobby());
    const char *const modes[] = {"classic", "daily"};

    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        JoinDef join = {.room = modes[i], .mode = "endless"};

        rig_arrive(rig, (JoinDef){.room = modes[i], .mode = modes[i]});
        assert_int_equal(view_of(old_client_arrive(rig, join))->seat, 1);
        assert_int_equal(rig_arrive(rig, join)->reason, DISCONNECT_ROOM_PLAYS_OTHER);
        join.mode = "rhythm";
        assert_int_equal(old_client_arrive(rig, join)->reason, DISCONNECT_ROOM_PLAYS_OTHER);
    }
    rig_destroy(rig);
}

TEST(on_a_classic_server_an_old_clients_endless_is_the_public_game)
{
    LobbyDef def = default_lobby();
    def.mode = MODE_CLASSIC;
    Rig *rig = shipped_rig(def);

    rig_arrive(rig, (JoinDef){0});
    assert_int_equal(view_of(old_client_arrive(rig, (JoinDef){.mode = "endless"}))->seat, 1);
    assert_false(view_of(rig_arrive(rig, (JoinDef){.mode = "endless"}))->scene->run.classic);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_show_classic_as_endless_to_old_clients_alone),
        cmocka_unit_test(an_old_client_joins_a_classic_or_daily_room_by_asking_for_endless),
        cmocka_unit_test(on_a_classic_server_an_old_clients_endless_is_the_public_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
