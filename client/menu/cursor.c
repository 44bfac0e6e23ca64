#include "client/menu/cursor.h"

#include "shared/input.h"
#include "shared/numbers.h"

enum { NUDGE_PIXELS = 2, EASE_TICKS_MAX = 30 };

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

int ease_towards(EasedValue *value, int target, Tick now)
{
    if (!value->started || now - value->updated > EASE_TICKS_MAX) {
        *value = (EasedValue){true, now, target};
    }
    for (; value->updated != now; value->updated++) {
        value->at += (int)divide_nearest(target - value->at, 2);
    }
    return value->at;
}

Point step_of(Gesture gesture)
{
    uint8_t to = gesture.kind == GESTURE_STEP ? gesture.directions : 0;

    return (Point){((to & BUTTON_RIGHT) != 0) - ((to & BUTTON_LEFT) != 0),
                   ((to & BUTTON_DOWN) != 0) - ((to & BUTTON_UP) != 0)};
}
