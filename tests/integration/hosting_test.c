/* What a public server's host can see and set: visitors, bans, names, standing rooms and bots. */
#include "tests/support/web.h"

#include <regex.h>
#include <signal.h>

static void assert_refused(ServerFixture *fixture, JoinDef join, DisconnectReason reason)
{
    Player *player = server_fixture_try_to_join(fixture, join);
    assert_int_equal(session_disconnect_reason(player->session), reason);
}

static void restart(ServerFixture *fixture, const char *const *flags)
{
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    server_fixture_serve(fixture, flags);
}

/* The guide's filter for fail2ban, for one address. */
static bool would_be_banned(ServerFixture *fixture, const char *address)
{
    const char *pattern = server_fixture_format(
        fixture, "^[^\"]*info: refusal: address=%s reason=(password|room_password|too_many_tries) ",
        address);
    regex_t filter;

    assert_int_equal(regcomp(&filter, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB), 0);
    bool matches = regexec(&filter, process_errors(fixture->server), 0, NULL, 0) == 0;
    regfree(&filter);
    return matches;
}

static void joins_leaves_and_refusals_are_logged_and_listed(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef join = {.name = "A\"nn %s", .room = "den", .identity = key_random()};
    const char *identity = web_identity_of(fixture, &join.identity);
    const char *const lines[] = {"refusal: address=127.0.0.1 reason=no_password",
                                 "refusal: address=127.0.0.1 reason=password",
                                 "join: address=127.0.0.1 reason=play",
                                 "leave: address=127.0.0.1 reason=left"};
    server_fixture_serve(fixture, WORDS("--password", "ember"));

    assert_refused(fixture, join, DISCONNECT_PASSWORD);
    assert_false(would_be_banned(fixture, "127.0.0.1"));
    join.password = "amber";
    assert_refused(fixture, join, DISCONNECT_PASSWORD);
    assert_true(would_be_banned(fixture, "127.0.0.1"));
    join.password = "ember";
    player_leave(server_fixture_join(fixture, join));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *line = server_fixture_format(
            fixture, "%s identity=%s room=\"den\" name=\"A\\\"nn %%s\"\n", lines[i], identity);
        AWAIT(fixture, server_fixture_log_count(fixture, line) == 1);
    }
    const char *visitor = web_admin_output(fixture, WORDS("visitors"));
    assert_true(json_line_number(visitor, "seen_at") > 0);
    assert_string_equal(json_at(fixture, visitor, "name"), join.name);
    assert_string_equal(json_at(fixture, visitor, "identity"), identity);
    assert_string_equal(json_at(fixture, visitor, "address"), "127.0.0.1");
    assert_string_equal(json_at(fixture, visitor, "event"), "leave");
}

static void a_flood_of_refusals_fills_few_lines(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--password", "ember"));
    Microseconds start = clock_now();

    server_fixture_run(fixture, WORDS("crownfire-tool", "bot", fixture->address_text, "--players",
                                      "150", "--seconds", "0"));
    int lines = server_fixture_log_count(fixture, "refusal: ");
    assert_in_range(lines, 50, 51 + (clock_now() - start) / US_PER_SECOND);
    server_fixture_join(fixture, (JoinDef){.password = "ember"});
    assert_int_equal(server_fixture_log_count(fixture, "join: "), 1);
    AWAIT(fixture, server_fixture_log_count(fixture, "lines left out") > 0);
}

static void a_name_or_the_start_of_an_identity_does_if_it_fits_one_player(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef first = {.name = "Mr. Zoë", .room = "den", .identity = {{1}}};
    JoinDef second = {.name = "mr. zoë", .room = "attic", .identity = {{2}}};
    const char *start =
        server_fixture_format(fixture, "%.6s", web_identity_of(fixture, &first.identity));
    server_fixture_serve(fixture, NULL);
    Player *one = server_fixture_join(fixture, first);
    Player *other = server_fixture_join(fixture, second);

    web_assert_admin_fails(fixture, WORDS("kick", "Mr. Zoë"), 1, "more than one");
    assert_int_equal(json_line_number(web_admin_output(fixture, WORDS("kick", start)), "kicked"),
                     1);
    AWAIT(fixture, !player_is_playing(one));
    server_fixture_assert_undisturbed(fixture, other);
    web_assert_admin_fails(fixture, WORDS("ban", "Mr. Zoë"), 1, "more than one");
    assert_int_equal(
        json_line_number(web_admin_output(fixture, WORDS("kick", "MR. ZOË")), "kicked"), 1);

    assert_int_equal(json_line_number(web_admin_output(fixture, WORDS("ban", start)), "kicked"), 0);
    assert_refused(fixture, first, DISCONNECT_BANNED);
    server_fixture_join(fixture, second);
    restart(fixture, NULL);
    web_admin_output(fixture, WORDS("unban", start));
    server_fixture_join(fixture, first);
}

