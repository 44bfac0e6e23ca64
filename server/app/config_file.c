#include "server/app/config_file.h"

#include "server/content/units.h"
#include "shared/json/validate.h"
#include "shared/places.h"

#include <float.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* From this value up, a double cannot hold every integer. */
static const double inexact_from = 0x1p53;

/* Only the JSON type is checked here. The option itself checks the value, as it does a flag's. */
static const Shape number = {.kind = SHAPE_NUMBER, .min = -DBL_MAX, .max = DBL_MAX};
static const Shape text = {.kind = SHAPE_TEXT, .max = PATH_MAX};
static const Shape number_or_text = {.kind = SHAPE_EITHER, .item = &number, .other = &text};

static const Shape list_or_text = {
    .kind = SHAPE_EITHER, .item = LIST(&text, 0, PATH_MAX), .other = &text};

static const Shape *shape_of(const Option *option)
{
    if (option->placeholder != NULL && strstr(option->placeholder, ",...") != NULL) {
        return &list_or_text;
    }
    switch (option->type) {
    case OPTION_SWITCH:
    case OPTION_WHOLE:
    case OPTION_DECIMAL:
    case OPTION_WHOLE_OR_WORD:
        return &number_or_text;
    default:
        return &text;
    }
}

/* As "true" and "false", which the option then takes or refuses like any other word. */
static void spell_out_truth(cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);

    if (cJSON_IsBool(member)) {
        cJSON_ReplaceItemInObjectCaseSensitive(
            object, key, cJSON_CreateString(cJSON_IsTrue(member) ? "true" : "false"));
    }
}

static void drop_other_keys(cJSON *object, const Property *keys)
{
    for (cJSON *member = object->child, *next = NULL; member != NULL; member = next) {
        const Property *key = keys;
        while (key->name != NULL && strcmp(key->name, member->string) != 0) {
            key++;
        }
        next = member->next;
        if (key->name == NULL) {
            cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
        }
    }
}

static const Value *read_object(const char *path, const SettingSources *sources, bool is_whole,
                                Report *report)
{
    const Usage *usage = sources->usage;
    Property *keys = arena_allocate(sources->texts, usage->option_count + 3, sizeof *keys);
    Shape *record = arena_allocate(sources->texts, 1, sizeof *record);
    cJSON *json = json_read(path, report);

    *record = (Shape){.kind = SHAPE_OBJECT, .keys = keys};
    *keys++ = (Property){.name = "version", .shape = &version_shape};
    for (const Option *row = usage->options; row < usage->options + usage->option_count; row++) {
        *keys++ = (Property){.name = row->name, .shape = shape_of(row)};
        if (shape_of(row) == &number_or_text) {
            spell_out_truth(json, row->name);
        }
    }
    if (is_whole) {
        *keys = (Property){.name = "rooms", .shape = &room_settings_shape};
    } else if (cJSON_IsObject(json)) {
        drop_other_keys(json, record->keys);
    }
    return validate(json, record, path, sources->texts, report);
}

static const char *beside(const char *file, const char *path, Arena *texts)
{
    char *joined = places_join(dirname(arena_copy_text(texts, file)), path);
    const char *kept = arena_copy_text(texts, joined);
    free(joined);
    return kept;
}

static const char *join_with_commas(const Value *list, Arena *texts)
{
    size_t size = sizeof ",";

    FOR_EACH_ITEM (item, list) {
        size += strlen(item->text) + 1;
    }
    char *joined = arena_allocate(texts, size, 1);
    char *end = stpcpy(joined, ","); /* an option may not be empty, but a list may */
    FOR_EACH_ITEM (item, list) {
        end = stpcpy(stpcpy(end, item->text), ",");
    }
    return joined;
}

/* As it would be typed after the option's flag. */
static const char *spell(const Option *option, const Value *value, Arena *texts)
{
    char digits[32];

    if (value_is(value, SHAPE_LIST)) {
        return join_with_commas(value, texts);
    }
    if (!value_is(value, SHAPE_TEXT)) {
        (void)snprintf(digits, sizeof digits, "%.16g", value->number);
        return arena_copy_text(texts, digits);
    }
    bool is_relative = option->type == OPTION_PATH && value->text[0] != '/';
    return is_relative ? beside(value_root(value)->key, value->text, texts) : value->text;
}

static void apply(SettingSources *sources, size_t row, const Value *value, void *overruled,
                  Report *report)
{
    const Option *option = &sources->usage->options[row];
    void *values = setting_source(sources, row) < SOURCE_FILE ? overruled : sources->values;
    char problem[OPTION_PROBLEM_BYTES];

    if (strcmp(option->name, "config") == 0) {
        value_error(report, value, "one settings file cannot name another");
    } else if (option->type == OPTION_WHOLE_OR_WORD && value_is(value, SHAPE_NUMBER) &&
               value->number >= inexact_from) {
        value_error(report, value, "JSON cannot hold so large a number exactly; put it in quotes");
    } else if (!option_set(option, spell(option, value, sources->texts), values, problem)) {
        value_error(report, value, "%s", problem);
    }
    sources->rows[SOURCE_FILE] |= UINT64_C(1) << row;
}

bool config_file_read(const char *path, SettingSources *sources, void *overruled,
                      RoomSettings *rooms)
{
    Report report = {0};
    const Value *object = read_object(path, sources, rooms != NULL, &report);

    for (size_t row = 0; row < sources->usage->option_count; row++) {
        const Value *value = value_get(object, sources->usage->options[row].name);
        if (value != NULL) {
            apply(sources, row, value, overruled, &report);
        }
    }
    if (rooms != NULL) {
        *rooms = room_settings_read(value_get(object, "rooms"), sources->texts, &report);
    }
    bool is_sound = report.found[SEVERITY_ERROR] == 0;
    report_log(&report);
    report_free(&report);
    return is_sound;
}
