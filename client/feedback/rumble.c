#include "client/feedback/rumble.h"

static const Rumble rumbles[FEEDBACK_COUNT] = {
    [FEEDBACK_KILL] = {0, 35, 60},          [FEEDBACK_LINE] = {40, 40, 250},
    [FEEDBACK_MISSILE] = {25, 50, 160},     [FEEDBACK_LASER] = {10, 60, 500},
    [FEEDBACK_GUN_UP] = {45, 70, 250},      [FEEDBACK_BEACON] = {0, 60, 300},
    [FEEDBACK_RESCUE] = {50, 70, 350},      [FEEDBACK_PICKUP] = {0, 50, 100},
    [FEEDBACK_DAMAGE] = {70, 50, 200},      [FEEDBACK_DEATH] = {100, 100, 450},
    [FEEDBACK_BOSS_ARRIVAL] = {35, 0, 700}, [FEEDBACK_BOSS_DEATH] = {100, 60, 1100},
    [FEEDBACK_NOTICE] = {0, 40, 150},
};

Rumble rumble_start(Motors *motors, FeedbackKind feedback_kind, uint64_t now_ms)
{
    Rumble rumble = rumbles[feedback_kind];
    int strength = rumble.heavy_percent + rumble.light_percent;

    if (rumble.ms == 0 || (strength < motors->strength && now_ms < motors->until_ms)) {
        return (Rumble){0};
    }
    *motors = (Motors){strength, now_ms + rumble.ms};
    return rumble;
}
