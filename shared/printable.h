/* printable.h: makes text from anywhere fit for a terminal, a log or JSON. */
#pragma once

/* In place: control characters, and bytes that are not UTF-8, become '?'. Returns `text`. */
char *make_printable(char *text);
