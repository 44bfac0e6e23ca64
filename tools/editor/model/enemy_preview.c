#include "tools/editor/model/enemy_preview.h"

#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/shipped_json.h"

static const Point entrance = {GRID_WIDTH, 18};
static const Point firing_place = {56, 20};

/* By reference, as definitions may be megabytes. */
static void share_members(cJSON *to, const cJSON *from, const char *const *keys)
{
    for (; *keys != NULL; keys++) {
        if (member(from, *keys) != NULL) {
            cJSON_DeleteItemFromObjectCaseSensitive(to, *keys);
            cJSON_AddItemReferenceToObject(to, *keys, member(from, *keys));
        }
    }
}

/* A named behaviour is shown on the first of the level's kinds that has it as its own. */
static const char *kind_for(const cJSON *level, Owner owner)
{
    const cJSON *kinds = member(level, "enemies");

    if (owner.kind != OWNER_BEHAVIOR) {
        return owner.name;
    }
    for (const cJSON *kind = cJSON_IsObject(kinds) ? kinds->child : NULL; kind != NULL;
         kind = kind->next) {
        if (g_ascii_strcasecmp(member_text(kind, "behavior", ""), owner.name) == 0) {
            return kind->string;
        }
    }
    return "basic";
}

static void fire_only(cJSON *spawn, const cJSON *fire, const cJSON *level)
{
    cJSON *tree = shipped_json_example(
        "{'type': 'sequence', 'children': [{'type': 'wait', 'duration': 1}]}", level);
    cJSON *children = member(tree, "children");

    json_insert_before(children, cJSON_Duplicate(fire, true), children->child);
    member_set(spawn, "behavior", tree);
    member_set(spawn, "position", point_create(level_json_field(level), firing_place));
    member_set(spawn, "speed", level_text_number(0));
    member_set(spawn, "shots", cJSON_CreateArray());
}

char *enemy_preview_text(cJSON *level, char *const *path, bool as_boss)
{
    static const char *const level_keys[] = {"field",   "theme",     "hud", "sprites",
                                             "enemies", "behaviors", NULL};
    static const char *const spawn_keys[] = {"behavior", "speed", "position", NULL};
    Owner owner = outline_owner_at(level, path);
    if (owner.json == NULL) {
        return NULL;
    }
    OutlineLine line = outline_line_at(level, path);
    cJSON *preview = cJSON_CreateObject();
    cJSON *spawn = cJSON_CreateObject();
    bool stays_put = owner.kind == OWNER_ENEMY && member_number(owner.json, "speed", 1) == 0;

    share_members(preview, level, level_keys);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(preview, "commands"), spawn);
    cJSON_AddStringToObject(spawn, "type", as_boss ? "SpawnBoss" : "SpawnEnemy");
    member_set_number(spawn, "timestamp", ENEMY_PREVIEW_START_SECONDS);
    cJSON_AddStringToObject(spawn, "enemyId", kind_for(level, owner));
    member_set(spawn, "position",
               point_create(level_json_field(level), stays_put ? firing_place : entrance));
    share_members(spawn, owner.spawn, spawn_keys);
    if (line.kind == OUTLINE_NODE && node_kind_of(line.json) == NODE_FIRE) {
        fire_only(spawn, line.json, level);
    } else if (owner.kind == OWNER_BEHAVIOR) {
        cJSON_AddStringToObject(spawn, "behavior", owner.name);
    }
    char *text = level_text_print(preview);
    cJSON_Delete(preview);
    return text;
}
