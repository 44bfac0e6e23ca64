/* The shipped campaign, played by bots over a bad link. */
#include "shared/terrain.h"
#include "tests/support/rig_fixture.h"
#include "tools/authoring/dry_run_warnings.h"

#include <string.h>

enum { LEVEL_COUNT = 6, CREW = 2, ENOUGH_HITS = 100 };

/* A dodging bot with one of its controls taken away. */
typedef struct Handicap {
    Pilot pilot;
    uint8_t dead_buttons;
    bool aims_only_ahead;
} Handicap;

typedef struct Attempt {
    uint64_t hits;
    int boss_ticks;
} Attempt;

static Rig *rig_with_unlimited_lives(Mode mode, uint64_t start_wave)
{
    LobbyDef def = default_lobby();
    def.mode = mode;
    def.start_wave = start_wave;
    def.lives = 0;
    return shipped_rig(def);
}

static const RunStatus *run_of(const RigPlayer *player)
{
    return &view_of(player)->scene->run;
}

static Input fly_handicapped(void *context, const View *view)
{
    const Handicap *handicap = context;
    Input input = handicap->pilot.decide(handicap->pilot.context, view);

    input.buttons &= (uint8_t)~handicap->dead_buttons;
    input.aim = handicap->aims_only_ahead ? 1 : input.aim;
    return input;
}

static Attempt attempt_level(uint64_t level, Handicap handicap)
{
    Rig *rig = rig_with_unlimited_lives(MODE_CAMPAIGN, level);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_DODGE, PERFECT_LINK);
    Attempt attempt = {0};

    handicap.pilot = player->pilot;
    player->pilot = (Pilot){&handicap, fly_handicapped};
    rig_run(rig, SECONDS(1));
    for (int tick = 0; tick < MINUTES(4) && run_of(player)->phase == PHASE_PLAYING; tick++) {
        attempt.boss_ticks += run_of(player)->boss_health != 0;
        rig_run(rig, 1);
    }
    attempt.hits = client_stats(player->client).hits;
    rig_destroy(rig);
    return attempt;
}

/* Adds up one crew's play until the level is clear or the time is up. */
static void count_hits(Rig *rig, const JoinDef *join, Skill skill, int seconds, ClientStats *total)
{
    RigPlayer *crew[CREW];

    for (int seat = 0; seat < CREW; seat++) {
        crew[seat] = rig_join(rig, join, skill, BAD_LINK);
    }
    rig_run(rig, SECONDS(3));
    for (; seconds > 0 && run_of(crew[0])->phase != PHASE_LEVEL_CLEAR; seconds--) {
        rig_run(rig, SECONDS(1));
    }
    for (int seat = 0; seat < CREW; seat++) {
        ClientStats stats = client_stats(crew[seat]->client);
        assert_true(crew[seat]->connected);
        total->hits += stats.hits;
        total->unseen_hits += stats.unseen_hits;
        total->desyncs += stats.desyncs;
        rig_leave(rig, crew[seat]);
    }
}

static void assert_fair(Mode mode, uint64_t start_wave)
{
    enum { CREWS_MAX = 26, SECONDS_EACH = 240 };
    Rig *rig = rig_with_unlimited_lives(mode, start_wave);
    ClientStats total = {0};

    for (int crew = 0; crew < CREWS_MAX && total.hits < ENOUGH_HITS; crew++) {
        const char room[] = {(char)('a' + crew), '\0'};
        Skill skill = crew == 0 ? SKILL_DODGE : SKILL_RANDOM; /* dodging gives too few hits */
        count_hits(rig, &(JoinDef){.room = room}, skill, SECONDS_EACH, &total);
    }
    rig_destroy(rig);
    print_message("%s %d: %d hits, %d unseen\n", mode_name(mode), (int)start_wave, (int)total.hits,
                  (int)total.unseen_hits);
    assert_true(total.hits >= ENOUGH_HITS);
    assert_true(total.unseen_hits * 100 <= total.hits);
    assert_int_equal(total.desyncs, 0);
}

static const Command *first_command(const Stage *stage, CommandKind kind)
{
    const Command *command = stage->commands;

    while (command->kind != kind) {
        assert_true(++command < stage->commands + stage->command_count);
    }
    return command;
}

