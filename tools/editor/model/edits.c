#include "tools/editor/model/edits.h"

#include "server/content/units.h"
#include "tools/editor/model/json_path.h"
#include "tools/editor/model/timeline_items.h"

#include <math.h>
#include <string.h>

static const char *time_key(const cJSON *level_entry)
{
    return level_entry_is_wave(level_entry) ? "startTime" : "timestamp";
}

static double time_of(const cJSON *level_entry)
{
    return fmax(0, fmin(member_number(level_entry, time_key(level_entry), 0), SECONDS_MAX));
}

static int compare_times(const void *a, const void *b)
{
    int64_t first = units_microseconds(time_of(*(cJSON *const *)a));
    int64_t second = units_microseconds(time_of(*(cJSON *const *)b));
    return (first > second) - (first < second);
}

static bool is_in_order(const cJSON *list)
{
    const cJSON *level_entry = NULL;
    int64_t last = 0;

    cJSON_ArrayForEach (level_entry, list) {
        int64_t time = units_microseconds(time_of(level_entry));
        if (time < last) {
            return false;
        }
        last = time;
    }
    return true;
}

static void put_in_order(cJSON *list)
{
    if (is_in_order(list)) {
        return;
    }
    g_autoptr(GPtrArray) level_entries = g_ptr_array_new();

    while (list != NULL && list->child != NULL) {
        g_ptr_array_add(level_entries, cJSON_DetachItemViaPointer(list, list->child));
    }
    g_ptr_array_sort(level_entries, compare_times); /* stable: ties run in the file's order */
    for (guint i = 0; i < level_entries->len; i++) {
        cJSON_AddItemToArray(list, level_entries->pdata[i]);
    }
}

Edit edit_begin(Document *document)
{
    document_begin(document);
    return (Edit){document, is_in_order(level_json_commands(document->level)),
                  is_in_order(level_json_waves(document->level))};
}

bool edit_commit(Edit edit)
{
    if (edit.commands_in_order) {
        put_in_order(level_json_commands(edit.document->level));
    }
    if (edit.waves_in_order) {
        put_in_order(level_json_waves(edit.document->level));
    }
    return document_commit(edit.document);
}

void edit_make_object(Edit edit)
{
    cJSON *commands = edit.document->level;

    if (cJSON_IsArray(commands)) {
        const cJSON *inspected = json_path_find(commands, edit.document->inspected);
        edit.document->level = cJSON_CreateObject();
        member_set(edit.document->level, "version", level_text_number(1));
        member_set(edit.document->level, "commands", commands);
        if (inspected != NULL) {
            document_inspect(edit.document, inspected);
        }
    }
}

void edit_move_timeline_last(Edit edit)
{
    cJSON *level = edit.document->level;

    for (cJSON *next = level->child, *last = next->prev, *item = NULL; item != last;) {
        item = next;
        next = item->next;
        if (item == level_json_commands(level) || item == level_json_waves(level)) {
            cJSON_AddItemToArray(level,
                                 cJSON_DetachItemViaPointer(level, item)); /* keeps its key */
        }
    }
}

static void shift_times(const GPtrArray *level_entries, double seconds)
{
    for (guint i = 0; i < level_entries->len; i++) {
        double time = time_of(level_entries->pdata[i]);
        seconds = fmax(-time, fmin(seconds, SECONDS_MAX - time));
    }
    for (guint i = 0; seconds != 0 && i < level_entries->len; i++) {
        cJSON *level_entry = level_entries->pdata[i];
        member_set_number(level_entry, time_key(level_entry), time_of(level_entry) + seconds);
    }
}

static void lower_point(cJSON *point, FileUnits field, int pixels)
{
    Point at = point_read(point, field);
    point_write(point, field, (Point){at.x, at.y + pixels});
}

static cJSON *path_of(const cJSON *spawn)
{
    cJSON *path = member(spawn, "path");
    return cJSON_IsArray(path) ? path : NULL;
}

static void lower_spawn(cJSON *spawn, cJSON *position, FileUnits field, int pixels)
{
    cJSON *path = path_of(spawn);
    cJSON *point = NULL;

    if (cJSON_IsObject(position)) {
        lower_point(position, field, pixels);
        cJSON_ArrayForEach (point, path) {
            lower_point(point, field, pixels);
        }
    }
}

static void lower_selection(Document *document, int pixels)
{
    g_autoptr(GHashTable) selected = document_selected_with_held(document);
    FileUnits field = level_json_field(document->level);
    GHashTableIter each;
    void *json = NULL;

    for (g_hash_table_iter_init(&each, selected); g_hash_table_iter_next(&each, &json, NULL);) {
        const cJSON *enemies = level_entry_is_wave(json) ? member(json, "enemies") : NULL;
        cJSON *enemy = NULL;
        lower_spawn(json, member(json, "position"), field, pixels);
        cJSON_ArrayForEach (enemy, enemies) {
            lower_spawn(enemy, enemy, field, pixels);
        }
    }
}

bool edit_move(Document *document, double seconds, int pixels_down)
{
    Edit edit = edit_begin(document);
    g_autoptr(GPtrArray) level_entries = document_selected(document);

    shift_times(level_entries, seconds);
    if (pixels_down != 0) {
        lower_selection(document, pixels_down);
    }
    return edit_commit(edit);
}

static void delete_selected(Document *document, cJSON *list)
{
    for (cJSON *next = list == NULL ? NULL : list->child; next != NULL;) {
        cJSON *level_entry = next;
        next = level_entry->next;
        if (document_is_selected(document, level_entry)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(list, level_entry));
        } else {
            delete_selected(document, cJSON_IsArray(level_entry) ? level_entry
                                                                 : level_json_held(level_entry));
        }
    }
}

