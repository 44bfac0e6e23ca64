#include "tools/editor/model/outline.h"

#include "tools/editor/model/node_kinds.h"

#include <string.h>

static bool is_note(const cJSON *definition)
{
    return strcmp(definition->string, "comment") == 0 || strcmp(definition->string, "$schema") == 0;
}

static Owner owner_of_spawn(const cJSON *spawn)
{
    cJSON *tree = member(spawn, "behavior");

    return (Owner){OWNER_SPAWN, cJSON_IsObject(tree) ? tree : NULL,
                   member_text(spawn, "enemyId", member_text(spawn, "type", "")), spawn};
}

static Owner owner_of_definition(const char *section, cJSON *definition)
{
    bool is_enemy = strcmp(section, "enemies") == 0;

    if (definition == NULL || definition->string == NULL || is_note(definition)) {
        return (Owner){0};
    }
    return (Owner){is_enemy ? OWNER_ENEMY : OWNER_BEHAVIOR, definition, definition->string, NULL};
}

Owner outline_owner_at(cJSON *level, char *const *path)
{
    if (path == NULL || path[0] == NULL) {
        return (Owner){0};
    }
    if (strcmp(path[0], "enemies") == 0 || strcmp(path[0], "behaviors") == 0) {
        return owner_of_definition(
            path[0], path[1] != NULL ? member(member(level, path[0]), path[1]) : NULL);
    }
    for (; *path != NULL && strcmp(*path, "behavior") != 0; path++) {
        level = json_child(level, *path);
    }
    return *path != NULL ? owner_of_spawn(level) : (Owner){0};
}

static void add_definitions(GArray *owners, const cJSON *level, const char *section)
{
    const cJSON *dictionary = member(level, section);

    for (cJSON *item = cJSON_IsObject(dictionary) ? dictionary->child : NULL; item != NULL;
         item = item->next) {
        Owner owner = owner_of_definition(section, item);
        if (owner.json != NULL) {
            g_array_append_val(owners, owner);
        }
    }
}

/* Through the lists that Repeats, Randoms and waves hold. */
static void add_spawns(GArray *owners, guint most, const cJSON *list, const cJSON *wanted)
{
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item != NULL;
         item = item->next) {
        Owner owner = owner_of_spawn(item);
        if (owner.json != NULL && (owners->len < most || owner.json == wanted)) {
            g_array_append_val(owners, owner);
        }
        add_spawns(owners, most, item, wanted);
        add_spawns(owners, most, level_json_held(item), wanted);
        add_spawns(owners, most, member(item, "enemies"), wanted);
    }
}

GArray *outline_owners(cJSON *level, char *const *wanted)
{
    GArray *owners = g_array_new(FALSE, FALSE, sizeof(Owner));
    const cJSON *tree = outline_owner_at(level, wanted).json;

    add_definitions(owners, level, "enemies");
    add_definitions(owners, level, "behaviors");
    guint most = owners->len + OUTLINE_SPAWNS_MAX;
    add_spawns(owners, most, level_json_commands(level), tree);
    add_spawns(owners, most, level_json_waves(level), tree);
    return owners;
}

static void add_line(GArray *lines, OutlineLine line)
{
    if (line.json == NULL) {
        return;
    }
    g_array_append_val(lines, line);
    const char *key = line.kind == OUTLINE_NODE ? node_children_key(node_kind_of(line.json)) : NULL;
    cJSON *held = key != NULL ? member(line.json, key) : NULL;

    if (held == NULL || !cJSON_IsArray(held)) {
        add_line(lines, (OutlineLine){OUTLINE_NODE, held, line.depth + 1});
        return;
    }
    for (cJSON *child = held->child; child != NULL; child = child->next) {
        add_line(lines, (OutlineLine){OUTLINE_NODE, child, line.depth + 1});
    }
}

GArray *outline_lines(Owner owner)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(OutlineLine));

    if (owner.kind != OWNER_ENEMY) {
        add_line(lines, (OutlineLine){OUTLINE_NODE, owner.json, 0});
        return lines;
    }
    const cJSON *parts = member(owner.json, "parts");
    add_line(lines, (OutlineLine){OUTLINE_ENEMY, owner.json, 0});
    for (cJSON *part = cJSON_IsArray(parts) ? parts->child : NULL; part != NULL;
         part = part->next) {
        add_line(lines, (OutlineLine){OUTLINE_PART, part, 1});
    }
    add_line(lines, (OutlineLine){OUTLINE_NODE, member(owner.json, "behavior"), 1});
    return lines;
}

OutlineLine outline_line_at(cJSON *level, char *const *path)
{
    g_autoptr(GArray) lines = outline_lines(outline_owner_at(level, path));
    OutlineLine deepest = {0};

    for (; path != NULL && *path != NULL && lines->len != 0; path++) {
        level = json_child(level, *path);
        for (guint i = 0; i < lines->len; i++) {
            OutlineLine line = g_array_index(lines, OutlineLine, i);
            deepest = line.json == level ? line : deepest;
        }
    }
    return deepest;
}

OutlineLine outline_line_of_place(cJSON *level, const char *place)
{
    g_autoptr(GString) dotted = g_string_new(place);

    g_string_replace(dotted, "]", "", 0);
    g_auto(GStrv) path = g_strsplit_set(dotted->str, ".[", -1);
    return outline_line_at(level, path[0] != NULL ? path + 1 : NULL); /* past the $ */
}
