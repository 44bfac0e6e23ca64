#include "tools/editor/model/timeline_items.h"

#include "server/content/sections.h"
#include "server/sim/commands.h"

#include <math.h>

CommandKind command_kind_of(const cJSON *command)
{
    const char *type = member_text(command, "type", "");

    for (CommandKind kind = 0; command_shape.variants[kind].name != NULL; kind++) {
        if (g_ascii_strcasecmp(command_shape.variants[kind].name, type) == 0) {
            return kind;
        }
    }
    return COMMAND_UNKNOWN;
}

bool timeline_item_is_wait(const TimelineItem *item)
{
    return item->kind != COMMAND_UNKNOWN && command_types[item->kind].is_wait;
}

static double within(double value, double low, double high)
{
    return fmax(low, fmin(value, high));
}

static double seconds_in(const cJSON *object, const char *key, double otherwise)
{
    return within(member_number(object, key, otherwise), 0, SECONDS_MAX);
}

static void add(GArray *items, TimelineItem item, FileUnits field)
{
    item.position = cJSON_IsObject(item.position) ? item.position : NULL;
    item.at = point_read(item.position, field);
    item.count = (int)within(member_number(item.json, "count", 1), 1, GROUP_MAX);
    item.interval = seconds_in(item.json, "interval", 1);
    item.played = item.seconds;
    g_array_append_val(items, item);
}

static void add_command(GArray *items, TimelineItem item, FileUnits field)
{
    item.kind = command_kind_of(item.level_entry);
    item.seconds = seconds_in(item.level_entry, "timestamp", 0);
    if (item.kind <= COMMAND_SPAWN_POWER_UP) {
        item.position = member(item.level_entry, "position");
        item.name =
            member_text(item.level_entry, "enemyId", member_text(item.level_entry, "kind", ""));
    }
    add(items, item, field);
}

static void add_wave(GArray *items, TimelineItem item, FileUnits field)
{
    const cJSON *enemies = member(item.level_entry, "enemies");

    item.seconds = seconds_in(item.level_entry, "startTime", 0);
    if (cJSON_GetArraySize(enemies) == 0) {
        add(items, item, field); /* so that it can still be picked */
    }
    cJSON_ArrayForEach (item.json, enemies) {
        item.kind = COMMAND_SPAWN_ENEMY;
        item.position = item.json;
        item.name = member_text(item.json, "type", "");
        item.seconds += seconds_in(item.json, "delayAfterPrevious", 0);
        add(items, item, field);
    }
}

static int compare_times(const void *a, const void *b)
{
    int64_t first = units_microseconds(((const TimelineItem *)a)->seconds);
    int64_t second = units_microseconds(((const TimelineItem *)b)->seconds);
    return (first > second) - (first < second);
}

GArray *timeline_items_list(const cJSON *level)
{
    g_autoptr(GPtrArray) level_entries = level_json_list(level);
    int command_count = cJSON_GetArraySize(level_json_commands(level));
    GArray *items = g_array_new(FALSE, FALSE, sizeof(TimelineItem));
    FileUnits field = level_json_field(level);

    for (int i = 0; i < (int)level_entries->len; i++) {
        cJSON *level_entry = level_entries->pdata[i];
        TimelineItem item = {level_entry, i, level_entry, .kind = COMMAND_UNKNOWN, .name = ""};
        (i < command_count ? add_command : add_wave)(items, item, field);
    }
    g_array_sort(items, compare_times); /* stable, so ties keep the file's order */
    return items;
}
