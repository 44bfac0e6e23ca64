/* It takes down what the real simulation does, so that the generator's rules stand in one place. */
#include "tools/editor/model/stretch.h"

#include "server/content/level.h"
#include "tools/authoring/rehearsal.h"
#include "tools/editor/model/records.h"

#include <inttypes.h>
#include <math.h>

typedef struct Scribe {
    const Stage *stage;
    cJSON *commands;
    cJSON *group; /* of this wave, once it has begun */
    uint64_t wave;
    Tick wait_began;
    Tick stalled_ticks;
} Scribe;

static cJSON *add_command(Scribe *scribe, CommandKind kind, Tick tick)
{
    cJSON *command = cJSON_CreateObject();
    double seconds = (double)(tick - scribe->stalled_ticks) / TICKS_PER_SECOND;

    cJSON_AddStringToObject(command, "type", command_name(kind));
    member_set_number(command, "timestamp", round(seconds * 1000) / 1000);
    cJSON_AddItemToArray(scribe->commands, command);
    return command;
}

static void add_arrival(Scribe *scribe, const Event *event, Tick tick)
{
    bool is_enemy = event->kind == EVENT_SPAWN;
    CommandKind enemy_kind = event->boss ? COMMAND_SPAWN_BOSS : COMMAND_SPAWN_ENEMY;
    cJSON *command = add_command(scribe, is_enemy ? enemy_kind : COMMAND_SPAWN_POWER_UP, tick);
    g_autofree char *comment = g_strdup_printf("wave %" PRIu64, scribe->wave);

    cJSON_AddStringToObject(command, is_enemy ? "enemyId" : "kind",
                            is_enemy ? scribe->stage->enemies[event->enemy].name
                                     : pickup_name((PickupKind)event->value));
    member_set(command, "position",
               point_create(records_field(NULL), (Point){event->motion.x, event->motion.y}));
    if (is_enemy && !event->boss) {
        member_set_number(command, "speed", (double)event->motion.speed / SPEED_ONE);
        member_set_number(command, "pattern", event->motion.shape);
        scribe->group = command;
    }
    cJSON_AddStringToObject(command, "comment", comment);
    /* Written here, since the wait's own event comes ahead of the boss's. */
    if (is_enemy && event->boss) {
        member_set_number(add_command(scribe, COMMAND_WAIT_FOR_BOSS_PHASE, tick), "health", 0);
    }
}

static void take_down(Scribe *scribe, const Event *event, Tick tick)
{
    bool is_enemy = event->kind == EVENT_SPAWN && !event->minion;

    if (event->kind == EVENT_WAVE_START) {
        scribe->wave = event->value;
        scribe->group = NULL;
    } else if (is_enemy && scribe->group != NULL) {
        member_set_number(scribe->group, "count", member_number(scribe->group, "count", 1) + 1);
    } else if (is_enemy || event->kind == EVENT_PICKUP) {
        add_arrival(scribe, event, tick);
    } else if (event->kind == EVENT_WAIT_START) {
        scribe->wait_began = tick;
    } else if (event->kind == EVENT_WAIT_END) {
        scribe->stalled_ticks += tick - scribe->wait_began;
    }
}

static void take_down_waves(Scribe *scribe, StretchDef def)
{
    Rehearsal *rehearsal = rehearsal_create(&(RehearsalDef){
        .run = {.mode = MODE_ENDLESS,
                .stages = scribe->stage,
                .stage_count = 1,
                .seed = def.seed,
                .start_wave = def.first_wave},
    });
    uint64_t end = def.first_wave + def.count;

    while (scribe->wave < end && rehearsal_step(rehearsal)) {
        for (int i = 0; scribe->wave < end && i < rehearsal->events->count; i++) {
            take_down(scribe, &rehearsal->events->items[i], world_tick(rehearsal->world));
        }
    }
    rehearsal_destroy(rehearsal);
}

cJSON *stretch_write(const Catalogue *catalogue, StretchDef def)
{
    Report report = {0};
    Level *endless = level_for_mode(catalogue, MODE_ENDLESS, &report);
    cJSON *level = tidy_parse_own("{\"version\": 1}");
    g_autofree char *comment =
        g_strdup_printf("Endless, seed %" PRIu64 ", waves %" PRIu64 " to %" PRIu64, def.seed,
                        def.first_wave, def.first_wave + def.count - 1);

    cJSON_AddStringToObject(level, "comment", comment);
    take_down_waves(
        &(Scribe){&endless->stage, .commands = cJSON_AddArrayToObject(level, "commands")}, def);
    level_release(endless);
    report_free(&report);
    return level;
}
