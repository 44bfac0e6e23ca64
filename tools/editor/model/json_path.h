/* json_path.h: where a value is in a level: its keys and indexes, from the top down, then NULL. */
#pragma once

#include "tools/editor/model/level_json.h"

/* One step. These two give NULL if there is no such value, and accept NULL. */
cJSON *json_child(const cJSON *parent, const char *step);
cJSON *json_path_find(cJSON *top, char *const *path);
/* NULL unless `value` is within `top`. Release it with g_strfreev(). */
char **json_path_to(const cJSON *top, const cJSON *value);
/* As a problem's place has it: ".parts[0].at". Release it with g_free(). */
char *json_path_place(cJSON *top, char *const *path);

/* The list or object within `top` that holds `value`, or NULL. */
cJSON *json_parent(cJSON *top, const cJSON *value);
/* Takes `item`. It goes last if `next` is NULL. */
void json_insert_before(cJSON *list, cJSON *item, const cJSON *next);
/* Puts `value` in the place and under the key of `old`, which is left for the caller to keep. */
void json_exchange(cJSON *parent, cJSON *old, cJSON *value);
