#include "client/profile/settings.h"

#include "proto/names.h"
#include "shared/files.h"

#include <cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { VERSION = 1, FILE_BYTES_MAX = 64 << 10, CAUSE_BYTES = 160 };

typedef enum SettingType {
    FIELD_FLAG,
    FIELD_WHOLE,
    FIELD_PALETTE,
    FIELD_NAME,
    FIELD_SERVERS
} SettingType;

typedef struct SettingRow {
    const char *key;
    SettingType type;
    size_t offset;
    int min, max;
} SettingRow;

#define FIELD(name, type, min, max)                     \
    {                                                   \
#name, type, offsetof(Settings, name), min, max \
    }
#define KEY_FIELD(key, action)                                                                 \
    {                                                                                          \
        key, FIELD_WHOLE, offsetof(Settings, keys[action]), KEY_POSITION_MIN, KEY_POSITION_MAX \
    }

static const SettingRow fields[] = {
    FIELD(name, FIELD_NAME, 0, 0),
    FIELD(sensitivity_percent, FIELD_WHOLE, SENSITIVITY_MIN, SENSITIVITY_MAX),
    FIELD(invert, FIELD_FLAG, 0, 0),
    KEY_FIELD("key_up", ACTION_UP),
    KEY_FIELD("key_down", ACTION_DOWN),
    KEY_FIELD("key_left", ACTION_LEFT),
    KEY_FIELD("key_right", ACTION_RIGHT),
    KEY_FIELD("key_special", ACTION_SPECIAL),
    KEY_FIELD("key_shift", ACTION_SHIFT),
    KEY_FIELD("key_pause", ACTION_PAUSE),
    FIELD(volume, FIELD_WHOLE, 0, VOLUME_MAX),
    FIELD(haptics, FIELD_FLAG, 0, 0),
    FIELD(scale, FIELD_WHOLE, SCALE_MIN, SCALE_MAX),
    FIELD(full_screen, FIELD_FLAG, 0, 0),
    FIELD(palette, FIELD_PALETTE, 0, 0),
    FIELD(pixel_grid, FIELD_FLAG, 0, 0),
    FIELD(reduced_flashing, FIELD_FLAG, 0, 0),
    FIELD(network_readout, FIELD_FLAG, 0, 0),
    FIELD(has_played, FIELD_FLAG, 0, 0),
    FIELD(recent, FIELD_SERVERS, 0, 0),
};

Settings settings_defaults(void)
{
    enum { W = 26, S = 22, A = 4, D = 7, SPACE = 44, LEFT_SHIFT = 225, P = 19 };

    return (Settings){.sensitivity_percent = 100,
                      .keys = {W, S, A, D, SPACE, LEFT_SHIFT, P},
                      .volume = 6,
                      .haptics = true,
                      .scale = 10};
}

static bool read_whole(const cJSON *value, const SettingRow *field, int *whole)
{
    *whole = value->valueint;
    return cJSON_IsNumber(value) && value->valuedouble == *whole && *whole >= field->min &&
           *whole <= field->max;
}

