/* The data folder, PostgreSQL database and levels of release 0.1.0 open whole. */
#include "server/store/runs_db.h"
#include "shared/places.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <glob.h>
#include <stdlib.h>

#define RELEASE SOURCE_DIR "/tests/fixtures/release-0.1.0/"

typedef struct RankedRun {
    const char *mode, *id, *board, *score, *best_player_score;
    const char *replay_hash; /* of the file that the release served */
} RankedRun;

typedef struct OldOpenRun {
    const char *mode;
    uint8_t key; /* the first byte of Ada's secret seed; the rest are 0 */
    uint64_t score, crew_score;
    uint32_t ticks;
} OldOpenRun;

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

static const OldOpenRun open_runs[] = {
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

static const Postgres *postgres_in_use;

static int set_up_sqlite(void **state)
{
    int result = server_fixture_set_up(state);

    postgres_in_use = NULL;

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

    postgres_in_use = postgres;
    postgres_reset(postgres);
    postgres_number(postgres, (const char *)dump.data);
    free((void *)dump.data);
    copy_into_data_folder(*state, RUNS_DB_FILE);
    server_fixture_serve(*state, WORDS("--database", postgres->url));
    AWAIT(*state, web_ask(*state, (Fetch){.url = "/api/v1/boards"}).status == 200);
    return result;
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
        Key hash = key_of_bytes(web_download_replay(fixture, run->id));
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
    const char *verdict = web_verify_replay(*state, UNFILMED_RUN);

    assert_int_equal(json_line_number(verdict, "score"), UNFILMED_SCORE);
    assert_int_equal(json_line_number(verdict, "ticks"), UNFILMED_TICKS);
}

static const char *room_of(ServerFixture *fixture, const OldOpenRun *run)
{
    return server_fixture_format(fixture, "Open %s", run->mode);
}

static void open_runs_come_back_exactly_where_they_were(void **state)
{
    ServerFixture *fixture = *state;

    for (const OldOpenRun *run = open_runs; run < open_runs + COUNT_OF(open_runs); run++) {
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
        const OldOpenRun *run = &open_runs[i];
        JoinDef join = {.name = "Ada", .room = room_of(fixture, run), .identity = {{run->key}}};
        players[i] = server_fixture_join(fixture, join);
    }
    for (size_t i = 0; i < COUNT_OF(open_runs); i++) {
        AWAIT(fixture, player_status(players[i]).state == SEAT_FLYING);
        assert_true(player_status(players[i]).score >= open_runs[i].score);
        AWAIT(fixture, !player_view(players[i])->paused);
        server_fixture_assert_undisturbed(fixture, players[i]);
    }
    for (const OldOpenRun *run = open_runs; run < open_runs + COUNT_OF(open_runs); run++) {
        const char *ended = close_room(fixture, room_of(fixture, run));
        assert_string_equal(json_at(fixture, ended, "players.2"), ""); /* Ada is no newcomer */

        const char *verdict = web_verify_replay(fixture, json_at(fixture, ended, "id"));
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

static bool holds(Bytes bytes, const void *part, size_t size)
{
    return memmem(bytes.data, bytes.size, part, size) != NULL;
}

static int count_files_with(const char *pattern, const void *part, size_t size)
{
    glob_t found;
    int count = 0;

    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes file = scratch_read(found.gl_pathv[i]);
        count += holds(file, part, size);
        free((void *)file.data);
    }
    globfree(&found);
    return count;
}

/* SQLite's, with their logs, and those of PostgreSQL's own tables: the catalogue's have four
 * digits. */
static int count_database_files_with(ServerFixture *fixture, const void *part, size_t size)
{
    int count = count_files_with(server_fixture_path(fixture, "crownfire/*.db*"), part, size);

    if (postgres_in_use != NULL) {
        postgres_number(postgres_in_use, "CHECKPOINT");
        count += count_files_with(
            server_fixture_format(fixture, "%s/data/base/*/?????", postgres_in_use->folder), part,
            size);
    }
    return count;
}

static const char *identity_in_run(ServerFixture *fixture, const char *run, const char *name)
{
    const char *line = strstr(web_admin_output(fixture, WORDS("crew", run)), name);
    const char *identity = line == NULL ? NULL : strstr(line, "\"identity\":\"");

    assert_non_null(identity);
    return server_fixture_format(fixture, "%.64s", identity + strlen("\"identity\":\""));
}

static void a_player_is_erased_from_an_ended_run_and_its_replay_still_verifies(void **state)
{
    ServerFixture *fixture = *state;
    const RankedRun *run = &ranked_runs[0];
    const char *path = server_fixture_format(fixture, "/api/v1/scores?board=%s", run->board);
    const char *identity = identity_in_run(fixture, run->id, "Zoë");
    const char *verdict = web_verify_replay(fixture, run->id);
    Key key;

    assert_true(key_from_text(identity, &key));
    assert_true(count_database_files_with(fixture, &key, sizeof key) > 0);
    assert_true(json_line_number(web_admin_output(fixture, WORDS("erase", identity)), "runs") >= 1);
    assert_int_equal(count_database_files_with(fixture, &key, sizeof key), 0);

    const char *scores = web_get(fixture, path);
    assert_null(strstr(scores, "Zoë"));
    assert_mentions(scores, "Erased");
    assert_mentions(scores, "Ada");
    assert_string_equal(json_at(fixture, scores, "0.score"), run->score);
    assert_string_equal(json_at(fixture, scores, "0.players.0.score"), run->best_player_score);
    assert_string_equal(json_at(fixture, scores, "0.verified"), "true");
    assert_string_equal(web_verify_replay(fixture, run->id), verdict);

    Bytes replay = web_download_replay(fixture, run->id);
    assert_false(holds(replay, "Zoë", strlen("Zoë")) || holds(replay, &key, sizeof key));
    assert_true(holds(replay, "Ada", strlen("Ada")));
}

static void a_player_is_erased_from_an_open_run_and_a_ban(void **state)
{
    ServerFixture *fixture = *state;
    const OldOpenRun *run = &open_runs[0];
    JoinDef join = {.name = "Quillfeather", .room = "den", .identity = {{run->key}}};
    const char *identity = web_identity_of(fixture, &join.identity);
    Key key = public_key_of(&join.identity);
    const char *id = web_record_a_run(fixture, join);

    web_admin_output(fixture, WORDS("ban", identity, "--reason", "Quillfeather again"));
    web_admin_output(fixture, WORDS("backup"));
    assert_true(count_database_files_with(fixture, join.name, strlen(join.name)) > 0);
    const char *answer = web_admin_output(fixture, WORDS("erase", identity));
    assert_true(json_line_number(answer, "runs") >= 2);
    assert_int_equal(json_line_number(answer, "ended_runs"), 1);
    assert_int_equal(json_line_number(answer, "untouched_backups"), 1);
    assert_int_equal(count_database_files_with(fixture, &key, sizeof key), 0);
    assert_int_equal(count_database_files_with(fixture, join.name, strlen(join.name)), 0);
    assert_null(strstr(web_admin_output(fixture, WORDS("bans")), identity));
    assert_string_equal(web_admin_output(fixture, WORDS("visitors")), "");
    web_verify_replay(fixture, id);

    const char *ended = json_at(fixture, web_get(fixture, "/api/v1/runs"), "0");
    assert_string_equal(json_at(fixture, ended, "room"), room_of(fixture, run));
    assert_int_equal(
        json_line_number(web_verify_replay(fixture, json_at(fixture, ended, "id")), "score"),
        run->crew_score);

    assert_false(player_is_playing(server_fixture_try_to_join(fixture, join)));
    web_admin_output(fixture, WORDS("unban", identity));
    server_fixture_join(fixture, join);
}

static void a_removed_run_gives_its_place_to_the_next(void **state)
{
    ServerFixture *fixture = *state;
    const RankedRun *run = &ranked_runs[0];
    const char *replay = server_fixture_format(fixture, "/api/v1/replays/%s", run->id);
    const char *scores = server_fixture_format(fixture, "/api/v1/scores?board=%s", run->board);
    /* As if that run had been the 101st. */
    const char *miss_board = server_fixture_format(
        fixture, "UPDATE runs SET board = %s WHERE id = " UNFILMED_RUN, run->board);

    if (postgres_in_use != NULL) {
        postgres_number(postgres_in_use, miss_board);
    } else {
        sqlite_number(server_fixture_path(fixture, "crownfire/" SCORES_DB_FILE), miss_board);
    }
    assert_null(strstr(web_get(fixture, scores), UNFILMED_RUN));
    web_admin_output(fixture, WORDS("remove-run", run->id));
    AWAIT(fixture, strstr(web_get(fixture, scores), UNFILMED_RUN) != NULL);
    assert_null(strstr(web_get(fixture, "/api/v1/scores"), run->id));
    assert_null(strstr(web_get(fixture, "/api/v1/runs"), run->id));
    assert_mentions(web_get(fixture, "/api/v1/scores"), ranked_runs[1].id);
    assert_int_equal(web_ask(fixture, (Fetch){.url = replay}).status, 404);
    web_assert_admin_fails(fixture, WORDS("remove-run", run->id), 1, "no such run");
    web_assert_admin_fails(fixture, WORDS("remove-run", "first"), 1, "A run's id");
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
#define STORE_TESTS(set_up)                                                                     \
    STORE_TEST(each_mode_keeps_its_board_its_score_and_its_replay, set_up),                     \
        STORE_TEST(the_ban_is_kept, set_up),                                                    \
        STORE_TEST(a_player_is_erased_from_an_ended_run_and_its_replay_still_verifies, set_up), \
        STORE_TEST(a_player_is_erased_from_an_open_run_and_a_ban, set_up),                      \
        STORE_TEST(a_removed_run_gives_its_place_to_the_next, set_up),                          \
        STORE_TEST(a_run_with_no_replay_file_is_filmed, set_up),                                \
        STORE_TEST(open_runs_come_back_exactly_where_they_were, set_up),                        \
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
