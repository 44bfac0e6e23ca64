#include "tools/editor/model/add_definition.h"

#include "tools/editor/model/edits.h"

#include <string.h>

enum { NEW_SPRITE_HEIGHT = 7 };

#define NEW_SPRITE_ROW "........."

static const Value *find_shipped(const Value *dictionary, const char *name)
{
    FOR_EACH_ITEM (definition, dictionary) {
        if (g_ascii_strcasecmp(definition->key, name) == 0) {
            return definition;
        }
    }
    return NULL;
}

static cJSON *add_list(cJSON *parent)
{
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(parent, list);
    return list;
}

static cJSON *make_sprite(const Value *shipped)
{
    const Value *shipped_frames = value_get(shipped, "frames");
    const Value *legs = value_get(shipped, "legs");
    cJSON *sprite = cJSON_CreateObject();
    cJSON *frames = cJSON_AddArrayToObject(sprite, "frames");

    FOR_EACH_ITEM (frame, shipped_frames) {
        cJSON *rows = add_list(frames);
        FOR_EACH_ITEM (row, frame) {
            cJSON_AddItemToArray(rows, cJSON_CreateString(row->text));
        }
    }
    if (value_has(shipped, "fps")) {
        member_set_number(sprite, "fps", value_number(shipped, "fps", 0));
    }
    if (legs != NULL) {
        cJSON *copy = cJSON_AddObjectToObject(sprite, "legs");
        member_set_number(copy, "count", value_number(legs, "count", 0));
        member_set_number(copy, "length", value_number(legs, "length", 0));
    }
    if (shipped == NULL) {
        cJSON *rows = add_list(frames);
        for (int y = 0; y < NEW_SPRITE_HEIGHT; y++) {
            cJSON_AddItemToArray(rows, cJSON_CreateString(NEW_SPRITE_ROW));
        }
    }
    return sprite;
}

static cJSON *make_enemy(const cJSON *level, const Catalogue *catalogue, const char *name)
{
    bool has_sprite = cJSON_GetObjectItem(member(level, "sprites"), name) != NULL ||
                      find_shipped(catalogue->sprites, name) != NULL;
    cJSON *enemy = cJSON_CreateObject();

    cJSON_AddStringToObject(enemy, "sprite", has_sprite ? name : "basic");
    return enemy;
}

const char *definition_add(Document *document, const Catalogue *catalogue, const char *section,
                           const char *name)
{
    cJSON *dictionary = member(document->level, section);

    if (name[0] == '\0' ||
        name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] != '\0') {
        return "Use letters, digits, - and _";
    }
    if (dictionary != NULL && !cJSON_IsObject(dictionary)) {
        return "Mend the level's problems first";
    }
    if (cJSON_GetObjectItem(dictionary, name) != NULL || strcmp(name, "comment") == 0) {
        return "That name is taken";
    }
    Edit edit = edit_begin(document);
    edit_make_object(edit);
    if (dictionary == NULL) {
        dictionary = cJSON_AddObjectToObject(document->level, section);
        edit_move_timeline_last(edit);
    }
    member_set(dictionary, name,
               strcmp(section, "sprites") == 0 ? make_sprite(find_shipped(catalogue->sprites, name))
                                               : make_enemy(document->level, catalogue, name));
    edit_commit(edit);
    return NULL;
}
