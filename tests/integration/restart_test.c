#include "server/sim/checkpoint.h"
#include "server/store/runs_db.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

static int64_t ask_runs_db(Venue *venue, const char *statement)
{
    return sqlite_number(venue_path(venue, "crownfire/" RUNS_DB_FILE), statement);
}

/* The second player is there so that the first's seat is not simply the first free one. */
static void assert_run_outlives(Venue *venue, int signal_number)
{
    venue_serve(venue, WORDS("--lives", "9"));
    venue_join(venue, (JoinDef){.name = "Ann"});
    Player *player = venue_join(venue, (JoinDef){.name = "Bo"});
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    venue->players[0].autopilot.hold_ticks = INT32_MAX;
    AWAIT(venue, player_status(player).score > 0);
    uint64_t score = player_status(player).score;
    Tick scored_at = player_view(player)->tick;
    AWAIT(venue, player_view(player)->tick - scored_at > 3 * TICKS_PER_SECOND);

    int64_t run = ask_runs_db(venue, "SELECT id FROM runs");
    int seat = player_view(player)->seat;
    Tick last_tick = player_view(player)->tick;
    const char *port = venue_format(venue, "%u", venue->address.port);
    venue_end_server(venue, signal_number);
    AWAIT(venue, !player_is_playing(player));
    venue_serve(venue, WORDS("--lives", "9", "--port", port));

    AWAIT(venue, player_is_playing(player) && player_view(player)->resume_ticks > 0);
    assert_true((int32_t)(last_tick - player_view(player)->tick) <= 2 * TICKS_PER_SECOND);
    assert_int_equal(player_view(player)->seat, seat);
    assert_true(player_status(player).score >= score);
    AWAIT(venue, tick_reached(last_tick + TICKS_PER_SECOND / 2, player_view(player)->tick));
    venue_assert_undisturbed(venue, player);
    assert_int_equal(ask_runs_db(venue, "SELECT sum(id) FROM runs"), run);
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
    Venue *venue = *state;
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
        venue_serve(venue, WORDS(starts[i].flag));
        Player *player = venue_join(venue, join);
        venue_assert_undisturbed(venue, player);
        assert_int_equal(player_view(player)->scene->run.mode, starts[i].mode);
        assert_int_equal(player_view(player)->resume_ticks > 0, starts[i].is_resumed);
        player_leave(player);
        assert_int_equal(venue_end_server(venue, SIGTERM), 0);
    }
}

/* A checkpoint begins with its rules version, and ends with a checksum. */
static void give_the_run_other_rules(Venue *venue)
{
    Sql *sql = sql_for_sqlite(venue_path(venue, "crownfire/" RUNS_DB_FILE), &runs_db_schema);

    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &venue->arena);
    Bytes checkpoint = sql_run(sql, "SELECT bytes FROM checkpoints", ALONE)->values[0].bytes;
    uint8_t *bytes = (uint8_t *)checkpoint.data;
    assert_int_equal(bytes[0]++, RULES_VERSION);
    Key checksum = key_of_bytes((Bytes){bytes, checkpoint.size - KEY_BYTES});
    memcpy(bytes + checkpoint.size - KEY_BYTES, checksum.bytes, KEY_BYTES);
    sql_run(sql, "UPDATE checkpoints SET bytes = $1", WITH(sql_bytes(checkpoint)));
    sql_run(sql, "UPDATE runs SET rules = rules + 1", ALONE);
    assert_true(sql_end(sql));
    sql_free(sql);
}

static void a_run_of_other_rules_is_closed_with_its_score(void **state)
{
    Venue *venue = *state;

    venue_serve(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){.room = "den"});
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    AWAIT(venue, player_status(player).score > 0);
    uint64_t score = player_status(player).score;
    player_leave(player);
    assert_int_equal(venue_end_server(venue, SIGTERM), 0);

    give_the_run_other_rules(venue);
    venue_serve(venue, NULL);
    assert_int_equal(venue_status(venue, "rooms"), 0);
    AWAIT(venue, strstr(web_get(venue, "/api/v1/runs"), "den") != NULL);
    assert_true(strtoull(json_at(venue, web_get(venue, "/api/v1/runs"), "0.score"), NULL, 10) >=
                score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(after_sigterm_players_reconnect_into_the_same_run),
        VENUE_TEST(after_kill_9_players_reconnect_into_the_same_run),
        VENUE_TEST(a_restarted_client_gets_its_public_run_back_unless_the_mode_has_changed),
        VENUE_TEST(a_run_of_other_rules_is_closed_with_its_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
