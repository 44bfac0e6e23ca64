#include "tools/editor/model/level_text.h"

#include <math.h>
#include <string.h>

/* Where a value is nested, which decides whether its items get a line each. */
typedef enum JsonPlace {
    PLACE_LINE, /* within a line that nothing breaks */
    PLACE_ROOT,
    PLACE_SECTION, /* a value of the root object */
    PLACE_WAVE,
    PLACE_WAVE_KEY,
    PLACE_DEFINITION, /* anywhere in an enemy, a sprite or a behaviour */
} JsonPlace;

/* In a value's `type`, above cJSON's own flags: its author left a blank line before it. */
enum { AFTER_BLANK_LINE = 1 << 15 };

/* Whatever stands between one value and the next, a byte order mark included. */
static const char *skip_gap(const char *at, cJSON *next)
{
    for (bool line_is_blank = false;
         !g_ascii_isgraph(*at) || *at == ',' || *at == ':' || *at == ']' || *at == '}'; at++) {
        if (*at == '\n' && line_is_blank) {
            next->type |= AFTER_BLANK_LINE;
        }
        line_is_blank = *at == '\n' || (line_is_blank && g_ascii_isspace(*at));
    }
    return at;
}

static const char *skip_string(const char *at)
{
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

static void keep_spelling(cJSON *number, const char *text, size_t length)
{
    number->valuestring = cJSON_malloc(length + 1);
    memcpy(number->valuestring, text, length);
    number->valuestring[length] = '\0';
}

/* Walks the text beside its tree. cJSON would print another number than it read. */
static const char *annotate(cJSON *value, const char *at)
{
    at = skip_gap(at, value);
    if (value->string != NULL) {
        at = skip_gap(skip_string(at), value);
    }
    if (cJSON_IsString(value)) {
        return skip_string(at);
    }
    if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        at++;
        for (cJSON *item = value->child; item != NULL; item = item->next) {
            at = annotate(item, at);
        }
        return at;
    }
    size_t length = strspn(at, "0123456789+-.Eaeflnrstu"); /* a number, true, false or null */
    if (cJSON_IsNumber(value)) {
        keep_spelling(value, at, length);
    }
    return at + length;
}

cJSON *level_text_parse(const char *file, const char *text, size_t length, Report *report)
{
    cJSON *json = json_parse(file, text, length, report);
    if (json != NULL) {
        annotate(json, text);
    }
    return json;
}

cJSON *level_text_parse_own(const char *text)
{
    cJSON *json = cJSON_Parse(text);
    g_assert(json != NULL);
    annotate(json, text);
    return json;
}

cJSON *level_text_number(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = round(value * 1e9) / 1e9 + 0.0; /* adding 0 turns -0 into 0 */
    cJSON *number = cJSON_CreateNumber(rounded);

    g_ascii_formatd(text, sizeof text, "%.15g", rounded);
    keep_spelling(number, text, strlen(text));
    return number;
}

static bool is_named(const cJSON *value, const char *key)
{
    return g_strcmp0(value->string, key) == 0;
}

static bool holds_definitions(const cJSON *section)
{
    return is_named(section, "enemies") || is_named(section, "sprites") ||
           is_named(section, "behaviors");
}

static bool breaks(const cJSON *value, JsonPlace place)
{
    switch (place) {
    case PLACE_ROOT:
        return true;
    case PLACE_SECTION:
        return cJSON_IsArray(value) || holds_definitions(value);
    case PLACE_WAVE_KEY:
    case PLACE_DEFINITION:
        return cJSON_IsArray(value);
    default:
        return false;
    }
}

static JsonPlace place_within(const cJSON *value, JsonPlace place)
{
    if (place == PLACE_ROOT && cJSON_IsObject(value)) {
        return PLACE_SECTION;
    }
    if (place == PLACE_DEFINITION || (place == PLACE_SECTION && holds_definitions(value))) {
        return PLACE_DEFINITION;
    }
    if (place == PLACE_SECTION && is_named(value, "waves")) {
        return PLACE_WAVE;
    }
    return place == PLACE_WAVE ? PLACE_WAVE_KEY : PLACE_LINE;
}

static void print_scalar(GString *out, const cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    g_string_append(out, text);
    cJSON_free(text);
}

static void print_string(GString *out, const char *text)
{
    g_assert(text != NULL);
    const char *plain = text;

    while ((unsigned char)*plain >= ' ' && *plain != '"' && *plain != '\\') {
        plain++;
    }
    if (*plain != '\0') {
        print_scalar(out, &(cJSON){.type = cJSON_String, .valuestring = (char *)text});
        return;
    }
    /* Most need no escape, and cJSON would allocate twice for each. */
    g_string_append_c(out, '"');
    g_string_append_len(out, text, plain - text);
    g_string_append_c(out, '"');
}

static void start_line(GString *out, int depth)
{
    g_string_append_c(out, '\n');
    for (int i = 0; i < depth; i++) {
        g_string_append(out, "  ");
    }
}

static void print_value(GString *out, const cJSON *value, JsonPlace place, int depth)
{
    if (cJSON_IsNumber(value) && value->valuestring != NULL) {
        g_string_append(out, value->valuestring);
        return;
    }
    if (cJSON_IsString(value)) {
        print_string(out, value->valuestring);
        return;
    }
    if (value->child == NULL) {
        print_scalar(out, value);
        return;
    }
    bool is_object = cJSON_IsObject(value);
    bool broken = breaks(value, place);

    g_string_append(out, is_object ? "{" : "[");
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        if (broken) {
            g_string_append(out, item->type & AFTER_BLANK_LINE ? "\n" : "");
            start_line(out, depth + 1);
        }
        if (is_object) {
            print_string(out, item->string);
            g_string_append(out, ": ");
        }
        print_value(out, item, place_within(value, place), depth + broken);
        if (item->next != NULL) {
            g_string_append(out, broken ? "," : ", ");
        }
    }
    if (broken) {
        start_line(out, depth);
    }
    g_string_append(out, is_object ? "}" : "]");
}

char *level_text_print(const cJSON *level)
{
    GString *out = g_string_new(NULL);
    print_value(out, level, PLACE_ROOT, 0);
    return g_string_free(g_string_append(out, "\n"), FALSE);
}

char *level_text_print_line(const cJSON *value)
{
    GString *out = g_string_new(NULL);
    print_value(out, value, PLACE_LINE, 0);
    return g_string_free(out, FALSE);
}