bool edit_delete(Document *document)
{
    Edit edit = edit_begin(document);

    delete_selected(document, level_json_commands(document->level));
    delete_selected(document, level_json_waves(document->level));
    document_select_none(document);
    return edit_commit(edit);
}

/* Adds a copy to the list of its kind, in an object or in a bare list of commands. */
static cJSON *add_copy(cJSON *level, const cJSON *level_entry)
{
    const char *key = level_entry_is_wave(level_entry) ? "waves" : "commands";
    cJSON *list = cJSON_IsArray(level) ? level : member(level, key);
    cJSON *copy = cJSON_Duplicate(level_entry, true);

    cJSON_AddItemToArray(list != NULL ? list : cJSON_AddArrayToObject(level, key), copy);
    return copy;
}

char *edit_copy(const Document *document)
{
    g_autoptr(GPtrArray) level_entries = document_selected(document);
    const cJSON *field = member(document->level, "field");
    cJSON *level = cJSON_CreateObject();

    if (field != NULL) {
        member_set(level, "field", cJSON_Duplicate(field, true));
    }
    for (guint i = 0; i < level_entries->len; i++) {
        add_copy(level, level_entries->pdata[i]);
    }
    char *text = level_text_print(level);
    cJSON_Delete(level);
    return text;
}

static const char *why_not_pasted(const cJSON *level, const cJSON *source,
                                  const GPtrArray *level_entries)
{
    FileUnits here = level_json_field(level);
    FileUnits there = level_json_field(source);
    bool states_units = level_json_commands(source) != source && level_entries->len != 0 &&
                        level_entries->pdata[0] != source;

    for (guint i = 0; i < level_entries->len; i++) {
        const cJSON *list =
            member(level, level_entry_is_wave(level_entries->pdata[i]) ? "waves" : "commands");
        if (!cJSON_IsObject(level_entries->pdata[i])) {
            return "The clipboard holds something other than commands and waves.";
        }
        if (list != NULL && !cJSON_IsArray(list)) {
            return "The level's \"commands\" or \"waves\" is not a list.";
        }
    }
    if (states_units && (here.width != there.width || here.height != there.height ||
                         here.centred != there.centred)) {
        return "These records are from a level with another \"field\", so their units differ.";
    }
    return level_entries->len == 0 ? "The clipboard holds no commands or waves." : NULL;
}

static void paste_entries(Document *document, GPtrArray *level_entries, double seconds)
{
    Edit edit = edit_begin(document);
    double first = SECONDS_MAX;

    document_select_none(document);
    for (guint i = 0; i < level_entries->len; i++) {
        if (level_entry_is_wave(level_entries->pdata[i])) {
            edit_make_object(edit);
        }
        level_entries->pdata[i] = add_copy(document->level, level_entries->pdata[i]);
        document_select(document, level_entries->pdata[i], true);
        first = fmin(first, time_of(level_entries->pdata[i]));
    }
    shift_times(level_entries, seconds - first);
    edit_commit(edit);
}

const char *edit_paste(Document *document, const char *text, double seconds)
{
    Report report = {0};
    cJSON *source = level_text_parse("", text, strlen(text), &report);
    g_autoptr(GPtrArray) level_entries = level_json_list(source);

    if (member(source, "type") != NULL || member(source, "startTime") != NULL) {
        g_ptr_array_add(level_entries, source);
    }
    const char *refusal = why_not_pasted(document->level, source, level_entries);
    if (refusal == NULL) {
        paste_entries(document, level_entries, seconds);
    }
    cJSON_Delete(source);
    report_free(&report);
    return refusal;
}

/* All NULL if there is no such item. */
static TimelineItem item_at(const Document *document, guint index)
{
    g_autoptr(GArray) items = timeline_items_list(document->level);
    return index < items->len ? g_array_index(items, TimelineItem, index) : (TimelineItem){0};
}

bool edit_move_waypoint(Document *document, Waypoint waypoint, Point to)
{
    Edit edit = edit_begin(document);
    TimelineItem item = item_at(document, waypoint.item);

    point_write(waypoint.index == 0 ? item.position
                                    : cJSON_GetArrayItem(path_of(item.json), waypoint.index - 1),
                level_json_field(document->level), to);
    return edit_commit(edit);
}

bool edit_add_waypoint(Document *document, Waypoint waypoint, Point at)
{
    TimelineItem item = item_at(document, waypoint.item);
    if (item.position == NULL || item.kind == COMMAND_SPAWN_POWER_UP || waypoint.index < 1) {
        return false;
    }
    Edit edit = edit_begin(document);
    if (member(item.json, "path") == NULL) {
        cJSON_DeleteItemFromObjectCaseSensitive(item.json, "pattern");
        cJSON_AddArrayToObject(item.json, "path");
    }
    cJSON *path = path_of(item.json);
    if (path != NULL) {
        json_insert_before(path, point_create(level_json_field(document->level), at),
                           cJSON_GetArrayItem(path, waypoint.index - 1));
    }
    return edit_commit(edit);
}

bool edit_remove_waypoint(Document *document, Waypoint waypoint)
{
    Edit edit = edit_begin(document);
    TimelineItem item = item_at(document, waypoint.item);
    cJSON *path = path_of(item.json);

    if (path != NULL && waypoint.index > 0) {
        cJSON_DeleteItemFromArray(path, waypoint.index - 1);
        if (path->child == NULL) {
            cJSON_DeleteItemFromObjectCaseSensitive(item.json, "path");
        }
    }
    return edit_commit(edit);
}
