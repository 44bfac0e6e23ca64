/* validate.h: checks parsed JSON against a shape, and reports every part that does not fit. */
#pragma once

#include "shared/json/json.h"
#include "shared/json/value.h"

/* Deletes `json`. The result lives in `arena`; it is NULL if `json` is, or is broken at its root.
 */
const Value *validate(cJSON *json, const Shape *shape, const char *file, Arena *arena,
                      Report *report);
