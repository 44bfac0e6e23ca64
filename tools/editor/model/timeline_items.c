#include "tools/editor/model/timeline_items.h"

#include "server/content/sections.h"
#include "server/sim/commands.h"
#include "tools/authoring/dry_run.h"

#include <math.h>
#include <string.h>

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

cJSON *timeline_item_selectable(const TimelineItem *item)
{
    return item->is_in_wave || !cJSON_IsObject(item->json) ? item->level_entry : item->json;
}

static double within(double value, double low, double high)
{
    return fmax(low, fmin(value, high));
}

static double seconds_in(const cJSON *object, const char *key, double otherwise)
{
    return within(member_number(object, key, otherwise), 0, SECONDS_MAX);
}

typedef struct ItemList {
    GArray *items;
    FileUnits field;
    uint32_t branch_count; /* numbered as the loader does, so that the same choices are drawn */
} ItemList;

static Formation formation_of(const cJSON *spawn)
{
    const char *name = member_text(spawn, "formation", "");

    FOR_EACH_PROPERTY (key, &command_shape.variants[COMMAND_SPAWN_ENEMY]) {
        for (int i = 0; strcmp(key->name, "formation") == 0 && key->shape->choices[i] != NULL;
             i++) {
            if (g_ascii_strcasecmp(key->shape->choices[i], name) == 0) {
                return (Formation)(FORMATION_LINE + i);
            }
        }
    }
    return FORMATION_NONE;
}

static void add(ItemList *list, TimelineItem item)
{
    item.position = cJSON_IsObject(item.position) ? item.position : NULL;
    item.at = point_read(item.position, list->field);
    item.count = (int)within(member_number(item.json, "count", 1), 1, GROUP_MAX);
    item.formation =
        member(item.json, "formation") != NULL ? formation_of(item.json) : FORMATION_NONE;
    item.interval = seconds_in(item.json, "interval", item.formation < FORMATION_COLUMN);
    item.played = item.seconds;
    g_array_append_val(list->items, item);
}

static void add_command(ItemList *list, TimelineItem item);

/* False if there were none, or the level is past the loader's limit. */
static bool add_within(ItemList *list, TimelineItem parent, const cJSON *commands)
{
    guint before = list->items->len;

    for (parent.json = cJSON_IsArray(commands) ? commands->child : NULL;
         parent.json != NULL && list->items->len < COMMAND_COUNT_MAX;
         parent.json = parent.json->next) {
        add_command(list, parent);
    }
    return list->items->len > before;
}

static void add_rounds(ItemList *list, TimelineItem repeat)
{
    const cJSON *commands = member(repeat.json, "commands");
    int count = (int)within(member_number(repeat.json, "count", 1), 1, GROUP_MAX);

    for (int round = 0; round < count && add_within(list, repeat, commands); round++) {
        repeat.seconds += seconds_in(repeat.json, "interval", 0);
        repeat.is_copy = true;
    }
}

static void add_choices(ItemList *list, TimelineItem random)
{
    const cJSON *choices = member(random.json, "choices");
    Branch branch = {0, list->branch_count, 0, (uint32_t)cJSON_GetArraySize(choices)};
    uint64_t seed = dry_run_for_level(NULL).run.seed;
    const cJSON *choice = NULL;

    cJSON_ArrayForEach (choice, choices) {
        TimelineItem item = random;
        item.is_skipped |= !timeline_takes(&(Command){.branch = 1}, &branch, seed);
        list->branch_count++;
        add_within(list, item, choice);
        branch.choice++;
    }
}

/* `item.seconds` is the time that its timestamp counts from. */
static void add_command(ItemList *list, TimelineItem item)
{
    item.kind = command_kind_of(item.json);
    item.seconds = fmin(item.seconds + seconds_in(item.json, "timestamp", 0), SECONDS_MAX);
    if (item.kind <= COMMAND_SPAWN_POWER_UP) {
        item.position = member(item.json, "position");
        item.name = member_text(item.json, "enemyId", member_text(item.json, "kind", ""));
    }
    add(list, item);
    if (item.kind == COMMAND_REPEAT) {
        add_rounds(list, item);
    } else if (item.kind == COMMAND_RANDOM) {
        add_choices(list, item);
    }
}

static void add_wave(ItemList *list, TimelineItem item)
{
    const cJSON *enemies = member(item.level_entry, "enemies");

    item.is_in_wave = true;
    item.seconds = seconds_in(item.level_entry, "startTime", 0);
    if (cJSON_GetArraySize(enemies) == 0) {
        add(list, item); /* so that it can still be picked */
    }
    cJSON_ArrayForEach (item.json, enemies) {
        item.kind = COMMAND_SPAWN_ENEMY;
        item.position = item.json;
        item.name = member_text(item.json, "type", "");
        item.seconds += seconds_in(item.json, "delayAfterPrevious", 0);
        add(list, item);
    }
}

double timeline_item_delay(const TimelineItem *item, int enemy)
{
    int intervals = item->formation == FORMATION_MIRRORED ? enemy / 2 : enemy;
    return intervals * item->interval;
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
    ItemList list = {items, level_json_field(level), 0};

    for (int i = 0; i < (int)level_entries->len; i++) {
        cJSON *level_entry = level_entries->pdata[i];
        TimelineItem item = {level_entry, i, level_entry, .kind = COMMAND_UNKNOWN, .name = ""};
        (i < command_count ? add_command : add_wave)(&list, item);
    }
    g_array_sort(items, compare_times); /* stable, so ties keep the file's order */
    return items;
}
