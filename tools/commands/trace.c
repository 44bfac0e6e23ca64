/* trace.c: prints a dry run, a JSON line an event. */
#include "server/content/level.h"
#include "shared/log.h"
#include "tools/commands/level_input.h"
#include "tools/commands/subcommands.h"

#include <inttypes.h>
#include <stdlib.h>

static const Usage usage = {
    .program = "crownfire-tool trace",
    .operands = "[FILE]",
    .summary = "Runs a level or a mode with no ships, and prints a JSON line for each event.",
    .operands_max = 1,
    .options = level_input_options,
    .option_count = LEVEL_INPUT_OPTION_COUNT - 1,
};

static void print_text(const char *key, const char *text)
{
    printf(",\"%s\":", key);
    level_input_print_text(text);
}

static void print_flag(const char *key, bool flag)
{
    printf(",\"%s\":%s", key, flag ? "true" : "false");
}

static void print_number(const char *key, uint64_t number)
{
    printf(",\"%s\":%" PRIu64, key, number);
}

static void print_id(const Stage *stage, const Event *event)
{
    (void)stage;
    print_number("id", event->body);
}

static void print_place(const Stage *stage, const Event *event)
{
    print_id(stage, event);
    printf(",\"x\":%d,\"y\":%d", event->at.x, event->at.y);
}

static void print_enemy(const Stage *stage, const Event *event)
{
    print_text("enemy", stage->enemies[event->enemy].name);
    print_place(stage, event);
    print_flag("boss", event->boss);
    print_flag("minion", event->minion);
}

static void print_bullet(const Stage *stage, const Event *event)
{
    print_place(stage, event);
    printf(",\"angle\":%g,\"speed\":%g", event->motion.angle * 360.0 / ANGLE_TURN,
           (double)event->motion.speed / SPEED_ONE);
}

static void print_pickup(const Stage *stage, const Event *event)
{
    print_text("kind", pickup_name((PickupKind)event->value));
    print_place(stage, event);
}

static void print_course(const Stage *stage, const Event *event)
{
    Event placed = *event;
    placed.at = motion_at(&event->motion, &stage->assets, event->motion.start);
    print_place(stage, &placed);
}

static void print_phase(const Stage *stage, const Event *event)
{
    print_text("enemy", stage->enemies[event->enemy].name);
    print_number("phase", event->value);
}

static void print_limit(const Stage *stage, const Event *event)
{
    static const char *const pools[BODY_KIND_COUNT] = {"enemies", "bullets", "pickups", "specials"};
    (void)stage;
    print_text("pool", pools[event->value]);
}

static void print_wave(const Stage *stage, const Event *event)
{
    (void)stage;
    print_number("wave", event->value);
}

static void print_wait_start(const Stage *stage, const Event *event)
{
    (void)stage;
    print_text("command", command_name((CommandKind)event->value));
}

static void print_wait_end(const Stage *stage, const Event *event)
{
    (void)stage;
    print_flag("timed_out", event->value != 0);
}

static void print_message(const Stage *stage, const Event *event)
{
    print_text("text", stage->assets.texts[event->value]);
}

static void print_level(const Stage *stage, const Event *event)
{
    (void)event;
    print_text("level", stage->id);
}

static void print_event(const World *world, const Event *event)
{
    static void (*const details[EVENT_KIND_COUNT])(const Stage *, const Event *) = {
        [EVENT_SPAWN] = print_enemy,
        [EVENT_KILL] = print_enemy,
        [EVENT_ESCAPE] = print_enemy,
        [EVENT_STUCK] = print_enemy,
        [EVENT_BULLET] = print_bullet,
        [EVENT_PICKUP] = print_pickup,
        [EVENT_COURSE] = print_course,
        [EVENT_WIND_UP] = print_id,
        [EVENT_GONE] = print_id,
        [EVENT_BOSS_PHASE] = print_phase,
        [EVENT_LIMIT] = print_limit,
        [EVENT_WAVE_START] = print_wave,
        [EVENT_WAIT_START] = print_wait_start,
        [EVENT_WAIT_END] = print_wait_end,
        [EVENT_MESSAGE] = print_message,
        [EVENT_LEVEL_START] = print_level,
        [EVENT_LEVEL_DONE] = print_level,
    };
    printf("{\"tick\":%u,\"event\":\"%s\"", world_tick(world), event_name(event->kind));
    if (details[event->kind] != NULL) {
        details[event->kind](world_stage(world), event);
    }
    puts("}");
}

static void trace(const DryRunDef *def)
{
    DryRun *dry_run = dry_run_create(def);

    while (!ferror(stdout) && dry_run_step(dry_run)) {
        for (int i = 0; i < dry_run->events->count; i++) {
            print_event(dry_run->world, &dry_run->events->items[i]);
        }
    }
    if (dry_run->ending == ENDING_STALLED) {
        log_line(LOG_INFO, "stopped, as the level waits for enemies that nobody is there to kill; "
                           "try --kill-after");
    } else if (dry_run->ending == ENDING_TIME_UP && def->duration_ticks == 0) {
        log_line(LOG_INFO, "stopped after 25 h of play");
    }
    dry_run_destroy(dry_run);
}

int command_trace(int argc, char **argv)
{
    LevelInput input;
    const char *file = level_input_parse(&usage, argc, argv, &input);
    Content *content = level_input_load(input.levels, file);
    DryRunDef def;
    bool ready = content != NULL && level_input_dry_run(&input, content, &def);

    if (ready) {
        if (input.kill_after < 0) {
            def.kill_after_ticks = def.boss_kill_after_ticks = NEVER_KILLED;
        }
        trace(&def);
    }
    content_release(content);
    return ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
