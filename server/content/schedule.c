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

static void add(Schedule *schedule, int64_t at_us, Command command, const Value *source)
{
    uint32_t order = schedule->count++;

    command.at_ticks = units_ticks_of((double)at_us / 1e6);
    schedule->entries[order] = (ScheduledCommand){at_us, order};
    schedule->commands[order] = command;
    schedule->sources[order] = source;
}

static void add_commands(Builder *builder, Schedule *schedule, const Value *list, int64_t from_us,
                         uint32_t branch);

/* The first round is compiled, so that a mistake is told once. The others are copies of it. */
static void add_repeat(Builder *builder, Schedule *schedule, const Value *repeat, int64_t from_us,
                       uint32_t branch)
{
    int64_t interval_us = units_microseconds(value_number(repeat, "interval", 0));
    uint32_t first = schedule->count;
    uint32_t first_branch = builder->branches.count;

    add_commands(builder, schedule, value_get(repeat, "commands"), from_us, branch);
    uint32_t end = schedule->count;
    uint32_t branch_count = builder->branches.count - first_branch;
    for (uint32_t round = 1; end > first && round < value_whole(repeat, "count", 1); round++) {
        /* Each round draws its own choices. */
        uint32_t shift = round * branch_count;
        for (uint32_t i = 0; i < branch_count; i++) {
            Branch copy = ((const Branch *)builder->branches.items)[first_branch + i];
            copy.parent += copy.parent > first_branch ? shift : 0;
            copy.draw += shift;
            dynamic_array_add(&builder->branches, &copy, 1, sizeof copy);
        }
        for (uint32_t i = first; i < end; i++) {
            Command copy = schedule->commands[i];
            int64_t at_us = schedule->entries[i].at_us + round * interval_us;
            if (at_us > units_microseconds(SECONDS_MAX)) {
                value_error(builder->report, repeat, "this goes on past the limit of 24 h");
                return;
            }
            copy.branch += copy.branch > first_branch ? shift : 0;
            add(schedule, at_us, copy, schedule->sources[i]);
        }
    }
}

static void add_random(Builder *builder, Schedule *schedule, const Value *choices, int64_t from_us,
                       uint32_t parent)
{
    uint32_t draw = builder->branches.count;

    FOR_EACH_ITEM (choice, choices) {
        Branch branch = {parent, draw, (uint32_t)(choice - choices->items), choices->count};
        Index index = dynamic_array_add(&builder->branches, &branch, 1, sizeof branch);
        add_commands(builder, schedule, choice, from_us, (uint32_t)index + 1);
    }
}

static void add_commands(Builder *builder, Schedule *schedule, const Value *list, int64_t from_us,
                         uint32_t branch)
{
    FOR_EACH_ITEM (value, list) {
        int64_t at_us = from_us + units_microseconds(value_number(value, "timestamp", 0));
        Command command = commands_compile(builder, value);
        if (at_us > units_microseconds(SECONDS_MAX)) {
            value_error(builder->report, value,
                        "the timestamps add up to more than the limit of 24 h");
            continue;
        }
        command.branch = branch;
        add(schedule, at_us, command, value);
        if (command.kind == COMMAND_REPEAT) {
            add_repeat(builder, schedule, value, at_us, branch);
        } else if (command.kind == COMMAND_RANDOM) {
            add_random(builder, schedule, value_get(value, "choices"), at_us, branch);
        }
    }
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
        add(schedule, units_microseconds(seconds),
            (Command){.kind = COMMAND_SPAWN_ENEMY, .spawn = spawn}, enemy);
    }
}

/* Once written out. A choice counts as one too, which bounds the branches. */
static uint64_t count_commands(const Value *list)
{
    uint64_t count = list == NULL ? 0 : list->count;

    FOR_EACH_ITEM (command, list) {
        const Value *choices = value_get(command, "choices");
        uint64_t round = count_commands(value_get(command, "commands"));
        count = saturating_add(count, saturating_multiply(round, value_whole(command, "count", 1)));
        FOR_EACH_ITEM (choice, choices) {
            count = saturating_add(count, saturating_add(count_commands(choice), 1));
        }
    }
    return count;
}

static size_t count_entries(const Value *commands, const Value *waves)
{
    size_t count = count_commands(commands);

    FOR_EACH_ITEM (wave, waves) {
        const Value *enemies = value_get(wave, "enemies");
        count = saturating_add(count, enemies == NULL ? 0 : enemies->count);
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
    add_commands(builder, &schedule, commands, 0, 0);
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
