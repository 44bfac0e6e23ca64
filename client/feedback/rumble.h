/* rumble.h: how a gamepad or a phone shakes for each event. */
#pragma once

#include "client/feedback/feedback.h"

/* A pad has a heavy motor and a light one. */
typedef struct Rumble {
    int heavy_percent, light_percent;
    uint32_t ms; /* 0 for none */
} Rumble;

/* The rumble that is running. Starts as {0}. */
typedef struct Motors {
    int strength;
    uint64_t until_ms;
} Motors;

/* A rumble replaces the one before, so a light one gives none while a heavier one runs. */
Rumble rumble_start(Motors *motors, FeedbackKind feedback_kind, uint64_t now_ms);
