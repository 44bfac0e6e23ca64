#include "server/sim/commands.h"

/* Long enough to read "Wave N", even when everyone is ready at once. */
enum { SHOP_TICKS_MIN = TICKS_PER_SECOND };

static bool has_waited(const CommandContext *context, uint32_t ticks)
{
    return ticks == 0 || context->now - context->wait.since > ticks;
}

static bool give_order(CommandContext *context, const Order *order)
{
    return !(context->is_rules_1 && context->spawns->order_count >= RULES_1_ORDER_MAX) &&
           spawn_queue_add(context->spawns, context->tracker, order);
}

static bool spawn_enemy(const Command *command, CommandContext *context)
{
    Order order = {.spawn = command->spawn, .given = context->now};
    order.spawn.boss = order.spawn.boss || command->kind == COMMAND_SPAWN_BOSS;
    return give_order(context, &order);
}

static bool spawn_unless_crowded(const Command *command, CommandContext *context)
{
    return context->tracker->live >= context->rules->mechanics.arc.crowd ||
           spawn_enemy(command, context);
}

static bool spawn_power_up(const Command *command, CommandContext *context)
{
    Order order = {
        .spawn = {.x = command->power_up.x, .y = command->power_up.y, .count = 1},
        .given = context->now,
        .is_power_up = true,
        .power_up = command->power_up.kind,
    };
    return give_order(context, &order);
}

static bool wait_until_clear(const Command *command, CommandContext *context)
{
    (void)command;
    return context->tracker->left == 0;
}

static bool wait_time(const Command *command, CommandContext *context)
{
    return has_waited(context, command->duration_ticks);
}

static bool wait_for_kills(const Command *command, CommandContext *context)
{
    return context->tracker->kills - context->wait.kills >= command->kills ||
           context->tracker->left == 0;
}

static bool wait_for_boss_phase(const Command *command, CommandContext *context)
{
    const Tracker *tracker = context->tracker;

    if (tracker->bosses_left == 0) {
        return true;
    }
    if (command->boss.phase != 0) {
        return tracker->boss_phase >= command->boss.phase;
    }
    return tracker->boss_full_health != 0 &&
           tracker->boss_health * FRACTION_ONE <= tracker->boss_full_health * command->boss.health;
}

static bool show_message(const Command *command, CommandContext *context)
{
    context->run->message = (uint32_t)command->message.text + 1;
    context->run->message_from = context->now;
    context->run->message_until = context->now + command->message.duration_ticks;
    events_publish(context->events,
                   (Event){.kind = EVENT_MESSAGE, .value = (uint64_t)command->message.text});
    return true;
}

static bool set_theme(const Command *command, CommandContext *context)
{
    context->run->dark = command->dark;
    return true;
}

static bool cutscene(const Command *command, CommandContext *context)
{
    if (context->now == context->wait.since) {
        show_message(command, context);
        context->run->cutscene = command->message.sprite + 1U;
        if (command->timeout_ticks != 0 &&
            command->timeout_ticks < command->message.duration_ticks) {
            context->run->message_until = context->now + command->timeout_ticks;
        }
    }
    return has_waited(context, command->message.duration_ticks);
}

static bool do_nothing(const Command *command, CommandContext *context)
{
    (void)command;
    (void)context;
    return true;
}

/* The wave manager, which sees the whole world, notes the place. */
static bool mark_retry_point(const Command *command, CommandContext *context)
{
    events_publish(context->events, (Event){.kind = EVENT_RETRY_POINT,
                                            .value = (uint64_t)(command - context->first_command)});
    return true;
}

static bool start_wave(const Command *command, CommandContext *context)
{
    context->run->wave = command->wave;
    context->run->wave_from = context->now;
    events_publish(context->events, (Event){.kind = EVENT_WAVE_START, .value = command->wave});
    return true;
}

static bool open_shop(const Command *command, CommandContext *context)
{
    bool over = context->now - context->wait.since >= command->duration_ticks ||
                (context->crew_is_ready && has_waited(context, SHOP_TICKS_MIN));

    context->run->phase = over ? PHASE_PLAYING : PHASE_SHOP;
    context->run->phase_until = context->wait.since + command->duration_ticks;
    return over;
}

static bool spawn_horde(const Command *command, CommandContext *context)
{
    Horde horde = survival_wave(&context->rules->survival, command->wave);
    spawn_queue_add_horde(context->spawns, context->tracker, &horde, context->now);
    return true;
}

static bool wait_for_threshold(const Command *command, CommandContext *context)
{
    /* A threshold that has saturated is met from the start, with the horde still to come. */
    return context->tracker->threshold_kills >= command->kills &&
           spawn_queue_horde_size(context->spawns) == 0;
}

#define HOLDS(type, member)                      \
    {                                            \
        PARAMETER_##type, FIELD(Command, member) \
    }
#define MESSAGE_PARAMETERS                                                 \
    {                                                                      \
        HOLDS(TEXT, message.text), HOLDS(OPTIONAL_SPRITE, message.sprite), \
            HOLDS(AMOUNT, message.duration_ticks)                          \
    }

const CommandType command_types[COMMAND_KIND_COUNT] = {
    [COMMAND_SPAWN_ENEMY] = {spawn_enemy, .parameters = {HOLDS(SPAWN, spawn)}},
    [COMMAND_SPAWN_BOSS] = {spawn_enemy, .parameters = {HOLDS(SPAWN, spawn)}},
    [COMMAND_SPAWN_POWER_UP] = {spawn_power_up, .parameters = {HOLDS(COORDINATE, power_up.x),
                                                               HOLDS(COORDINATE, power_up.y),
                                                               HOLDS(PICKUP, power_up.kind)}},
    [COMMAND_WAIT_UNTIL_CLEAR] = {wait_until_clear, .is_wait = true},
    [COMMAND_WAIT_TIME] = {wait_time, .parameters = {HOLDS(AMOUNT, duration_ticks)},
                           .is_wait = true},
    [COMMAND_WAIT_FOR_KILLS] = {wait_for_kills, .parameters = {HOLDS(NUMBER, kills)},
                                .is_wait = true},
    [COMMAND_WAIT_FOR_BOSS_PHASE] = {wait_for_boss_phase,
                                     .parameters = {HOLDS(FRACTION, boss.health),
                                                    HOLDS(AMOUNT, boss.phase)},
                                     .is_wait = true},
    [COMMAND_SHOW_MESSAGE] = {show_message, .parameters = MESSAGE_PARAMETERS},
    [COMMAND_SET_THEME] = {set_theme, .parameters = {HOLDS(FLAG, dark)}},
    [COMMAND_CUTSCENE] = {cutscene, MESSAGE_PARAMETERS, .is_wait = true},
    [COMMAND_REPEAT] = {.run = do_nothing},
    [COMMAND_RANDOM] = {.run = do_nothing},
    [COMMAND_RETRY_POINT] = {mark_retry_point, .parameters = {HOLDS(AMOUNT, retries)}},
    [COMMAND_START_WAVE] = {start_wave, .generated_name = "StartWave"},
    [COMMAND_SPAWN_UNLESS_CROWDED] = {spawn_unless_crowded, .generated_name = "SpawnUnlessCrowded"},
    [COMMAND_OPEN_SHOP] = {open_shop, .generated_name = "OpenShop"},
    [COMMAND_SPAWN_HORDE] = {spawn_horde, .generated_name = "SpawnHorde"},
    [COMMAND_WAIT_FOR_THRESHOLD] = {wait_for_threshold, .generated_name = "WaitForThreshold"},
};
