#include "tools/editor/model/pieces.h"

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

bool piece_is_wait(const Piece *piece)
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

static void add(GArray *pieces, Piece piece, FileUnits field)
{
    piece.position = cJSON_IsObject(piece.position) ? piece.position : NULL;
    piece.at = point_read(piece.position, field);
    piece.count = (int)within(member_number(piece.json, "count", 1), 1, GROUP_MAX);
    piece.interval = seconds_in(piece.json, "interval", 1);
    piece.played = piece.seconds;
    g_array_append_val(pieces, piece);
}

static void add_command(GArray *pieces, Piece piece, FileUnits field)
{
    piece.kind = command_kind_of(piece.record);
    piece.seconds = seconds_in(piece.record, "timestamp", 0);
    if (piece.kind <= COMMAND_SPAWN_POWER_UP) {
        piece.position = member(piece.record, "position");
        piece.name = member_text(piece.record, "enemyId", member_text(piece.record, "kind", ""));
    }
    add(pieces, piece, field);
}

static void add_wave(GArray *pieces, Piece piece, FileUnits field)
{
    const cJSON *enemies = member(piece.record, "enemies");

    piece.seconds = seconds_in(piece.record, "startTime", 0);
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
    int64_t first = units_microseconds(((const Piece *)a)->seconds);
    int64_t second = units_microseconds(((const Piece *)b)->seconds);
    return (first > second) - (first < second);
}

GArray *pieces_list(const cJSON *level)
{
    g_autoptr(GPtrArray) records = records_list(level);
    int command_count = cJSON_GetArraySize(records_commands(level));
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    FileUnits field = records_field(level);

    for (int i = 0; i < (int)records->len; i++) {
        cJSON *record = records->pdata[i];
        Piece piece = {record, i, record, .kind = COMMAND_UNKNOWN, .name = ""};
        (i < command_count ? add_command : add_wave)(pieces, piece, field);
    }
    g_array_sort(pieces, compare_times); /* stable, so ties keep the file's order */
    return pieces;
}
