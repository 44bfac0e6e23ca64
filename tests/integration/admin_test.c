#include "tests/support/web.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

static const char token[] = "a-token-of-the-host's-own";

static void serve_with_token(Venue *venue, const char *const *flags)
{
    venue_write(venue, "crownfire/admin-token", token);
    venue_serve(venue, flags);
}

static void restart(Venue *venue)
{
    process_signal(venue->server, SIGTERM);
    AWAIT(venue, process_has_ended(venue->server));
    venue_serve(venue, NULL);
}

/* Asserts that it succeeds, and gives its output. */
static const char *admin(Venue *venue, const char *const *words)
{
    Process *tool = web_admin(venue, words);
    if (tool->status != 0) {
        fail_msg("admin %s: %s", words[0], process_errors(tool));
    }
    return process_output(tool);
}

static void assert_admin_fails(Venue *venue, const char *const *words, int status, const char *why)
{
    Process *tool = web_admin(venue, words);
    assert_mentions(process_errors(tool), why);
    assert_string_equal(process_output(tool), "");
    assert_int_equal(tool->status, status);
}

static const char *identity_of(const Key *seed, char text[static KEY_TEXT_SIZE])
{
    Key identity = public_key_of(seed);
    key_to_text(&identity, text);
    return text;
}

static const char *stored_token(Venue *venue)
{
    char text[128] = "";
    FILE *file = fopen(venue_path(venue, "crownfire/admin-token"), "r");

    assert_non_null(file);
    assert_non_null(fgets(text, sizeof text, file));
    assert_int_equal(fclose(file), 0);
    return venue_format(venue, "%.*s", (int)strcspn(text, "\n"), text);
}