static const char *boss_of(const Stage *stage)
{
    return stage->enemies[first_command(stage, COMMAND_SPAWN_BOSS)->spawn.enemy].name;
}

static int load_content(void **state)
{
    *state = load_shipped(NULL);
    return content_mode(*state, MODE_CAMPAIGN).count == LEVEL_COUNT ? 0 : -1;
}

static int release_content(void **state)
{
    content_release(*state);
    return 0;
}

static void each_level_lasts_one_to_two_minutes_and_draws_no_warning(void **state)
{
    const Stage *levels = content_mode(*state, MODE_CAMPAIGN).stages;

    for (const Stage *level = levels; level < levels + LEVEL_COUNT; level++) {
        DryRunDef def = dry_run_for_level(level);
        RunSummary run_summary = run_summary_make(&def);
        Report report = {0};

        dry_run_warn(&run_summary, level->id, &report);
        report_print(&report, stderr);
        assert_int_equal(report.count, 0);
        assert_in_range(run_summary.length_ticks, MINUTES(1), MINUTES(2));
        run_summary_free(&run_summary);
    }
}

static void each_level_introduces_a_boss_of_its_own_and_waits_on_its_phases(void **state)
{
    const Stage *levels = content_mode(*state, MODE_CAMPAIGN).stages;

    for (const Stage *level = levels; level < levels + LEVEL_COUNT; level++) {
        const Command *boss = first_command(level, COMMAND_SPAWN_BOSS);

        assert_ptr_equal(first_command(level, COMMAND_CUTSCENE), boss - 1);
        assert_int_equal(first_command(level, COMMAND_WAIT_FOR_BOSS_PHASE)->boss.phase, 2);
        for (const Stage *earlier = levels; earlier < level; earlier++) {
            assert_string_not_equal(boss_of(level), boss_of(earlier));
        }
    }
}

static void endless_has_the_bosses_that_need_neither_shift_nor_aim(void **state)
{
    const Stage *levels = content_mode(*state, MODE_CAMPAIGN).stages;
    const Stage *endless = content_mode(*state, MODE_ENDLESS).stages;
    const EndlessRules *rules = &endless->rules.endless;

    for (const Stage *level = levels; level < levels + LEVEL_COUNT; level++) {
        bool listed = false;
        for (uint32_t i = 0; i < rules->bosses.count; i++) {
            listed = listed ||
                     strcmp(endless->enemies[rules->bosses.kinds[i]].name, boss_of(level)) == 0;
        }
        assert_int_equal(listed, level->assets.map_count == 0 && !level->assets.free_aim);
    }
}

TEST(dodging_bots_finish_every_level_in_turn_and_reach_the_ending)
{
    Rig *rig = rig_with_unlimited_lives(MODE_CAMPAIGN, 1);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_DODGE, BAD_LINK);
    const RigPlayer *mate = rig_join(rig, &(JoinDef){0}, SKILL_DODGE, BAD_LINK);
    uint64_t score = 0;

    rig_run(rig, SECONDS(3));
    for (uint64_t level = 1; level <= LEVEL_COUNT; level++) {
        int seconds = 0;
        assert_int_equal(run_of(player)->wave, level);
        for (; seconds <= 120 && run_of(player)->phase != PHASE_LEVEL_CLEAR; seconds++) {
            rig_run(rig, SECONDS(1));
        }
        assert_in_range(seconds, 60, 120);
        uint64_t before = score;
        score = view_of(player)->scene->seats[view_of(player)->seat].score;
        assert_true(score > before);
        rig_run(rig, SECONDS(4));
    }
    assert_int_equal(run_of(player)->phase, PHASE_VICTORY);
    assert_int_equal(run_of(mate)->phase, PHASE_VICTORY);
    assert_int_equal(client_stats(player->client).desyncs + client_stats(mate->client).desyncs, 0);
    rig_destroy(rig);
}

TEST(in_every_level_at_most_one_hit_in_a_hundred_is_unseen)
{
    for (uint64_t level = 1; level <= LEVEL_COUNT; level++) {
        assert_fair(MODE_CAMPAIGN, level);
    }
}

TEST(in_survival_at_most_one_hit_in_a_hundred_is_unseen)
{
    assert_fair(MODE_SURVIVAL, 12);
}

