/* schema.h: the JSON Schema for level files, written out from the loader's own tables. */
#pragma once

/* Release it with cJSON_free(). */
char *schema_print(void);
