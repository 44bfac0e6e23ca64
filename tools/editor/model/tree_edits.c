#include "tools/editor/model/tree_edits.h"

#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/outline.h"
#include "tools/editor/model/shipped_json.h"

#include <math.h>
#include <string.h>

enum { PART_STEP_PIXELS = 8, NEW_BOSS_HEALTH = 40 };

#define NO_LINE "Choose an enemy or a behaviour first, in the Enemies tab."
#define NO_NODE "Choose a node of the tree first."

#define NEW_PHASE                                                                           \
    "{'type': 'sequence', 'children': [{'type': 'health'}, {'type': 'phase'},"              \
    " {'type': 'move', 'to': {'x': 56, 'y': 18}},"                                          \
    " {'type': 'repeat', 'child': {'type': 'sequence', 'children': ["                       \
    "{'type': 'fire', 'gun': {'type': 'ring', 'speed': 22}}, {'type': 'wait', 'duration': " \
    "1.2}]}}]}"

static OutlineLine inspected_line(const Document *document)
{
    return outline_line_at(document->level, document->inspected);
}

static Owner inspected_owner(const Document *document)
{
    return outline_owner_at(document->level, document->inspected);
}

static const char *finish(Document *document, const cJSON *inspected)
{
    document_inspect(document, inspected);
    document_commit(document);
    return NULL;
}

/* The line one level up; NULL for the first. */
static cJSON *holder_of(const Document *document, const cJSON *json)
{
    cJSON *top = inspected_owner(document).json;
    cJSON *parent = json_parent(top, json);

    return cJSON_IsArray(parent) ? json_parent(top, parent) : parent;
}

/* NULL unless it is a branch, with a list where a list belongs. */
static const char *children_key(const cJSON *node)
{
    const char *key = node_children_key(node_kind_of(node));
    const cJSON *children = member(node, "children");

    return children == NULL || cJSON_IsArray(children) ? key : NULL;
}

static void put_beside(Document *document, cJSON *target, cJSON *node, TreePlace place);

static void put_under(Document *document, cJSON *holder, const char *key, cJSON *node)
{
    cJSON *held = member(holder, key);
    bool is_list = g_str_equal(key, "children");

    if (is_list) {
        cJSON_AddItemToArray(held != NULL ? held : cJSON_AddArrayToObject(holder, key), node);
    } else if (held == NULL) {
        member_set(holder, key, node);
    } else if (node_kind_of(held) == NODE_SEQUENCE && children_key(held) != NULL) {
        put_under(document, held, "children", node);
    } else {
        put_beside(document, held, node, TREE_AFTER);
    }
}

static cJSON *wrap(Document *document, cJSON *node, NodeKind kind)
{
    cJSON *branch = node_create(kind, document->level);

    json_exchange(json_parent(document->level, node), node, branch);
    put_under(document, branch, node_children_key(kind), node);
    return branch;
}

static void put_beside(Document *document, cJSON *target, cJSON *node, TreePlace place)
{
    if (!cJSON_IsArray(json_parent(document->level, target))) {
        wrap(document, target, NODE_SEQUENCE);
    }
    json_insert_before(json_parent(document->level, target), node,
                       place == TREE_BEFORE ? target : target->next);
}

static void put(Document *document, cJSON *target, cJSON *node, TreePlace place)
{
    if (place == TREE_INTO && children_key(target) != NULL) {
        put_under(document, target, children_key(target), node);
    } else {
        put_beside(document, target, node, place);
    }
}

const char *tree_add(Document *document, cJSON *node)
{
    OutlineLine line = inspected_line(document);
    cJSON *owner = inspected_owner(document).json;

    if (line.kind == OUTLINE_NOTHING || (line.kind != OUTLINE_NODE && !cJSON_IsObject(owner))) {
        cJSON_Delete(node);
        return NO_LINE;
    }
    document_begin(document);
    if (line.kind == OUTLINE_NODE) {
        put(document, line.json, node, TREE_INTO);
    } else {
        put_under(document, owner, "behavior", node);
    }
    return finish(document, node);
}

