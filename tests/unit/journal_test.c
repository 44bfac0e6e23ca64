#include "client/core/playback.h"
#include "server/journal/reader.h"
#include "server/rooms/lobby_admin.h"
#include "server/rooms/replay.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>
#include <string.h>

static const Key ann = {{1}};
static const Key bob = {{2}};

/* An archive of the first run that it is given. */
typedef struct CapturedRun {
    RunId id;
    bool is_ranked, is_closed;
    Bytes content, checkpoint;
    uint8_t journal[1 << 20];
    size_t size, size_at_checkpoint;
    Standing standing;
    Arena arena;
} CapturedRun;

static Bytes keep(CapturedRun *captured, Bytes bytes)
{
    return (Bytes){arena_copy(&captured->arena, bytes.data, bytes.size, 1), bytes.size};
}

static void on_open(void *context, const RunFacts *facts)
{
    CapturedRun *captured = context;

    if (captured->id == 0) {
        captured->id = facts->id;
        captured->is_ranked = facts->ranked;
        captured->content = keep(captured, facts->content);
    }
}

static void on_append(void *context, RunId id, Bytes journal, const Standing *standing)
{
    CapturedRun *captured = context;

    if (id == captured->id) {
        assert_false(captured->is_closed);
        assert_true(captured->size + journal.size <= sizeof captured->journal);
        memcpy(captured->journal + captured->size, journal.data, journal.size);
        captured->size += journal.size;
        captured->standing = *standing;
    }
}

static void on_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    CapturedRun *captured = context;

    if (id == captured->id) {
        captured->checkpoint = keep(captured, checkpoint);
        captured->size_at_checkpoint = captured->size;
    }
}

static void on_close(void *context, RunId id)
{
    CapturedRun *captured = context;
    captured->is_closed = captured->is_closed || id == captured->id;
}

static Rig *capturing_rig(CapturedRun *captured, LobbyDef def)
{
    def.archive = (Archive){captured, on_open, on_append, on_checkpoint, on_close, on_close};
    return shipped_rig(def);
}

static Bytes journal_of(const CapturedRun *captured)
{
    return (Bytes){captured->journal, captured->size};
}

static SavedRun saved_run(CapturedRun *captured)
{
    Bytes tail = {captured->journal + captured->size_at_checkpoint,
                  captured->size - captured->size_at_checkpoint};
    return (SavedRun){captured->id, captured->content, captured->checkpoint, keep(captured, tail),
                      .has_bots = false};
}

static void captured_run_free(CapturedRun *captured)
{
    arena_free(&captured->arena);
    free(captured);
}

/* A whole run by two careless players on a bad link, one of whom drops out for a while. */
static CapturedRun *finished_run(const char *mode)
{
    CapturedRun *captured = allocate(1, sizeof *captured);
    Rig *rig = capturing_rig(captured, default_lobby());
    JoinDef second = {.mode = mode, .name = "Bob", .identity = bob};

    rig_join(rig, &(JoinDef){.mode = mode, .name = "Ann"}, SKILL_RANDOM, BAD_LINK);
    RigPlayer *dropper = rig_join(rig, &second, SKILL_RANDOM, BAD_LINK);
    rig_run(rig, SECONDS(8));
    rig_leave(rig, dropper);
    rig_run(rig, SECONDS(2));
    rig_join(rig, &second, SKILL_RANDOM, BAD_LINK);
    for (int second_count = 0; !captured->is_closed; second_count++) {
        assert_true(second_count < 3600);
        rig_run(rig, SECONDS(1));
    }
    rig_destroy(rig);
    return captured;
}

static void assert_verifies(const CapturedRun *captured)
{
    Verdict verdict = replay_verify(captured->content, journal_of(captured));

    assert_int_equal(verdict.kind, VERDICT_CONFIRMED);
    assert_true(verdict.standing.score > 0);
    assert_int_equal(verdict.standing.score, captured->standing.score);
    assert_int_equal(verdict.standing.ticks, captured->standing.ticks);
}

TEST(a_journal_holds_the_spells_in_which_a_player_could_not_see)
{
    CapturedRun *captured = allocate(1, sizeof *captured);
    Rig *rig = capturing_rig(captured, default_lobby());
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_DODGE, BAD_LINK);

    for (int second = 0; second < 30; second++) {
        player->link.loss_percent = second % 5 == 3 ? 100 : 5;
        rig_run(rig, SECONDS(1));
    }
    assert_true(status_of(player).blind_from != 0);
    rig_destroy(rig);
    assert_verifies(captured);
    captured_run_free(captured);
}

