/* However enemies go, and whoever comes and goes, survival's waves follow one another. */
#include "server/sim/crew.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/survival_fixture.h"

enum { RUNS = 150, WAVES = 4, PLAYERS = 3, OUT_OF_REACH = 20, WAVE_TICKS_MAX = MINUTES(5) };

typedef enum Weapons { WEAPONS_GUNS, WEAPONS_NONE, WEAPONS_SPECIALS, WEAPONS_COUNT } Weapons;

/* What the runs met with, to show that the property was put to the test. */
typedef struct Coverage {
    int kills[WEAPONS_COUNT]; /* shot, rammed, and by a special weapon */
    int ticks_with_several_kills;
    int times_off_the_edge;
    int targets_that_left;
} Coverage;

static void draw_rules(SurvivalFixture *survival, Random *random)
{
    static const char *const kinds[] = {"tank", "blinker", "drone", "carrier", "jelly"};
    SurvivalRules *rules = survival->rules;
    Index odd_one =
        survival_fixture_enemy_kind(survival, kinds[random_below(random, COUNT_OF(kinds))]);

    rules->basic_per_wave = (uint32_t)random_below(random, 3);
    rules->fast_per_wave = (uint32_t)random_below(random, 3) + (rules->basic_per_wave == 0);
    rules->waves_per_tank = 1 + (uint32_t)random_below(random, 4);
    rules->countdown_ticks = (uint32_t)random_below(random, 3) * 10;
    rules->spawn_interval_ticks = 1 + (uint32_t)random_below(random, 20);
    rules->active_threshold = 1 + (uint32_t)random_below(random, 12);
    rules->enemies[HORDE_TANK] = odd_one;
    rules->behaviors[HORDE_TANK] = survival->stage.enemies[odd_one].behavior;
}

static void come_or_go(SurvivalFixture *survival, int seat, Coverage *coverage)
{
    if (survival->scene->seats[seat].state == SEAT_EMPTY) {
        world_join(survival->world, seat, (PlayerId)seat + 1);
    } else {
        world_leave(survival->world, seat);
        coverage->targets_that_left += survival->world->tracker.live > 0;
    }
}

static void act_at_random(SurvivalFixture *survival, Random *random, Weapons weapons,
                          Coverage *coverage)
{
    int seat = random_below(random, PLAYERS);
    SeatStatus *status = &survival->scene->seats[seat];
    int whim = random_below(random, 200);

    if (whim == 0) {
        come_or_go(survival, seat, coverage);
    } else if (whim < 10 && status->state != SEAT_EMPTY) {
        survival->inputs[seat].buttons = (uint8_t)random_below(random, BUTTON_SPECIAL) |
                                         (weapons == WEAPONS_SPECIALS ? BUTTON_SPECIAL : 0);
        status->special = (uint32_t)random_below(random, PICKUP_LASER + 1);
        status->special_count = 1;
    }
}

static bool is_near_a_ship(const SurvivalFixture *survival, Point at)
{
    Point ship;
    return crew_nearest_ship(survival->world, at, &ship) &&
           distance_squared(at, ship) < OUT_OF_REACH * OUT_OF_REACH;
}

static bool is_off_the_grid(const SurvivalFixture *survival, BodyId id)
{
    const Body *body = &survival->scene->bodies[id];
    Tick now = world_tick(survival->world);

    return tick_reached(body->appears + LEAD_TICKS, now) &&
           !boxes_overlap(body_box(body, &survival->stage.assets, now), GRID_BOX);
}

/* Gives the kills of the last tick that count. */
static int count_events(const SurvivalFixture *survival, Weapons weapons, Coverage *coverage)
{
    const Events *events = &survival->events;
    int kills = 0;

    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->kind == EVENT_KILL && !event->minion) {
            kills++;
            coverage->kills[weapons] +=
                weapons == WEAPONS_NONE || !is_near_a_ship(survival, event->at);
        } else if (event->kind == EVENT_COURSE && body_kind(event->body) == BODY_ENEMY) {
            coverage->times_off_the_edge += is_off_the_grid(survival, event->body);
        }
    }
    coverage->ticks_with_several_kills += kills > 1;
    return kills;
}

static void play_run(SurvivalFixture *survival, uint64_t seed, Coverage *coverage)
{
    Random random = {.seed = seed};
    Weapons weapons = (Weapons)(seed % WEAPONS_COUNT);
    uint64_t kills = 0;

    draw_rules(survival, &random);
    survival->guns_jammed = weapons != WEAPONS_GUNS;
    survival_fixture_begin(
        survival, (SurvivalFixtureDef){.seed = seed, .ships = 1 + random_below(&random, PLAYERS)});

    for (uint64_t wave = 1; wave <= WAVES; wave++) {
        for (int tick = 0; survival->scene->run.wave == wave; tick++) {
            if (tick == WAVE_TICKS_MAX) {
                fail_msg("seed %d stalled in wave %d", (int)seed, (int)wave);
            }
            act_at_random(survival, &random, weapons, coverage);
            survival_fixture_run(survival, 1);
            kills += (uint64_t)count_events(survival, weapons, coverage);
        }
        assert_int_equal(kills, survival_wave(survival->rules, wave).threshold);
        assert_int_equal(survival->scene->run.wave, wave + 1);
        assert_int_equal(survival->seen[EVENT_WAVE_START], wave + 1);
    }
}

static void each_threshold_starts_one_wave_and_no_way_to_go_stalls_it(void **state)
{
    Coverage coverage = {0};

    for (uint64_t seed = 0; seed < RUNS; seed++) {
        play_run(*state, seed, &coverage);
    }
    for (Weapons weapons = 0; weapons < WEAPONS_COUNT; weapons++) {
        assert_true(coverage.kills[weapons] >= RUNS);
    }
    assert_true(coverage.ticks_with_several_kills >= RUNS / 3);
    assert_true(coverage.times_off_the_edge >= RUNS);
    assert_true(coverage.targets_that_left >= RUNS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SURVIVAL_FIXTURE_TEST(each_threshold_starts_one_wave_and_no_way_to_go_stalls_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