const char *tree_paste(Document *document, const char *text)
{
    Report report = {0};
    cJSON *node = level_text_parse("", text, strlen(text), &report);

    report_free(&report);
    if (!cJSON_IsString(node) && node_kind_of(node) == NODE_KIND_COUNT) {
        cJSON_Delete(node);
        return "The clipboard holds no node of a behaviour.";
    }
    return tree_add(document, node);
}

static cJSON *detach(Document *document, cJSON *json)
{
    cJSON_DetachItemViaPointer(json_parent(document->level, json), json);
    g_clear_pointer(&json->string, cJSON_free);
    return json;
}

const char *tree_remove(Document *document)
{
    OutlineLine line = inspected_line(document);
    if (line.kind == OUTLINE_NOTHING) {
        return NO_LINE;
    }
    cJSON *parent = json_parent(document->level, line.json);
    cJSON *holder = holder_of(document, line.json);
    cJSON *next = cJSON_IsArray(parent) && line.json->next != NULL ? line.json->next : holder;

    document_begin(document);
    cJSON_Delete(detach(document, line.json));
    if (line.kind == OUTLINE_PART && parent->child == NULL) {
        cJSON_Delete(detach(document, parent));
    }
    return finish(document, next);
}

const char *tree_wrap(Document *document, NodeKind branch)
{
    OutlineLine line = inspected_line(document);
    if (line.kind != OUTLINE_NODE) {
        return NO_NODE;
    }
    document_begin(document);
    return finish(document, wrap(document, line.json, branch));
}

static const char *replace(Document *document, cJSON *old, cJSON *node)
{
    json_exchange(json_parent(document->level, old), old, node);
    cJSON_Delete(old);
    return finish(document, node);
}

static const char *write_out(Document *document, const Catalogue *catalogue, cJSON *name)
{
    const cJSON *own = cJSON_GetObjectItem(member(document->level, "behaviors"), name->valuestring);
    cJSON *copy =
        own != NULL ? cJSON_Duplicate(own, true)
                    : shipped_json_copy(catalogue, "behaviors", name->valuestring, document->level);
    if (copy == NULL) {
        return "No behaviour has that name.";
    }
    document_begin(document);
    return replace(document, name, copy);
}

const char *tree_unwrap(Document *document, const Catalogue *catalogue)
{
    OutlineLine line = inspected_line(document);
    if (line.kind == OUTLINE_NODE && cJSON_IsString(line.json)) {
        return write_out(document, catalogue, line.json);
    }
    const char *key = line.kind == OUTLINE_NODE ? children_key(line.json) : NULL;
    cJSON *held = key != NULL ? member(line.json, key) : NULL;
    cJSON *first = held != NULL && cJSON_IsArray(held) ? held->child : held;
    if (first == NULL) {
        return "Choose a branch with something in it, or a behaviour's name.";
    }
    cJSON *parent = json_parent(document->level, line.json);
    if (first != held && first->next != NULL && !cJSON_IsArray(parent)) {
        return "There is room for only one node in its place.";
    }
    document_begin(document);
    while (first != held && first->next != NULL) {
        json_insert_before(parent, detach(document, held->child->prev), line.json->next);
    }
    return replace(document, line.json, detach(document, first));
}

static OutlineKind kind_of_line(const Document *document, const cJSON *json)
{
    g_auto(GStrv) path = json_path_to(document->level, json);
    return outline_line_at(document->level, path).kind;
}

const char *tree_move_to(Document *document, TreePlace place, cJSON *target)
{
    OutlineLine line = inspected_line(document);

    if (line.depth == 0 || target == NULL || kind_of_line(document, target) != line.kind) {
        return "It cannot go there.";
    }
    if (target == line.json || json_parent(line.json, target) != NULL) {
        return "A node cannot go inside itself.";
    }
    document_begin(document);
    put(document, target, detach(document, line.json), place);
    return finish(document, line.json);
}

