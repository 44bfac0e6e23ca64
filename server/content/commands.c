/* commands.c: each kind of command that a level can give. */
#include "server/sim/commands.h"
#include "server/content/sections.h"

#include <string.h>

enum { MESSAGE_SECONDS = 3, KILLS_MAX = 1000000000, CHOICES_MAX = 100, RETRIES_MAX = 99 };

#define TIMESTAMP_KEY                                                          \
    {                                                                          \
        "timestamp", &time_shape, "Seconds on the timeline's clock.", REQUIRED \
    }
#define POSITION_KEY                                                           \
    {                                                                          \
        "position", &point_shape, "Of the sprite's top left corner.", REQUIRED \
    }

static const Property timed_keys[] = {TIMESTAMP_KEY, {0}};

static const Property wait_keys[] = {
    TIMESTAMP_KEY,
    {"timeout", &period_shape, "Seconds after which the level goes on anyway."},
    {0},
};

static const Property enemy_keys[] = {
    TIMESTAMP_KEY,
    {"enemyId", &name_shape, "A shipped kind, or one of this level's own.", REQUIRED},
    POSITION_KEY,
    {.more = spawn_keys},
};

static void compile_enemy(Builder *builder, const Value *value, void *result)
{
    Command *command = result;
    command->spawn =
        spawns_compile(builder, value, value_get(value, "enemyId"), value_get(value, "position"));
    command->spawn.boss = command->spawn.boss || command->kind == COMMAND_SPAWN_BOSS;
}

static void compile_power_up(Builder *builder, const Value *value, void *result)
{
    Command *command = result;
    Point at = units_position(builder, value_get(value, "position"));

    command->power_up.x = (int16_t)at.x;
    command->power_up.y = (int16_t)at.y;
    command->power_up.kind = (PickupKind)value_whole(value, "kind", PICKUP_ANY_SPECIAL);
}

static void compile_wait_time(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Command *)result)->duration_ticks = units_ticks(value, "duration", 0);
}

static void compile_wait_for_kills(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Command *)result)->kills = value_whole(value, "kills", 0);
}

static void compile_wait_for_boss(Builder *builder, const Value *value, void *result)
{
    Command *command = result;
    value_needs_one_of(builder->report, value, "health", "phase");
    command->boss.health = units_fraction(value, "health");
    command->boss.phase = value_whole(value, "phase", 0);
}

static void compile_message(Builder *builder, const Value *value, void *result)
{
    Command *command = result;
    const char *text = builder_text(builder, value_get(value, "text"));

    command->message.text = dynamic_array_add(&builder->texts, &text, 1, sizeof text);
    command->message.sprite = builder_sprite(builder, value, "sprite", NULL);
    command->message.duration_ticks = units_ticks(value, "duration", MESSAGE_SECONDS);
}

static void compile_retry_point(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Command *)result)->retries = value_whole(value, "retries", 1);
}

static void compile_theme(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Command *)result)->dark = value_flag(value, "theme");
}

