#include "server/sim/crew.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/survival_fixture.h"

#include <math.h>
#include <string.h>

enum { FAR_WAVE = 9897678, PAGE_BYTES = 4096, UNTOUCHED = 0xA5 };

/* The rule as it is written. The C library's default rounding takes halves to even. */
static uint64_t enemies_in(const SurvivalRules *rules, uint64_t wave)
{
    return wave * (rules->basic_per_wave + rules->fast_per_wave) +
           (uint64_t)llrint((double)wave / rules->waves_per_tank);
}

static void the_shipped_thresholds_begin_3_9_19_32_48_68(void **state)
{
    static const uint64_t thresholds[] = {0, 3, 9, 19, 32, 48, 68};
    const SurvivalFixture *survival = *state;

    for (uint64_t wave = 0; wave < COUNT_OF(thresholds); wave++) {
        assert_int_equal(survival_wave(survival->rules, wave).threshold, thresholds[wave]);
    }
}

TEST(a_threshold_is_the_sum_of_the_waves_so_far_for_any_settings)
{
    for (uint32_t h = 1; h <= 12; h++) {
        SurvivalRules rules = {
            .basic_per_wave = h % 3, .fast_per_wave = 1 + h % 2, .waves_per_tank = h};
        uint64_t sum = 0;

        for (uint64_t wave = 1; wave <= 200; wave++) {
            Horde horde = survival_wave(&rules, wave);
            sum += enemies_in(&rules, wave);
            assert_int_equal(horde.counts[HORDE_BASIC], wave * rules.basic_per_wave);
            assert_int_equal(horde.counts[HORDE_FAST], wave * rules.fast_per_wave);
            assert_int_equal(horde.counts[HORDE_TANK], llrint((double)wave / h));
            assert_int_equal(horde.threshold, sum);
        }
    }
}

static void a_wave_is_named_and_then_counted_down_for_ten_seconds(void **state)
{
    SurvivalFixture *survival = *state;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 1});
    assert_int_equal(survival->seen[EVENT_WAVE_START], 1);
    assert_int_equal(survival->scene->run.wave, 1);
    assert_int_equal(survival->scene->run.kills_left, 3);

    survival_fixture_run(survival, SECONDS(10) - 1);
    assert_int_equal(survival->scene->run.phase, PHASE_SHOP);
    assert_int_equal(survival->seen[EVENT_SPAWN], 0);

    survival_fixture_run(survival, 1);
    assert_int_equal(survival->scene->run.phase, PHASE_PLAYING);
    assert_int_equal(survival->seen[EVENT_SPAWN], 1);
}

static void the_countdown_ends_early_only_when_every_player_is_ready(void **state)
{
    SurvivalFixture *survival = *state;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 2});
    survival->inputs[0].buttons = BUTTON_READY;
    survival_fixture_run(survival, SECONDS(3));
    assert_int_equal(survival->scene->run.phase, PHASE_SHOP);

    survival->inputs[1].buttons = BUTTON_READY;
    survival_fixture_run(survival, 1);
    assert_int_equal(survival->scene->run.phase, PHASE_PLAYING);
}

static void the_countdown_does_not_wait_for_a_player_who_has_left(void **state)
{
    SurvivalFixture *survival = *state;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 2});
    survival->inputs[0].buttons = BUTTON_READY;
    survival_fixture_run(survival, SECONDS(3));
    world_leave(survival->world, 1);
    survival_fixture_run(survival, 1);
    assert_int_equal(survival->scene->run.phase, PHASE_PLAYING);
}

static void await_whole_horde(SurvivalFixture *survival)
{
    do {
        survival_fixture_await(survival, EVENT_SPAWN);
    } while (spawn_queue_horde_size(&survival->world->spawns) > 0);
}

static void several_kills_in_one_tick_start_exactly_one_wave(void **state)
{
    SurvivalFixture *survival = *state;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = 4});
    await_whole_horde(survival);
    survival_fixture_kill_all(survival);
    assert_int_equal(survival->seen[EVENT_KILL], 13);
    assert_int_equal(survival->scene->run.kills_left, 0);

    survival_fixture_run(survival, MINUTES(1));
    assert_int_equal(survival->seen[EVENT_WAVE_START], 2);
    assert_int_equal(survival->scene->run.wave, 5);
    assert_int_equal(survival->scene->run.kills_left, 16);
}

static void minions_do_not_count_towards_the_threshold(void **state)
{
    SurvivalFixture *survival = *state;
    const Node breed[] = {
        {.kind = NODE_SEQUENCE, .size = 3},
        {.kind = NODE_WAIT, .size = 1, .ticks = SECONDS(1)},
        {.kind = NODE_SPAWN,
         .size = 1,
         .count = 1,
         .target = survival_fixture_enemy_kind(survival, "basic")},
    };

    survival->stage.nodes = breed;
    survival->rules->behaviors[HORDE_BASIC] = 0;
    survival->rules->spawn_interval_ticks = 1;
    survival_fixture_begin(survival, (SurvivalFixtureDef){0});
    await_whole_horde(survival);
    Event minion = survival_fixture_await(survival, EVENT_SPAWN);
    assert_true(minion.minion);

    survival_fixture_run(survival, LEAD_TICKS);
    world_doom_enemy(survival->world, minion.body);
    assert_true(survival_fixture_await(survival, EVENT_KILL).minion);
    assert_int_equal(survival->scene->run.kills_left, 3);
}

