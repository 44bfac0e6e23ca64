#include "tools/editor/model/row.h"

#include "server/content/sections.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/json_path.h"
#include "tools/editor/model/node_kinds.h"

#include <string.h>

enum { NEW_POINT_STEP_PIXELS = 16 };

char *row_prompt(const Row *row)
{
    const Shape *shape = row->shape;

    if (row->mixed) {
        return g_strdup("they differ");
    }
    if (row->kind == ROW_JSON) {
        bool lists_numbers =
            shape != NULL && shape->kind == SHAPE_LIST && shape->item->kind == SHAPE_NUMBER;
        return g_strdup(lists_numbers ? "a list, like [1, 2.5]" : "JSON");
    }
    if (shape->kind == SHAPE_WHOLE) {
        return g_strdup_printf("%.0f to %.0f", shape->min, shape->max);
    }
    /* The first word of " seconds (24 h)". */
    return shape->unit != NULL ? g_strndup(shape->unit + 1, strcspn(shape->unit + 1, " "))
                               : g_strdup("");
}

const Shape *row_variant(const Shape *shape, const cJSON *object)
{
    static const Shape unknown = {.help = "Of no known type."};

    for (const Shape *variant = shape->variants; variant->name != NULL; variant++) {
        if (g_ascii_strcasecmp(variant->name, member_text(object, "type", "")) == 0) {
            return variant;
        }
    }
    return &unknown;
}

bool row_shape_has_key(const Shape *shape, const char *name)
{
    FOR_EACH_PROPERTY (key, shape) {
        if (strcmp(key->name, name) == 0) {
            return true;
        }
    }
    return false;
}

cJSON *row_value(const Row *row, cJSON *level_entry)
{
    return json_path_find(level_entry, row->steps);
}

/* An object or a list that this leaves empty goes too, unless it is an item or a definition. */
static void remove_at(cJSON *parent, char *const *steps)
{
    cJSON *value = json_child(parent, steps[0]);
    if (value == NULL) {
        return;
    }
    if (steps[1] != NULL) {
        remove_at(value, steps + 1);
    }
    if (steps[1] == NULL || (value->child == NULL && cJSON_IsObject(parent) &&
                             g_strcmp0(parent->string, "enemies") != 0)) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, value));
    }
}

static void put_at(cJSON *parent, char *const *steps, const cJSON *value)
{
    if (steps[1] == NULL) {
        /* The same number, spelt another way, is no change. */
        cJSON *old = json_child(parent, steps[0]);
        if (old == NULL) {
            member_set(parent, steps[0], cJSON_Duplicate(value, true));
        } else if (!cJSON_Compare(old, value, true)) {
            json_exchange(parent, old, cJSON_Duplicate(value, true));
            cJSON_Delete(old);
        }
        return;
    }
    if (json_child(parent, steps[0]) == NULL) {
        member_set(parent, steps[0], cJSON_CreateObject());
    }
    put_at(json_child(parent, steps[0]), steps + 1, value);
}

/* Ranges and names are left to the loader, which reports them as problems. */
static cJSON *parse(const Row *row, const char *text, char **problem)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    bool is_tree = row->takes_tree && trimmed[0] == '{';
    Report report = {0};

    bool is_flag = row->shape != NULL && row->shape->kind == SHAPE_FLAG;
    if (row->kind != ROW_NUMBER && row->kind != ROW_JSON && !is_tree && !is_flag) {
        return cJSON_CreateString(row->kind == ROW_TEXT ? text : trimmed);
    }
    g_autofree char *json =
        g_strconcat(row->kind == ROW_NUMBER && trimmed[0] == '.' ? "0" : "", trimmed, NULL);
    cJSON *value = level_text_parse("", json, strlen(json), &report);

    if (row->kind == ROW_NUMBER && !cJSON_IsNumber(value)) {
        *problem = g_strdup_printf("%s must be a number, such as 1.5", row->label);
    } else if (value == NULL) {
        *problem = g_strdup_printf("%s, %s: %s", row->label, report.problems[0].place,
                                   report.problems[0].cause);
    }
    report_free(&report);
    return value;
}

static GPtrArray *targets_of(Edit edit)
{
    GPtrArray *targets = document_selected(edit.document);

    if (targets->len == 0) {
        if (json_path_find(edit.document->level, edit.document->inspected) == NULL) {
            edit_make_object(edit);
        }
        g_ptr_array_add(targets, edit.document->level);
    }
    return targets;
}

/* The object that holds a row's value. */
static cJSON *owner_of(const Row *row, cJSON *target)
{
    for (char **step = row->steps; step[1] != NULL; step++) {
        target = json_child(target, *step);
    }
    return target;
}

