/* settings_file.c: reads settings.json, and merges one window's changes into it. */
#include "client/profile/settings.h"
#include "proto/names.h"

#include <string.h>

enum { VERSION = 1 };

typedef enum Sharing {
    SHARED,     /* other windows follow a change */
    PER_WINDOW, /* only windows that open later do: two windows are two players, side by side */
} Sharing;

typedef struct SettingRow {
    const char *key;
    const Shape *shape;
    size_t offset, size;
    Sharing sharing;
} SettingRow;

#define SETTING(key, member, shape, sharing)                                             \
    {                                                                                    \
        key, shape, offsetof(Settings, member), sizeof(((Settings *)0)->member), sharing \
    }
#define FIELD(member, shape, sharing) SETTING(#member, member, shape, sharing)
#define KEY_FIELD(key, action) \
    SETTING(key, keys[action], WHOLE(KEY_POSITION_MIN, KEY_POSITION_MAX), SHARED)

static const Shape name_shape = {.kind = SHAPE_TEXT, .max = NAME_BYTES_MAX, .may_be_empty = true};
static const Shape address_shape = {.kind = SHAPE_TEXT, .max = ADDRESS_TEXT_SIZE - 1};
static const char *palette_names[PALETTE_COUNT + 1];
static const Shape palette_shape = {.kind = SHAPE_CHOICE, .choices = palette_names};

static const SettingRow fields[] = {
    FIELD(name, &name_shape, PER_WINDOW),
    FIELD(sensitivity_percent, WHOLE(SENSITIVITY_MIN, SENSITIVITY_MAX), SHARED),
    FIELD(invert, FLAG, SHARED),
    KEY_FIELD("key_up", ACTION_UP),
    KEY_FIELD("key_down", ACTION_DOWN),
    KEY_FIELD("key_left", ACTION_LEFT),
    KEY_FIELD("key_right", ACTION_RIGHT),
    KEY_FIELD("key_special", ACTION_SPECIAL),
    KEY_FIELD("key_shift", ACTION_SHIFT),
    KEY_FIELD("key_pause", ACTION_PAUSE),
    FIELD(volume, WHOLE(0, VOLUME_MAX), PER_WINDOW),
    FIELD(music_volume, WHOLE(0, VOLUME_MAX), PER_WINDOW),
    FIELD(haptics, FLAG, SHARED),
    FIELD(scale, WHOLE(SCALE_MIN, SCALE_MAX), PER_WINDOW),
    FIELD(full_screen, FLAG, PER_WINDOW),
    FIELD(palette, &palette_shape, SHARED),
    FIELD(pixel_grid, FLAG, SHARED),
    FIELD(reduced_flashing, FLAG, SHARED),
    FIELD(network_readout, FLAG, SHARED),
    FIELD(has_played, FLAG, SHARED),
    FIELD(recent, LIST(&address_shape, 0, RECENT_MAX), SHARED),
};

#define FOR_EACH_FIELD(field) \
    for (const SettingRow *(field) = fields; (field) < fields + COUNT_OF(fields); (field)++)

typedef struct SettingsSync {
    const Settings *own, *synced;
    Settings merged;
} SettingsSync;

static const void *member_of(const Settings *settings, const SettingRow *field)
{
    return (const char *)settings + field->offset;
}

static void copy_field(Settings *to, const Settings *from, const SettingRow *field)
{
    memcpy((char *)to + field->offset, member_of(from, field), field->size);
}

static bool field_differs(const Settings *a, const Settings *b, const SettingRow *field)
{
    return memcmp(member_of(a, field), member_of(b, field), field->size) != 0;
}

static bool settings_differ(const Settings *a, const Settings *b)
{
    FOR_EACH_FIELD (field) {
        if (field_differs(a, b, field)) {
            return true;
        }
    }
    return false;
}

static void read_servers(const Value *list, Settings *settings, Report *report)
{
    int count = 0;

    FOR_EACH_ITEM (item, list) {
        char problem[SENTENCE_BYTES];
        if (!address_parse(&(Address){0}, item->text, problem)) {
            value_error(report, item, "%.*s", (int)strlen(problem) - 1, problem);
        }
        (void)snprintf(settings->recent[count++], ADDRESS_TEXT_SIZE, "%s", item->text);
    }
}

static void read_field(const Value *value, const SettingRow *field, Settings *settings,
                       Report *report)
{
    void *member = (char *)settings + field->offset;

    switch (field->shape->kind) {
    case SHAPE_FLAG:
        *(bool *)member = value->number != 0;
        break;
    case SHAPE_TEXT:
        (void)snprintf(member, field->size, "%s", value->text);
        if (!name_is_valid(value->text)) {
            value_error(report, value, "a name has up to %d printable characters",
                        NAME_CHARACTERS_MAX);
        }
        break;
    case SHAPE_LIST:
        read_servers(value, settings, report);
        break;
    default:
        *(int *)member = (int)value->number;
    }
}

