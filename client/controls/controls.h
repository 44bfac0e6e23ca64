/* controls.h: a player's gestures in, one Input a tick out. It knows no device. */
#pragma once

#include "client/controls/aim.h"
#include "client/controls/crown.h"
#include "client/controls/gesture.h"
#include "client/controls/shopping.h"
#include "client/controls/signal_picker.h"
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
    SignalPicker picker;
    Signal asked_signal; /* by its own key, since the last tick */
    Signal signal;       /* waiting for controls_take_signal() */

    uint8_t held;   /* directions */
    uint8_t tapped; /* directions pressed since the last tick, however briefly */
    bool acted;     /* whether the action button was pressed since the last tick */
    bool touched;   /* whether any control was used since the last tick */
    int special_ticks, shift_ticks, wake_ticks;
    uint8_t sent_crown;

    uint32_t phase;
    bool in_shop;
    bool ready;
    bool asking_pause; /* set by the owner, while a menu is open */
} Controls;

void controls_apply(Controls *controls, Gesture gesture);
Input controls_decide(Controls *controls, const View *view);
/* What the player has chosen to send since the last call, for session_signal(). */
Signal controls_take_signal(Controls *controls);
/* Borrows `controls`. */
Pilot controls_pilot(Controls *controls);
