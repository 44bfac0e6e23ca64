#include "shared/status.h"

#include <string.h>

const char *mode_name(Mode mode)
{
    static const char *const names[MODE_COUNT] = {"endless", "rhythm", "survival", "campaign",
                                                  "classic"};
    return names[mode];
}

bool mode_from_name(const char *name, Mode *mode)
{
    for (Mode candidate = 0; candidate < MODE_COUNT; candidate++) {
        if (strcmp(name, mode_name(candidate)) == 0) {
            *mode = candidate;
            return true;
        }
    }
    return false;
}
