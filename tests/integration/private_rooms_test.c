/* What strangers, its own players and the host can each learn of a room with a password. */
#include "client/session/query.h"
#include "tests/support/web.h"

#include <stdlib.h>

static const Key stranger = {{2}};
static const JoinDef opener = {
    .name = "Ann", .room = "den", .room_password = "owl", .identity = {{1}}};

typedef struct Reply {
    int status;
    const char *body;
} Reply;

static Reply ask_game_port(ServerFixture *fixture, Key identity, const char *path)
{
    JoinDef ask = {.question = path, .identity = identity};
    Query *query = query_open(&enet_client_transport, &fixture->address, &ask, clock_now());
    const QueryReply *answer = NULL;

    AWAIT(fixture, (answer = query_update(query, clock_now())) != NULL);
    assert_int_not_equal(answer->status, 0);
    Reply reply = {answer->status,
                   arena_copy_text(&fixture->arena, (const char *)answer->body.data)};
    query_close(query);
    return reply;
}

static Reply ask_as_stranger_by_udp(ServerFixture *fixture, const char *path)
{
    return ask_game_port(fixture, stranger, path);
}

static Reply ask_as_player(ServerFixture *fixture, const char *path)
{
    return ask_game_port(fixture, opener.identity, path);
}

static Reply ask_by_http(ServerFixture *fixture, uint16_t port, const char *path)
{
    Fetched fetched = fetch(&(Fetch){
        .url = server_fixture_format(fixture, "http://127.0.0.1:%u%s", port, path),
        .timeout_ms = PATIENCE_US / 1000,
    });
    Reply reply = {fetched.status, arena_copy_text(&fixture->arena, fetched.body)};

    free(fetched.body);
    return reply;
}

static Reply ask_as_stranger_by_tcp(ServerFixture *fixture, const char *path)
{
    return ask_by_http(fixture, web_public_port(fixture), path);
}

static Reply ask_as_host(ServerFixture *fixture, const char *path)
{
    return ask_by_http(fixture, web_port(fixture), path);
}

typedef Reply Asker(ServerFixture *fixture, const char *path);

static Asker *const strangers[] = {ask_as_stranger_by_udp, ask_as_stranger_by_tcp};

static void assert_sees_run(ServerFixture *fixture, Asker *ask, const char *id, bool sees)
{
    static const char *const lists[] = {"/api/v1/runs", "/api/v1/scores",
                                        "/api/v1/runs?player=ann"};
    int status = sees ? 200 : 404;

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        assert_string_equal(json_at(fixture, ask(fixture, lists[i]).body, "0.id"), sees ? id : "");
    }
    assert_string_equal(json_at(fixture, ask(fixture, "/api/v1/boards").body, "0.entries"),
                        sees ? "1" : "");
    assert_int_equal(ask(fixture, server_fixture_format(fixture, "/api/v1/runs/%s", id)).status,
                     status);
    assert_int_equal(ask(fixture, server_fixture_format(fixture, "/api/v1/replays/%s", id)).status,
                     status);
}

static void strangers_get_a_password_rooms_name_mode_and_free_seats(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, WORDS("--room-size", "4"));
    server_fixture_assert_undisturbed(fixture, server_fixture_join(fixture, opener));
    server_fixture_join(fixture, (JoinDef){.name = "Bob", .room = "porch"});
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        const char *rooms = strangers[i](fixture, "/api/v1/rooms").body;
        assert_string_equal(json_at(fixture, rooms, "0.name"), "den");
        assert_string_equal(json_at(fixture, rooms, "0.mode"), "endless");
        assert_string_equal(json_at(fixture, rooms, "0.free_seats"), "3");
        assert_string_equal(json_at(fixture, rooms, "0.private"), "true");
        assert_string_equal(json_at(fixture, rooms, "0.players"), "[]");
        assert_string_equal(json_at(fixture, rooms, "0.tick"), "0");
        assert_string_equal(json_at(fixture, rooms, "1.players.0.name"), "Bob");
        assert_null(strstr(rooms, "Ann"));
    }
    assert_string_equal(
        json_at(fixture, ask_as_host(fixture, "/api/v1/rooms").body, "0.players.0.name"), "Ann");
}

static void its_runs_and_replays_are_for_their_players_and_the_host(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    const char *id = web_record_a_run(fixture, opener);
    assert_sees_run(fixture, ask_as_host, id, true);
    assert_sees_run(fixture, ask_as_player, id, true);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        assert_sees_run(fixture, strangers[i], id, false);
    }
}

static void its_owner_can_share_them(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    Player *owner = server_fixture_join(fixture, opener);
    server_fixture_assert_undisturbed(fixture, owner);
    session_command(owner->session, (RoomCommand){.kind = ROOM_COMMAND_SHARE_RUNS});
    AWAIT(fixture, player_view(owner)->room_news.shares_runs);
    player_quit(owner);

    const char *id = web_record_a_run(fixture, opener);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        assert_sees_run(fixture, strangers[i], id, true);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(strangers_get_a_password_rooms_name_mode_and_free_seats),
        SERVER_FIXTURE_TEST(its_runs_and_replays_are_for_their_players_and_the_host),
        SERVER_FIXTURE_TEST(its_owner_can_share_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
