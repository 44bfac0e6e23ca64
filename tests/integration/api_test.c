#include "client/session/query.h"
#include "proto/replay_file.h"
#include "shared/daily.h"
#include "tests/support/web.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char odd_name[] = "\"\\<é>';--%s";

/* `pairs` are paths within `json`, each followed by what is there. */
static void assert_holds(ServerFixture *fixture, const char *json, const char *const *pairs)
{
    for (; *pairs != NULL; pairs += 2) {
        if (strcmp(json_at(fixture, json, pairs[0]), pairs[1]) != 0) {
            fail_msg("Expected %s to be %s in: %s", pairs[0], pairs[1], json);
        }
    }
}

static double number_at(ServerFixture *fixture, const char *json, const char *path)
{
    return strtod(json_at(fixture, json, path), NULL);
}

static void rooms_are_listed_with_their_people_but_not_who_they_are(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--room-size", "4"));
    JoinDef join = {odd_name, odd_name, "rhythm", .room_password = "sesame"};
    Player *player = server_fixture_join(fixture, join);
    join.name = "watcher";
    join.spectate = true;
    server_fixture_join(fixture, join);

    const char *rooms = web_get(fixture, "/api/v1/rooms");
    assert_holds(fixture, rooms,
                 WORDS("0.name", odd_name, "0.mode", "rhythm", "0.level", "", "0.public", "false",
                       "0.password", "true", "0.paused", "false", "0.free_seats", "3",
                       "0.spectators", "1", "0.players.0.name", odd_name, "0.players.1", "", "1",
                       ""));
    assert_null(strstr(rooms, "127.0.0.1"));
    assert_null(strstr(rooms, "identity"));
    assert_null(strstr(web_get(fixture, "/metrics"), odd_name));

    server_fixture_assert_undisturbed(fixture, player);
    AWAIT(fixture, number_at(fixture, web_get(fixture, "/api/v1/rooms"), "0.tick") >
                       number_at(fixture, rooms, "0.tick"));
    AWAIT(fixture, web_metric(fixture, "crownfire_inputs_total") > 0);
    assert_int_equal(web_metric(fixture, "crownfire_joins_total"), 2);
}

static void a_player_who_falls_silent_shows_as_late_inputs(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    server_fixture_assert_undisturbed(fixture, server_fixture_join(fixture, (JoinDef){0}));
    double before = web_metric(fixture, "crownfire_late_inputs_total");

    (void)usleep(US_PER_SECOND);
    assert_true(web_metric(fixture, "crownfire_late_inputs_total") > before);
}

static void levels_include_the_hosts_own(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "crownfire/levels/my \"own\".json",
                         "[{\"type\": \"ShowMessage\", \"timestamp\": 1, \"text\": \"HI\"}]");
    server_fixture_serve(fixture, NULL);

    const char *json = web_get(fixture, "/api/v1/levels");
    assert_holds(fixture, json,
                 WORDS("modes", "[\"endless\",\"rhythm\",\"survival\",\"campaign\",\"classic\"]"));
    assert_mentions(json_at(fixture, json, "levels"), "\"my \\\"own\\\"\"");
}

static void assert_replay_scores(ServerFixture *fixture, const char *id, double score)
{
    Fetched file =
        web_ask(fixture, (Fetch){.url = server_fixture_format(fixture, "/api/v1/replays/%s", id)});
    ReplayFile replay;

    assert_int_equal(file.status, 200);
    assert_null(replay_file_read((Bytes){(const uint8_t *)file.body, file.size}, &replay));
    assert_int_equal(replay.score, score);
}

static void an_ended_run_has_a_board_a_rank_a_replay_and_a_backup(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--seed", "18446744073709551615"));
    const char *id = web_record_a_run(fixture, (JoinDef){.name = odd_name, .room = "den"});

    const char *boards = web_get(fixture, "/api/v1/boards");
    const char *board = json_at(fixture, boards, "0.id");
    assert_holds(fixture, boards,
                 WORDS("0.mode", "endless", "0.level", "", "0.seed", "18446744073709551615",
                       "0.crew", "1", "0.current", "true", "0.entries", "1", "1", ""));
    const char *scores =
        web_get(fixture, server_fixture_format(fixture, "/api/v1/scores?board=%s", board));
    assert_holds(fixture, scores,
                 WORDS("0.id", id, "0.board", board, "0.rank", "1", "0.verified", "true",
                       "0.replay", "true", "0.players.0.name", odd_name, "1", ""));
    assert_true(number_at(fixture, scores, "0.score") > 0);
    assert_in_range(number_at(fixture, scores, "0.ended_at"), time(NULL) - 600, time(NULL) + 1);
    assert_replay_scores(fixture, id, number_at(fixture, scores, "0.score"));
    assert_int_equal(web_metric(fixture, "crownfire_verified_runs_total"), 1);
    assert_int_equal(web_metric(fixture, "crownfire_storage_errors_total"), 0);

    const char *backup = process_output(web_admin(fixture, WORDS("backup")));
    assert_int_equal(access(json_at(fixture, backup, "path"), R_OK), 0);
}

