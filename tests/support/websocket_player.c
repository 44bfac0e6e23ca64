#include "tests/support/websocket_player.h"

#include "tests/support/web.h"
#include "tools/bots/websocket_client.h"

const char *websocket_link(ServerFixture *fixture)
{
    return server_fixture_format(fixture, "http://127.0.0.1:%u/", web_public_port(fixture));
}

Player *websocket_try_to_join(ServerFixture *fixture, const char *link, JoinDef join)
{
    WebSocketClient *client = arena_allocate(&fixture->arena, 1, sizeof *client);
    Player *player = &fixture->players[fixture->player_count++];
    char problem[SENTENCE_BYTES];

    assert_true(websocket_client_parse(client, link, problem));
    assert_true(websocket_client_resolve(client, problem));
    player->autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)fixture->player_count);
    player->session = session_open(&client->transport, &client->address, &join, clock_now());
    AWAIT(fixture, session_state(player->session) >= SESSION_PLAYING);
    return player;
}

Player *websocket_join(ServerFixture *fixture, JoinDef def)
{
    Player *player = websocket_try_to_join(fixture, websocket_link(fixture), def);
    assert_true(player_is_playing(player));
    return player;
}
