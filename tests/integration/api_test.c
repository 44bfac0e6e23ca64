#include "client/net/query.h"
#include "proto/replay_file.h"
#include "tests/support/web.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char odd_name[] = "\"\\<é>';--%s";

/* `pairs` are paths within `json`, each followed by what is there. */
static void assert_holds(Venue *venue, const char *json, const char *const *pairs)
{
    for (; *pairs != NULL; pairs += 2) {
        if (strcmp(json_at(venue, json, pairs[0]), pairs[1]) != 0) {
            fail_msg("Expected %s to be %s in: %s", pairs[0], pairs[1], json);
        }
    }
}

static double number_at(Venue *venue, const char *json, const char *path)
{
    return strtod(json_at(venue, json, path), NULL);
}

static void rooms_are_listed_with_their_people_but_not_who_they_are(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--room-size", "4"));
    JoinDef join = {odd_name, odd_name, "rhythm", .room_password = "sesame"};
    Player *player = venue_join(venue, join);
    join.name = "watcher";
    join.spectate = true;
    venue_join(venue, join);

    const char *rooms = web_get(venue, "/api/v1/rooms");
    assert_holds(venue, rooms,
                 WORDS("0.name", odd_name, "0.mode", "rhythm", "0.level", "", "0.public", "false",
                       "0.password", "true", "0.paused", "false", "0.free_seats", "3",
                       "0.spectators", "1", "0.players.0.name", odd_name, "0.players.1", "", "1",
                       ""));
    assert_null(strstr(rooms, "127.0.0.1"));
    assert_null(strstr(rooms, "identity"));
    assert_null(strstr(web_get(venue, "/metrics"), odd_name));

    venue_assert_undisturbed(venue, player);
    AWAIT(venue, number_at(venue, web_get(venue, "/api/v1/rooms"), "0.tick") >
                     number_at(venue, rooms, "0.tick"));
    AWAIT(venue, web_metric(venue, "crownfire_inputs_total") > 0);
    assert_int_equal(web_metric(venue, "crownfire_joins_total"), 2);
}

static void a_player_who_falls_silent_shows_as_late_inputs(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    venue_assert_undisturbed(venue, venue_join(venue, (JoinDef){0}));
    double before = web_metric(venue, "crownfire_late_inputs_total");

    (void)usleep(US_PER_SECOND);
    assert_true(web_metric(venue, "crownfire_late_inputs_total") > before);
}

static void levels_include_the_hosts_own(void **state)
{
    Venue *venue = *state;
    venue_write(venue, "crownfire/levels/my \"own\".json",
                "[{\"type\": \"ShowMessage\", \"timestamp\": 1, \"text\": \"HI\"}]");
    venue_serve(venue, NULL);

    const char *json = web_get(venue, "/api/v1/levels");
    assert_holds(venue, json, WORDS("modes", "[\"endless\",\"rhythm\",\"survival\",\"campaign\"]"));
    assert_mentions(json_at(venue, json, "levels"), "\"my \\\"own\\\"\"");
}

static void assert_replay_scores(Venue *venue, const char *id, double score)
{
    Fetched file = web_ask(venue, (Fetch){.url = venue_format(venue, "/api/v1/replays/%s", id)});
    ReplayFile replay;

    assert_int_equal(file.status, 200);
    assert_null(replay_file_read((Bytes){(const uint8_t *)file.body, file.size}, &replay));
    assert_int_equal(replay.score, score);
}

static void an_ended_run_has_a_board_a_rank_a_replay_and_a_backup(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--seed", "18446744073709551615"));
    const char *id = web_record_a_run(venue, (JoinDef){.name = odd_name, .room = "den"});

    const char *boards = web_get(venue, "/api/v1/boards");
    const char *board = json_at(venue, boards, "0.id");
    assert_holds(venue, boards,
                 WORDS("0.mode", "endless", "0.level", "", "0.seed", "18446744073709551615",
                       "0.crew", "1", "0.current", "true", "0.entries", "1", "1", ""));
    const char *scores = web_get(venue, venue_format(venue, "/api/v1/scores?board=%s", board));
    assert_holds(venue, scores,
                 WORDS("0.id", id, "0.board", board, "0.rank", "1", "0.verified", "true",
                       "0.replay", "true", "0.players.0.name", odd_name, "1", ""));
    assert_true(number_at(venue, scores, "0.score") > 0);
    assert_in_range(number_at(venue, scores, "0.ended_at"), time(NULL) - 600, time(NULL) + 1);
    assert_replay_scores(venue, id, number_at(venue, scores, "0.score"));
    assert_int_equal(web_metric(venue, "crownfire_verified_runs_total"), 1);
    assert_int_equal(web_metric(venue, "crownfire_storage_errors_total"), 0);

    const char *backup = process_output(web_admin(venue, WORDS("backup")));
    assert_int_equal(access(json_at(venue, backup, "path"), R_OK), 0);
}

