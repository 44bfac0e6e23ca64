/* level_text.h: a level's JSON as text that reads well and diffs small, with nothing lost either
 * way. */
#pragma once

#include "shared/json/json.h"

#include <glib.h>

/* As json_parse(), but it keeps blank lines, and each number's spelling in `valuestring`. */
cJSON *level_text_parse(const char *file, const char *text, size_t length, Report *report);
/* For what this module printed, which edits may have taken past the loader's limits. */
cJSON *level_text_parse_own(const char *text);
/* Rounded to nine decimals, so that floating-point error does not reach a file. */
cJSON *level_text_number(double value);

/* A whole level, with an entry on each line. Release both results with g_free(). */
char *level_text_print(const cJSON *level);
char *level_text_print_line(const cJSON *value);
