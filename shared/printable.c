#include "shared/printable.h"

#include <utf8proc.h>

char *make_printable(char *text)
{
    for (char *at = text; *at != '\0';) {
        if (*at >= ' ' && *at <= '~') { /* nearly all of a long answer */
            at++;
            continue;
        }
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
        if (length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) {
            *at++ = '?';
        } else {
            at += length;
        }
    }
    return text;
}
