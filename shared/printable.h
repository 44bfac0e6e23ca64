/* printable.h: makes text from anywhere fit for a terminal, a log or JSON. */
#pragma once

/* What editors on Windows put before a file's UTF-8. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* In place: control characters, and bytes that are not UTF-8, become '?'. Returns `text`. */
char *make_printable(char *text);