static void a_daily_servers_rooms_runs_and_boards_carry_the_date(void **state)
{
    ServerFixture *fixture = *state;
    DailyDate before = daily_date(daily_seed(time(NULL)));

    server_fixture_serve(fixture, WORDS("--seed", "daily"));
    web_record_a_run(fixture, (JoinDef){.room = "den"});
    const char *boards = web_get(fixture, "/api/v1/boards");
    const char *day = json_at(fixture, boards, "0.day");
    DailyDate after = daily_date(daily_seed(time(NULL)));

    assert_true(strcmp(day, before.text) == 0 || strcmp(day, after.text) == 0);
    assert_holds(fixture, boards, WORDS("0.current", "true", "0.earlier_rules", "false"));
    assert_holds(fixture, web_get(fixture, "/api/v1/scores"), WORDS("0.day", day, "0.rank", "1"));
    assert_true(strcmp(json_at(fixture, web_get(fixture, "/api/v1/levels"), "daily"), day) >= 0);
    server_fixture_join(fixture, (JoinDef){.mode = "daily"});
    assert_true(strcmp(json_at(fixture, web_get(fixture, "/api/v1/rooms"), "0.day"), day) >= 0);
}

static void scores_come_best_first_from_the_boards_that_are_asked_for(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const char *endless = web_record_a_run(fixture, (JoinDef){.room = "one"});
    const char *rhythm = web_record_a_run(fixture, (JoinDef){.room = "two", .mode = "rhythm"});

    const char *all = web_get(fixture, "/api/v1/scores");
    assert_holds(fixture, all, WORDS("0.rank", "1", "1.rank", "2", "2", ""));
    assert_true(number_at(fixture, all, "0.score") >= number_at(fixture, all, "1.score"));
    assert_holds(fixture, web_get(fixture, "/api/v1/scores?limit=1&board=&other=5"),
                 WORDS("0.id", json_at(fixture, all, "0.id"), "1", ""));
    assert_holds(fixture, web_get(fixture, "/api/v1/scores?limit=500&mode=rhythm"),
                 WORDS("0.id", rhythm, "1", ""));
    assert_string_equal(web_get(fixture, "/api/v1/scores?crew=2"), "[]");
    assert_holds(fixture, web_get(fixture, "/api/v1/runs"), WORDS("0.id", rhythm, "1.id", endless));
}

static void a_wrong_question_about_records_is_explained(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const char *const cases[][3] = {
        {"scores?mode=chess", "400", "endless"},  {"scores?limit=-1", "400", "whole number"},
        {"boards?board=1'--", "400", "board"},    {"replays/12345", "404", "run"},
        {"replays/..%2Fscores.db", "404", "run"}, {"replays/", "404", "run"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = server_fixture_format(fixture, "/api/v1/%s", cases[i][0]);
        Fetched fetched = web_ask(fixture, (Fetch){.url = path});
        assert_string_equal(server_fixture_format(fixture, "%d", fetched.status), cases[i][1]);
        assert_mentions(json_at(fixture, fetched.body, "error"), cases[i][2]);
    }
}

static const char *ask_game_port(ServerFixture *fixture, const char *path, int status)
{
    Query *query = query_open(&enet_client_transport, &fixture->address,
                              &(JoinDef){.question = path}, clock_now());
    const QueryReply *reply = NULL;

    AWAIT(fixture, (reply = query_update(query, clock_now())) != NULL);
    assert_int_equal(reply->status, status);
    const char *body = arena_copy_text(&fixture->arena, (const char *)reply->body.data);
    query_close(query);
    return body;
}

static void the_game_port_answers_public_questions_even_with_http_off(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--http-port", "off"));
    server_fixture_join(fixture, (JoinDef){.room = "den"});

    assert_holds(fixture, ask_game_port(fixture, "/api/v1/rooms", 200), WORDS("0.name", "den"));
    assert_string_equal(ask_game_port(fixture, "/api/v1/scores?mode=endless", 200), "[]");
}

static void the_game_port_has_no_admin_and_no_metrics(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const char *const paths[] = {"/metrics", "/healthz", "/", "/api/v1/admin/players",
                                 "/api/v1/replays/../admin/players"};

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ask_game_port(fixture, paths[i], 404);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(rooms_are_listed_with_their_people_but_not_who_they_are),
        SERVER_FIXTURE_TEST(a_player_who_falls_silent_shows_as_late_inputs),
        SERVER_FIXTURE_TEST(levels_include_the_hosts_own),
        SERVER_FIXTURE_TEST(an_ended_run_has_a_board_a_rank_a_replay_and_a_backup),
        SERVER_FIXTURE_TEST(a_daily_servers_rooms_runs_and_boards_carry_the_date),
        SERVER_FIXTURE_TEST(scores_come_best_first_from_the_boards_that_are_asked_for),
        SERVER_FIXTURE_TEST(a_wrong_question_about_records_is_explained),
        SERVER_FIXTURE_TEST(the_game_port_answers_public_questions_even_with_http_off),
        SERVER_FIXTURE_TEST(the_game_port_has_no_admin_and_no_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
