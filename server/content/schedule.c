/* schedule.c: a level's commands and its wave tables, merged into one timeline. */
#include "server/content/sections.h"

#include <stdlib.h>

typedef struct ScheduledCommand {
    int64_t at_us;
    uint32_t order; /* commands as in the file, then waves */
} ScheduledCommand;

typedef struct Schedule {
    uint32_t count;
    ScheduledCommand *entries;
    Command *commands; /* these two by `order` */
    const Value **sources;
} Schedule;

static const Property wave_enemy_keys[] = {
    {"type", &name_shape, "The enemy's kind.", REQUIRED},
    {"x", &coordinate_shape, "Of the sprite's top left corner.", REQUIRED},
    {"y", &coordinate_shape, "Of the sprite's top left corner.", REQUIRED},
    {"delayAfterPrevious", &time_shape, "Seconds after the entry before; 0 if not given."},
    {.more = spawn_keys},
};

static const Shape wave_shape = {
    .keys =
        PROPERTIES({"startTime", &time_shape, "Seconds on the timeline's clock.", REQUIRED},
                   {"enemies", LIST(&(const Shape){.keys = wave_enemy_keys}, 1, COMMAND_COUNT_MAX),
                    "In order of entry.", REQUIRED},
                   {0}),
};

const Shape commands_shape = {
    .kind = SHAPE_LIST, .name = "commands", .item = &command_shape, .max = COMMAND_COUNT_MAX};
const Shape waves_shape = {.kind = SHAPE_LIST, .item = &wave_shape, .max = COMMAND_COUNT_MAX};

static void add(Schedule *schedule, double seconds, Command command, const Value *source)
{
    uint32_t order = schedule->count++;

    command.at_ticks = units_ticks_of(seconds);
    schedule->entries[order] = (ScheduledCommand){units_microseconds(seconds), order};
    schedule->commands[order] = command;
    schedule->sources[order] = source;
}

static void add_wave(Builder *builder, Schedule *schedule, const Value *wave)
{
    const Value *enemies = value_get(wave, "enemies");
    double seconds = value_number(wave, "startTime", 0);

    FOR_EACH_ITEM (enemy, enemies) {
        seconds += value_number(enemy, "delayAfterPrevious", 0);
        if (seconds > SECONDS_MAX) {
            value_error(builder->report, enemy, "the delays add up to more than the limit of 24 h");
            return;
        }
        Spawn spawn = spawns_compile(builder, enemy, value_get(enemy, "type"), enemy);
        add(schedule, seconds, (Command){.kind = COMMAND_SPAWN_ENEMY, .spawn = spawn}, enemy);
    }
}

static size_t count_entries(const Value *commands, const Value *waves)
{
    size_t count = commands == NULL ? 0 : commands->count;
    FOR_EACH_ITEM (wave, waves) {
        const Value *enemies = value_get(wave, "enemies");
        count += enemies == NULL ? 0 : enemies->count;
    }
    return count;
}

static int compare_entries(const void *a, const void *b)
{
    const ScheduledCommand *first = a;
    const ScheduledCommand *second = b;

    if (first->at_us != second->at_us) {
        return first->at_us < second->at_us ? -1 : 1;
    }
    return (int)first->order - (int)second->order;
}

const Value **schedule_compile(Builder *builder, const Value *commands, const Value *waves,
                               Arena *scratch)
{
    size_t count = count_entries(commands, waves);
    if (count > COMMAND_COUNT_MAX) {
        value_error(builder->report, builder->level,
                    "commands and waves' enemies come to %zu, over the limit of %d", count,
                    COMMAND_COUNT_MAX);
        return NULL;
    }
    Schedule schedule = {
        .entries = arena_allocate(scratch, count, sizeof(ScheduledCommand)),
        .commands = arena_allocate(scratch, count, sizeof(Command)),
        .sources = arena_allocate(scratch, count, sizeof(const Value *)),
    };
    FOR_EACH_ITEM (command, commands) {
        add(&schedule, value_number(command, "timestamp", 0), commands_compile(builder, command),
            command);
    }
    FOR_EACH_ITEM (wave, waves) {
        add_wave(builder, &schedule, wave);
    }
    qsort(schedule.entries, schedule.count, sizeof(ScheduledCommand), compare_entries);

    Command *sorted = arena_allocate(builder->arena, count, sizeof *sorted);
    const Value **sources = arena_allocate(scratch, count, sizeof(const Value *));
    for (uint32_t i = 0; i < schedule.count; i++) {
        sorted[i] = schedule.commands[schedule.entries[i].order];
        sources[i] = schedule.sources[schedule.entries[i].order];
    }
    builder->stage->commands = sorted;
    builder->stage->command_count = schedule.count;
    return sources;
}
