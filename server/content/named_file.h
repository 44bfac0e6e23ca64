/* named_file.h: finds a file that a level or a campaign names, in its own folder or below it. */
#pragma once

#include "shared/json/value.h"

/* `file` is a text. NULL after reporting why. Release the path with free(). */
char *named_file_locate(Report *report, const Value *file);
