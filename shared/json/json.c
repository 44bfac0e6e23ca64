#include "shared/json/json.h"

#include "shared/numbers.h"
#include "shared/printable.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define BLANKS " \t\r\n"

/* No cause, no flaw. */
typedef struct Flaw {
    const char *at;
    const char *cause;
} Flaw;

/* The files that lie beside a level, and are given in its place. */
static const char *explain_encoding(const char *text)
{
    static const struct {
        const char *start, *cause;
    } formats[] = {
        {"\x89PNG", "this is an image, not JSON; a level names its image under \"map\""},
        {"PK\3\4",
         "this is a zip archive, not JSON; a pack is named NAME.zip, and is unzipped to be edited"},
        {"\x1F\x8B", "this is a gzip archive, not JSON; a pack is a zip archive"},
        {"7z\xBC\xAF", "this is a 7z archive, not JSON; a pack is a zip archive"},
        {"Rar!", "this is a RAR archive, not JSON; a pack is a zip archive"},
    };

    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strncmp(text, formats[i].start, strlen(formats[i].start)) == 0) {
            return formats[i].cause;
        }
    }
    return "this is not UTF-8 text; save the file as UTF-8";
}

static Flaw check_encoding(const char *text, const char *end)
{
    for (const char *at = text; at < end;) {
        utf8proc_int32_t code = (unsigned char)*at;
        utf8proc_ssize_t length =
            code < 0x80 ? 1 : utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &code);
        if (length < 0 || code == 0) {
            return (Flaw){at, explain_encoding(text)};
        }
        at += length;
    }
    return (Flaw){0};
}

/* Ends at the closing quote. cJSON would cut a text short at a bad escape, and say nothing. */
static Flaw skip_string(const char *quote)
{
    const char *at = quote + 1;

    for (; *at != '"'; at++) {
        if (*at == '\0' || *at == '\n' || *at == '\r') {
            return (Flaw){quote, "this text has no closing quote on its line"};
        }
        if (at[0] == '\\' && at[1] == 'u' &&
            (strspn(at + 2, "0123456789abcdefABCDEF") < 4 || strncmp(at + 2, "0000", 4) == 0)) {
            return (Flaw){at, "\\u needs four hex digits, not all 0"};
        }
        if (at[0] == '\\' && (at[1] == '\0' || strchr("\"\\/bfnrtu", *++at) == NULL)) {
            return (Flaw){at, "unknown escape; write a backslash as \\\\"};
        }
    }
    return (Flaw){at, NULL};
}

/* Finds what cJSON lets through or cannot explain, and limits before they cost memory. */
static Flaw scan(const char *text)
{
    int commas[JSON_DEPTH_MAX + 1] = {0};
    int depth = 0;

    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '"') {
            Flaw flaw = skip_string(at);
            if (flaw.cause != NULL) {
                return flaw;
            }
            at = flaw.at;
        } else if (*at == '[' || *at == '{') {
            if (depth == JSON_DEPTH_MAX) {
                return (Flaw){at, "nesting is deeper than the limit of 64"};
            }
            commas[++depth] = 0;
        } else if (*at == ']' || *at == '}') {
            depth -= depth > 0;
        } else if (*at == ',') {
            char next = at[1 + strspn(at + 1, BLANKS)];
            if (next == ']' || next == '}') {
                return (Flaw){at, "trailing comma; remove it"};
            }
            if (++commas[depth] == JSON_LIST_MAX) {
                return (Flaw){at, "over the limit of 100000 commands, or other items in a list"};
            }
        } else if (*at == '#' || (*at == '/' && (at[1] == '/' || at[1] == '*'))) {
            return (Flaw){at, "JSON has no // comments; use a \"comment\" key"};
        } else if (*at == '\'' || (unsigned char)*at >= 0x80) {
            return (Flaw){at, "unexpected character; JSON needs plain double quotes and spaces"};
        }
    }
    return (Flaw){0};
}

static Flaw explain_failure(const char *at)
{
    if (at[strspn(at, BLANKS)] == '\0') {
        return (Flaw){at, "broken JSON: the file ends too soon; is a ] or } missing?"};
    }
    if (*at == '`') {
        return (Flaw){at, "broken JSON: remove the Markdown fence round it"};
    }
    if (isalpha((unsigned char)*at)) {
        return (Flaw){at, "broken JSON: a word without quotes; only true, false and null may be"};
    }
    return (Flaw){at, "broken JSON here or just before; is a comma, colon or quote missing?"};
}

static void report_flaw(Report *report, const char *file, const char *text, Flaw flaw)
{
    int line = 1;
    int column = 1;
    char place[64];

    for (const char *at = text; at < flaw.at; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            line++;
            column = 1;
        } else {
            column += (*at & 0xC0) != 0x80; /* characters, not bytes */
        }
    }
    snprintf(place, sizeof place, "line %d, column %d", line, column);
    report_add(report, SEVERITY_ERROR, file, place, "%s", flaw.cause);
}

cJSON *json_parse(const char *file, const char *text, size_t length, Report *report)
{
    const char *end = text + length;

    if (length > JSON_BYTES_MAX) {
        report_add(report, SEVERITY_ERROR, file, "", "the file is over the limit of 16 MiB");
        return NULL;
    }
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    if (text + strspn(text, BLANKS) == end) {
        report_add(report, SEVERITY_ERROR, file, "", "the file is empty");
        return NULL;
    }
    Flaw flaw = check_encoding(text, end);
    if (flaw.cause == NULL) {
        flaw = scan(text);
    }
    if (flaw.cause == NULL) {
        const char *stop = text;
        cJSON *json = cJSON_ParseWithLengthOpts(text, (size_t)(end - text) + 1, &stop, true);
        if (json != NULL) {
            return json;
        }
        flaw = explain_failure(stop);
    }
    report_flaw(report, file, text, flaw);
    return NULL;
}

cJSON *json_read(const char *path, Report *report)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        report_add(report, SEVERITY_ERROR, path, "", "cannot open the file: %s", strerror(errno));
        return NULL;
    }
    /* Pages that the file does not reach are never touched. */
    char *text = reallocate(NULL, JSON_BYTES_MAX + 2, 1);
    size_t length = fread(text, 1, JSON_BYTES_MAX + 1, file);
    cJSON *json = NULL;

    if (ferror(file)) {
        report_add(report, SEVERITY_ERROR, path, "", "cannot read the file: %s", strerror(errno));
    } else {
        text[length] = '\0';
        json = json_parse(path, text, length, report);
    }
    free(text);
    fclose(file);
    return json;
}
