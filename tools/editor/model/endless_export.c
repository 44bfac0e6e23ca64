/* It copies what the real simulation does, so that the generator's rules are not repeated here. */
#include "tools/editor/model/endless_export.h"

#include "server/content/level.h"
#include "tools/authoring/dry_run.h"
#include "tools/editor/model/level_json.h"

#include <inttypes.h>
#include <math.h>

typedef struct WaveExporter {
    const Stage *stage;
    cJSON *commands;
    cJSON *group; /* of this wave, once it has begun */
    uint64_t wave;
    Tick wait_began;
    Tick waited_ticks;
} WaveExporter;

static cJSON *add_command(WaveExporter *exporter, CommandKind kind, Tick tick)
{
    cJSON *command = cJSON_CreateObject();
    double seconds = (double)(tick - exporter->waited_ticks) / TICKS_PER_SECOND;

    cJSON_AddStringToObject(command, "type", command_name(kind));
    member_set_number(command, "timestamp", round(seconds * 1000) / 1000);
    cJSON_AddItemToArray(exporter->commands, command);
    return command;
}

static void add_arrival(WaveExporter *exporter, const Event *event, Tick tick)
{
    bool is_enemy = event->kind == EVENT_SPAWN;
    CommandKind enemy_kind = event->boss ? COMMAND_SPAWN_BOSS : COMMAND_SPAWN_ENEMY;
    cJSON *command = add_command(exporter, is_enemy ? enemy_kind : COMMAND_SPAWN_POWER_UP, tick);
    g_autofree char *comment = g_strdup_printf("wave %" PRIu64, exporter->wave);

    cJSON_AddStringToObject(command, is_enemy ? "enemyId" : "kind",
                            is_enemy ? exporter->stage->enemies[event->enemy].name
                                     : pickup_name((PickupKind)event->value));
    member_set(command, "position",
               point_create(level_json_field(NULL), (Point){event->motion.x, event->motion.y}));
    if (is_enemy && !event->boss) {
        member_set_number(command, "speed", (double)event->motion.speed / SPEED_ONE);
        member_set_number(command, "pattern", event->motion.shape);
        exporter->group = command;
    }
    cJSON_AddStringToObject(command, "comment", comment);
    /* Written here, since the wait's own event comes ahead of the boss's. */
    if (is_enemy && event->boss) {
        member_set_number(add_command(exporter, COMMAND_WAIT_FOR_BOSS_PHASE, tick), "health", 0);
    }
}

static void export_event(WaveExporter *exporter, const Event *event, Tick tick)
{
    bool is_enemy = event->kind == EVENT_SPAWN && !event->minion;

    if (event->kind == EVENT_WAVE_START) {
        exporter->wave = event->value;
        exporter->group = NULL;
    } else if (is_enemy && exporter->group != NULL) {
        member_set_number(exporter->group, "count", member_number(exporter->group, "count", 1) + 1);
    } else if (is_enemy || event->kind == EVENT_PICKUP) {
        add_arrival(exporter, event, tick);
    } else if (event->kind == EVENT_WAIT_START) {
        exporter->wait_began = tick;
    } else if (event->kind == EVENT_WAIT_END) {
        exporter->waited_ticks += tick - exporter->wait_began;
    }
}

static void export_waves(WaveExporter *exporter, EndlessExportDef def)
{
    DryRun *dry_run = dry_run_create(&(DryRunDef){
        .run = {.mode = MODE_CLASSIC,
                .stages = exporter->stage,
                .stage_count = 1,
                .seed = def.seed,
                .start_wave = def.first_wave},
    });
    uint64_t end = def.first_wave + def.count;

    while (exporter->wave < end && dry_run_step(dry_run)) {
        for (int i = 0; exporter->wave < end && i < dry_run->events->count; i++) {
            export_event(exporter, &dry_run->events->items[i], world_tick(dry_run->world));
        }
    }
    dry_run_destroy(dry_run);
}

cJSON *endless_export(const Catalogue *catalogue, EndlessExportDef def)
{
    Report report = {0};
    Level *endless = level_for_mode(catalogue, MODE_CLASSIC, &report);
    cJSON *level = level_text_parse_own("{\"version\": 1}");
    g_autofree char *comment =
        g_strdup_printf("Endless, seed %" PRIu64 ", waves %" PRIu64 " to %" PRIu64, def.seed,
                        def.first_wave, def.first_wave + def.count - 1);

    cJSON_AddStringToObject(level, "comment", comment);
    export_waves(
        &(WaveExporter){&endless->stage, .commands = cJSON_AddArrayToObject(level, "commands")},
        def);
    level_release(endless);
    report_free(&report);
    return level;
}
