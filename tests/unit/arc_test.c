/* What the shipped endless and rhythm send, and how bots fare in them. docs/modes.md has more runs.
 */
#include "server/sim/endless.h"
#include "shared/fields.h"
#include "tests/support/rig_fixture.h"
#include "tools/authoring/dry_run.h"
#include "tools/bots/balance_run.h"

#include <stdlib.h>

enum { SEED_COUNT = 9, FIRST_SEED = 555 };

static const Mode modes[] = {MODE_ENDLESS, MODE_RHYTHM};

typedef struct Counts {
    int enemies[5]; /* in each minute */
    Tick first_bullet, first_boss;
    uint64_t hash; /* of what came where and when */
} Counts;

static Counts count_enemies(const Content *content, Mode mode, uint64_t seed, int crew)
{
    const Stage *stage = content_mode(content, mode).stages;
    DryRun *dry_run = dry_run_create(&(DryRunDef){{mode, stage, 1, seed, 1, .least_crew = crew},
                                                  SECONDS(2),
                                                  SECONDS(2),
                                                  .duration_ticks = MINUTES(5) - 1});
    Counts counts = {0};

    while (dry_run_step(dry_run)) {
        Tick now = world_tick(dry_run->world);
        for (const Event *event = dry_run->events->items;
             event < dry_run->events->items + dry_run->events->count; event++) {
            bool is_enemy = event->kind == EVENT_SPAWN && !event->minion;
            counts.enemies[now / MINUTES(1)] += is_enemy;
            counts.first_bullet =
                counts.first_bullet == 0 && event->kind == EVENT_BULLET ? now : counts.first_bullet;
            counts.first_boss =
                counts.first_boss == 0 && is_enemy && event->boss ? now : counts.first_boss;
            if (event->kind <= EVENT_PICKUP) {
                counts.hash =
                    fields_hash(hash_add(counts.hash, event->kind), &event->motion, motion_fields);
            }
        }
    }
    dry_run_destroy(dry_run);
    return counts;
}

static void pressure_comes_early_and_grows_with_time_and_with_the_crew(void **state)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        int first = 0;
        int fifth = 0;
        int first_for_four = 0;
        for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + SEED_COUNT; seed++) {
            Counts alone = count_enemies(*state, modes[i], seed, 1);
            assert_in_range(alone.first_bullet, 1, SECONDS(10));
            assert_in_range(alone.first_boss, 1, MINUTES(1));
            first += alone.enemies[0];
            fifth += alone.enemies[4];
            first_for_four += count_enemies(*state, modes[i], seed, 4).enemies[0];
        }
        assert_true(first >= 50 * SEED_COUNT);
        assert_true(10 * fifth >= 15 * first);
        assert_true(10 * first_for_four >= 18 * first);
    }
}

static void classic_sends_what_the_releases_endless_does(void **state)
{
    Report report = {0};
    Content *old = content_load(
        &(ContentSources){.shipped_dir = SOURCE_DIR "/tests/fixtures/release-0.1.0/levels"}, NULL,
        &report);
    Counts expected = count_enemies(old, MODE_ENDLESS, FIRST_SEED, 1);

    assert_true(expected.enemies[0] > 0);
    assert_int_equal(count_enemies(*state, MODE_CLASSIC, FIRST_SEED, 1).hash, expected.hash);
    assert_int_not_equal(count_enemies(*state, MODE_ENDLESS, FIRST_SEED, 1).hash, expected.hash);
    content_release(old);
    report_free(&report);
}

static BalanceRun play(Content *content, Mode mode, Skill skill, int crew, uint32_t ticks)
{
    return balance_run_play(
        &(BalanceRunDef){content, mode, FIRST_SEED, crew, skill, .limit_ticks = ticks});
}

static void a_ship_that_nobody_steers_is_soon_out(void **state)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        BalanceRun run = play(*state, modes[i], SKILL_IDLE, 1, MINUTES(1));
        assert_true(run.first_loss_ticks <= SECONDS(20));
        assert_true(run.lost);
    }
}

static void the_field_is_seldom_empty_for_any_crew(void **state)
{
    for (int crew = 1; crew <= SEAT_MAX; crew *= SEAT_MAX) {
        BalanceRun run = play(*state, MODE_ENDLESS, SKILL_DODGE, crew, MINUTES(3));
        assert_true(run.fight_ticks > 0 && 100 * run.empty_ticks <= 15 * run.fight_ticks);
    }
}

static void keeping_the_chain_scores_twice_what_only_surviving_does(void **state)
{
    BalanceRun chaining = play(*state, MODE_ENDLESS, SKILL_DODGE, 1, MINUTES(4));
    BalanceRun surviving = play(*state, MODE_ENDLESS, SKILL_SURVIVE, 1, MINUTES(4));

    assert_true(chaining.wave >= WAVES_PER_BOSS && surviving.wave >= WAVES_PER_BOSS);
    assert_true(chaining.score_at_boss >= 2 * surviving.score_at_boss);
}

static int load_content(void **state)
{
    *state = load_shipped(NULL);
    return 0;
}

static int release_content(void **state)
{
    content_release(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pressure_comes_early_and_grows_with_time_and_with_the_crew),
        cmocka_unit_test(classic_sends_what_the_releases_endless_does),
        cmocka_unit_test(a_ship_that_nobody_steers_is_soon_out),
        cmocka_unit_test(the_field_is_seldom_empty_for_any_crew),
        cmocka_unit_test(keeping_the_chain_scores_twice_what_only_surviving_does),
    };
    return cmocka_run_group_tests(tests, load_content, release_content);
}
