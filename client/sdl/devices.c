#include "client/sdl/devices.h"

#include "shared/input.h"

#include <math.h>

enum {
    STICK_MOVE,
    STICK_AIM,
};

enum {
    STICK_UNIT = 256, /* of SDL's 32,768 to a side */
    DEAD_ZONE = 45,   /* in those units */
};

typedef enum Source { SOURCE_KEY, SOURCE_MOUSE, SOURCE_PAD } Source;

typedef struct Binding {
    Source source;
    int code; /* for a key its scancode, which is a position whatever the layout */
    GestureKind kind;
    uint8_t direction;
} Binding;

static const Binding bindings[] = {
    {SOURCE_KEY, SDL_SCANCODE_UP, GESTURE_STEER, BUTTON_UP},
    {SOURCE_KEY, SDL_SCANCODE_DOWN, GESTURE_STEER, BUTTON_DOWN},
    {SOURCE_KEY, SDL_SCANCODE_LEFT, GESTURE_STEER, BUTTON_LEFT},
    {SOURCE_KEY, SDL_SCANCODE_RIGHT, GESTURE_STEER, BUTTON_RIGHT},
    {SOURCE_KEY, SDL_SCANCODE_W, GESTURE_STEER, BUTTON_UP},
    {SOURCE_KEY, SDL_SCANCODE_S, GESTURE_STEER, BUTTON_DOWN},
    {SOURCE_KEY, SDL_SCANCODE_A, GESTURE_STEER, BUTTON_LEFT},
    {SOURCE_KEY, SDL_SCANCODE_D, GESTURE_STEER, BUTTON_RIGHT},
    {SOURCE_KEY, SDL_SCANCODE_SPACE, GESTURE_ACT, 0},
    {SOURCE_KEY, SDL_SCANCODE_RETURN, GESTURE_ACT, 0},
    {SOURCE_KEY, SDL_SCANCODE_LSHIFT, GESTURE_SHIFT, 0},
    {SOURCE_KEY, SDL_SCANCODE_RSHIFT, GESTURE_SHIFT, 0},
    {SOURCE_KEY, SDL_SCANCODE_E, GESTURE_SHIFT, 0},
    {SOURCE_KEY, SDL_SCANCODE_P, GESTURE_PAUSE, 0},
    {SOURCE_KEY, SDL_SCANCODE_ESCAPE, GESTURE_PAUSE, 0},
    {SOURCE_MOUSE, SDL_BUTTON_LEFT, GESTURE_ACT, 0},
    {SOURCE_MOUSE, SDL_BUTTON_RIGHT, GESTURE_SHIFT, 0},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_UP, GESTURE_STEER, BUTTON_UP},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, GESTURE_STEER, BUTTON_DOWN},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, GESTURE_STEER, BUTTON_LEFT},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, GESTURE_STEER, BUTTON_RIGHT},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_A, GESTURE_ACT, 0},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, GESTURE_ACT, 0},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_B, GESTURE_SHIFT, 0},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, GESTURE_SHIFT, 0},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_START, GESTURE_PAUSE, 0},
};

_Static_assert(COUNT_OF(bindings) <= 32, "held_bindings has a bit for each");

static uint8_t lean(int axis, Button less, Button more)
{
    if (axis < -DEAD_ZONE) {
        return (uint8_t)less;
    }
    return axis > DEAD_ZONE ? (uint8_t)more : 0;
}

static Gesture steering(const Devices *devices)
{
    Point stick = devices->sticks[STICK_MOVE];
    uint8_t directions =
        lean(stick.x, BUTTON_LEFT, BUTTON_RIGHT) | lean(stick.y, BUTTON_UP, BUTTON_DOWN);

    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (devices->held_bindings >> i & 1) {
            directions |= bindings[i].direction;
        }
    }
    return (Gesture){.kind = GESTURE_STEER, .directions = directions};
}

