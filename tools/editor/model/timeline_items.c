#include "tools/editor/model/timeline_items.h"

#include "server/content/sections.h"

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

bool timeline_item_is_wait(const TimelineItem *piece)
{
    return piece->kind == COMMAND_CUTSCENE ||
           (piece->kind >= COMMAND_WAIT_UNTIL_CLEAR && piece->kind <= COMMAND_WAIT_FOR_BOSS_PHASE);
}

static double within(double value, double low, double high)
{
    return fmax(low, fmin(value, high));
}

static double seconds_in(const cJSON *object, const char *key, double otherwise)
{
    return within(member_number(object, key, otherwise), 0, SECONDS_MAX);
}

static void add(GArray *pieces, TimelineItem piece, FileUnits field)
{
    piece.position = cJSON_IsObject(piece.position) ? piece.position : NULL;
    piece.at = point_read(piece.position, field);
    piece.count = (int)within(member_number(piece.json, "count", 1), 1, GROUP_MAX);
    piece.interval = seconds_in(piece.json, "interval", 1);
    piece.played = piece.seconds;
    g_array_append_val(pieces, piece);
}

static void add_command(GArray *pieces, TimelineItem piece, FileUnits field)
{
    piece.kind = command_kind_of(piece.level_entry);
    piece.seconds = seconds_in(piece.level_entry, "timestamp", 0);
    if (piece.kind <= COMMAND_SPAWN_POWER_UP) {
        piece.position = member(piece.level_entry, "position");
        piece.name =
            member_text(piece.level_entry, "enemyId", member_text(piece.level_entry, "kind", ""));
    }
    add(pieces, piece, field);
}

static void add_wave(GArray *pieces, TimelineItem piece, FileUnits field)
{
    const cJSON *enemies = member(piece.level_entry, "enemies");

    piece.seconds = seconds_in(piece.level_entry, "startTime", 0);
    if (cJSON_GetArraySize(enemies) == 0) {
        add(pieces, piece, field); /* so that it can still be picked */
    }
    cJSON_ArrayForEach (piece.json, enemies) {
        piece.kind = COMMAND_SPAWN_ENEMY;
        piece.position = piece.json;
        piece.name = member_text(piece.json, "type", "");
        piece.seconds += seconds_in(piece.json, "delayAfterPrevious", 0);
        add(pieces, piece, field);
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
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(TimelineItem));
    FileUnits field = level_json_field(level);

    for (int i = 0; i < (int)level_entries->len; i++) {
        cJSON *level_entry = level_entries->pdata[i];
        TimelineItem piece = {level_entry, i, level_entry, .kind = COMMAND_UNKNOWN, .name = ""};
        (i < command_count ? add_command : add_wave)(pieces, piece, field);
    }
    g_array_sort(pieces, compare_times); /* stable, so ties keep the file's order */
    return pieces;
}