static void assert_token_is_private(Venue *venue)
{
    struct stat status;
    assert_int_equal(stat(venue_path(venue, "crownfire/admin-token"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void the_token_is_made_once_for_its_owner_alone(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    const char *first = stored_token(venue);

    assert_int_equal(strlen(first), 64);
    assert_token_is_private(venue);
    assert_string_equal(admin(venue, WORDS("list")), "");
    assert_int_equal(venue_log_count(venue, first), 0);
    restart(venue);
    assert_string_equal(stored_token(venue), first);
}

static void a_token_may_come_from_any_editor_but_may_not_be_short(void **state)
{
    Venue *venue = *state;

    venue_write(venue, "crownfire/admin-token", "hunter2\n");
    Process *server = venue_run(venue, WORDS("crownfire-server", "--port", "0"));
    assert_int_equal(server->status, 1);
    assert_mentions(process_errors(server), "admin-token must hold one word");

    venue_write(venue, "crownfire/admin-token", venue_format(venue, "\xEF\xBB\xBF%s \r\n", token));
    assert_int_equal(chmod(venue_path(venue, "crownfire/admin-token"), 0644), 0);
    venue_serve(venue, NULL);
    assert_token_is_private(venue);
    Fetch request = {.url = "/api/v1/admin/players", .token = token};
    assert_int_equal(web_ask(venue, request).status, 200);
}

static void nothing_is_done_without_the_token(void **state)
{
    Venue *venue = *state;
    serve_with_token(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){.room = "den"});
    const char *const routes[] = {"players",  "bans",  "kick",   "ban",   "unban",
                                  "announce", "close", "reload", "backup"};
    const char *const tokens[] = {NULL, "a-token", "a-token-of-the-host's-owl"};

    for (size_t i = 0; i < COUNT_OF(routes) * COUNT_OF(tokens); i++) {
        const char *route = venue_format(venue, "/api/v1/admin/%s", routes[i / COUNT_OF(tokens)]);
        Fetch request = {.url = route, .token = tokens[i % COUNT_OF(tokens)]};
        assert_int_equal(web_ask(venue, request).status, 401);
        request.json = "{\"room\": \"den\"}";
        assert_int_equal(web_ask(venue, request).status, 401);
    }
    venue_write(venue, "stale", tokens[2]);
    assert_admin_fails(venue, WORDS("close", "den", "--token-file", "stale"), 1, "token");
    venue_assert_undisturbed(venue, player);
}

static void admin_can_be_off_while_the_page_stays_on(void **state)
{
    Venue *venue = *state;
    serve_with_token(venue, WORDS("--admin", "off"));

    assert_admin_fails(venue, WORDS("list"), 1, "switched off");
    assert_mentions(web_get(venue, "/"), "<title>Crownfire");
    assert_string_equal(web_get(venue, "/api/v1/rooms"), "[]");
}

static void a_kick_drops_only_whom_the_list_names(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *rowdy = venue_join(venue, (JoinDef){.name = "\"rowdy\" %s", .room = "den"});

    const char *line = admin(venue, WORDS("list"));
    assert_string_equal(json_at(venue, line, "name"), "\"rowdy\" %s");
    assert_string_equal(json_at(venue, line, "room"), "den");
    assert_string_equal(json_at(venue, line, "address"), "127.0.0.1");

    Player *quiet = venue_join(venue, (JoinDef){.room = "den"});
    const char *identity = json_at(venue, line, "identity");
    assert_int_equal(json_line_number(admin(venue, WORDS("kick", identity)), "kicked"), 1);
    AWAIT(venue, !player_is_playing(rowdy));
    venue_assert_undisturbed(venue, quiet);
    assert_admin_fails(venue, WORDS("kick", identity), 1, "Nobody");
}

static void a_ban_outlasts_a_restart_until_it_is_lifted(void **state)
{
    Venue *venue = *state;
    JoinDef join = {.identity = key_random()};
    char identity[KEY_TEXT_SIZE];
    venue_serve(venue, NULL);
    Player *player = venue_join(venue, join);

    admin(venue, WORDS("ban", identity_of(&join.identity, identity), "--reason", "'); -- é"));
    AWAIT(venue, !player_is_playing(player));
    restart(venue);
    assert_false(player_is_playing(venue_try_to_join(venue, join)));
    venue_join(venue, (JoinDef){0});

    const char *line = admin(venue, WORDS("bans"));
    assert_string_equal(json_at(venue, line, "identity"), identity);
    assert_string_equal(json_at(venue, line, "reason"), "'); -- é");
    admin(venue, WORDS("unban", identity));
    venue_join(venue, join);
    assert_int_equal(web_admin(venue, WORDS("unban", identity))->status, 1);
}

static void a_ban_on_an_address_keeps_out_everybody_there(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){0});

    admin(venue, WORDS("ban", "127.0.0.1"));
    AWAIT(venue, !player_is_playing(player));
    assert_false(player_is_playing(venue_try_to_join(venue, (JoinDef){0})));
    assert_string_equal(json_at(venue, admin(venue, WORDS("bans")), "address"), "127.0.0.1");
    admin(venue, WORDS("unban", "127.0.0.1"));
    venue_join(venue, (JoinDef){0});
}

static void an_announcement_reaches_one_room_or_all(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *here = venue_join(venue, (JoinDef){.room = "den"});
    Player *there = venue_join(venue, (JoinDef){.room = "attic"});

    admin(venue, WORDS("announce", "Only \"you\"\n%n", "--room", "den"));
    AWAIT(venue, strcmp(player_view(here)->announcement, "Only \"you\"?%n") == 0);
    admin(venue, WORDS("announce", "Restart at 9"));
    AWAIT(venue, strcmp(player_view(here)->announcement, "Restart at 9") == 0);
    AWAIT(venue, strcmp(player_view(there)->announcement, "Restart at 9") == 0);
    assert_int_equal(player_view(there)->announcement_total, 1);

    admin(venue, WORDS("close", "den"));
    AWAIT(venue, !player_is_playing(here));
    venue_assert_undisturbed(venue, there);
    assert_admin_fails(venue, WORDS("announce", "Hello?", "--room", "den"), 1, "no room");
}

static void a_reload_reports_how_it_went(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    assert_string_equal(json_at(venue, admin(venue, WORDS("reload")), "reloaded"), "true");
    venue_write(venue, "crownfire/levels/torn.json", "[{");
    assert_admin_fails(venue, WORDS("reload"), 1, "torn.json: line 1");
}

static void a_wrong_command_is_explained(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    assert_admin_fails(venue, WORDS("smite"), 2, "unknown action");
    assert_admin_fails(venue, WORDS("kick"), 2, "one argument");
    assert_admin_fails(venue, WORDS("kick", "127.0.0.1", "--room", "den"), 2, "no --room");
    assert_admin_fails(venue, WORDS("ban", "rowdy"), 1, "not an identity");
    assert_admin_fails(venue, WORDS("ban", "127.0.0"), 1, "not an IPv4 address");
    assert_admin_fails(venue, WORDS("announce", venue_format(venue, "%256d", 0)), 1, "255 bytes");
    assert_admin_fails(venue, WORDS("list", "--data", "elsewhere"), 1, "elsewhere/admin-token");
}

static void a_wrong_body_is_refused_with_its_cause(void **state)
{
    Venue *venue = *state;
    serve_with_token(venue, NULL);
    const char *const cases[][3] = {
        {"announce", "{\"text\": \"Hi\", \"rom\": \"den\"}", "\"rom\""},
        {"announce", "{\"text\": 5}", "must be text"},
        {"announce", "", "needs some \"text\""},
        {"close", "[\"den\"]", "JSON object"},
        {"close", "room=den", "JSON object"},
        {"kick", "{}", "\"identity\" or \"address\""},
        {"ban", "{\"address\": \"0.0.0.0\"}", "not an IPv4 address"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *route = venue_format(venue, "/api/v1/admin/%s", cases[i][0]);
        Fetched fetched = web_ask(venue, (Fetch){"POST", route, cases[i][1], .token = token});
        assert_int_equal(fetched.status, 400);
        assert_mentions(json_at(venue, fetched.body, "error"), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(the_token_is_made_once_for_its_owner_alone),
        VENUE_TEST(a_token_may_come_from_any_editor_but_may_not_be_short),
        VENUE_TEST(nothing_is_done_without_the_token),
        VENUE_TEST(admin_can_be_off_while_the_page_stays_on),
        VENUE_TEST(a_kick_drops_only_whom_the_list_names),
        VENUE_TEST(a_ban_outlasts_a_restart_until_it_is_lifted),
        VENUE_TEST(a_ban_on_an_address_keeps_out_everybody_there),
        VENUE_TEST(an_announcement_reaches_one_room_or_all),
        VENUE_TEST(a_reload_reports_how_it_went),
        VENUE_TEST(a_wrong_command_is_explained),
        VENUE_TEST(a_wrong_body_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
