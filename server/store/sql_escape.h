/*
 * sql_escape.h: carries any text whole through a database whose encoding is not Unicode. A
 * character that it may lack is stored as DEL and six hexadecimal digits.
 */
#pragma once

#include "proto/protocol.h"
#include "shared/memory.h"

/* `text` is UTF-8. Characters up to `highest_plain` stay as they are. */
Bytes sql_escape(Bytes text, int32_t highest_plain, Arena *arena);
/* In place. `text` is followed by a 0, and still is after. Gives its new size. */
size_t sql_unescape(char *text);
