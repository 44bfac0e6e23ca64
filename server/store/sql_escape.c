#include "server/store/sql_escape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MARK = 0x7F, DIGITS = 6, ESCAPE_BYTES = 1 + DIGITS };

Bytes sql_escape(Bytes text, int32_t highest_plain, Arena *arena)
{
    uint8_t *escaped = arena_allocate(arena, text.size + 1, ESCAPE_BYTES);
    uint8_t *end = escaped;

    for (const uint8_t *at = text.data; at < text.data + text.size;) {
        utf8proc_int32_t code = 0;
        at += utf8proc_iterate(at, text.data + text.size - at, &code);
        end += code > highest_plain || code == MARK
                   ? snprintf((char *)end, ESCAPE_BYTES + 1, "%c%06X", MARK, code & 0xFFFFFF)
                   : utf8proc_encode_char(code, end);
    }
    return (Bytes){escaped, (size_t)(end - escaped)};
}

size_t sql_unescape(char *text)
{
    char *end = text;

    for (const char *at = text; *at != '\0';) {
        char digits[DIGITS + 1] = "";
        if (*at == MARK && strspn(at + 1, "0123456789ABCDEF") >= DIGITS) {
            memcpy(digits, at + 1, DIGITS);
            end += utf8proc_encode_char((int32_t)strtol(digits, NULL, 16), (uint8_t *)end);
            at += ESCAPE_BYTES;
        } else {
            *end++ = *at++;
        }
    }
    *end = '\0';
    return (size_t)(end - text);
}
