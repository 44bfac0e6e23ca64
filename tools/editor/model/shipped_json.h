/* shipped_json.h: shipped definitions, and the editor's own examples, as JSON for a level. */
#pragma once

#include "server/content/catalogue.h"
#include "tools/editor/model/level_json.h"

/* `section` is "sprites", "enemies" or "behaviors". */
const Value *shipped_section(const Catalogue *catalogue, const char *section);

/* These give a new value in the units of `level`. This one is NULL if no such name is shipped. */
cJSON *shipped_json_copy(const Catalogue *catalogue, const char *section, const char *name,
                         const cJSON *level);
/* `text` is a node or a part, in grid pixels, with ' for ". */
cJSON *shipped_json_example(const char *text, const cJSON *level);
