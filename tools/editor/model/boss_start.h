/* boss_start.h: a late start skips earlier enemies, so a boss that is being fought is sent again.
 */
#pragma once

#include "tools/editor/model/analysis.h"

/*
 * A copy of the analysed level, in which each boss that lives at `played` enters at `clock`, the
 * same moment on the timeline's clock. It moves the preview player. Release it with cJSON_Delete().
 */
cJSON *boss_start_level(const Analysis *analysis, double played, double clock);
