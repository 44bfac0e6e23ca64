#include "tools/editor/model/shipped_json.h"

#include <string.h>

const Value *shipped_section(const Catalogue *catalogue, const char *section)
{
    return strcmp(section, "sprites") == 0   ? catalogue->sprites
           : strcmp(section, "enemies") == 0 ? catalogue->enemies
                                             : catalogue->behaviors;
}

static cJSON *json_of(const Value *value)
{
    const Shape *shape = value->shape;

    switch (shape->kind) {
    case SHAPE_NUMBER:
    case SHAPE_WHOLE:
        return level_text_number(value->number);
    case SHAPE_TEXT:
        return cJSON_CreateString(value->text);
    case SHAPE_CHOICE:
        return cJSON_CreateString(shape->choices[(int)value->number]);
    case SHAPE_FLAG:
        return cJSON_CreateBool(value->number != 0);
    default:
        break;
    }
    cJSON *json = shape->kind == SHAPE_LIST ? cJSON_CreateArray() : cJSON_CreateObject();
    if (shape->help != NULL) { /* a variant */
        cJSON_AddStringToObject(json, "type", shape->name);
    }
    FOR_EACH_ITEM (item, value) {
        if (shape->kind == SHAPE_LIST) {
            cJSON_AddItemToArray(json, json_of(item));
        } else {
            member_set(json, item->key, json_of(item));
        }
    }
    return json;
}

static void scale(cJSON *object, const char *key, double factor)
{
    if (member(object, key) != NULL) {
        member_set_number(object, key, member_number(object, key, 0) * factor);
    }
}

static void convert_from_pixels(cJSON *json, FileUnits field)
{
    double across = field.width / GRID_WIDTH;
    double down = field.height / GRID_HEIGHT;

    if (g_strcmp0(json->string, "to") == 0) {
        point_write(json, field, point_read(json, level_json_field(NULL)));
        return;
    }
    scale(json, "x", across);
    scale(json, "y", field.centred ? -down : down);
    scale(json, "speed", across);
    scale(json, "finalSpeed", across);
    if (strcmp(member_text(json, "type", ""), "ship") == 0) {
        scale(json, "within", cJSON_IsTrue(member(json, "vertically")) ? down : across);
    }
    for (cJSON *item = json->child; item != NULL; item = item->next) {
        convert_from_pixels(item, field);
    }
}

cJSON *shipped_json_copy(const Catalogue *catalogue, const char *section, const char *name,
                         const cJSON *level)
{
    const Value *dictionary = shipped_section(catalogue, section);

    FOR_EACH_ITEM (definition, dictionary) {
        if (g_ascii_strcasecmp(definition->key, name) == 0) {
            cJSON *json = json_of(definition);
            convert_from_pixels(json, level_json_field(level));
            return json;
        }
    }
    return NULL;
}

cJSON *shipped_json_example(const char *text, const cJSON *level)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    cJSON *json = level_text_parse_own(quoted);

    convert_from_pixels(json, level_json_field(level));
    return json;
}
