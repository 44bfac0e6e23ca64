/*
 * Files that version 0.1.0 wrote. They must keep working for ever, whatever becomes of the rules
 * and the levels: never make them again. A new format gets fixtures of its own beside them.
 */
#include "client/core/playback.h"
#include "server/sim/checkpoint.h"
#include "server/store/runs_db.h"
#include "shared/places.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <stdlib.h>

#define FIXTURES SOURCE_DIR "/tests/fixtures/"
#define OLD_REPLAY FIXTURES "replay-1.replay"
#define FILMED_RUN "1448331836015935156" /* the one in OLD_REPLAY */
#define UNFILMED_RUN "4647574119430130895"
#define OLD_BOARD "2561458847349637425"

static const bool has_same_rules = RULES_VERSION == 1;

static void serve_the_old_folder(ServerFixture *fixture)
{
    assert_true(places_make_folder(server_fixture_path(fixture, "crownfire")));
    scratch_copy(FIXTURES "store-1-scores.db",
                 server_fixture_path(fixture, "crownfire/" SCORES_DB_FILE));
    scratch_copy(FIXTURES "store-1-runs.db",
                 server_fixture_path(fixture, "crownfire/" RUNS_DB_FILE));
    server_fixture_serve(fixture, NULL);
}

static void an_old_database_keeps_its_board_its_replays_and_its_bans(void **state)
{
    ServerFixture *fixture = *state;
    serve_the_old_folder(fixture);

    assert_string_equal(json_at(fixture, web_get(fixture, "/api/v1/boards"), "0.id"), OLD_BOARD);
    const char *scores = web_get(fixture, "/api/v1/scores?board=" OLD_BOARD);
    assert_string_equal(json_at(fixture, scores, "0.id"), FILMED_RUN);
    assert_string_equal(json_at(fixture, scores, "0.room"), "Café");
    assert_string_equal(json_at(fixture, scores, "0.score"), "540");
    assert_string_equal(json_at(fixture, scores, "0.players.1.name"), "bot2");
    assert_string_equal(json_at(fixture, scores, "0.players.1.score"), "240");

    Bytes replay = scratch_read(OLD_REPLAY);
    Fetched served = web_ask(fixture, (Fetch){.url = "/api/v1/replays/" FILMED_RUN});
    assert_int_equal(served.size, replay.size);
    assert_memory_equal(served.body, replay.data, replay.size);
    free((void *)replay.data);
    assert_int_equal(web_ask(fixture, (Fetch){.url = "/api/v1/replays/" UNFILMED_RUN}).status,
                     has_same_rules ? 200 : 404);

    const char *ban = process_output(web_admin(fixture, WORDS("bans")));
    assert_string_equal(json_at(fixture, ban, "address"), "192.0.2.7");
    assert_string_equal(json_at(fixture, ban, "reason"), "Flooding");
}

static void an_old_open_run_goes_on_under_the_same_rules_and_always_keeps_its_score(void **state)
{
    ServerFixture *fixture = *state;
    serve_the_old_folder(fixture);

    assert_int_equal(web_admin(fixture, WORDS("close", "Open"))->status, has_same_rules ? 0 : 1);
    AWAIT(fixture, strstr(web_get(fixture, "/api/v1/runs"), "Open") != NULL);
    assert_string_equal(json_at(fixture, web_get(fixture, "/api/v1/runs"), "0.score"), "145");
}

/* In any order, and without what is only for show. */
static uint64_t hash_of_figures(const View *view)
{
    uint64_t hash = 0;

    for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
         figure++) {
        int place = figure->box.x * GRID_HEIGHT + figure->box.y;
        hash += figure->arriving ? 0 : splitmix(view->threat_tick, (uint64_t)place);
    }
    return hash;
}

static void an_old_replay_shows_the_same_game_to_its_end(void **state)
{
    enum { COMPARED_FROM = 600, COMPARED_TO = 2400 };
    Bytes bytes = scratch_read(OLD_REPLAY);
    ReplayFile file;
    uint64_t hash = 0;

    (void)state;
    assert_null(replay_file_read(bytes, &file));
    Playback *playback = playback_create(&file);
    for (uint32_t tick = 0, next = COMPARED_FROM; tick <= file.ticks; tick++) {
        assert_true(playback_seek(playback, tick));
        const View *view = playback_view(playback);
        if (view != NULL && view->threat_tick == next && next < COMPARED_TO) {
            hash += hash_of_figures(view);
            next++;
        }
    }
    assert_int_equal(hash, 0x586d9c0ea867dd34);

    const View *view = playback_view(playback);
    assert_int_equal(view->scene->run.phase, PHASE_DEFEAT);
    assert_int_equal(view->scene->run.wave, 11);
    assert_int_equal(view->scene->seats[0].score + view->scene->seats[1].score, 540);
    assert_mentions(view->ships[1].name, "bot");
    playback_destroy(playback);
    free((void *)bytes.data);
}

static void an_old_replay_verifies_unless_the_rules_version_has_changed(void **state)
{
    Process *tool = server_fixture_run(*state, WORDS("crownfire-tool", "verify", OLD_REPLAY));

    if (!has_same_rules) {
        assert_mentions(process_errors(tool), "other rules");
    } else if (tool->status != 0) {
        fail_msg("The rules have changed, so raise RULES_VERSION: %s", process_errors(tool));
    } else {
        assert_int_equal(json_line_number(process_output(tool), "score"), 540);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(an_old_database_keeps_its_board_its_replays_and_its_bans),
        SERVER_FIXTURE_TEST(
            an_old_open_run_goes_on_under_the_same_rules_and_always_keeps_its_score),
        cmocka_unit_test(an_old_replay_shows_the_same_game_to_its_end),
        SERVER_FIXTURE_TEST(an_old_replay_verifies_unless_the_rules_version_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
