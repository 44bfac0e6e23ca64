/* json.h: strict JSON from text or a file, with a line, a column and a cause for each refusal. */
#pragma once

#include "shared/json/report.h"

#include <cJSON.h>

enum { JSON_BYTES_MAX = 16 << 20, JSON_DEPTH_MAX = 64, JSON_LIST_MAX = 100000 };

/* Both give NULL after reporting an error. Release the result with cJSON_Delete(). */
cJSON *json_read(const char *path, Report *report);
/* text[length] is a NUL. `file` is only a name for problems. */
cJSON *json_parse(const char *file, const char *text, size_t length, Report *report);
