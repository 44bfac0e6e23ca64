/* However enemies go, and whoever comes and goes, survival's waves follow one another. */
#include "server/sim/crew.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/siege.h"

enum { RUNS = 150, WAVES = 4, PLAYERS = 3, OUT_OF_REACH = 20, WAVE_TICKS_MAX = MINUTES(5) };

typedef enum Arms { ARMS_GUNS, ARMS_NONE, ARMS_SPECIALS, ARMS_COUNT } Arms;

/* What the runs met with, to show that the property was put to the test. */
typedef struct Coverage {
    int kills[ARMS_COUNT]; /* shot, rammed, and by a special weapon */
    int ticks_with_several_kills;
    int times_off_the_edge;
    int targets_that_left;
} Coverage;

static void draw_rules(Siege *siege, Random *random)
{
    static const char *const kinds[] = {"tank", "blinker", "drone", "carrier", "jelly"};
    SurvivalRules *rules = siege->rules;
    Index odd_one = siege_enemy_kind(siege, kinds[random_below(random, COUNT_OF(kinds))]);

    rules->basic_per_wave = (uint32_t)random_below(random, 3);
    rules->fast_per_wave = (uint32_t)random_below(random, 3) + (rules->basic_per_wave == 0);
    rules->waves_per_tank = 1 + (uint32_t)random_below(random, 4);
    rules->countdown_ticks = (uint32_t)random_below(random, 3) * 10;
    rules->spawn_interval_ticks = 1 + (uint32_t)random_below(random, 20);
    rules->active_threshold = 1 + (uint32_t)random_below(random, 12);
    rules->enemies[HORDE_TANK] = odd_one;
    rules->behaviors[HORDE_TANK] = siege->stage.enemies[odd_one].behavior;
}

static void come_or_go(Siege *siege, int seat, Coverage *coverage)
{
    if (siege->scene->seats[seat].state == SEAT_EMPTY) {
        world_join(siege->world, seat, (PlayerId)seat + 1);
    } else {
        world_leave(siege->world, seat);
        coverage->targets_that_left += siege->world->tracker.live > 0;
    }
}

static void act_on_a_whim(Siege *siege, Random *random, Arms arms, Coverage *coverage)
{
    int seat = random_below(random, PLAYERS);
    SeatStatus *status = &siege->scene->seats[seat];
    int whim = random_below(random, 200);

    if (whim == 0) {
        come_or_go(siege, seat, coverage);
    } else if (whim < 10 && status->state != SEAT_EMPTY) {
        siege->inputs[seat].buttons = (uint8_t)random_below(random, BUTTON_SPECIAL) |
                                      (arms == ARMS_SPECIALS ? BUTTON_SPECIAL : 0);
        status->special = (uint32_t)random_below(random, SPECIAL_COUNT);
        status->special_count = 1;
    }
}

static bool is_near_a_ship(const Siege *siege, Point at)
{
    Point ship;
    return crew_nearest_ship(siege->world, at, &ship) &&
           distance_squared(at, ship) < OUT_OF_REACH * OUT_OF_REACH;
}

static bool is_off_the_grid(const Siege *siege, BodyId id)
{
    const Body *body = &siege->scene->bodies[id];
    Tick now = world_tick(siege->world);

    return tick_reached(body->appears + LEAD_TICKS, now) &&
           !boxes_overlap(body_box(body, &siege->stage.assets, now), GRID_BOX);
}

/* Gives the kills of the last tick that count. */
static int take_note(const Siege *siege, Arms arms, Coverage *coverage)
{
    const Events *events = &siege->events;
    int kills = 0;

    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->kind == EVENT_KILL && !event->minion) {
            kills++;
            coverage->kills[arms] += arms == ARMS_NONE || !is_near_a_ship(siege, event->at);
        } else if (event->kind == EVENT_COURSE && body_kind(event->body) == BODY_ENEMY) {
            coverage->times_off_the_edge += is_off_the_grid(siege, event->body);
        }
    }
    coverage->ticks_with_several_kills += kills > 1;
    return kills;
}

static void play_run(Siege *siege, uint64_t seed, Coverage *coverage)
{
    Random random = {.seed = seed};
    Arms arms = (Arms)(seed % ARMS_COUNT);
    uint64_t kills = 0;

    draw_rules(siege, &random);
    siege->guns_jammed = arms != ARMS_GUNS;
    siege_begin(siege, (SiegeDef){.seed = seed, .ships = 1 + random_below(&random, PLAYERS)});

    for (uint64_t wave = 1; wave <= WAVES; wave++) {
        for (int tick = 0; siege->scene->run.wave == wave; tick++) {
            if (tick == WAVE_TICKS_MAX) {
                fail_msg("seed %d stalled in wave %d", (int)seed, (int)wave);
            }
            act_on_a_whim(siege, &random, arms, coverage);
            siege_run(siege, 1);
            kills += (uint64_t)take_note(siege, arms, coverage);
        }
        assert_int_equal(kills, survival_wave(siege->rules, wave).threshold);
        assert_int_equal(siege->scene->run.wave, wave + 1);
        assert_int_equal(siege->seen[EVENT_WAVE_START], wave + 1);
    }
}

static void each_threshold_starts_one_wave_and_no_way_to_go_stalls_it(void **state)
{
    Coverage coverage = {0};

    for (uint64_t seed = 0; seed < RUNS; seed++) {
        play_run(*state, seed, &coverage);
    }
    for (Arms arms = 0; arms < ARMS_COUNT; arms++) {
        assert_true(coverage.kills[arms] >= RUNS);
    }
    assert_true(coverage.ticks_with_several_kills >= RUNS / 3);
    assert_true(coverage.times_off_the_edge >= RUNS);
    assert_true(coverage.targets_that_left >= RUNS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SIEGE_TEST(each_threshold_starts_one_wave_and_no_way_to_go_stalls_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