TEST(a_journal_gives_the_score_that_was_played_in_every_mode)
{
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        CapturedRun *captured = finished_run(mode_name(mode));
        const Standing *standing = &captured->standing;

        assert_verifies(captured);
        assert_true(captured->is_ranked);
        assert_int_equal(standing->crew_size, 2);
        assert_int_equal(standing->player_count, 2);
        assert_int_equal(standing->players[0].score + standing->players[1].score, standing->score);
        captured_run_free(captured);
    }
}

static uint64_t hash_after_play(Mode mode, const Stage *stages, uint32_t count, uint32_t level)
{
    Events *events = allocate(1, sizeof *events);
    World *world = world_create(&(RunDef){mode, stages, count, .start_wave = level}, events);

    world_join(world, 0, 1);
    for (int tick = 0; tick < MINUTES(4); tick++) {
        world_step(world, (Input[SEAT_MAX]){{.crown = (uint8_t)(tick / 9 % GRID_HEIGHT)}});
    }
    uint64_t hash = world_hash(world);
    world_destroy(world);
    free(events);
    return hash;
}

TEST(stored_content_plays_exactly_like_the_files_that_it_came_from)
{
    Content *content = load_shipped(NULL);

    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Playlist loaded = content_mode(content, mode);
        ContentBundle *stored = content_bundle_from_stages(loaded.stages, loaded.count);

        assert_non_null(stored);
        for (uint32_t i = 0; i < loaded.count; i++) {
            assert_memory_equal(&stored->stages[i].rules.survival, &loaded.stages[i].rules.survival,
                                sizeof(SurvivalRules));
            assert_int_equal(hash_after_play(mode, stored->stages, stored->stage_count, i + 1),
                             hash_after_play(mode, loaded.stages, loaded.count, i + 1));
        }
        content_bundle_release(stored);
    }
    content_release(content);
}

/* Writes the journal again with one input changed, and gives that input's tick. */
static uint32_t alter_input(const CapturedRun *captured, int which, Wire *altered)
{
    Wire original = wire_reader(journal_of(captured));
    RunDef def = {0};
    Key hash = {0};
    uint32_t tick = 0;
    uint32_t altered_tick = 0;

    wire_rules_version(&original);
    wire_rules_version(altered);
    wire_run_def(&original, &def, &hash);
    wire_run_def(altered, &def, &hash);
    while (wire_rest(&original).size > 0) {
        Record record = {0};
        wire_record(&original, &record);
        tick += record.wait_ticks;
        if (record.kind == RECORD_INPUT && which-- == 0) {
            record.input.buttons ^= BUTTON_READY;
            altered_tick = tick;
        }
        wire_record(altered, &record);
    }
    return altered_tick;
}

TEST(any_altered_input_is_caught_within_a_second_of_play)
{
    CapturedRun *captured = finished_run("endless");

    for (int which = 0; which < 40; which += 3) {
        Wire altered = wire_growing();
        uint32_t tick = alter_input(captured, which, &altered);
        Verdict verdict = replay_verify(captured->content, wire_written(&altered));

        assert_int_equal(verdict.kind, VERDICT_DIFFERS);
        assert_in_range(verdict.standing.ticks, tick, tick + SECONDS(1));
        wire_free(&altered);
    }
    captured_run_free(captured);
}

TEST(a_cut_journal_other_content_and_other_rules_are_told_apart)
{
    CapturedRun *captured = finished_run("endless");
    Bytes content = captured->content;

    assert_int_equal(replay_verify(content, (Bytes){captured->journal, captured->size - 1}).kind,
                     VERDICT_DAMAGED);
    assert_int_equal(
        replay_verify((Bytes){content.data, content.size - 1}, journal_of(captured)).kind,
        VERDICT_DAMAGED);
    captured->journal[0]++;
    assert_int_equal(replay_verify(content, journal_of(captured)).kind, VERDICT_OTHER_RULES);
    captured_run_free(captured);
}

static uint64_t view_hash(const View *view)
{
    uint64_t hash = hash_add(view->tick, scene_checksum(view->scene));

    for (int seat = 0; seat < 2; seat++) {
        hash = hash_add(hash, (uint64_t)view->ships[seat].pose.position.y);
    }
    return hash_add(hash, (uint64_t)view->figure_count);
}