/* The servers that this window has joined since go on top of the file's. */
static void merge_servers(const SettingsSync *sync, Settings *stored)
{
    int joined = 1;

    while (joined < RECENT_MAX && strcmp(sync->own->recent[joined], sync->synced->recent[0]) != 0) {
        joined++;
    }
    while (joined-- > 0) {
        if (sync->own->recent[joined][0] != '\0') {
            settings_remember_server(stored, sync->own->recent[joined]);
        }
    }
}

static void read_settings(void *context, const Value *root, Report *report)
{
    SettingsSync *sync = context;
    Settings *merged = &sync->merged;

    *merged = root != NULL ? settings_defaults() : *sync->own;
    FOR_EACH_FIELD (field) {
        const Value *value = value_get(root, field->key);
        if (value != NULL) {
            read_field(value, field, merged, report);
        }
        if (!field_differs(sync->own, sync->synced, field)) {
            continue;
        }
        if (field->shape->kind == SHAPE_LIST) {
            merge_servers(sync, merged);
        } else {
            copy_field(merged, sync->own, field);
        }
    }
    /* As a set, or two actions could end up with one key. */
    if (memcmp(sync->own->keys, sync->synced->keys, sizeof merged->keys) != 0) {
        memcpy(merged->keys, sync->own->keys, sizeof merged->keys);
    }
}

static cJSON *write_field(const Settings *settings, const SettingRow *field)
{
    const void *member = member_of(settings, field);
    cJSON *list = NULL;

    switch (field->shape->kind) {
    case SHAPE_FLAG:
        return cJSON_CreateBool(*(const bool *)member);
    case SHAPE_CHOICE:
        return cJSON_CreateString(field->shape->choices[*(const int *)member]);
    case SHAPE_TEXT:
        return cJSON_CreateString(member);
    case SHAPE_LIST:
        list = cJSON_CreateArray();
        for (int i = 0; i < RECENT_MAX && settings->recent[i][0] != '\0'; i++) {
            cJSON_AddItemToArray(list, cJSON_CreateString(settings->recent[i]));
        }
        return list;
    default:
        return cJSON_CreateNumber(*(const int *)member);
    }
}

static void write_settings(void *context, cJSON *object)
{
    json_file_set(object, "version", cJSON_CreateNumber(VERSION));
    FOR_EACH_FIELD (field) {
        json_file_set(object, field->key, write_field(&((SettingsSync *)context)->merged, field));
    }
}

static SyncOutcome sync_file(const char *path, SettingsSync *sync,
                             char problem[static SENTENCE_BYTES])
{
    Property keys[1 + COUNT_OF(fields) + 1] = {{.name = "version", WHOLE(VERSION, VERSION)}};
    Shape shape = {.kind = SHAPE_OBJECT, .keys = keys};
    bool saves = settings_differ(sync->own, sync->synced);

    for (Palette palette = 0; palette < PALETTE_COUNT; palette++) {
        palette_names[palette] = palette_name(palette);
    }
    FOR_EACH_FIELD (field) {
        keys[1 + (field - fields)] = (Property){.name = field->key, field->shape};
    }
    return json_file_sync(
        &(JsonFile){path, &shape, sync, read_settings, saves ? write_settings : NULL}, problem);
}

bool settings_read(const char *path, Settings *settings, char problem[static SENTENCE_BYTES])
{
    Settings defaults = settings_defaults();
    SettingsSync sync = {.own = &defaults, .synced = &defaults};
    bool is_sound = sync_file(path, &sync, problem) == SYNC_DONE;

    *settings = is_sound ? sync.merged : defaults;
    return is_sound;
}

bool settings_write(const char *path, const Settings *settings)
{
    cJSON *object = cJSON_CreateObject();

    write_settings(&(SettingsSync){.merged = *settings}, object);
    bool written = json_file_replace(path, object);
    cJSON_Delete(object);
    return written;
}

SyncOutcome settings_sync(const char *path, Settings *settings, Settings *synced,
                          char problem[static SENTENCE_BYTES])
{
    SettingsSync sync = {.own = settings, .synced = synced};
    SyncOutcome outcome = sync_file(path, &sync, problem);

    if (outcome != SYNC_DONE) {
        return outcome;
    }
    FOR_EACH_FIELD (field) {
        if (field->sharing == SHARED) {
            copy_field(settings, &sync.merged, field);
        }
    }
    *synced = *settings;
    return outcome;
}
