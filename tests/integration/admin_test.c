#include "tests/support/web.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

static const char token[] = "a-token-of-the-host's-own";

static void serve_with_token(ServerFixture *fixture, const char *const *flags)
{
    server_fixture_write(fixture, "crownfire/admin-token", token);
    server_fixture_serve(fixture, flags);
}

static void restart(ServerFixture *fixture)
{
    process_signal(fixture->server, SIGTERM);
    AWAIT(fixture, process_has_ended(fixture->server));
    server_fixture_serve(fixture, NULL);
}

static const char *stored_token(ServerFixture *fixture)
{
    char text[128] = "";
    FILE *file = fopen(server_fixture_path(fixture, "crownfire/admin-token"), "r");

    assert_non_null(file);
    assert_non_null(fgets(text, sizeof text, file));
    assert_int_equal(fclose(file), 0);
    return server_fixture_format(fixture, "%.*s", (int)strcspn(text, "\n"), text);
}

static void assert_token_is_private(ServerFixture *fixture)
{
    struct stat status;
    assert_int_equal(stat(server_fixture_path(fixture, "crownfire/admin-token"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void the_token_is_made_once_for_its_owner_alone(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const char *first = stored_token(fixture);

    assert_int_equal(strlen(first), 64);
    assert_token_is_private(fixture);
    assert_string_equal(web_admin_output(fixture, WORDS("list")), "");
    assert_int_equal(server_fixture_log_count(fixture, first), 0);
    restart(fixture);
    assert_string_equal(stored_token(fixture), first);
}

static void a_token_may_come_from_any_editor_but_may_not_be_short(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, "crownfire/admin-token", "hunter2\n");
    Process *server = server_fixture_run(fixture, WORDS("crownfire-server", "--port", "0"));
    assert_int_equal(server->status, 1);
    assert_mentions(process_errors(server), "admin-token must hold one word");

    server_fixture_write(fixture, "crownfire/admin-token",
                         server_fixture_format(fixture, "\xEF\xBB\xBF%s \r\n", token));
    assert_int_equal(chmod(server_fixture_path(fixture, "crownfire/admin-token"), 0644), 0);
    server_fixture_serve(fixture, NULL);
    assert_token_is_private(fixture);
    Fetch request = {.url = "/api/v1/admin/players", .token = token};
    assert_int_equal(web_ask(fixture, request).status, 200);
}

static void nothing_is_done_without_the_token(void **state)
{
    ServerFixture *fixture = *state;
    serve_with_token(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){.room = "den"});
    const char *const routes[] = {"players",  "bans",       "kick",   "ban",    "unban",
                                  "announce", "close",      "reload", "backup", "visitors",
                                  "crew",     "remove-run", "erase"};
    const char *const tokens[] = {NULL, "a-token", "a-token-of-the-host's-owl"};

    for (size_t i = 0; i < COUNT_OF(routes) * COUNT_OF(tokens); i++) {
        const char *route =
            server_fixture_format(fixture, "/api/v1/admin/%s", routes[i / COUNT_OF(tokens)]);
        Fetch request = {.url = route, .token = tokens[i % COUNT_OF(tokens)]};
        assert_int_equal(web_ask(fixture, request).status, 401);
        request.json = "{\"room\": \"den\"}";
        assert_int_equal(web_ask(fixture, request).status, 401);
    }
    server_fixture_write(fixture, "stale", tokens[2]);
    web_assert_admin_fails(fixture, WORDS("close", "den", "--token-file", "stale"), 1, "token");
    server_fixture_assert_undisturbed(fixture, player);
}

static void admin_can_be_off_while_the_page_stays_on(void **state)
{
    ServerFixture *fixture = *state;
    serve_with_token(fixture, WORDS("--admin", "off"));

    web_assert_admin_fails(fixture, WORDS("list"), 1, "switched off");
    assert_mentions(web_get(fixture, "/"), "<title>Crownfire");
    assert_string_equal(web_get(fixture, "/api/v1/rooms"), "[]");
}

static void a_kick_drops_only_whom_the_list_names(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *rowdy = server_fixture_join(fixture, (JoinDef){.name = "\"rowdy\" %s", .room = "den"});

    const char *line = web_admin_output(fixture, WORDS("list"));
    assert_string_equal(json_at(fixture, line, "name"), "\"rowdy\" %s");
    assert_string_equal(json_at(fixture, line, "room"), "den");
    assert_string_equal(json_at(fixture, line, "address"), "127.0.0.1");

    Player *quiet = server_fixture_join(fixture, (JoinDef){.room = "den"});
    const char *identity = json_at(fixture, line, "identity");
    assert_int_equal(json_line_number(web_admin_output(fixture, WORDS("kick", identity)), "kicked"),
                     1);
    AWAIT(fixture, !player_is_playing(rowdy));
    server_fixture_assert_undisturbed(fixture, quiet);
    web_assert_admin_fails(fixture, WORDS("kick", identity), 1, "Nobody");
}

static void a_ban_outlasts_a_restart_until_it_is_lifted(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef join = {.identity = key_random()};
    const char *identity = web_identity_of(fixture, &join.identity);
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, join);

    web_admin_output(fixture, WORDS("ban", identity, "--reason", "'); -- é"));
    AWAIT(fixture, !player_is_playing(player));
    restart(fixture);
    assert_false(player_is_playing(server_fixture_try_to_join(fixture, join)));
    server_fixture_join(fixture, (JoinDef){0});

    const char *line = web_admin_output(fixture, WORDS("bans"));
    assert_string_equal(json_at(fixture, line, "identity"), identity);
    assert_string_equal(json_at(fixture, line, "reason"), "'); -- é");
    web_admin_output(fixture, WORDS("unban", identity));
    server_fixture_join(fixture, join);
    assert_int_equal(web_admin(fixture, WORDS("unban", identity))->status, 1);
}

static void a_ban_on_an_address_keeps_out_everybody_there(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    web_admin_output(fixture, WORDS("ban", "127.0.0.1"));
    AWAIT(fixture, !player_is_playing(player));
    assert_false(player_is_playing(server_fixture_try_to_join(fixture, (JoinDef){0})));
    assert_string_equal(json_at(fixture, web_admin_output(fixture, WORDS("bans")), "address"),
                        "127.0.0.1");
    web_admin_output(fixture, WORDS("unban", "127.0.0.1"));
    server_fixture_join(fixture, (JoinDef){0});
}

static void an_announcement_reaches_one_room_or_all(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *here = server_fixture_join(fixture, (JoinDef){.room = "den"});
    Player *there = server_fixture_join(fixture, (JoinDef){.room = "attic"});

    web_admin_output(fixture, WORDS("announce", "Only \"you\"\n%n", "--room", "den"));
    AWAIT(fixture, strcmp(player_view(here)->announcement, "Only \"you\"?%n") == 0);
    web_admin_output(fixture, WORDS("announce", "Restart at 9"));
    AWAIT(fixture, strcmp(player_view(here)->announcement, "Restart at 9") == 0);
    AWAIT(fixture, strcmp(player_view(there)->announcement, "Restart at 9") == 0);
    assert_int_equal(player_view(there)->announcement_total, 1);

    web_admin_output(fixture, WORDS("close", "den"));
    AWAIT(fixture, !player_is_playing(here));
    server_fixture_assert_undisturbed(fixture, there);
    web_assert_admin_fails(fixture, WORDS("announce", "Hello?", "--room", "den"), 1, "no room");
}

static void a_reload_reports_how_it_went(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    assert_string_equal(json_at(fixture, web_admin_output(fixture, WORDS("reload")), "reloaded"),
                        "true");
    server_fixture_write(fixture, "crownfire/levels/torn.json", "[{");
    web_assert_admin_fails(fixture, WORDS("reload"), 1, "torn.json: line 1");
}

static void a_wrong_command_is_explained(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    web_assert_admin_fails(fixture, WORDS("smite"), 2, "unknown action");
    web_assert_admin_fails(fixture, WORDS("kick"), 2, "one argument");
    web_assert_admin_fails(fixture, WORDS("kick", "127.0.0.1", "--room", "den"), 2, "no --room");
    web_assert_admin_fails(fixture, WORDS("ban", "rowdy"), 1, "not an identity");
    web_assert_admin_fails(fixture, WORDS("ban", "127.0.0"), 1, "not an IP address");
    web_assert_admin_fails(fixture, WORDS("announce", server_fixture_format(fixture, "%256d", 0)),
                           1, "255 bytes");
    web_assert_admin_fails(fixture, WORDS("list", "--data", "elsewhere"), 1,
                           "elsewhere/admin-token");
}

static void a_wrong_body_is_refused_with_its_cause(void **state)
{
    ServerFixture *fixture = *state;
    serve_with_token(fixture, NULL);
    const char *const cases[][3] = {
        {"announce", "{\"text\": \"Hi\", \"rom\": \"den\"}", "\"rom\""},
        {"announce", "{\"text\": 5}", "must be text"},
        {"announce", "", "needs some \"text\""},
        {"close", "[\"den\"]", "JSON object"},
        {"close", "room=den", "JSON object"},
        {"kick", "{}", "\"identity\" or \"address\""},
        {"ban", "{\"address\": \"0.0.0.0\"}", "not an IP address"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *route = server_fixture_format(fixture, "/api/v1/admin/%s", cases[i][0]);
        Fetched fetched = web_ask(fixture, (Fetch){"POST", route, cases[i][1], .token = token});
        assert_int_equal(fetched.status, 400);
        assert_mentions(json_at(fixture, fetched.body, "error"), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(the_token_is_made_once_for_its_owner_alone),
        SERVER_FIXTURE_TEST(a_token_may_come_from_any_editor_but_may_not_be_short),
        SERVER_FIXTURE_TEST(nothing_is_done_without_the_token),
        SERVER_FIXTURE_TEST(admin_can_be_off_while_the_page_stays_on),
        SERVER_FIXTURE_TEST(a_kick_drops_only_whom_the_list_names),
        SERVER_FIXTURE_TEST(a_ban_outlasts_a_restart_until_it_is_lifted),
        SERVER_FIXTURE_TEST(a_ban_on_an_address_keeps_out_everybody_there),
        SERVER_FIXTURE_TEST(an_announcement_reaches_one_room_or_all),
        SERVER_FIXTURE_TEST(a_reload_reports_how_it_went),
        SERVER_FIXTURE_TEST(a_wrong_command_is_explained),
        SERVER_FIXTURE_TEST(a_wrong_body_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
