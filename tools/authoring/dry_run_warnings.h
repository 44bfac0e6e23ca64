/* dry_run_warnings.h: the warnings that need a dry run of the level. */
#pragma once

#include "shared/json/report.h"
#include "tools/authoring/run_summary.h"

/* `run_summary` is of the one level, which came from `file`. */
void dry_run_warn(const RunSummary *run_summary, const char *file, Report *report);
