#include "tools/editor/model/boss_start.h"

#include "server/content/units.h"
#include "tools/editor/model/json_path.h"
#include "tools/editor/model/time_axis.h"

#include <math.h>

/* The spawn of each boss that is alive at this tick. */
static GArray *list_live_bosses(const Analysis *analysis, Tick tick)
{
    const RunSummary *run_summary = &analysis->run_summary;
    GArray *bosses = g_array_new(FALSE, FALSE, sizeof(SummaryEvent));
    int alive[SPRITE_MAX] = {0};

    preview_player_show(analysis->preview_player, tick);
    const Scene *scene = world_scene(preview_player_world(analysis->preview_player));
    FOR_EACH_BODY (id, scene, BODY_ENEMY) {
        alive[scene->bodies[id].sprite] += tick < run_summary->length_ticks;
    }
    for (uint32_t i = run_summary->event_count; i-- > 0;) {
        const SummaryEvent *event = &run_summary->events[i];
        if (event->kind == EVENT_SPAWN && event->boss && !event->minion && event->tick <= tick &&
            alive[event->sprite]-- > 0) {
            g_array_append_val(bosses, *event);
        }
    }
    return bosses;
}

/* The last item of the boss's kind that ran before it came. */
static const TimelineItem *item_that_sent(const GArray *items, const SummaryEvent *boss)
{
    const TimelineItem *sender = NULL;

    FOR_EACH_TIMELINE_ITEM (item, items) {
        if (!item->is_skipped && item->kind < COMMAND_SPAWN_POWER_UP &&
            item->played * TICKS_PER_SECOND < boss->tick + 1 &&
            g_ascii_strcasecmp(item->name, boss->stage->enemies[boss->enemy].name) == 0) {
            sender = item;
        }
    }
    return sender;
}

static cJSON *command_for(const TimelineItem *item, FileUnits field, double clock)
{
    static const char *const dropped[] = {"x",     "y",        "delayAfterPrevious",
                                          "count", "interval", "formation"};
    cJSON *command = cJSON_Duplicate(item->json, true);

    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(command, dropped[i]);
    }
    member_set(command, "type", cJSON_CreateString("SpawnBoss"));
    member_set(command, "enemyId", cJSON_CreateString(item->name));
    member_set(command, "position", point_create(field, item->at));
    member_set_number(command, "timestamp", clock);
    return command;
}

cJSON *boss_start_level(const Analysis *analysis, double played, double clock)
{
    cJSON *level = level_text_parse_own(analysis->source.text);
    g_autoptr(GArray) items = timeline_items_list(level);
    g_autoptr(GArray) bosses = list_live_bosses(
        analysis, (Tick)lround(fmin(played * TICKS_PER_SECOND, DRY_RUN_TICKS_MAX)));

    axis_lay_out(items, analysis->waits);
    for (guint i = 0; i < bosses->len; i++) {
        const TimelineItem *item = item_that_sent(items, &g_array_index(bosses, SummaryEvent, i));
        if (item == NULL || units_ticks_of(item->seconds) >= units_ticks_of(clock)) {
            continue;
        }
        if (level_json_commands(level) == NULL) {
            cJSON_AddArrayToObject(level, "commands");
        }
        /* First, so that it runs before a wait of the same time. */
        cJSON *commands = level_json_commands(level);
        json_insert_before(commands, command_for(item, level_json_field(level), clock),
                           commands->child);
    }
    return level;
}