TEST(a_film_shows_the_run_to_its_result_and_a_seek_lands_on_the_same_picture)
{
    CapturedRun *captured = finished_run("campaign");
    Bytes bytes = {0};
    ReplayFile file;
    uint64_t halfway = 0;

    assert_int_equal(replay_film(captured->content, journal_of(captured), &bytes).kind,
                     VERDICT_CONFIRMED);
    assert_null(replay_file_read(bytes, &file));
    assert_int_equal(file.score, captured->standing.score);
    assert_int_equal(replay_verify(file.content, file.journal).kind, VERDICT_CONFIRMED);

    Playback *playback = playback_create(&file);
    for (uint32_t tick = 0; tick <= file.ticks; tick++) {
        assert_true(playback_seek(playback, tick));
        halfway = tick == file.ticks / 2 ? view_hash(playback_view(playback)) : halfway;
    }
    const View *view = playback_view(playback);
    assert_int_equal(view->scene->run.phase, PHASE_DEFEAT);
    assert_int_equal(view->scene->seats[0].score + view->scene->seats[1].score, file.score);
    assert_true(strcmp(view->ships[0].name, "Ann") == 0 || strcmp(view->ships[1].name, "Ann") == 0);

    assert_true(playback_seek(playback, file.ticks / 2));
    assert_int_equal(view_hash(playback_view(playback)), halfway);
    playback_destroy(playback);
    free((void *)bytes.data);
    captured_run_free(captured);
}

static LobbyDef immortal_lobby(void)
{
    LobbyDef def = default_lobby();
    def.lives = 0;
    return def;
}

/* As after kill -9: whatever the lobby says on its way out is not kept. */
static void crash(Rig *rig, CapturedRun *captured)
{
    RunId id = captured->id;

    captured->id = ~id;
    rig_destroy(rig);
    captured->id = id;
}

TEST(a_run_goes_on_across_crashes_at_any_moment_and_still_verifies)
{
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        CapturedRun *captured = allocate(1, sizeof *captured);
        Rig *rig = capturing_rig(captured, immortal_lobby());
        JoinDef join = {.room = "den", .mode = mode_name(mode), .identity = ann};
        RigPlayer *player = rig_arrive(rig, join);

        for (uint64_t round = 1; round <= 5; round++) {
            rig_run(rig, SECONDS(5) + (int)(splitmix(mode, round) % MINUTES(1)));
            Tick tick = view_of(player)->tick;
            crash(rig, captured);

            SavedRun saved = saved_run(captured);
            rig = capturing_rig(captured, default_lobby());
            assert_true(lobby_restore(rig_lobby(rig), &saved));
            player = rig_arrive(rig, (JoinDef){.identity = ann});
            assert_string_equal(view_of(player)->room, "den");
            assert_true(view_of(player)->resume_ticks > 0);
            assert_in_range(tick - view_of(player)->tick, 0, SECONDS(1) + LEAD_TICKS);
            assert_int_equal(status_of(player).score, captured->standing.players[0].score);
        }
        rig_destroy(rig);
        assert_false(captured->is_closed || captured->is_ranked);
        assert_verifies(captured);
        captured_run_free(captured);
    }
}

TEST(a_restored_room_keeps_its_owner_and_what_they_chose)
{
    CapturedRun *captured = allocate(1, sizeof *captured);
    Rig *rig = capturing_rig(captured, default_lobby());
    JoinDef join = {.name = "Ann", .room = "den", .room_password = "x", .identity = ann};
    RigPlayer *owner = rig_arrive(rig, join);

    rig_arrive(rig, (JoinDef){.room = "den", .room_password = "x", .identity = bob});
    client_command(owner->client, (RoomCommand){.kind = ROOM_COMMAND_LOCK});
    client_command(owner->client, (RoomCommand){.kind = ROOM_COMMAND_SHARE_RUNS});
    rig_run(rig, 4);
    rig_destroy(rig);

    SavedRun saved = saved_run(captured);
    rig = capturing_rig(captured, default_lobby());
    assert_true(lobby_restore(rig_lobby(rig), &saved));
    RoomNews news = view_of(rig_arrive(rig, (JoinDef){.identity = bob}))->room_news;
    assert_true(news.is_locked && news.shares_runs);
    assert_int_equal(news.owner_seat, view_of(rig_arrive(rig, join))->seat);
    rig_destroy(rig);
    captured_run_free(captured);
}

