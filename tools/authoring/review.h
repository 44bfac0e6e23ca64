/* review.h: the warnings that only playing a level brings out. */
#pragma once

#include "server/content/report.h"
#include "tools/authoring/outline.h"

/* `outline` is of the one level, which came from `file`. */
void review_level(const Outline *outline, const char *file, Report *report);