static bool read_palette(const cJSON *value, int *palette)
{
    for (*palette = 0; cJSON_IsString(value) && *palette < PALETTE_COUNT; ++*palette) {
        if (strcasecmp(value->valuestring, palette_name((Palette)*palette)) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_text(const cJSON *value, char *text, size_t size)
{
    return cJSON_IsString(value) && (size_t)snprintf(text, size, "%s", value->valuestring) < size;
}

static bool read_servers(const cJSON *list, char recent[RECENT_MAX][ADDRESS_TEXT_SIZE])
{
    const cJSON *item = NULL;
    int count = 0;

    cJSON_ArrayForEach (item, list) {
        char problem[SENTENCE_BYTES];
        Address address;
        if (count == RECENT_MAX || !read_text(item, recent[count], ADDRESS_TEXT_SIZE) ||
            !address_parse(&address, recent[count++], problem)) {
            return false;
        }
    }
    return cJSON_IsArray(list);
}

/* `cause` is filled in either way, and holds if the result is false. */
static bool read_field(const cJSON *value, const SettingRow *field, void *place,
                       char cause[static CAUSE_BYTES])
{
    int used = snprintf(cause, CAUSE_BYTES, "\"%s\" must be ", field->key);
    char *rest = cause + used;
    size_t room = CAUSE_BYTES - (size_t)used;

    switch (field->type) {
    case FIELD_FLAG:
        (void)snprintf(rest, room, "true or false");
        *(bool *)place = cJSON_IsTrue(value);
        return cJSON_IsBool(value);
    case FIELD_WHOLE:
        (void)snprintf(rest, room, "a whole number from %d to %d, without quotes", field->min,
                       field->max);
        return read_whole(value, field, place);
    case FIELD_PALETTE:
        (void)snprintf(rest, room, "\"%s\" or \"%s\"", palette_name(PALETTE_GREEN),
                       palette_name(PALETTE_HIGH_CONTRAST));
        return read_palette(value, place);
    case FIELD_NAME:
        (void)snprintf(rest, room, "one line of up to %d printable characters, in UTF-8",
                       NAME_CHARACTERS_MAX);
        return read_text(value, place, NAME_BYTES_MAX + 1) && name_is_valid(place);
    case FIELD_SERVERS:
        (void)snprintf(rest, room, "a list of up to %d addresses", RECENT_MAX);
        return read_servers(value, place);
    }
    return false;
}

static bool read_member(const cJSON *object, const cJSON *member, Settings *settings,
                        char cause[static CAUSE_BYTES])
{
    if (cJSON_GetObjectItemCaseSensitive(object, member->string) != member) {
        (void)snprintf(cause, CAUSE_BYTES, "\"%.40s\" is there twice", member->string);
        return false;
    }
    for (const SettingRow *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (strcmp(field->key, member->string) == 0) {
            return read_field(member, field, (char *)settings + field->offset, cause);
        }
    }
    (void)snprintf(cause, CAUSE_BYTES, "\"%.40s\" is not a setting", member->string);
    return strcmp(member->string, "version") == 0;
}

static bool read_object(const cJSON *object, Settings *settings, char cause[static CAUSE_BYTES])
{
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(object, "version");
    const cJSON *member = NULL;

    if (!cJSON_IsObject(object)) {
        (void)snprintf(cause, CAUSE_BYTES, "it is not a JSON object");
        return false;
    }
    if (version != NULL && cJSON_GetNumberValue(version) != VERSION) {
        (void)snprintf(cause, CAUSE_BYTES, "this program reads only \"version\": %d", VERSION);
        return false;
    }
    cJSON_ArrayForEach (member, object) {
        if (!read_member(object, member, settings, cause)) {
            return false;
        }
    }
    return true;
}

static bool parse(Bytes contents, Settings *settings, char cause[static CAUSE_BYTES])
{
    const char *text = (const char *)contents.data;
    const char *end = text;
    int line = 1;

    if (strlen(text) != contents.size) {
        (void)snprintf(cause, CAUSE_BYTES, "it is not text in UTF-8");
        return false;
    }
    cJSON *object = cJSON_ParseWithOpts(text, &end, true);
    for (const char *c = text; c < end; c++) {
        line += *c == '\n';
    }
    (void)snprintf(cause, CAUSE_BYTES, "it stops being plain JSON at line %d", line);
    bool sound = object != NULL && read_object(object, settings, cause);
    cJSON_Delete(object);
    return sound;
}

bool settings_read(const char *path, Settings *settings, char problem[static SENTENCE_BYTES])
{
    char cause[CAUSE_BYTES];
    Bytes contents;
    bool sound = false;

    *settings = settings_defaults();
    if (file_read(path, FILE_BYTES_MAX, &contents)) {
        sound = parse(contents, settings, cause);
        free((void *)contents.data);
    } else {
        sound = errno == ENOENT;
        (void)snprintf(cause, sizeof cause, "%s", strerror(errno));
    }
    if (!sound) {
        *settings = settings_defaults();
        (void)snprintf(problem, SENTENCE_BYTES,
                       "Cannot use %.260s: %s. The file is kept, and the defaults are used.", path,
                       cause);
    }
    return sound;
}

static cJSON *write_field(const Settings *settings, const SettingRow *field)
{
    const void *place = (const char *)settings + field->offset;
    cJSON *list = NULL;

    switch (field->type) {
    case FIELD_FLAG:
        return cJSON_CreateBool(*(const bool *)place);
    case FIELD_WHOLE:
        return cJSON_CreateNumber(*(const int *)place);
    case FIELD_PALETTE:
        return cJSON_CreateString(palette_name((Palette)settings->palette));
    case FIELD_NAME:
        return cJSON_CreateString(place);
    case FIELD_SERVERS:
        list = cJSON_CreateArray();
        for (int i = 0; i < RECENT_MAX && settings->recent[i][0] != '\0'; i++) {
            cJSON_AddItemToArray(list, cJSON_CreateString(settings->recent[i]));
        }
    }
    return list;
}

bool settings_write(const char *path, const Settings *settings)
{
    cJSON *object = cJSON_CreateObject();

    cJSON_AddNumberToObject(object, "version", VERSION);
    for (const SettingRow *field = fields; field < fields + COUNT_OF(fields); field++) {
        cJSON_AddItemToObject(object, field->key, write_field(settings, field));
    }
    char *text = cJSON_Print(object);
    bool written = text != NULL && file_replace(path, (Bytes){(uint8_t *)text, strlen(text)});
    int cause = errno;
    cJSON_free(text);
    cJSON_Delete(object);
    errno = cause;
    return written;
}

void settings_bind(Settings *settings, Action action, int position)
{
    for (int other = 0; other < ACTION_COUNT; other++) {
        if (settings->keys[other] == position) {
            settings->keys[other] = settings->keys[action];
        }
    }
    settings->keys[action] = position;
}

void settings_remember_server(Settings *settings, const char *address)
{
    int place = 0;

    while (place < RECENT_MAX - 1 && strcasecmp(settings->recent[place], address) != 0) {
        place++;
    }
    memmove(settings->recent[1], settings->recent[0], (size_t)place * ADDRESS_TEXT_SIZE);
    (void)snprintf(settings->recent[0], ADDRESS_TEXT_SIZE, "%s", address);
}
