#include "proto/replay_file.h"
#include "server/journal/record.h"
#include "tests/support/scratch.h"
#include "tests/support/server_fixture.h"
#include "tests/support/store_fixture.h"

#include <stdlib.h>

enum { ALTERED_AFTER_TICKS = SECONDS(5) };

/* As a store serves it, after ten seconds of play. */
static Bytes film_a_run(ServerFixture *fixture, uint64_t *score)
{
    StoreFixture *storage = store_fixture_create(NULL);

    store_fixture_open(storage);
    RigPlayer *player = store_fixture_play(storage, "den");
    player->autopilot.skill = SKILL_RANDOM;
    rig_run(storage->rig, SECONDS(10));
    assert_true(lobby_close_room(rig_lobby(storage->rig), "den"));
    STORE_FIXTURE_AWAIT(storage, store_health(storage->store).verified_runs == 1);

    const RunInfo *run = store_fixture_recent_runs(storage).runs;
    Bytes replay = store_fixture_replay(storage, run->id).replay;
    *score = run->score;
    replay.data = arena_copy(&fixture->arena, replay.data, replay.size, 1);
    store_fixture_destroy(storage);
    return replay;
}

static Process *verify(ServerFixture *fixture, Bytes replay)
{
    scratch_write(server_fixture_path(fixture, "run.replay"), replay);
    return server_fixture_run(fixture, WORDS("crownfire-tool", "verify", "run.replay"));
}

static Process *verify_rewritten(ServerFixture *fixture, const ReplayFile *file)
{
    Bytes replay = replay_file_write(file);
    Process *tool = verify(fixture, replay);

    free((void *)replay.data);
    return tool;
}

static void a_served_replay_verifies_to_its_score(void **state)
{
    uint64_t score = 0;
    Process *tool = verify(*state, film_a_run(*state, &score));

    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(process_output(tool), "score"), score);
}

/* Gives the tick of the input that it altered. */
static uint32_t alter_one_input(Bytes journal, Wire *out)
{
    Wire in = wire_reader(journal);
    RunDef def = {0};
    Key hash = {0};
    uint32_t altered_at = 0;

    assert_true(wire_rules_version(&in) && wire_rules_version(out));
    wire_run_def(&in, &def, &hash);
    wire_run_def(out, &def, &hash);
    for (uint32_t tick = 0; wire_rest(&in).size > 0;) {
        Record record = {0};
        wire_record(&in, &record);
        assert_false(in.failed);
        tick += record.wait_ticks;
        if (record.kind == RECORD_INPUT && tick > ALTERED_AFTER_TICKS && altered_at == 0) {
            record.input.buttons ^= BUTTON_SPECIAL;
            altered_at = tick;
        }
        wire_record(out, &record);
    }
    return altered_at;
}

static void a_replay_with_one_altered_input_fails_within_a_second_of_it(void **state)
{
    uint64_t score = 0;
    ReplayFile file;
    Wire altered = wire_growing();

    assert_null(replay_file_read(film_a_run(*state, &score), &file));
    uint32_t tick = alter_one_input(file.journal, &altered);
    file.journal = wire_written(&altered);
    Process *tool = verify_rewritten(*state, &file);
    wire_free(&altered);

    assert_int_equal(tool->status, 1);
    assert_in_range(json_line_number(process_output(tool), "tick"), tick, tick + SECONDS(1));
}

static void a_replay_that_claims_a_better_score_fails(void **state)
{
    uint64_t score = 0;
    ReplayFile file;

    assert_null(replay_file_read(film_a_run(*state, &score), &file));
    file.score++;
    Process *tool = verify_rewritten(*state, &file);
    assert_int_equal(tool->status, 1);
    assert_int_equal(json_line_number(process_output(tool), "score"), score);
}

static void what_is_no_whole_replay_is_refused_with_the_cause(void **state)
{
    ServerFixture *fixture = *state;
    uint64_t score = 0;
    Bytes replay = film_a_run(fixture, &score);
    const struct {
        Process *tool;
        const char *cause;
    } cases[] = {
        {verify(fixture, (Bytes){replay.data, replay.size - 1}), "cut off"},
        {verify(fixture, (Bytes){replay.data, 0}), "not a Crownfire replay"},
        {server_fixture_run(fixture, WORDS("crownfire-tool", "verify", "absent")), "No such file"},
        {server_fixture_run(fixture, WORDS("crownfire-tool", "verify", ".")), "not a file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(cases[i].tool->status, 1);
        assert_mentions(process_errors(cases[i].tool), cases[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_served_replay_verifies_to_its_score),
        SERVER_FIXTURE_TEST(a_replay_with_one_altered_input_fails_within_a_second_of_it),
        SERVER_FIXTURE_TEST(a_replay_that_claims_a_better_score_fails),
        SERVER_FIXTURE_TEST(what_is_no_whole_replay_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
