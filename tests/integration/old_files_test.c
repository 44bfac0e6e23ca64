/* The data folder, PostgreSQL database and levels of release 0.1.0 open whole. */
#include "server/store/runs_db.h"
#include "shared/places.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <stdlib.h>

#define RELEASE SOURCE_DIR "/tests/fixtures/release-0.1.0/"

typedef struct RankedRun {
    const char *mode, *id, *board, *score, *best_player_score;
    const char *replay_hash; /* of the file that the release served */
} RankedRun;

typedef struct OpenRun {
    const char *mode;
    uint8_t key; /* the first byte of Ada's secret seed; the rest are 0 */
    uint64_t score, crew_score;
    uint32_t ticks;
} OpenRun;

static const RankedRun ranked_runs[] = {
    {"endless", "7483095261239717951", "7072716535978761888", "415", "210",
     "a7b05c18d50e3d01444a83d095187d12fdd4d63f28f7c63607758910af917e73"},
    {"rhythm", "6817372501921905995", "1771745583257968724", "315", "170",
     "e99ffc4d82f7cfb1e638712613b572b13dc9cd8b95f5363303fbdbecb339a436"},
    {"survival", "437364980670511221", "1846573410575533687", "385", "215",
     "7b0889127b88c8bc8e1e67c2a90f6422cd05fd3e03d549d212e1bc824d81b4cc"},
    {"campaign", "2198798708518967800", "6898478774599035331", "215", "155",
     "018f093840b9ea35ac9f08470fb72bf8fbb3205d95d0bf6ba65de364907b7d0d"},
};

static const OpenRun open_runs[] = {
    {"endless", 11, 285, 810, 4218},
    {"rhythm", 12, 545, 975, 4219},
    {"survival", 13, 675, 1310, 4219},
    {"campaign", 14, 295, 710, 4218},
};

#define UNFILMED_RUN "8232883076715632314"
enum { UNFILMED_SCORE = 270, UNFILMED_TICKS = 1251 };

static const char *const old_levels[] = {"dawn", "reef", "skyline", "vault", "halo", "crownfire"};

static void copy_into_data_folder(ServerFixture *fixture, const char *name)
{
    assert_true(places_make_folder(server_fixture_path(fixture, "crownfire")));
    scratch_copy(server_fixture_format(fixture, RELEASE "data/%s", name),
                 server_fixture_format(fixture, "%s/crownfire/%s", fixture->folder, name));
}

static int set_up_sqlite(void **state)
{
    int result = server_fixture_set_up(state);

    copy_into_data_folder(*state, RUNS_DB_FILE);
    copy_into_data_folder(*state, SCORES_DB_FILE);
    server_fixture_serve(*state, NULL);
    return result;
}

static int set_up_postgres(void **state)
{
    Postgres *postgres = *state;
    Bytes dump = scratch_read(RELEASE "postgres.sql");
    int result = server_fixture_set_up(state);

    postgres_reset(postgres);
    postgres_number(postgres, (const char *)dump.data);
    free((void *)dump.data);
    copy_into_data_folder(*state, RUNS_DB_FILE);
    server_fixture_serve(*state, WORDS("--database", postgres->url));
    AWAIT(*state, web_ask(*state, (Fetch){.url = "/api/v1/boards"}).status == 200);
    return result;
}

static Bytes download_replay(ServerFixture *fixture, const char *id)
{
    const char *path = server_fixture_format(fixture, "/api/v1/replays/%s", id);
    Fetched served = web_ask(fixture, (Fetch){.url = path});

    assert_int_equal(served.status, 200);
    return (Bytes){(const uint8_t *)served.body, served.size};
}

/* Gives what `verify` prints. */
static const char *verify_replay(ServerFixture *fixture, const char *id)
{
    const char *path = server_fixture_path(fixture, "run.replay");

    scratch_write(path, download_replay(fixture, id));
    Process *tool = server_fixture_run(fixture, WORDS("crownfire-tool", "verify", path));
    assert_string_equal(process_errors(tool), "");
    assert_int_equal(tool->status, 0);
    return process_output(tool);
}

/* Gives the room's run as /api/v1/runs lists it. */
static const char *close_room(ServerFixture *fixture, const char *room)
{
    assert_int_equal(web_admin(fixture, WORDS("close", room))->status, 0);
    AWAIT(fixture, strstr(web_get(fixture, "/api/v1/runs"), room) != NULL);

    const char *runs = web_get(fixture, "/api/v1/runs");
    for (int i = 0;; i++) {
        const char *run = json_at(fixture, runs, server_fixture_format(fixture, "%d", i));
        if (strcmp(json_at(fixture, run, "room"), room) == 0) {
            return run;
        }
    }
}

static void each_mode_keeps_its_board_its_score_and_its_replay(void **state)
{
    ServerFixture *fixture = *state;

    for (const RankedRun *run = ranked_runs; run < ranked_runs + COUNT_OF(ranked_runs); run++) {
        const char *path = server_fixture_format(fixture, "/api/v1/scores?board=%s", run->board);
        const char *scores = web_get(fixture, path);
        assert_mentions(web_get(fixture, "/api/v1/boards"), run->board);
        assert_string_equal(json_at(fixture, scores, "0.id"), run->id);
        assert_string_equal(json_at(fixture, scores, "0.mode"), run->mode);
        assert_string_equal(json_at(fixture, scores, "0.room"),
                            server_fixture_format(fixture, "Café %s", run->mode));
        assert_string_equal(json_at(fixture, scores, "0.score"), run->score);
        assert_string_equal(json_at(fixture, scores, "0.verified"), "true");
        assert_string_equal(json_at(fixture, scores, "0.players.0.score"), run->best_player_score);
        assert_mentions(json_at(fixture, scores, "0.players"), "Zoë");

        char hash_text[KEY_TEXT_SIZE];
        Key hash = key_of_bytes(download_replay(fixture, run->id));
        key_to_text(&hash, hash_text);
        assert_string_equal(hash_text, run->replay_hash);
    }
}

