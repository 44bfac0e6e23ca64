#include "client/menu/cursor.h"

#include "shared/input.h"
#include "shared/numbers.h"

enum { NUDGE_PIXELS = 2, GLIDE_TICKS_MAX = 30 };

bool hover_follows(Hover *hover, Gesture gesture)
{
    if (gesture.kind != GESTURE_POINT) {
        *hover = (Hover){0};
        return gesture.kind == GESTURE_TAP;
    }
    if (!hover->seen) {
        *hover = (Hover){.seen = true, .rested_at = gesture.point};
    }
    hover->moving |=
        distance_squared(gesture.point, hover->rested_at) > NUDGE_PIXELS * NUDGE_PIXELS;
    return hover->moving;
}

int glide_towards(Glide *glide, int target, Tick now)
{
    if (!glide->started || now - glide->updated > GLIDE_TICKS_MAX) {
        *glide = (Glide){true, now, target};
    }
    for (; glide->updated != now; glide->updated++) {
        glide->at += (int)divide_nearest(target - glide->at, 2);
    }
    return glide->at;
}

Point step_of(Gesture gesture)
{
    uint8_t to = gesture.kind == GESTURE_STEP ? gesture.directions : 0;

    return (Point){((to & BUTTON_RIGHT) != 0) - ((to & BUTTON_LEFT) != 0),
                   ((to & BUTTON_DOWN) != 0) - ((to & BUTTON_UP) != 0)};
}
