#include "tools/authoring/schema.h"

#include "server/content/level.h"
#include "shared/json/json.h"
#include "shared/json/shape.h"

#include <ctype.h>

#define IGNORED_KEYS "^(comment|\\$schema)$"

/* Shapes that have a name go into `definitions`, once. */
static cJSON *schema_of(const Shape *shape, cJSON *definitions);

static cJSON *add_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_word(cJSON *array, const char *word)
{
    cJSON_AddItemToArray(array, cJSON_CreateString(word));
}

/* JSON Schema's patterns have no flag for ignoring case. */
static void add_any_case(cJSON *schema, const cJSON *words)
{
    char pattern[2048] = "";
    FILE *stream = fmemopen(pattern, sizeof pattern - 1, "w");
    const cJSON *word = NULL;

    cJSON_ArrayForEach (word, words) {
        fputs(word == words->child ? "^(" : "|", stream);
        for (const char *c = word->valuestring; *c != '\0'; c++) {
            fprintf(stream, "[%c%c]", tolower(*c), toupper(*c));
        }
    }
    fputs(")$", stream);
    fclose(stream);
    cJSON_AddStringToObject(schema, "pattern", pattern);
}

/* The list is what editors complete from. Takes ownership of `words`. */
static void fill_words(cJSON *schema, cJSON *words)
{
    cJSON_AddStringToObject(schema, "type", "string");
    cJSON *ways = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON_AddItemToObject(add_object(ways), "enum", words);
    add_any_case(add_object(ways), words);
}

static void fill_choice(cJSON *schema, const Shape *shape)
{
    cJSON *words = cJSON_CreateArray();
    for (const char *const *choice = shape->choices; *choice != NULL; choice++) {
        add_word(words, *choice);
    }
    fill_words(schema, words);
}

static cJSON *fill_object(cJSON *schema, const Shape *shape, cJSON *definitions)
{
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");

    FOR_EACH_PROPERTY (key, shape) {
        cJSON *property = schema_of(key->shape, definitions);
        cJSON_AddStringToObject(property, "description", key->help);
        cJSON_AddItemToObject(properties, key->name, property);
        if (key->required) {
            add_word(required, key->name);
        }
    }
    cJSON_AddTrueToObject(cJSON_AddObjectToObject(schema, "patternProperties"), IGNORED_KEYS);
    cJSON_AddFalseToObject(schema, "additionalProperties");
    return properties;
}

/* Requires the key "type", and gives its schema to fill in. */
static cJSON *add_tag(cJSON *schema)
{
    add_word(cJSON_AddArrayToObject(schema, "required"), "type");
    return cJSON_AddObjectToObject(cJSON_AddObjectToObject(schema, "properties"), "type");
}

static void fill_variant(cJSON *schema, const Shape *shape, cJSON *definitions)
{
    cJSON *tag = add_tag(schema);
    cJSON *names = cJSON_CreateArray();
    cJSON *cases = cJSON_AddArrayToObject(schema, "allOf");

    for (const Shape *variant = shape->variants; variant->name != NULL; variant++) {
        cJSON *name = cJSON_CreateStringArray(&variant->name, 1);
        cJSON *rule = add_object(cases);
        add_any_case(add_tag(cJSON_AddObjectToObject(rule, "if")), name);
        cJSON_Delete(name);

        cJSON *properties =
            fill_object(cJSON_AddObjectToObject(rule, "then"), variant, definitions);
        cJSON_AddStringToObject(cJSON_AddObjectToObject(properties, "type"), "description",
                                variant->help);
        add_word(names, variant->name);
    }
    fill_words(tag, names);
}

static void fill(cJSON *schema, const Shape *shape, cJSON *definitions)
{
    static const struct {
        const char *type, *min, *max;
    } words[SHAPE_KIND_COUNT] = {
        [SHAPE_OBJECT] = {"object", NULL, NULL},
        [SHAPE_VARIANT] = {"object", NULL, NULL},
        [SHAPE_DICTIONARY] = {"object", NULL, NULL},
        [SHAPE_LIST] = {"array", "minItems", "maxItems"},
        [SHAPE_NUMBER] = {"number", "minimum", "maximum"},
        [SHAPE_WHOLE] = {"integer", "minimum", "maximum"},
        [SHAPE_TEXT] = {"string", "minLength", "maxLength"},
        [SHAPE_FLAG] = {"boolean", NULL, NULL},
    };
    if (words[shape->kind].type != NULL) {
        cJSON_AddStringToObject(schema, "type", words[shape->kind].type);
    }
    if (words[shape->kind].min != NULL) {
        cJSON_AddNumberToObject(schema, words[shape->kind].min,
                                shape->kind == SHAPE_TEXT ? 1 : shape->min);
        cJSON_AddNumberToObject(schema, words[shape->kind].max, shape->max);
    }
    if (shape->kind == SHAPE_OBJECT) {
        fill_object(schema, shape, definitions);
    } else if (shape->kind == SHAPE_VARIANT) {
        fill_variant(schema, shape, definitions);
    } else if (shape->kind == SHAPE_CHOICE) {
        fill_choice(schema, shape);
    } else if (shape->kind == SHAPE_LIST) {
        cJSON_AddItemToObject(schema, "items", schema_of(shape->item, definitions));
    } else if (shape->kind == SHAPE_DICTIONARY) {
        cJSON_AddTrueToObject(cJSON_AddObjectToObject(schema, "patternProperties"), IGNORED_KEYS);
        cJSON_AddItemToObject(schema, "additionalProperties", schema_of(shape->item, definitions));
    } else if (shape->kind == SHAPE_EITHER) {
        cJSON *ways = cJSON_AddArrayToObject(schema, "anyOf");
        cJSON_AddItemToArray(ways, schema_of(shape->item, definitions));
        cJSON_AddItemToArray(ways, schema_of(shape->other, definitions));
    }
}

static cJSON *schema_of(const Shape *shape, cJSON *definitions)
{
    cJSON *schema = cJSON_CreateObject();
    char reference[64];

    if (shape->name == NULL) {
        fill(schema, shape, definitions);
        return schema;
    }
    if (!cJSON_HasObjectItem(definitions, shape->name)) {
        fill(cJSON_AddObjectToObject(definitions, shape->name), shape, definitions);
    }
    snprintf(reference, sizeof reference, "#/definitions/%s", shape->name);
    cJSON_AddStringToObject(schema, "$ref", reference);
    return schema;
}

char *schema_print(void)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *definitions = cJSON_CreateObject();

    cJSON_AddStringToObject(root, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(root, "$comment", "Written by crownfire-tool schema. Do not edit.");
    cJSON_AddStringToObject(root, "title", "Crownfire level, version 1");
    fill(root, &level_shape, definitions);
    cJSON_AddItemToObject(root, "definitions", definitions);

    char *text = cJSON_Print(root);
    cJSON_Delete(root);
    return text;
}