static void finishing_a_wave_brings_back_a_player_who_was_out(void **state)
{
    SurvivalFixture *survival = *state;

    survival->guns_jammed = true;
    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 2, .lives = 1});
    await_whole_horde(survival);
    SeatStatus *fallen = &survival->scene->seats[1];
    fallen->shield_ticks = 0;
    crew_hit(survival->world, 1, 1);
    assert_int_equal(fallen->state, SEAT_OUT);

    survival_fixture_kill_all(survival);
    assert_int_equal(fallen->state, SEAT_FLYING);
    assert_int_equal(fallen->lives, 1);
}

/* Of the world's memory, while a wave brings its first three enemies. */
static int pages_written(SurvivalFixture *survival, uint64_t wave)
{
    uint8_t untouched[PAGE_BYTES];
    int pages = 0;

    memset(untouched, UNTOUCHED, sizeof untouched);
    memset(survival->world, UNTOUCHED, sizeof(World));
    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = wave});
    while (survival->seen[EVENT_SPAWN] < 3) {
        survival_fixture_await(survival, EVENT_SPAWN);
    }
    for (size_t at = 0; at + PAGE_BYTES <= sizeof(World); at += PAGE_BYTES) {
        pages += memcmp((const uint8_t *)survival->world + at, untouched, PAGE_BYTES) != 0;
    }
    return pages;
}

static void wave_9897678_starts_at_once_with_the_memory_of_wave_1(void **state)
{
    SurvivalFixture *survival = *state;
    uint64_t threshold = 0;

    for (uint64_t wave = 1; wave <= FAR_WAVE; wave++) {
        threshold += enemies_in(survival->rules, wave);
    }
    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = FAR_WAVE});
    assert_int_equal(survival->scene->run.wave, FAR_WAVE);
    assert_int_equal(survival->world->waves.threshold, threshold);
    assert_int_equal(survival->scene->run.kills_left, enemies_in(survival->rules, FAR_WAVE));

    /* A behaviour has a page of its own, and chance decides which roles come first. */
    survival->rules->behaviors[HORDE_FAST] = survival->rules->behaviors[HORDE_BASIC];
    survival->rules->behaviors[HORDE_TANK] = survival->rules->behaviors[HORDE_BASIC];
    assert_int_equal(pages_written(survival, FAR_WAVE), pages_written(survival, 1));
}

static void the_last_wave_of_all_is_still_fought_and_not_skipped(void **state)
{
    SurvivalFixture *survival = *state;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = WAVE_MAX});
    assert_int_equal(survival->world->waves.threshold, UINT64_MAX);
    survival_fixture_await(survival, EVENT_SPAWN);
    survival_fixture_kill_all(survival);
    survival_fixture_await(survival, EVENT_SPAWN);
    assert_int_equal(survival->scene->run.wave, WAVE_MAX);
}

static void use_shipped_mechanics(SurvivalFixture *survival)
{
    survival->stage.rules.mechanics =
        content_mode(survival->content, MODE_SURVIVAL).stages->rules.mechanics;
}

static void a_run_opens_with_a_fight_and_its_shop_only_for_somebody_who_can_pay(void **state)
{
    SurvivalFixture *survival = *state;

    use_shipped_mechanics(survival);
    for (uint64_t points = 0; points <= 1000; points += 1000) {
        survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 1});
        survival->guns_jammed = true;
        survival->scene->seats[0].points = points;
        survival_fixture_await(survival, EVENT_SPAWN);
        assert_in_range(world_tick(survival->world), 1, TICKS_PER_SECOND + 1);
        while (survival->scene->run.wave < 4) {
            assert_int_equal(survival->scene->run.phase, PHASE_PLAYING);
            survival_fixture_kill_all(survival);
            survival->scene->seats[0].points = points;
        }
        assert_int_equal(survival->scene->run.phase, points == 0 ? PHASE_PLAYING : PHASE_SHOP);
    }
}

static void every_tenth_wave_opens_with_a_boss_that_is_outside_its_counts(void **state)
{
    SurvivalFixture *survival = *state;

    use_shipped_mechanics(survival);
    for (uint64_t wave = 9; wave <= 21; wave++) {
        survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = wave, .ships = 1});
        assert_int_equal(survival_fixture_await(survival, EVENT_SPAWN).boss, wave % 10 == 0);
        while (survival->scene->run.wave == wave) {
            survival_fixture_kill_all(survival);
        }
        assert_int_equal(survival->seen[EVENT_KILL],
                         enemies_in(survival->rules, wave) + (wave % 10 == 0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SURVIVAL_FIXTURE_TEST(the_shipped_thresholds_begin_3_9_19_32_48_68),
        cmocka_unit_test(a_threshold_is_the_sum_of_the_waves_so_far_for_any_settings),
        SURVIVAL_FIXTURE_TEST(a_wave_is_named_and_then_counted_down_for_ten_seconds),
        SURVIVAL_FIXTURE_TEST(the_countdown_ends_early_only_when_every_player_is_ready),
        SURVIVAL_FIXTURE_TEST(the_countdown_does_not_wait_for_a_player_who_has_left),
        SURVIVAL_FIXTURE_TEST(several_kills_in_one_tick_start_exactly_one_wave),
        SURVIVAL_FIXTURE_TEST(minions_do_not_count_towards_the_threshold),
        SURVIVAL_FIXTURE_TEST(finishing_a_wave_brings_back_a_player_who_was_out),
        SURVIVAL_FIXTURE_TEST(wave_9897678_starts_at_once_with_the_memory_of_wave_1),
        SURVIVAL_FIXTURE_TEST(the_last_wave_of_all_is_still_fought_and_not_skipped),
        SURVIVAL_FIXTURE_TEST(a_run_opens_with_a_fight_and_its_shop_only_for_somebody_who_can_pay),
        SURVIVAL_FIXTURE_TEST(every_tenth_wave_opens_with_a_boss_that_is_outside_its_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
