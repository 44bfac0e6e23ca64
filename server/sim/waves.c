#include "server/sim/waves.h"

#include "server/sim/arc.h"
#include "server/sim/crew.h"
#include "server/sim/endless.h"
#include "server/sim/map_enemies.h"
#include "server/sim/shop.h"
#include "server/sim/wave_script.h"

enum { BANNER_TICKS = TICKS_PER_SECOND }; /* before a survival wave that has no shop */

static void compose_endless(World *world)
{
    arc_compose(world, endless_wave(world->def.seed, world->waves.number,
                                    world->stage->rules.endless.enemies.count));
}

static void compose_rhythm(World *world)
{
    arc_compose(world, rhythm_wave(world->def.seed, world->waves.number,
                                   world->stage->rules.endless.enemies.count));
}

/* It comes ahead of its wave, with half the extra health of that wave's enemies. */
static void add_survival_boss(World *world, uint32_t at_ticks)
{
    const Mechanics *mechanics = world_mechanics(world);
    const Roster *bosses = &mechanics->survival_bosses;
    uint64_t number = world->waves.number;

    if (mechanics->waves_per_boss != 0 && number % mechanics->waves_per_boss == 0) {
        Spawn boss = wave_script_boss(
            world, bosses->kinds[(number / mechanics->waves_per_boss - 1) % bosses->count]);
        boss.extra_health_percent =
            survival_extra_health_percent(&world->stage->rules.survival, number, 1) / 2;
        wave_script_add_boss(&world->waves, at_ticks, boss);
    }
}

static void compose_survival(World *world)
{
    const SurvivalRules *rules = &world->stage->rules.survival;
    Waves *waves = &world->waves;

    waves->threshold = survival_wave(rules, waves->number).threshold;
    uint32_t at = waves->skips_shop ? BANNER_TICKS : 0;

    wave_script_add(waves, (Command){.kind = COMMAND_START_WAVE, .wave = waves->number});
    if (!waves->skips_shop) {
        wave_script_add(
            waves, (Command){.kind = COMMAND_OPEN_SHOP, .duration_ticks = rules->countdown_ticks});
    }
    add_survival_boss(world, at);
    wave_script_add(waves,
                    (Command){.kind = COMMAND_SPAWN_HORDE, .at_ticks = at, .wave = waves->number});
    wave_script_add(
        waves,
        (Command){.kind = COMMAND_WAIT_FOR_THRESHOLD, .at_ticks = at, .kills = waves->threshold});
}

void waves_compose(World *world)
{
    static void (*const sources[MODE_COUNT])(World *) = {
        [MODE_ENDLESS] = compose_endless,
        [MODE_RHYTHM] = compose_rhythm,
        [MODE_SURVIVAL] = compose_survival,
        [MODE_CLASSIC] = compose_endless,
    };
    world->waves.command_count = 0;
    if (sources[world->def.mode] != NULL) {
        sources[world->def.mode](world);
    }
}

/* What a wave depends on besides the seed is noted first, so that a checkpoint can compose it
 * again. */
static void begin_wave(World *world)
{
    uint32_t first_shop_wave = world_mechanics(world)->first_shop_wave;

    world->waves.crew = (uint32_t)crew_strength(world);
    world->waves.skips_shop = first_shop_wave != 0 &&
                              (world->waves.number < first_shop_wave || !shop_has_customer(world));
    waves_compose(world);
}

/* A level needs no composing: it is one long wave. */
static Script current_script(const World *world)
{
    return world->def.mode == MODE_CAMPAIGN
               ? (Script){world->stage->commands, world->stage->command_count}
               : (Script){world->waves.commands, world->waves.command_count};
}

/* Of what is skipped, only the theme lasts. */
static void skip_to(World *world, uint32_t at_ticks)
{
    Timeline *timeline = &world->waves.timeline;
    Script script = current_script(world);

    timeline->clock_ticks = at_ticks;
    for (; timeline->next < script.count && script.commands[timeline->next].at_ticks < at_ticks;
         timeline->next++) {
        if (script.commands[timeline->next].kind == COMMAND_SET_THEME &&
            timeline_takes(&script.commands[timeline->next], world->stage->branches,
                           world->def.seed)) {
            world->scene.run.dark = script.commands[timeline->next].dark;
        }
    }
}

void waves_begin(World *world, uint32_t start_at_ticks)
{
    world->waves = (Waves){.number = world->def.start_wave};
    begin_wave(world);
    if (world->def.mode == MODE_CAMPAIGN) {
        skip_to(world, start_at_ticks);
    } else if (world->def.mode == MODE_SURVIVAL) {
        world->tracker.threshold_kills =
            survival_wave(&world->stage->rules.survival, world->def.start_wave - 1).threshold;
    }
}

void waves_rewind(World *world)
{
    world->waves.timeline.next = world->retry.command;
    world->waves.timeline.clock_ticks = world->stage->commands[world->retry.command - 1].at_ticks;
    world->scene.run.dark = world->retry.dark;
}

static void note_retry_points(World *world)
{
    const RunStatus *run = &world->scene.run;

    for (const Event *event = world->events->items;
         event < world->events->items + world->events->count; event++) {
        if (event->kind == EVENT_RETRY_POINT) {
            uint32_t terrain_ticks =
                (uint32_t)max_int(ticks_since(run->level_from, world->tick), 0);
            world->retry = (RetryPoint){world->stage->commands[event->value].retries,
                                        (uint32_t)event->value + 1, terrain_ticks, run->dark};
            crew_restore(world);
        }
    }
}

void waves_step(World *world)
{
    Waves *waves = &world->waves;
    CommandContext context = {
        .rules = &world->stage->rules,
        .tracker = &world->tracker,
        .spawns = &world->spawns,
        .run = &world->scene.run,
        .events = world->events,
        .now = world->tick,
        .crew_is_ready = world->scene.run.phase == PHASE_SHOP && crew_is_ready(world),
        .is_rules_1 = world->stage->is_rules_1,
        .first_command = world->stage->commands,
        .branches = world->stage->branches,
        .seed = world->def.seed,
    };

    timeline_step(&waves->timeline, current_script(world), &context);
    note_retry_points(world);
    map_enemies_step(world);
    bool is_rest_over =
        waves->beat == BEAT_REST && waves->timeline.clock_ticks >= waves->pause_ticks;
    world->scene.run.beat = is_rest_over ? BEAT_BUILD : waves->beat;
    if (waves->timeline_done || !timeline_is_done(&waves->timeline, current_script(world))) {
        return;
    }
    if (world->def.mode == MODE_CAMPAIGN) {
        waves->timeline_done = true;
        events_publish(world->events, (Event){.kind = EVENT_TIMELINE_DONE});
    } else {
        waves->number++;
        waves->timeline = (Timeline){0};
        begin_wave(world);
    }
}

bool waves_are_spent(const World *world)
{
    return world->waves.timeline_done && world->spawns.order_count == 0 &&
           terrain_has_passed(&world->terrain);
}