/* A node or a gun that changes its type loses the old type's keys, and gains those it needs. */
static void change_type(const Shape *shape, cJSON *object, const Shape *old, const cJSON *level)
{
    const Shape *variant = row_variant(shape, object);

    if (variant == old) {
        return;
    }
    FOR_EACH_PROPERTY (key, old) {
        if (!row_shape_has_key(variant, key->name)) {
            cJSON_DeleteItemFromObjectCaseSensitive(object, key->name);
        }
    }
    if (shape == &node_shape && variant->name != NULL) {
        cJSON *example = node_create(node_kind_of(object), level);
        for (const cJSON *key = example->child; key != NULL; key = key->next) {
            if (member(object, key->string) == NULL) {
                member_set(object, key->string, cJSON_Duplicate(key, true));
            }
        }
        cJSON_Delete(example);
    }
}

static void set_in(const Row *row, cJSON *target, const cJSON *value, const cJSON *level)
{
    bool is_type = row->shape == &node_shape || row->shape == &gun_shape;
    const Shape *old =
        is_type && row->kind == ROW_CHOICE ? row_variant(row->shape, owner_of(row, target)) : NULL;

    if (value != NULL) {
        put_at(target, row->steps, value);
    } else {
        cJSON_DeleteItemFromObjectCaseSensitive(old != NULL ? owner_of(row, target) : NULL, "type");
    }
    if (old != NULL) {
        change_type(row->shape, owner_of(row, target), old, level);
    }
    if (value == NULL) {
        remove_at(target, row->steps);
    }
}

char *row_set(const Row *row, Document *document, const char *text)
{
    bool removes = text[strspn(text, " \t")] == '\0';
    char *problem = NULL;
    cJSON *value = removes ? NULL : parse(row, text, &problem);

    if (problem == NULL) {
        Edit edit = edit_begin(document);
        g_autoptr(GPtrArray) targets = targets_of(edit);
        for (guint i = 0; i < targets->len; i++) {
            cJSON *target = targets->pdata[i];
            bool is_new = member(target, row->steps[0]) == NULL;
            set_in(row, target, value, document->level);
            if (!removes && document->inspected == NULL && is_new && target == document->level) {
                edit_move_timeline_last(edit);
            }
        }
        edit_commit(edit);
    }
    cJSON_Delete(value);
    return problem;
}

static cJSON *next_command(const cJSON *last, FileUnits field)
{
    cJSON *command =
        last != NULL ? cJSON_Duplicate(last, true)
                     : level_text_parse_own(
                           "{\"type\": \"SpawnEnemy\", \"timestamp\": 0, \"enemyId\": \"basic\"}");

    if (last == NULL) {
        member_set(command, "position", point_create(field, (Point){GRID_WIDTH, GRID_HEIGHT / 2}));
    }
    member_set_number(command, "timestamp", member_number(last, "timestamp", -1) + 1);
    return command;
}

/* Like the last, but further on, so that it can be seen and picked up. */
static cJSON *next_item(const Row *row, const cJSON *owner, const cJSON *list, FileUnits field)
{
    const cJSON *last = list == NULL || list->child == NULL ? NULL : list->child->prev;

    if (row->shape->item == &point_shape) {
        const cJSON *position = member(owner, "position");
        Point at = point_read(last != NULL ? last : position != NULL ? position : owner, field);
        return point_create(field, (Point){at.x - NEW_POINT_STEP_PIXELS, at.y});
    }
    if (row->shape == &commands_shape) {
        return next_command(last, field);
    }
    if (row->shape->item == &commands_shape) {
        return cJSON_CreateArray();
    }
    cJSON *item = last != NULL ? cJSON_Duplicate(last, true) : cJSON_CreateObject();
    if (member(item, "type") != NULL && member_number(item, "delayAfterPrevious", 0) == 0) {
        member_set_number(item, "delayAfterPrevious", 0.5);
    }
    return item;
}

void row_append(const Row *row, Document *document)
{
    Edit edit = edit_begin(document);
    g_autoptr(GPtrArray) targets = targets_of(edit);
    cJSON *owner = owner_of(row, targets->pdata[0]);
    char **step = row->steps + g_strv_length(row->steps) - 1;

    if (json_child(owner, *step) == NULL) {
        member_set(owner, *step, cJSON_CreateArray());
    }
    cJSON *list = json_child(owner, *step);
    if (cJSON_IsArray(list)) {
        cJSON_AddItemToArray(list, next_item(row, owner, list, level_json_field(document->level)));
    }
    edit_commit(edit);
}
