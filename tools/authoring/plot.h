/* plot.h: a run summary as an SVG picture, with time from left to right. */
#pragma once

#include "tools/authoring/run_summary.h"

#include <stdio.h>

void plot_write(FILE *out, const RunSummary *run_summary, const char *title);