static void a_ban_may_cover_a_range(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    server_fixture_join(fixture, (JoinDef){0});
    server_fixture_join(fixture, (JoinDef){0});

    assert_int_equal(
        json_line_number(web_admin_output(fixture, WORDS("ban", "127.0.0.2/31")), "kicked"), 0);
    assert_int_equal(
        json_line_number(web_admin_output(fixture, WORDS("ban", "127.0.3.9/22")), "kicked"), 2);
    web_admin_output(fixture, WORDS("ban", "2001:db8:1::/48"));
    restart(fixture, NULL);
    assert_refused(fixture, (JoinDef){0}, DISCONNECT_BANNED);
    const char *bans = web_admin_output(fixture, WORDS("bans"));
    assert_mentions(bans, "\"127.0.0.0/22\"");
    assert_mentions(bans, "\"2001:db8:1::/48\"");
    web_admin_output(fixture, WORDS("unban", "127.0.0.0/22"));
    server_fixture_join(fixture, (JoinDef){0});
    web_assert_admin_fails(fixture, WORDS("ban", "127.0.0.1/33"), 1, "range");
    web_assert_admin_fails(fixture, WORDS("ban", "127.0.0.1/0"), 1, "range");
}

static void a_timed_ban_ends_by_itself(void **state)
{
    ServerFixture *fixture = *state;
    const char *const request[] = {"ban", "127.0.0.1", "--for", "2h", NULL};
    server_fixture_serve(fixture, NULL);

    web_admin_output(fixture, request);
    restart(fixture, NULL);
    assert_refused(fixture, (JoinDef){0}, DISCONNECT_BANNED);
    const char *ban = web_admin_output(fixture, WORDS("bans"));
    assert_in_range(json_line_number(ban, "expires_at") - json_line_number(ban, "banned_at"), 7100,
                    7200);

    web_admin_output(fixture, WORDS("ban", "127.0.0.1", "--for", "2s"));
    server_fixture_pass_ms(fixture, 2000);
    server_fixture_join(fixture, (JoinDef){0});
    assert_string_equal(web_admin_output(fixture, WORDS("bans")), "");
    web_assert_admin_fails(fixture, WORDS("ban", "127.0.0.1", "--for", "30"), 1, "30m");
}

static void a_blocked_word_is_refused_in_any_case_or_width(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "host.json", "{\"blocked-words\": [\"Turnip\", \" kohl \"]}");
    server_fixture_serve(fixture, WORDS("--config", "host.json"));

    assert_refused(fixture, (JoinDef){.name = "xxTURNIPxx"}, DISCONNECT_BLOCKED_WORD);
    assert_refused(fixture, (JoinDef){.name = "ｔur\u200Bnip"}, DISCONNECT_BLOCKED_WORD);
    assert_refused(fixture, (JoinDef){.room = "Kohlrabi"}, DISCONNECT_BLOCKED_WORD);
    server_fixture_join(fixture, (JoinDef){.name = "Turn", .room = "nip"});
    restart(fixture, NULL);
    server_fixture_join(fixture, (JoinDef){.name = "Turnip"});
}

static void the_name_and_the_message_greet_only_whoever_joins(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--name", "Café", "--motd", "Be\n<kind>"));
    Player *first = server_fixture_join(fixture, (JoinDef){0});
    Player *second = server_fixture_join(fixture, (JoinDef){0});

    assert_string_equal(player_view(second)->announcement, "Café: Be <kind>");
    server_fixture_assert_undisturbed(fixture, first);
    assert_int_equal(player_view(first)->announcement_total, 1);
    assert_string_equal(json_at(fixture, web_get(fixture, "/api/v1/server"), "name"), "Café");
    assert_string_equal(json_at(fixture, web_get(fixture, "/api/v1/server"), "motd"), "Be <kind>");

    Process *server = server_fixture_run(
        fixture, WORDS("crownfire-server", "--name", server_fixture_format(fixture, "%049d", 0)));
    assert_int_equal(server->status, 2);
    assert_mentions(process_errors(server), "at most 48 bytes");
}

static const char *room_value(ServerFixture *fixture, const char *path)
{
    return json_at(fixture, web_get(fixture, "/api/v1/rooms"), path);
}

