#include "server/sim/checkpoint.h"
#include "server/store/runs_db.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

static int64_t ask_runs_db(ServerFixture *fixture, const char *statement)
{
    return sqlite_number(server_fixture_path(fixture, "crownfire/" RUNS_DB_FILE), statement);
}

/* The second player is there so that the first's seat is not simply the first free one. */
static void assert_run_outlives(ServerFixture *fixture, int signal_number)
{
    server_fixture_serve(fixture, WORDS("--lives", "9"));
    server_fixture_join(fixture, (JoinDef){.name = "Ann"});
    Player *player = server_fixture_join(fixture, (JoinDef){.name = "Bo"});
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    fixture->players[0].autopilot.hold_ticks = INT32_MAX;
    AWAIT(fixture, player_status(player).score > 0);
    uint64_t score = player_status(player).score;
    Tick scored_at = player_view(player)->tick;
    AWAIT(fixture, player_view(player)->tick - scored_at > 3 * TICKS_PER_SECOND);

    int64_t run = ask_runs_db(fixture, "SELECT id FROM runs");
    int seat = player_view(player)->seat;
    Tick last_tick = player_view(player)->tick;
    const char *port = server_fixture_format(fixture, "%u", fixture->address.port);
    server_fixture_end_server(fixture, signal_number);
    AWAIT(fixture, !player_is_playing(player));
    server_fixture_serve(fixture, WORDS("--lives", "9", "--port", port));

    AWAIT(fixture, player_is_playing(player) && player_view(player)->resume_ticks > 0);
    assert_true((int32_t)(last_tick - player_view(player)->tick) <= 2 * TICKS_PER_SECOND);
    assert_int_equal(player_view(player)->seat, seat);
    assert_true(player_status(player).score >= score);
    AWAIT(fixture, tick_reached(last_tick + TICKS_PER_SECOND / 2, player_view(player)->tick));
    server_fixture_assert_undisturbed(fixture, player);
    assert_int_equal(ask_runs_db(fixture, "SELECT sum(id) FROM runs"), run);
}

static void after_sigterm_players_reconnect_into_the_same_run(void **state)
{
    assert_run_outlives(*state, SIGTERM);
}

static void after_kill_9_players_reconnect_into_the_same_run(void **state)
{
    assert_run_outlives(*state, SIGKILL);
}

static void a_restarted_client_gets_its_public_run_back_unless_the_mode_has_changed(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef join = {.identity = key_random()};
    const struct {
        const char *flag;
        Mode mode;
        bool is_resumed;
    } starts[] = {
        {"--mode=endless", MODE_ENDLESS, false},
        {"--mode=endless", MODE_ENDLESS, true},
        {"--mode=survival", MODE_SURVIVAL, false},
    };

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        server_fixture_serve(fixture, WORDS(starts[i].flag));
        Player *player = server_fixture_join(fixture, join);
        server_fixture_assert_undisturbed(fixture, player);
        assert_int_equal(player_view(player)->scene->run.mode, starts[i].mode);
        assert_int_equal(player_view(player)->resume_ticks > 0, starts[i].is_resumed);
        player_quit(player);
        assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    }
}

/* A checkpoint begins with its rules version, and ends with a checksum. */
static void give_the_run_other_rules(ServerFixture *fixture)
{
    Sql *sql =
        sql_for_sqlite(server_fixture_path(fixture, "crownfire/" RUNS_DB_FILE), &runs_db_schema);

    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &fixture->arena);
    Bytes checkpoint = sql_run(sql, "SELECT bytes FROM checkpoints", SQL_NO_ARGS)->values[0].bytes;
    uint8_t *bytes = (uint8_t *)checkpoint.data;
    assert_int_equal(bytes[0]++, RULES_VERSION);
    Key checksum = key_of_bytes((Bytes){bytes, checkpoint.size - KEY_BYTES});
    memcpy(bytes + checkpoint.size - KEY_BYTES, checksum.bytes, KEY_BYTES);
    sql_run(sql, "UPDATE checkpoints SET bytes = $1", SQL_ARGS(sql_bytes(checkpoint)));
    sql_run(sql, "UPDATE runs SET rules = rules + 1", SQL_NO_ARGS);
    assert_true(sql_end(sql));
    sql_free(sql);
}

static void a_run_of_other_rules_is_closed_with_its_score(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){.room = "den"});
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    AWAIT(fixture, player_status(player).score > 0);
    uint64_t score = player_status(player).score;
    player_quit(player);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);

    give_the_run_other_rules(fixture);
    server_fixture_serve(fixture, NULL);
    assert_int_equal(server_fixture_status(fixture, "rooms"), 0);
    AWAIT(fixture, strstr(web_get(fixture, "/api/v1/runs"), "den") != NULL);
    assert_true(strtoull(json_at(fixture, web_get(fixture, "/api/v1/runs"), "0.score"), NULL, 10) >=
                score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(after_sigterm_players_reconnect_into_the_same_run),
        SERVER_FIXTURE_TEST(after_kill_9_players_reconnect_into_the_same_run),
        SERVER_FIXTURE_TEST(
            a_restarted_client_gets_its_public_run_back_unless_the_mode_has_changed),
        SERVER_FIXTURE_TEST(a_run_of_other_rules_is_closed_with_its_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
