#include "proto/names.h"

#include "proto/protocol.h"

#include <utf8proc.h>

bool name_is_valid(const char *name)
{
    const utf8proc_uint8_t *rest = (const utf8proc_uint8_t *)name;

    for (int count = 0; *rest != '\0'; count++) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate(rest, -1, &character);
        if (size < 0 || count == NAME_CHARACTERS_MAX ||
            utf8proc_category(character) == UTF8PROC_CATEGORY_CC) {
            return false;
        }
        rest += size;
    }
    return true;
}