static void standing_rooms_are_always_listed_and_rotate(void **state)
{
    ServerFixture *fixture = *state;
    const char *const flags[] = {"--config", "host.json", "--max-clients", "2", NULL};
    server_fixture_write(fixture, "host.json",
                         "{\"rooms\": [{\"name\": \"Tour\", \"rotation\": [\"rhythm\", \"reef\"]},"
                         "{\"name\": \"Shop\", \"mode\": \"survival\"},"
                         "{\"name\": \"Dawn\", \"level\": \"dawn\"}]}");
    server_fixture_serve(fixture, flags);
    assert_string_equal(room_value(fixture, "0.standing"), "true");
    assert_string_equal(room_value(fixture, "0.mode"), "rhythm");
    assert_string_equal(room_value(fixture, "1.mode"), "survival");
    assert_string_equal(room_value(fixture, "2.level"), "dawn");

    Player *player = server_fixture_join(fixture, (JoinDef){.room = "tour", .mode = "survival"});
    AWAIT(fixture, player_view(player)->figure_count > 0);
    assert_int_equal(run_mode(&player_view(player)->scene->run), MODE_RHYTHM);
    player_leave(player);
    AWAIT(fixture, strcmp(room_value(fixture, "0.level"), "reef") == 0);

    for (int i = 0; i < 3; i++) {
        player_leave(server_fixture_join(
            fixture, (JoinDef){.room = server_fixture_format(fixture, "den%d", i)}));
    }
    web_admin_output(fixture, WORDS("close", "Shop"));
    const char *rooms = web_get(fixture, "/api/v1/rooms");
    assert_mentions(rooms, "\"Tour\"");
    assert_mentions(rooms, "\"Shop\"");
    assert_mentions(rooms, "\"Dawn\"");
}

static void a_run_in_a_standing_room_outlasts_a_restart(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef join = {.room = "Shop", .identity = key_random()};
    server_fixture_write(fixture, "host.json",
                         "{\"rooms\": [{\"name\": \"Shop\", \"mode\": \"survival\"}]}");
    server_fixture_serve(fixture, WORDS("--config", "host.json"));
    Player *player = server_fixture_join(fixture, join);

    AWAIT(fixture, player_view(player)->figure_count > 0);
    restart(fixture, WORDS("--config", "host.json"));
    assert_string_equal(room_value(fixture, "0.standing"), "true");
    assert_string_not_equal(room_value(fixture, "0.tick"), "0");
    assert_string_equal(room_value(fixture, "1"), "");
}

static void a_wrong_standing_room_stops_the_start(void **state)
{
    ServerFixture *fixture = *state;
    const char *const cases[][2] = {
        {"{\"name\": \"A\"}", "exactly one of"},
        {"{\"name\": \"A\", \"mode\": \"chess\"}", "no mode \"chess\""},
        {"{\"name\": \"A\", \"rotation\": [\"dawn\", \"dusk\"]}", "\"dusk\", which is no mode"},
        {"{\"name\": \"public-1\", \"mode\": \"rhythm\"}", "not like public-1"},
        {"{\"name\": \"A\", \"mode\": \"daily\"}, {\"name\": \"a\", \"mode\": \"daily\"}",
         "another room"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_write(fixture, "host.json",
                             server_fixture_format(fixture, "{\"rooms\": [%s]}", cases[i][0]));
        Process *server = server_fixture_run(
            fixture, WORDS("crownfire-server", "--port", "0", "--config", "host.json"));
        assert_mentions(process_errors(server), cases[i][1]);
        assert_int_equal(server->status, 1);
    }
}

static void the_bots_runs_go_on_a_later_board_even_after_a_restart(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const char *human = web_record_a_run(fixture, (JoinDef){.room = "den"});
    Process *bots = server_fixture_start(fixture, WORDS("crownfire-tool", "bot",
                                                        fixture->address_text, "--room", "hive",
                                                        "--skill", "dodge", "--seconds", "60"));

    AWAIT(fixture, strspn(room_value(fixture, "0.players.0.score"), "123456789") > 0);
    restart(fixture, NULL);
    process_signal(bots, SIGKILL);
    web_admin_output(fixture, WORDS("close", "hive"));
    AWAIT(fixture, json_at(fixture, web_get(fixture, "/api/v1/boards"), "1")[0] != '\0');

    const char *boards = web_get(fixture, "/api/v1/boards");
    assert_string_equal(json_at(fixture, boards, "0.bots"), "false");
    assert_string_equal(json_at(fixture, boards, "0.entries"), "1");
    assert_string_equal(json_at(fixture, boards, "1.bots"), "true");
    const char *runs = web_get(fixture, "/api/v1/runs");
    assert_string_equal(json_at(fixture, runs, "0.bots"), "true");
    assert_string_equal(json_at(fixture, runs, "1.id"), human);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(joins_leaves_and_refusals_are_logged_and_listed),
        SERVER_FIXTURE_TEST(a_flood_of_refusals_fills_few_lines),
        SERVER_FIXTURE_TEST(a_name_or_the_start_of_an_identity_does_if_it_fits_one_player),
        SERVER_FIXTURE_TEST(a_ban_may_cover_a_range),
        SERVER_FIXTURE_TEST(a_timed_ban_ends_by_itself),
        SERVER_FIXTURE_TEST(a_blocked_word_is_refused_in_any_case_or_width),
        SERVER_FIXTURE_TEST(the_name_and_the_message_greet_only_whoever_joins),
        SERVER_FIXTURE_TEST(standing_rooms_are_always_listed_and_rotate),
        SERVER_FIXTURE_TEST(a_run_in_a_standing_room_outlasts_a_restart),
        SERVER_FIXTURE_TEST(a_wrong_standing_room_stops_the_start),
        SERVER_FIXTURE_TEST(the_bots_runs_go_on_a_later_board_even_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