static void scores_come_best_first_from_the_boards_that_are_asked_for(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    const char *endless = web_record_a_run(venue, (JoinDef){.room = "one"});
    const char *rhythm = web_record_a_run(venue, (JoinDef){.room = "two", .mode = "rhythm"});

    const char *all = web_get(venue, "/api/v1/scores");
    assert_holds(venue, all, WORDS("0.rank", "1", "1.rank", "2", "2", ""));
    assert_true(number_at(venue, all, "0.score") >= number_at(venue, all, "1.score"));
    assert_holds(venue, web_get(venue, "/api/v1/scores?limit=1&board=&other=5"),
                 WORDS("0.id", json_at(venue, all, "0.id"), "1", ""));
    assert_holds(venue, web_get(venue, "/api/v1/scores?limit=500&mode=rhythm"),
                 WORDS("0.id", rhythm, "1", ""));
    assert_string_equal(web_get(venue, "/api/v1/scores?crew=2"), "[]");
    assert_holds(venue, web_get(venue, "/api/v1/runs"), WORDS("0.id", rhythm, "1.id", endless));
}

static void a_wrong_question_about_records_is_explained(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    const char *const cases[][3] = {
        {"scores?mode=chess", "400", "endless"},  {"scores?limit=-1", "400", "whole number"},
        {"boards?board=1'--", "400", "board"},    {"replays/12345", "404", "run"},
        {"replays/..%2Fscores.db", "404", "run"}, {"replays/", "404", "run"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = venue_format(venue, "/api/v1/%s", cases[i][0]);
        Fetched fetched = web_ask(venue, (Fetch){.url = path});
        assert_string_equal(venue_format(venue, "%d", fetched.status), cases[i][1]);
        assert_mentions(json_at(venue, fetched.body, "error"), cases[i][2]);
    }
}

static const char *ask_game_port(Venue *venue, const char *path, int status)
{
    Query *query = query_open(&venue->address, path, NULL, clock_now());
    const Reply *reply = NULL;

    AWAIT(venue, (reply = query_update(query, clock_now())) != NULL);
    assert_int_equal(reply->status, status);
    const char *body = arena_copy_text(&venue->arena, (const char *)reply->body.data);
    query_close(query);
    return body;
}

static void the_game_port_answers_public_questions_even_with_http_off(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--http-port", "off"));
    venue_join(venue, (JoinDef){.room = "den"});

    assert_holds(venue, ask_game_port(venue, "/api/v1/rooms", 200), WORDS("0.name", "den"));
    assert_string_equal(ask_game_port(venue, "/api/v1/scores?mode=endless", 200), "[]");
}

static void the_game_port_has_no_admin_and_no_metrics(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    const char *const paths[] = {"/metrics", "/healthz", "/", "/api/v1/admin/players",
                                 "/api/v1/replays/../admin/players"};

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ask_game_port(venue, paths[i], 404);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(rooms_are_listed_with_their_people_but_not_who_they_are),
        VENUE_TEST(a_player_who_falls_silent_shows_as_late_inputs),
        VENUE_TEST(levels_include_the_hosts_own),
        VENUE_TEST(an_ended_run_has_a_board_a_rank_a_replay_and_a_backup),
        VENUE_TEST(scores_come_best_first_from_the_boards_that_are_asked_for),
        VENUE_TEST(a_wrong_question_about_records_is_explained),
        VENUE_TEST(the_game_port_answers_public_questions_even_with_http_off),
        VENUE_TEST(the_game_port_has_no_admin_and_no_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
