#include "server/sim/waves.h"

#include "server/sim/crew.h"
#include "server/sim/endless.h"
#include "server/sim/enemies.h"
#include "server/sim/map_enemies.h"

enum {
    HEIGHT_STEPS = 9,
    /* Gentle while a lone ship lasts, and then steep enough to stop eight. */
    HEALTH_PERCENT_PER_BLOCK_SQUARED = 10,
    HARDEST_BLOCK = 10,
};

static void add(Waves *waves, Command command)
{
    waves->commands[waves->command_count++] = command;
}

static int16_t height_for(const World *world, SpriteId sprite, int height)
{
    const Assets *assets = world_assets(world);
    int64_t room = PLAYFIELD_HEIGHT - assets->sprites[sprite].height;
    return (int16_t)(playfield(assets).y + divide_nearest(room * height, HEIGHT_STEPS));
}

static Spawn spawn_for(const World *world, const Wave *wave)
{
    const EndlessRules *rules = &world->stage->rules.endless;
    uint64_t block = (wave->number - 1) / WAVES_PER_BOSS;
    uint32_t hardness = block > HARDEST_BLOCK ? HARDEST_BLOCK : (uint32_t)block;
    bool boss = wave->kind == WAVE_BOSS;
    Index kind = boss ? rules->bosses[block % rules->boss_count] : rules->roster[wave->sprite];
    Spawn spawn = enemies_plain_spawn(world->stage, kind);

    spawn.x = GRID_WIDTH;
    spawn.y = height_for(world, world->stage->enemies[kind].sprite,
                         boss ? HEIGHT_STEPS / 2 : wave->height);
    spawn.boss = boss;
    spawn.extra_health_percent = hardness * hardness * HEALTH_PERCENT_PER_BLOCK_SQUARED;
    if (!boss) {
        spawn.speed = (Speed)(wave->speed * SPEED_ONE);
        spawn.pattern = (int8_t)wave->pattern;
    }
    return spawn;
}

static void compose_from(World *world, Wave wave)
{
    Waves *waves = &world->waves;
    uint32_t at = (uint32_t)wave.pause_ticks;

    add(waves, (Command){.kind = COMMAND_START_WAVE, .at_ticks = at, .wave = wave.number});
    if (wave.kind == WAVE_POWER_UP) {
        int16_t y = height_for(world, world->stage->rules.pickup_sprites[PICKUP_LINE], wave.height);
        add(waves, (Command){.kind = COMMAND_SPAWN_POWER_UP,
                             .at_ticks = at,
                             .power_up = {GRID_WIDTH, y, PICKUP_ANY_SPECIAL}});
    } else if (wave.kind == WAVE_BOSS) {
        add(waves, (Command){.kind = COMMAND_SPAWN_BOSS,
                             .at_ticks = at,
                             .spawn = spawn_for(world, &wave)});
        add(waves,
            (Command){.kind = COMMAND_WAIT_FOR_BOSS_PHASE, .at_ticks = at}); /* health 0: dead */
    } else {
        for (int i = 0; i < wave.ships; i++, at += TICKS_PER_SECOND) {
            add(waves, (Command){.kind = COMMAND_SPAWN_ENEMY,
                                 .at_ticks = at,
                                 .spawn = spawn_for(world, &wave)});
        }
    }
}

static void compose_endless(World *world)
{
    compose_from(world, endless_wave(world->def.seed, world->waves.number,
                                     world->stage->rules.endless.roster_size));
}

static void compose_rhythm(World *world)
{
    compose_from(world, rhythm_wave(world->def.seed, world->waves.number,
                                    world->stage->rules.endless.roster_size));
}

static void compose_survival(World *world)
{
    const SurvivalRules *rules = &world->stage->rules.survival;
    Waves *waves = &world->waves;

    waves->threshold = survival_wave(rules, waves->number).threshold;
    add(waves, (Command){.kind = COMMAND_START_WAVE, .wave = waves->number});
    add(waves, (Command){.kind = COMMAND_OPEN_SHOP, .duration_ticks = rules->countdown_ticks});
    add(waves, (Command){.kind = COMMAND_SPAWN_HORDE, .wave = waves->number});
    add(waves, (Command){.kind = COMMAND_WAIT_FOR_THRESHOLD, .kills = waves->threshold});
}

void waves_compose(World *world)
{
    static void (*const sources[MODE_COUNT])(World *) = {
        [MODE_ENDLESS] = compose_endless,
        [MODE_RHYTHM] = compose_rhythm,
        [MODE_SURVIVAL] = compose_survival,
    };
    world->waves.command_count = 0;
    if (sources[world->def.mode] != NULL) {
        sources[world->def.mode](world);
    }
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
        if (script.commands[timeline->next].kind == COMMAND_SET_THEME) {
            world->scene.run.dark = script.commands[timeline->next].dark;
        }
    }
}

void waves_begin(World *world, uint32_t start_at_ticks)
{
    world->waves = (Waves){.number = world->def.start_wave};
    waves_compose(world);
    if (world->def.mode == MODE_CAMPAIGN) {
        skip_to(world, start_at_ticks);
    } else if (world->def.mode == MODE_SURVIVAL) {
        world->tracker.threshold_kills =
            survival_wave(&world->stage->rules.survival, world->def.start_wave - 1).threshold;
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
    };

    timeline_step(&waves->timeline, current_script(world), &context);
    map_enemies_step(world);
    if (waves->timeline_done || !timeline_is_done(&waves->timeline, current_script(world))) {
        return;
    }
    if (world->def.mode == MODE_CAMPAIGN) {
        waves->timeline_done = true;
        events_publish(world->events, (Event){.kind = EVENT_TIMELINE_DONE});
    } else {
        waves->number++;
        waves->timeline = (Timeline){0};
        waves_compose(world);
    }
}

bool waves_are_spent(const World *world)
{
    return world->waves.timeline_done && world->spawns.order_count == 0 &&
           terrain_has_passed(&world->terrain);
}
