/* plot.h: an outline as an SVG picture, with time from left to right. */
#pragma once

#include "tools/authoring/outline.h"

#include <stdio.h>

void plot_write(FILE *out, const Outline *outline, const char *title);
