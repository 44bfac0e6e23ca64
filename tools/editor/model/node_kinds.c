#include "tools/editor/model/node_kinds.h"

#include "server/content/sections.h"
#include "tools/editor/model/shipped_json.h"

#include <string.h>

static const char *const starting_keys[NODE_KIND_COUNT] = {
    [NODE_SEQUENCE] = ", 'children': []",
    [NODE_SELECTOR] = ", 'children': []",
    [NODE_PARALLEL] = ", 'children': []",
    [NODE_RANDOM] = ", 'children': []",
    [NODE_COOLDOWN] = ", 'duration': 2",
    [NODE_HEALTH] = ", 'atMost': 0.5",
    [NODE_DAMAGED] = ", 'within': 0.3",
    [NODE_TIME] = ", 'after': 10",
    [NODE_SHIP] = ", 'within': 30",
    [NODE_MOVE] = ", 'to': {'x': 62, 'y': 18}",
    [NODE_ORBIT] = ", 'radius': {'x': 5, 'y': 8}, 'duration': 4",
    [NODE_CHASE] = ", 'duration': 1",
    [NODE_SPAWN] = ", 'enemyId': 'basic'",
    [NODE_FIRE] = ", 'gun': {'type': 'fan'}",
    [NODE_WAIT] = ", 'duration': 1",
    [NODE_PHASE] = ", 'phase': 2",
};

NodeKind node_kind_of(const cJSON *node)
{
    const char *type = member_text(node, "type", "");
    NodeKind kind = 0;

    while (kind < NODE_KIND_COUNT &&
           g_ascii_strcasecmp(node_shape.variants[kind].name, type) != 0) {
        kind++;
    }
    return kind;
}

NodeGroup node_group(NodeKind kind)
{
    return node_children_key(kind) != NULL            ? NODES_BRANCH
           : kind >= NODE_HEALTH && kind <= NODE_SHIP ? NODES_CONDITION
                                                      : NODES_ACTION;
}

const char *node_children_key(NodeKind kind)
{
    FOR_EACH_PROPERTY (key, &node_shape.variants[kind]) {
        if (key->shape == &behavior_shape || key->shape->item == &behavior_shape) {
            return key->name;
        }
    }
    return NULL;
}

cJSON *node_create(NodeKind kind, const cJSON *level)
{
    g_autofree char *text = g_strdup_printf("{'type': '%s'%s}", node_shape.variants[kind].name,
                                            starting_keys[kind] != NULL ? starting_keys[kind] : "");
    return shipped_json_example(text, level);
}

static void describe_keys(GString *words, const cJSON *object, const char *skipped)
{
    for (const cJSON *value = cJSON_IsObject(object) ? object->child : NULL; value != NULL;
         value = value->next) {
        if (strcmp(value->string, "type") == 0 || g_strcmp0(value->string, skipped) == 0) {
            continue;
        }
        g_string_append(words, words->len != 0 ? " · " : "");
        if (member(value, "type") != NULL) { /* a gun */
            g_string_append(words, member_text(value, "type", "?"));
            describe_keys(words, value, NULL);
        } else if (member(value, "x") != NULL) {
            g_string_append_printf(words, "%s %g, %g", value->string, member_number(value, "x", 0),
                                   member_number(value, "y", 0));
        } else if (cJSON_IsString(value)) {
            g_string_append(words, value->valuestring);
        } else if (cJSON_IsNumber(value) && strcmp(value->string, "duration") == 0) {
            g_string_append_printf(words, "%g s", value->valuedouble);
        } else if (cJSON_IsNumber(value)) {
            bool repeats_type = strcmp(value->string, member_text(object, "type", "")) == 0;
            g_string_append_printf(words, "%s%s%g", repeats_type ? "" : value->string,
                                   repeats_type ? "" : " ", value->valuedouble);
        } else {
            g_string_append_printf(words, "%s%s", cJSON_IsFalse(value) ? "not " : "",
                                   value->string);
        }
    }
}

char *node_describe(const cJSON *node)
{
    GString *words = g_string_new(NULL);

    describe_keys(words, node, node_children_key(node_kind_of(node)));
    return g_string_free(words, FALSE);
}
