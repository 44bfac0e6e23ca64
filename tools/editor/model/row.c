#include "tools/editor/model/row.h"

#include "server/content/sections.h"
#include "tools/editor/model/edits.h"

#include <stdlib.h>
#include <string.h>

enum { NEW_POINT_STEP_PIXELS = 16 };

static cJSON *child(const cJSON *parent, const char *step)
{
    return cJSON_IsArray(parent) && g_ascii_isdigit(step[0])
               ? cJSON_GetArrayItem(parent, (int)strtol(step, NULL, 10))
               : member(parent, step);
}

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

cJSON *row_value(const Row *row, cJSON *level_entry)
{
    for (char **step = row->steps; *step != NULL; step++) {
        level_entry = child(level_entry, *step);
    }
    return level_entry;
}

/* An object or a list that this leaves empty goes too, unless it is an item or an enemy kind. */
static void remove_at(cJSON *parent, char *const *steps)
{
    cJSON *value = child(parent, steps[0]);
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
        if (!cJSON_Compare(member(parent, steps[0]), value, true)) {
            member_set(parent, steps[0], cJSON_Duplicate(value, true));
        }
        return;
    }
    if (child(parent, steps[0]) == NULL) {
        member_set(parent, steps[0], cJSON_CreateObject());
    }
    put_at(child(parent, steps[0]), steps + 1, value);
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
        edit_make_object(edit);
        g_ptr_array_add(targets, edit.document->level);
    }
    return targets;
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
            if (removes) {
                remove_at(target, row->steps);
            } else {
                put_at(target, row->steps, value);
            }
            if (!removes && is_new && target == document->level) {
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
    cJSON *owner = targets->pdata[0];
    char **step = row->steps;

    for (; step[1] != NULL; step++) {
        owner = child(owner, *step);
    }
    if (child(owner, *step) == NULL) {
        member_set(owner, *step, cJSON_CreateArray());
    }
    cJSON *list = child(owner, *step);
    if (cJSON_IsArray(list)) {
        cJSON_AddItemToArray(list, next_item(row, owner, list, level_json_field(document->level)));
    }
    edit_commit(edit);
}