static void the_ban_is_kept(void **state)
{
    ServerFixture *fixture = *state;
    const char *ban = process_output(web_admin(fixture, WORDS("bans")));

    assert_string_equal(json_at(fixture, ban, "address"), "192.0.2.7");
    assert_string_equal(json_at(fixture, ban, "reason"), "Flooding");
}

static void a_run_with_no_replay_file_is_filmed(void **state)
{
    const char *verdict = verify_replay(*state, UNFILMED_RUN);

    assert_int_equal(json_line_number(verdict, "score"), UNFILMED_SCORE);
    assert_int_equal(json_line_number(verdict, "ticks"), UNFILMED_TICKS);
}

static const char *room_of(ServerFixture *fixture, const OpenRun *run)
{
    return server_fixture_format(fixture, "Open %s", run->mode);
}

static void open_runs_come_back_exactly_where_they_were(void **state)
{
    ServerFixture *fixture = *state;

    for (const OpenRun *run = open_runs; run < open_runs + COUNT_OF(open_runs); run++) {
        const char *ended = close_room(fixture, room_of(fixture, run));
        assert_int_equal(strtoull(json_at(fixture, ended, "score"), NULL, 10), run->crew_score);
        assert_int_equal(strtoull(json_at(fixture, ended, "ticks"), NULL, 10), run->ticks);
    }
}

static void open_runs_go_on_with_their_players_keys_and_scores_and_still_verify(void **state)
{
    ServerFixture *fixture = *state;
    Player *players[COUNT_OF(open_runs)];

    for (size_t i = 0; i < COUNT_OF(open_runs); i++) {
        const OpenRun *run = &open_runs[i];
        JoinDef join = {.name = "Ada", .room = room_of(fixture, run), .identity = {{run->key}}};
        players[i] = server_fixture_join(fixture, join);
    }
    for (size_t i = 0; i < COUNT_OF(open_runs); i++) {
        AWAIT(fixture, player_status(players[i]).state == SEAT_FLYING);
        assert_true(player_status(players[i]).score >= open_runs[i].score);
        AWAIT(fixture, !player_view(players[i])->paused);
        server_fixture_assert_undisturbed(fixture, players[i]);
    }
    for (const OpenRun *run = open_runs; run < open_runs + COUNT_OF(open_runs); run++) {
        const char *ended = close_room(fixture, room_of(fixture, run));
        assert_string_equal(json_at(fixture, ended, "players.2"), ""); /* Ada is no newcomer */

        const char *verdict = verify_replay(fixture, json_at(fixture, ended, "id"));
        assert_true(json_line_number(verdict, "score") >= (double)run->crew_score);
        assert_true(json_line_number(verdict, "ticks") > run->ticks);

        const char *scores = server_fixture_format(fixture, "/api/v1/scores?board=%s",
                                                   json_at(fixture, ended, "board"));
        assert_string_equal(json_at(fixture, ended, "earlier_rules"), "true");
        AWAIT(fixture, strstr(web_get(fixture, scores), room_of(fixture, run)) != NULL);
    }
    const char *boards = web_get(fixture, "/api/v1/boards");
    assert_mentions(boards, "\"earlier_rules\":true");
    assert_null(strstr(boards, "\"current\":true"));
}

static void the_old_levels_folder_serves_every_mode_and_level(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, WORDS("--levels", RELEASE "levels"));
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const char *name = mode_name(mode);
        server_fixture_join(fixture, (JoinDef){.name = "Ada", .room = name, .mode = name});
    }
    for (size_t i = 0; i < COUNT_OF(old_levels); i++) {
        const char *name = old_levels[i];
        server_fixture_join(fixture, (JoinDef){.name = "Ada", .room = name, .level = name});
    }
    for (int i = 0; i < fixture->player_count; i++) {
        AWAIT(fixture, player_view(&fixture->players[i])->figure_count > 0);
        server_fixture_assert_undisturbed(fixture, &fixture->players[i]);
    }
    assert_int_equal(server_fixture_log_count(fixture, "error"), 0);
}

#define STORE_TEST(name, set_up) \
    cmocka_unit_test_setup_teardown(name, set_up, server_fixture_tear_down)
#define STORE_TESTS(set_up)                                                 \
    STORE_TEST(each_mode_keeps_its_board_its_score_and_its_replay, set_up), \
        STORE_TEST(the_ban_is_kept, set_up),                                \
        STORE_TEST(a_run_with_no_replay_file_is_filmed, set_up),            \
        STORE_TEST(open_runs_come_back_exactly_where_they_were, set_up),    \
        STORE_TEST(open_runs_go_on_with_their_players_keys_and_scores_and_still_verify, set_up)

int main(void)
{
    const struct CMUnitTest with_sqlite[] = {
        STORE_TESTS(set_up_sqlite),
        SERVER_FIXTURE_TEST(the_old_levels_folder_serves_every_mode_and_level),
    };
    const struct CMUnitTest with_postgres[] = {STORE_TESTS(set_up_postgres)};

    int failures = cmocka_run_group_tests(with_sqlite, NULL, NULL);
    return failures + RUN_WITH_POSTGRES(with_postgres);
}
