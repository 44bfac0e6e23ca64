#include "tools/editor/model/level_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

double member_number(const cJSON *object, const char *key, double otherwise)
{
    const cJSON *value = member(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : otherwise;
}

const char *member_text(const cJSON *object, const char *key, const char *otherwise)
{
    const cJSON *value = member(object, key);
    return cJSON_IsString(value) ? value->valuestring : otherwise;
}

void member_set(cJSON *object, const char *key, cJSON *value)
{
    if (!cJSON_IsObject(object)) {
        cJSON_Delete(value);
    } else if (member(object, key) != NULL) {
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    } else {
        cJSON_AddItemToObject(object, key, value);
    }
}

void member_set_number(cJSON *object, const char *key, double value)
{
    const cJSON *old = member(object, key);
    if (old == NULL || (cJSON_IsNumber(old) && old->valuedouble != value)) {
        member_set(object, key, level_text_number(value));
    }
}

static cJSON *if_list(const cJSON *value)
{
    return cJSON_IsArray(value) ? (cJSON *)value : NULL;
}

cJSON *level_json_commands(const cJSON *level)
{
    return if_list(cJSON_IsObject(level) ? member(level, "commands") : level);
}

cJSON *level_json_waves(const cJSON *level)
{
    return if_list(member(level, "waves"));
}

GPtrArray *level_json_list(const cJSON *level)
{
    const cJSON *lists[] = {level_json_commands(level), level_json_waves(level)};
    GPtrArray *level_entries = g_ptr_array_new();
    cJSON *level_entry = NULL;

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_ArrayForEach (level_entry, lists[i]) {
            g_ptr_array_add(level_entries, level_entry);
        }
    }
    return level_entries;
}

cJSON *level_json_held(const cJSON *command)
{
    for (cJSON *value = cJSON_IsObject(command) ? command->child : NULL; value != NULL;
         value = value->next) {
        if (value->child != NULL && cJSON_IsArray(value) &&
            (strcmp(value->string, "commands") == 0 || strcmp(value->string, "choices") == 0)) {
            return value;
        }
    }
    return NULL;
}

void level_json_add_held(GPtrArray *commands, const cJSON *command)
{
    const cJSON *list = cJSON_IsArray(command) ? command : level_json_held(command);
    cJSON *held = NULL;

    cJSON_ArrayForEach (held, list) {
        if (cJSON_IsObject(held)) {
            g_ptr_array_add(commands, held);
        }
        level_json_add_held(commands, held);
    }
}

GPtrArray *level_json_selectable(const cJSON *level)
{
    GPtrArray *selectable = level_json_list(level);

    for (guint i = 0, count = selectable->len; i < count; i++) {
        level_json_add_held(selectable, selectable->pdata[i]);
    }
    return selectable;
}

GPtrArray *level_json_maps(const cJSON *level)
{
    GPtrArray *maps = g_ptr_array_new();
    cJSON *list = if_list(member(level, "map"));
    cJSON *map = member(level, "map");

    if (list == NULL && map != NULL) {
        g_ptr_array_add(maps, map);
    }
    cJSON_ArrayForEach (map, list) {
        g_ptr_array_add(maps, map);
    }
    return maps;
}

bool level_entry_is_wave(const cJSON *level_entry)
{
    return member(level_entry, "type") == NULL &&
           (member(level_entry, "startTime") != NULL || member(level_entry, "enemies") != NULL);
}

int level_json_find(const cJSON *level, const char *place, const char **rest)
{
    bool in_waves = g_str_has_prefix(place, "$.waves[");
    char *end = NULL;

    *rest = place + (place[0] == '$');
    if (!in_waves && !g_str_has_prefix(place, "$.commands[") && !g_str_has_prefix(place, "$[")) {
        return -1;
    }
    int index = (int)strtol(strchr(place, '[') + 1, &end, 10);
    if (*end != ']') {
        return -1;
    }
    *rest = end + 1;
    return index + (in_waves ? cJSON_GetArraySize(level_json_commands(level)) : 0);
}

FileUnits level_json_field(const cJSON *level)
{
    const cJSON *json = member(level, "field");
    FileUnits field = {member_number(json, "width", 0), member_number(json, "height", 0),
                       g_ascii_strcasecmp(member_text(json, "origin", ""), "center") == 0};
    bool usable = fmin(field.width, field.height) >= 1e-3 && fmax(field.width, field.height) <= 1e9;

    return usable ? field : (FileUnits){GRID_WIDTH, GRID_HEIGHT, false};
}

static int to_pixels(double units, double side, int pixels)
{
    return (int)lround(fmax(-COORDINATE_MAX, fmin(units * pixels / side, COORDINATE_MAX)));
}

Point point_read(const cJSON *point, FileUnits field)
{
    double x = member_number(point, "x", 0);
    double y = member_number(point, "y", 0);

    return (Point){to_pixels(field.centred ? x + field.width / 2 : x, field.width, GRID_WIDTH),
                   to_pixels(field.centred ? field.height / 2 - y : y, field.height, GRID_HEIGHT)};
}

static double to_units(double pixels, double units_per_pixel)
{
    double step = pow(10, floor(log10(units_per_pixel / 2)));
    return round(pixels * units_per_pixel / step) * step;
}

void point_write(cJSON *point, FileUnits field, Point at)
{
    Point old = point_read(point, field);
    double x = field.centred ? at.x - GRID_WIDTH / 2.0 : at.x;
    double y = field.centred ? GRID_HEIGHT / 2.0 - at.y : at.y;

    if (old.x != at.x || member(point, "x") == NULL) {
        member_set_number(point, "x", to_units(x, field.width / GRID_WIDTH));
    }
    if (old.y != at.y || member(point, "y") == NULL) {
        member_set_number(point, "y", to_units(y, field.height / GRID_HEIGHT));
    }
}

cJSON *point_create(FileUnits field, Point at)
{
    cJSON *point = cJSON_CreateObject();
    point_write(point, field, at);
    return point;
}