TEST(the_store_fixture_costs_life_after_life_without_the_shift)
{
    Attempt able = attempt_level(4, (Handicap){0});
    Attempt unable = attempt_level(4, (Handicap){.dead_buttons = BUTTON_SHIFT});

    assert_true(unable.hits >= able.hits + DEFAULT_LIVES);
}

static void the_warden_comes_out_as_its_last_gate_goes_by(void **state)
{
    const Stage *storage = &content_mode(*state, MODE_CAMPAIGN).stages[3];
    DryRunDef def = dry_run_for_level(storage);
    def.boss_kill_after_ticks = NEVER_KILLED;
    DryRun *dry_run = dry_run_create(&def);
    int32_t loose_at = 0;

    while (loose_at == 0 && dry_run_step(dry_run)) {
        for (int i = 0; i < dry_run->events->count; i++) {
            const Event *event = &dry_run->events->items[i];
            if (event->kind == EVENT_BOSS_PHASE && event->value == 3) {
                loose_at = (int32_t)world_tick(dry_run->world);
            }
        }
    }
    dry_run_destroy(dry_run);
    Terrain before = terrain_at(&storage->assets, loose_at - SECONDS(2));
    Terrain after = terrain_at(&storage->assets, loose_at + SECONDS(2));
    assert_false(terrain_has_passed(&before));
    assert_true(terrain_has_passed(&after));
}

TEST(the_eye_lasts_twice_as_long_against_a_gun_that_cannot_aim)
{
    Attempt able = attempt_level(5, (Handicap){0});
    Attempt unable = attempt_level(5, (Handicap){.aims_only_ahead = true});

    assert_true(able.boss_ticks > 0);
    assert_true(unable.boss_ticks > 2 * able.boss_ticks);
}

static Input hold_height(void *height, const View *view)
{
    (void)view;
    return (Input){.crown = (uint8_t)(1 + *(const int *)height)};
}

/* Watches the third level's first blinker, which enters at y = 12, from a ship that holds still. */
static bool blinker_jumps(int ship_y)
{
    LobbyDef def = default_lobby();
    def.mode = MODE_CAMPAIGN;
    def.start_wave = 3;
    def.start_at_ticks = SECONDS(21);
    Rig *rig = shipped_rig(def);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_DODGE, PERFECT_LINK);
    bool fired = false;
    bool jumped = false;

    player->pilot = (Pilot){&ship_y, hold_height};
    rig_run(rig, SECONDS(1));
    for (int tick = 0; tick < SECONDS(5); tick++) {
        rig_run(rig, 1);
        const View *view = view_of(player);
        for (const Figure *seen = view->figures; seen < view->figures + view->figure_count;
             seen++) {
            fired = fired || seen->kind == BODY_BULLET;
            jumped = jumped || (seen->kind == BODY_ENEMY && seen->box.y != 12);
        }
    }
    rig_destroy(rig);
    assert_true(fired);
    return jumped;
}

TEST(a_blinker_fights_and_teleports_only_when_it_is_hit)
{
    assert_true(blinker_jumps(13));
    assert_false(blinker_jumps(34));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_lasts_one_to_two_minutes_and_draws_no_warning),
        cmocka_unit_test(each_level_introduces_a_boss_of_its_own_and_waits_on_its_phases),
        cmocka_unit_test(endless_has_the_bosses_that_need_neither_shift_nor_aim),
        cmocka_unit_test(dodging_bots_finish_every_level_in_turn_and_reach_the_ending),
        cmocka_unit_test(in_every_level_at_most_one_hit_in_a_hundred_is_unseen),
        cmocka_unit_test(in_survival_at_most_one_hit_in_a_hundred_is_unseen),
        cmocka_unit_test(the_store_fixture_costs_life_after_life_without_the_shift),
        cmocka_unit_test(the_warden_comes_out_as_its_last_gate_goes_by),
        cmocka_unit_test(the_eye_lasts_twice_as_long_against_a_gun_that_cannot_aim),
        cmocka_unit_test(a_blinker_fights_and_teleports_only_when_it_is_hit),
    };
    return cmocka_run_group_tests(tests, load_content, release_content);
}
