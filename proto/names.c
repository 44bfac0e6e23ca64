#include "proto/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Line breaks and changes of direction count, since they would garble the text around a name. */
static bool is_control(utf8proc_int32_t character)
{
    const utf8proc_property_t *property = utf8proc_get_property(character);

    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return property->category == UTF8PROC_CATEGORY_CC ||
               property->category == UTF8PROC_CATEGORY_ZL ||
               property->category == UTF8PROC_CATEGORY_ZP;
    }
}

/* The bytes that the first `count` characters take, stopping at one that no name may hold. */
static size_t span_of(const char *name, int count)
{
    size_t span = 0;

    for (; count > 0; count--) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)name + span, -1, &character);
        if (size < 0 || is_control(character)) {
            break;
        }
        span += (size_t)size;
    }
    return span;
}

bool name_is_valid(const char *name)
{
    return name[span_of(name, NAME_CHARACTERS_MAX)] == '\0';
}

/* A mark needs a letter to sit on. */
static bool is_visible(utf8proc_int32_t character)
{
    /* Symbols that are drawn blank, and what Unicode reserves for more invisible characters. */
    static const utf8proc_int32_t blank_ranges[][2] = {
        {0x2065, 0x2065},   {0x2800, 0x2800},   {0xFFF0, 0xFFFC},
        {0x1D159, 0x1D159}, {0xE0000, 0xE0FFF},
    };
    const utf8proc_property_t *property = utf8proc_get_property(character);

    for (size_t i = 0; i < sizeof blank_ranges / sizeof *blank_ranges; i++) {
        if (character >= blank_ranges[i][0] && character <= blank_ranges[i][1]) {
            return false;
        }
    }
    return !property->ignorable && property->category != UTF8PROC_CATEGORY_ZS &&
           property->category != UTF8PROC_CATEGORY_CF &&
           property->category != UTF8PROC_CATEGORY_MN && property->category != UTF8PROC_CATEGORY_ME;
}

/* `name` is valid. */
static bool has_visible_character(const char *name)
{
    utf8proc_int32_t character = 0;

    while (*name != '\0') {
        name += utf8proc_iterate((const utf8proc_uint8_t *)name, -1, &character);
        if (is_visible(character)) {
            return true;
        }
    }
    return false;
}

bool name_normalise(const char *typed, char name[static NAME_BYTES_MAX + 1])
{
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)typed + strspn(typed, " "));

    if (composed == NULL) {
        return false;
    }
    for (size_t size = strlen(composed); size > 0 && composed[size - 1] == ' '; size--) {
        composed[size - 1] = '\0';
    }
    bool is_valid =
        typed[0] == '\0' || (name_is_valid(composed) && has_visible_character(composed));
    (void)snprintf(name, NAME_BYTES_MAX + 1, "%s", is_valid ? composed : "");
    free(composed);
    return is_valid;
}

char *name_fold(const char *name)
{
    return (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
}

Key name_digest(const char *name)
{
    char *folded = name_fold(name);
    Key digest =
        key_of_bytes((Bytes){(const uint8_t *)folded, folded == NULL ? 0 : strlen(folded)});

    free(folded);
    return digest;
}

void name_with_suffix(const char *name, int number, char result[static NAME_BYTES_MAX + 1])
{
    int suffix_size = snprintf(NULL, 0, " %d", number);

    (void)snprintf(result, NAME_BYTES_MAX + 1, "%.*s %d",
                   (int)span_of(name, NAME_CHARACTERS_MAX - suffix_size), name, number);
}