TEST(a_restored_seat_is_still_kept_from_protocol_1_if_it_was_taken_over_protocol_2)
{
    /* By the journal alone, and by a checkpoint. */
    for (int seconds = 2; seconds <= 62; seconds += 60) {
        CapturedRun *captured = allocate(1, sizeof *captured);
        LobbyDef def = default_lobby();
        def.lives = 0;
        Rig *rig = capturing_rig(captured, def);
        JoinDef old_ann = {.identity = ann, .protocol = PROTOCOL_PLAIN};
        JoinDef old_bob = {.identity = bob, .protocol = PROTOCOL_PLAIN};

        rig_arrive(rig, old_bob);
        rig_arrive(rig, (JoinDef){.identity = ann});
        rig_run(rig, SECONDS(seconds));
        rig_destroy(rig);

        SavedRun saved = saved_run(captured);
        rig = capturing_rig(captured, def);
        assert_true(lobby_restore(rig_lobby(rig), &saved));
        assert_int_equal(rig_arrive(rig, old_ann)->reason, DISCONNECT_REPLACED);
        assert_int_equal(view_of(rig_arrive(rig, (JoinDef){.identity = ann}))->seat, 1);
        assert_int_equal(view_of(rig_arrive(rig, old_bob))->seat, 0);
        rig_destroy(rig);
        captured_run_free(captured);
    }
}

TEST(a_restored_room_keeps_its_password_and_closes_if_nobody_returns)
{
    CapturedRun *captured = allocate(1, sizeof *captured);
    Rig *rig = capturing_rig(captured, default_lobby());

    rig_arrive(rig, (JoinDef){.room = "den", .room_password = "x"});
    rig_run(rig, SECONDS(20));
    rig_destroy(rig);

    SavedRun saved = saved_run(captured);
    rig = capturing_rig(captured, default_lobby());
    assert_true(lobby_restore(rig_lobby(rig), &saved));
    assert_int_equal(rig_arrive(rig, (JoinDef){.room = "den"})->reason, DISCONNECT_ROOM_PASSWORD);
    lobby_skip_ticks(rig_lobby(rig), MINUTES(5) - SECONDS(2));
    assert_false(captured->is_closed);
    lobby_skip_ticks(rig_lobby(rig), SECONDS(4));
    assert_true(captured->is_closed);
    assert_verifies(captured);
    rig_destroy(rig);
    captured_run_free(captured);
}

TEST(a_damaged_checkpoint_or_a_finished_run_is_not_restored)
{
    CapturedRun *captured = finished_run("endless");
    Rig *rig = shipped_rig(default_lobby());
    SavedRun saved = saved_run(captured);
    uint8_t *middle = (uint8_t *)saved.checkpoint.data + saved.checkpoint.size / 2;

    assert_false(lobby_restore(rig_lobby(rig), &saved));
    saved.tail.size = 0;
    *middle ^= 1;
    assert_false(lobby_restore(rig_lobby(rig), &saved));
    *middle ^= 1;
    assert_true(lobby_restore(rig_lobby(rig), &saved));
    rig_destroy(rig);
    captured_run_free(captured);
}

TEST(seats_are_still_held_after_a_second_restart_with_nobody_back_in_between)
{
    CapturedRun *captured = allocate(1, sizeof *captured);
    Rig *rig = capturing_rig(captured, default_lobby());

    rig_arrive(rig, (JoinDef){.identity = ann});
    rig_arrive(rig, (JoinDef){.identity = bob});
    rig_run(rig, SECONDS(20));
    for (int restart = 0; restart < 2; restart++) {
        rig_destroy(rig);
        SavedRun saved = saved_run(captured);
        rig = capturing_rig(captured, default_lobby());
        assert_true(lobby_restore(rig_lobby(rig), &saved));
    }
    RigPlayer *player = rig_arrive(rig, (JoinDef){.identity = bob});
    assert_int_equal(view_of(player)->seat, 1);
    assert_true(status_of(player).score > 0);
    rig_destroy(rig);
    assert_verifies(captured);
    captured_run_free(captured);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_journal_holds_the_spells_in_which_a_player_could_not_see),
        cmocka_unit_test(a_journal_gives_the_score_that_was_played_in_every_mode),
        cmocka_unit_test(stored_content_plays_exactly_like_the_files_that_it_came_from),
        cmocka_unit_test(any_altered_input_is_caught_within_a_second_of_play),
        cmocka_unit_test(a_cut_journal_other_content_and_other_rules_are_told_apart),
        cmocka_unit_test(a_film_shows_the_run_to_its_result_and_a_seek_lands_on_the_same_picture),
        cmocka_unit_test(a_run_goes_on_across_crashes_at_any_moment_and_still_verifies),
        cmocka_unit_test(
            a_restored_seat_is_still_kept_from_protocol_1_if_it_was_taken_over_protocol_2),
        cmocka_unit_test(a_restored_room_keeps_its_password_and_closes_if_nobody_returns),
        cmocka_unit_test(a_damaged_checkpoint_or_a_finished_run_is_not_restored),
        cmocka_unit_test(seats_are_still_held_after_a_second_restart_with_nobody_back_in_between),
        cmocka_unit_test(a_restored_room_keeps_its_owner_and_what_they_chose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
