/* controls.h: a player's gestures in, one Input a tick out. It knows no device. */
#pragma once

#include "client/controls/aim.h"
#include "client/controls/crown.h"
#include "client/controls/gesture.h"
#include "client/controls/shopping.h"
#include "client/controls/swipe.h"
#include "client/core/client.h"

typedef struct CrownSettings {
    float sensitivity; /* 1 is CROWN_PIXELS_PER_STEP */
    bool invert;
} CrownSettings;

/* Starts with its settings, and otherwise as {0}. */
typedef struct Controls {
    CrownSettings settings;
    Crown crown;
    Aim aim;
    Shopping shopping;
    Swipe swipe;

    uint8_t held;   /* directions */
    uint8_t tapped; /* directions pressed since the last tick, however briefly */
    bool acted;     /* whether the action button was pressed since the last tick */
    int special_ticks, shift_ticks;

    uint32_t phase;
    bool in_shop;
    bool ready;
    bool asking_pause; /* set by the owner, while a menu is open */
} Controls;

void controls_apply(Controls *controls, Gesture gesture);
Input controls_decide(Controls *controls, const View *view);
/* Borrows `controls`. */
Pilot controls_pilot(Controls *controls);