static const Shape commands[] = {
    [COMMAND_SPAWN_ENEMY] = {.name = "SpawnEnemy",
                             .help = "Sends in an enemy, or a group.",
                             .keys = enemy_keys,
                             .compile = compile_enemy},
    [COMMAND_SPAWN_BOSS] = {.name = "SpawnBoss",
                            .help = "Sends in an enemy as a boss.",
                            .keys = enemy_keys,
                            .compile = compile_enemy},
    [COMMAND_SPAWN_POWER_UP] = {.name = "SpawnPowerUp",
                                .help = "Sends in a power-up.",
                                .keys = PROPERTIES(POSITION_KEY,
                                                   {"kind", &pickup_shape,
                                                    "A special weapon by chance if not given."},
                                                   {.more = timed_keys}),
                                .compile = compile_power_up},
    [COMMAND_WAIT_UNTIL_CLEAR] = {.name = "WaitUntilClear",
                                  .help = "Stops the clock while any enemy remains.",
                                  .keys = wait_keys},
    [COMMAND_WAIT_TIME] = {.name = "WaitTime",
                           .help = "Stops the clock for a while.",
                           .keys = PROPERTIES({"duration", &time_shape, "Seconds.", REQUIRED},
                                              {.more = wait_keys}),
                           .compile = compile_wait_time},
    [COMMAND_WAIT_FOR_KILLS] = {.name = "WaitForKills",
                                .help = "Stops the clock for some kills, or while enemies remain.",
                                .keys = PROPERTIES(
                                    {"kills", WHOLE(1, KILLS_MAX), "From now on.", REQUIRED},
                                    {.more = wait_keys}),
                                .compile = compile_wait_for_kills},
    [COMMAND_WAIT_FOR_BOSS_PHASE] = {.name = "WaitForBossPhase",
                                     .help = "Stops the clock until the boss weakens or dies.",
                                     .keys = PROPERTIES(
                                         {"health", NUMBER(0, 1), "The fraction left."},
                                         {"phase", WHOLE(1, PHASE_MAX), "Set by its tree."},
                                         {.more = wait_keys}),
                                     .compile = compile_wait_for_boss},
    [COMMAND_SHOW_MESSAGE] = {.name = "ShowMessage",
                              .help = "Shows a text while play goes on.",
                              .keys = PROPERTIES(
                                  {"text", &text_shape, "In ASCII.", REQUIRED},
                                  {"duration", &period_shape, "Seconds; 3 if not given."},
                                  {.more = timed_keys}),
                              .compile = compile_message},
    [COMMAND_SET_THEME] = {.name = "SetTheme",
                           .help = "Changes the colours.",
                           .keys = PROPERTIES({"theme", &theme_shape, "From now on.", REQUIRED},
                                              {.more = timed_keys}),
                           .compile = compile_theme},
    [COMMAND_CUTSCENE] = {.name = "Cutscene",
                          .help = "Stops the clock to show a sprite and a text. Ships are safe.",
                          .keys =
                              PROPERTIES({"sprite", &name_shape, "Who speaks.", REQUIRED},
                                         {"text", &text_shape, "In ASCII.", REQUIRED},
                                         {"duration", &period_shape, "Seconds; 3 if not given."},
                                         {.more = wait_keys}),
                          .compile = compile_message},
    [COMMAND_REPEAT] = {.name = "Repeat",
                        .help = "Gives some commands again and again.",
                        .keys =
                            PROPERTIES({"count", WHOLE(1, GROUP_MAX), "How many times.", REQUIRED},
                                       {"interval", &time_shape,
                                        "Seconds from one start to the next.", REQUIRED},
                                       {"commands", &commands_shape,
                                        "Their timestamps count from each start.", REQUIRED},
                                       {.more = timed_keys})},
    [COMMAND_RANDOM] = {.name = "Random",
                        .help = "Gives one of some lists of commands, by the run's seed.",
                        .keys = PROPERTIES({"choices", LIST(&commands_shape, 2, CHOICES_MAX),
                                            "Their timestamps count from this one.", REQUIRED},
                                           {.more = timed_keys})},
    [COMMAND_RETRY_POINT] =
        {.name = "Checkpoint",
         .help = "Brings back those who are out. A crew that is lost later starts again here.",
         .keys = PROPERTIES({"retries", WHOLE(0, RETRIES_MAX), "How often it may; 1 if not given."},
                            {.more = timed_keys}),
         .compile = compile_retry_point},
    {0},
};
_Static_assert(COUNT_OF(commands) == COMMAND_FIRST_GENERATED + 1, "a row for each level command");

const Shape command_shape = {.kind = SHAPE_VARIANT, .name = "command", .variants = commands};

Command commands_compile(Builder *builder, const Value *value)
{
    Command command;

    memset(&command, 0, sizeof command); /* the whole union: see wire_command() */
    command.kind = (CommandKind)(value->shape - commands);
    command.timeout_ticks = units_ticks(value, "timeout", 0);
    if (value->shape->compile != NULL) {
        value->shape->compile(builder, value, &command);
    }
    return command;
}

const char *command_name(CommandKind kind)
{

    return kind < COMMAND_FIRST_GENERATED ? commands[kind].name
                                          : command_types[kind].generated_name;
}