const char *tree_move(Document *document, TreeStep step)
{
    cJSON *json = inspected_line(document).json;
    if (json == NULL) {
        return NO_NODE;
    }
    cJSON *parent = json_parent(document->level, json);
    cJSON *above = cJSON_IsArray(parent) && parent->child != json ? json->prev : NULL;
    cJSON *below = cJSON_IsArray(parent) ? json->next : NULL;

    switch (step) {
    case TREE_UP:
        return tree_move_to(document, TREE_BEFORE, above);
    case TREE_DOWN:
        return tree_move_to(document, TREE_AFTER, below);
    case TREE_OUT:
        return tree_move_to(document, TREE_AFTER, holder_of(document, json));
    default:
        return children_key(above) != NULL ? tree_move_to(document, TREE_INTO, above)
                                           : "There is no branch just above it.";
    }
}

static cJSON *first_child(const cJSON *node)
{
    const cJSON *children = member(node, "children");
    return cJSON_IsArray(children) ? children->child : NULL;
}

/* The health at which this child of a selector takes over, or 0 if it is no phase. */
static double threshold_of(const cJSON *child)
{
    return node_kind_of(child) == NODE_SEQUENCE ? member_number(first_child(child), "atMost", 0)
                                                : 0;
}

/* A kind with the default health dies at the first hit, before any later phase. */
static void prepare_for_phases(const Document *document, cJSON *kind)
{
    if (member(kind, "health") == NULL) {
        member_set_number(kind, "health", NEW_BOSS_HEALTH);
        if (member(kind, "boss") == NULL) {
            cJSON_AddTrueToObject(kind, "boss");
        }
    }
    if (member(kind, "behavior") == NULL) {
        member_set(kind, "behavior", shipped_json_example(FIRST_TREE, document->level));
    }
}

const char *tree_add_phase(Document *document)
{
    Owner owner = inspected_owner(document);
    if (owner.json == NULL || (owner.kind == OWNER_ENEMY && !cJSON_IsObject(owner.json))) {
        return NO_LINE;
    }
    document_begin(document);
    if (owner.kind == OWNER_ENEMY) {
        prepare_for_phases(document, owner.json);
    }
    g_autoptr(GArray) lines = outline_lines(owner);
    cJSON *selector = NULL;
    double last_phase = 1;

    for (guint i = 0; i < lines->len; i++) {
        cJSON *node = g_array_index(lines, OutlineLine, i).json;
        last_phase = fmax(last_phase, member_number(node, "phase", 1));
        if (selector == NULL && node_kind_of(node) == NODE_SELECTOR &&
            threshold_of(first_child(node)) > 0) {
            selector = node;
        }
    }
    double threshold = selector != NULL ? threshold_of(first_child(selector)) / 2 : 0.5;
    if (selector == NULL) {
        selector =
            wrap(document, owner.kind == OWNER_ENEMY ? member(owner.json, "behavior") : owner.json,
                 NODE_SELECTOR);
    }
    cJSON *phase = shipped_json_example(NEW_PHASE, document->level);
    member_set_number(first_child(phase), "atMost", threshold);
    member_set_number(first_child(phase)->next, "phase", last_phase + 1);
    put_beside(document, first_child(selector), phase, TREE_BEFORE);
    return finish(document, first_child(phase));
}

const char *tree_add_part(Document *document)
{
    Owner owner = inspected_owner(document);
    cJSON *parts = member(owner.json, "parts");

    if (owner.kind != OWNER_ENEMY || !cJSON_IsObject(owner.json) ||
        (parts != NULL && !cJSON_IsArray(parts))) {
        return "Parts belong to an enemy kind. Choose one first, in the Enemies tab.";
    }
    g_autofree char *text = g_strdup_printf("{'enemyId': 'cannon', 'at': {'x': -6, 'y': %d}}",
                                            cJSON_GetArraySize(parts) * PART_STEP_PIXELS);
    cJSON *part = shipped_json_example(text, document->level);

    document_begin(document);
    cJSON_AddItemToArray(parts != NULL ? parts : cJSON_AddArrayToObject(owner.json, "parts"), part);
    return finish(document, part);
}
