/* gestures.c: the page's input, as gestures for a game or for a menu on the grid. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "client/core/shop_view.h"

static void apply(Device device, Gesture gesture)
{
    gesture.device = device;
    shell_apply(page_shell, gesture);
}

bool browser_is_flying(void)
{
    return shell_input_mode(page_shell) == INPUT_FLYING;
}

void browser_steer(Device device, bool up, bool down, bool left, bool right)
{
    int directions =
        up * BUTTON_UP | down * BUTTON_DOWN | left * BUTTON_LEFT | right * BUTTON_RIGHT;

    apply(device, (Gesture){.kind = browser_is_flying() ? GESTURE_STEER : GESTURE_STEP,
                            .directions = (uint8_t)directions});
}

void browser_act(Device device)
{
    apply(device, (Gesture){.kind = GESTURE_ACT});
}

void browser_hold(Device device)
{
    apply(device, (Gesture){.kind = GESTURE_HOLD});
}

void browser_signal(Device device, Signal signal)
{
    apply(device, (Gesture){.kind = GESTURE_SIGNAL, .signal = signal});
}

void browser_shift(Device device)
{
    apply(device, (Gesture){.kind = GESTURE_SHIFT});
}

void browser_pause(Device device)
{
    apply(device, (Gesture){.kind = GESTURE_PAUSE});
}

void browser_turn(Device device, float steps)
{
    apply(device, (Gesture){.kind = GESTURE_TURN, .steps = steps});
}

void browser_swipe(Device device, float steps)
{
    apply(device, (Gesture){.kind = GESTURE_SWIPE, .steps = steps});
}

/* At the usual sensitivity, the ship or a list's highlight moves as far as the finger does. */
void browser_drag(Device device, float pixels)
{
    const View *view = page_shell->client != NULL ? client_view(page_shell->client) : NULL;
    bool moves_ship = browser_is_flying() && view != NULL && !view_shows_shop(view);

    browser_turn(device, pixels / (float)(moves_ship ? CROWN_PIXELS_PER_STEP : MENU_ROW_HEIGHT));
}

void browser_point(Device device, int x, int y)
{
    apply(device, (Gesture){.kind = GESTURE_POINT, .point = {x, y}});
}

void browser_tap(Device device, int x, int y)
{
    apply(device, (Gesture){.kind = GESTURE_TAP, .point = {x, y}});
}

void browser_tilt(Device device, int x, int y)
{
    apply(device, (Gesture){.kind = GESTURE_TILT, .point = {x, y}});
}

void browser_release_all(Device device)
{
    apply(device, (Gesture){.kind = GESTURE_RELEASE_ALL});
}