static bool press(Devices *devices, Source source, int code, Uint8 state, Gesture *gesture)
{
    bool down = state == SDL_PRESSED;

    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (bindings[i].source == source && bindings[i].code == code) {
            bool steers = bindings[i].kind == GESTURE_STEER;
            devices->held_bindings = (devices->held_bindings & ~(1U << i)) | (uint32_t)down << i;
            *gesture = steers ? steering(devices) : (Gesture){.kind = bindings[i].kind};
            return steers || down;
        }
    }
    return false;
}

/* Fingers never move quite straight, so a scroll is either a turn or a swipe. */
static Gesture scroll(const SDL_MouseWheelEvent *wheel)
{
    if (fabsf(wheel->preciseX) > 2 * fabsf(wheel->preciseY)) {
        return (Gesture){.kind = GESTURE_SWIPE, .steps = wheel->preciseX};
    }
    return (Gesture){.kind = GESTURE_TURN, .steps = -wheel->preciseY};
}

static bool move_stick(Devices *devices, const SDL_ControllerAxisEvent *event, Gesture *gesture)
{
    bool moves =
        event->axis == SDL_CONTROLLER_AXIS_LEFTX || event->axis == SDL_CONTROLLER_AXIS_LEFTY;
    bool aims =
        event->axis == SDL_CONTROLLER_AXIS_RIGHTX || event->axis == SDL_CONTROLLER_AXIS_RIGHTY;
    if (!moves && !aims) {
        return false;
    }
    bool across =
        event->axis == SDL_CONTROLLER_AXIS_LEFTX || event->axis == SDL_CONTROLLER_AXIS_RIGHTX;
    Point *stick = &devices->sticks[moves ? STICK_MOVE : STICK_AIM];
    Point centre = {0, 0};

    *(across ? &stick->x : &stick->y) = event->value / STICK_UNIT;
    bool leans = distance_squared(*stick, centre) > DEAD_ZONE * DEAD_ZONE;
    *gesture = moves ? steering(devices)
                     : (Gesture){.kind = GESTURE_TILT, .point = leans ? *stick : centre};
    return true;
}

static void open_pad(Devices *devices, int device_index)
{
    for (int i = 0; i < PAD_MAX; i++) {
        if (devices->pads[i] == NULL) {
            devices->pads[i] = SDL_GameControllerOpen(device_index);
            return;
        }
    }
}

static void close_pad(Devices *devices, SDL_JoystickID instance)
{
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(instance);
    for (int i = 0; i < PAD_MAX && pad != NULL; i++) {
        if (devices->pads[i] == pad) {
            SDL_GameControllerClose(pad);
            devices->pads[i] = NULL;
        }
    }
}

static bool abandon(Devices *devices, Gesture *gesture)
{
    devices->held_bindings = 0;
    SDL_zeroa(devices->sticks);
    *gesture = (Gesture){.kind = GESTURE_ABANDON};
    return true;
}

bool devices_translate(Devices *devices, const Window *window, const SDL_Event *event,
                       Gesture *gesture)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return !event->key.repeat && press(devices, SOURCE_KEY, (int)event->key.keysym.scancode,
                                           event->key.state, gesture);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return press(devices, SOURCE_MOUSE, event->button.button, event->button.state, gesture);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return press(devices, SOURCE_PAD, event->cbutton.button, event->cbutton.state, gesture);
    case SDL_MOUSEWHEEL:
        *gesture = scroll(&event->wheel);
        return true;
    case SDL_MOUSEMOTION:
        *gesture = (Gesture){
            .kind = GESTURE_POINT,
            .point = window_to_grid(window, (Point){event->motion.x, event->motion.y}),
        };
        return true;
    case SDL_CONTROLLERAXISMOTION:
        return move_stick(devices, &event->caxis, gesture);
    case SDL_CONTROLLERDEVICEADDED:
        open_pad(devices, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        close_pad(devices, event->cdevice.which);
        return abandon(devices, gesture);
    case SDL_WINDOWEVENT:
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST && abandon(devices, gesture);
    default:
        return false;
    }
}

void devices_close(Devices *devices)
{
    for (int i = 0; i < PAD_MAX; i++) {
        if (devices->pads[i] != NULL) {
            SDL_GameControllerClose(devices->pads[i]);
        }
    }
    *devices = (Devices){0};
}
