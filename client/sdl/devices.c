#include "client/sdl/devices.h"

#include "shared/input.h"

#include <SDL_bits.h>
#include <math.h>

enum { STICK_MOVE, STICK_AIM };

enum {
    STICK_UNIT = 256,  /* of SDL's 32,768 to a side */
    DEAD_ZONE = 45,    /* in those units */
    RELEASE_ZONE = 32, /* lower, so that a stick resting on the edge does not chatter */
};

enum {
    REPEAT_DELAY_US = 350000,
    REPEAT_US = 90000,
    TOUCH_DELAY_US = 150000,
    TOUCH_REPEAT_US = 60000,
    HOLD_TO_SIGNAL_US = 300000,
    HOLD_TO_PAUSE_US = 900000,
};

typedef enum BindingSource { SOURCE_KEY, SOURCE_MOUSE, SOURCE_PAD, SOURCE_TOUCH } BindingSource;

typedef struct Binding {
    BindingSource source;
    int code; /* for a key its scancode, which is a position whatever the layout */
    Action action;
} Binding;

/* The player's own keys come before these. */
static const Binding fixed_bindings[] = {
    {SOURCE_KEY, SDL_SCANCODE_UP, ACTION_UP},
    {SOURCE_KEY, SDL_SCANCODE_DOWN, ACTION_DOWN},
    {SOURCE_KEY, SDL_SCANCODE_LEFT, ACTION_LEFT},
    {SOURCE_KEY, SDL_SCANCODE_RIGHT, ACTION_RIGHT},
    {SOURCE_KEY, SDL_SCANCODE_RETURN, ACTION_SPECIAL},
    {SOURCE_KEY, SDL_SCANCODE_KP_ENTER, ACTION_SPECIAL},
    {SOURCE_KEY, SDL_SCANCODE_ESCAPE, ACTION_PAUSE},
    {SOURCE_MOUSE, SDL_BUTTON_LEFT, ACTION_SPECIAL},
    {SOURCE_MOUSE, SDL_BUTTON_RIGHT, ACTION_SHIFT},
    {SOURCE_MOUSE, SDL_BUTTON_MIDDLE, ACTION_PAUSE},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_UP, ACTION_UP},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, ACTION_DOWN},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, ACTION_LEFT},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, ACTION_RIGHT},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_A, ACTION_SPECIAL},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, ACTION_SPECIAL},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_B, ACTION_SHIFT},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, ACTION_SHIFT},
    {SOURCE_PAD, SDL_CONTROLLER_BUTTON_START, ACTION_PAUSE},
    {SOURCE_TOUCH, TOUCH_LEFT, ACTION_LEFT},
    {SOURCE_TOUCH, TOUCH_RIGHT, ACTION_RIGHT},
    {SOURCE_TOUCH, TOUCH_FIRE, ACTION_SPECIAL},
    {SOURCE_TOUCH, TOUCH_SHIFT, ACTION_SHIFT},
    {SOURCE_TOUCH, TOUCH_MENU, ACTION_PAUSE},
};

/* These count only where the player has not given the key another meaning. */
static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
} signal_bindings[SIGNAL_COUNT] = {
    [SIGNAL_HELP] = {SDL_SCANCODE_1, SDL_CONTROLLER_BUTTON_X},
    [SIGNAL_HERE] = {SDL_SCANCODE_2, SDL_CONTROLLER_BUTTON_Y},
    [SIGNAL_THANKS] = {SDL_SCANCODE_3, SDL_CONTROLLER_BUTTON_BACK},
    [SIGNAL_AGAIN] = {SDL_SCANCODE_4, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
};

enum { BINDING_COUNT = ACTION_COUNT + COUNT_OF(fixed_bindings) };

_Static_assert(BINDING_COUNT <= 64, "held_bindings has a bit for each");

static const struct {
    uint8_t direction;
    GestureKind flying, in_menu;
} meanings[ACTION_COUNT] = {
    [ACTION_UP] = {BUTTON_UP, GESTURE_STEER, GESTURE_STEP},
    [ACTION_DOWN] = {BUTTON_DOWN, GESTURE_STEER, GESTURE_STEP},
    [ACTION_LEFT] = {BUTTON_LEFT, GESTURE_STEER, GESTURE_STEP},
    [ACTION_RIGHT] = {BUTTON_RIGHT, GESTURE_STEER, GESTURE_STEP},
    [ACTION_SPECIAL] = {0, GESTURE_ACT, GESTURE_ACT},
    [ACTION_SHIFT] = {0, GESTURE_SHIFT, GESTURE_BACK},
    [ACTION_PAUSE] = {0, GESTURE_PAUSE, GESTURE_BACK},
};

static Binding binding_at(const Devices *devices, int index)
{
    return index < ACTION_COUNT ? (Binding){SOURCE_KEY, devices->keys[index], (Action)index}
                                : fixed_bindings[index - ACTION_COUNT];
}

static uint8_t held_directions(const Devices *devices)
{
    uint8_t directions = devices->stick_directions;

    for (int i = 0; i < BINDING_COUNT; i++) {
        if (devices->held_bindings >> i & 1) {
            directions |= meanings[binding_at(devices, i).action].direction;
        }
    }
    return directions;
}

/* `before` is what was held until this event. */
static bool steer(Devices *devices, uint8_t before, Gesture *gesture)
{
    uint8_t held = held_directions(devices);

    if (devices->mode == INPUT_FLYING) {
        gesture->kind = GESTURE_STEER;
        gesture->directions = held;
        return held != before;
    }
    gesture->kind = GESTURE_STEP;
    gesture->directions = held & (uint8_t)~before;
    if (held != before) {
        devices->repeat =
            (Repeat){*gesture, gesture->directions != 0 ? devices->now + REPEAT_DELAY_US : 0};
    }
    return gesture->directions != 0;
}

/* A menu takes the fixed keys first, so that no choice of keys can lock a player out. */
static int find_binding(const Devices *devices, BindingSource source, int code)
{
    for (int i = 0; i < BINDING_COUNT; i++) {
        int index = devices->mode == INPUT_FLYING ? i : BINDING_COUNT - 1 - i;
        if (binding_at(devices, index).source == source &&
            binding_at(devices, index).code == code) {
            return index;
        }
    }
    return -1;
}

static bool find_signal(BindingSource source, int code, Gesture *gesture)
{
    for (Signal signal = SIGNAL_HELP; signal < SIGNAL_COUNT; signal++) {
        if ((source == SOURCE_KEY && code == (int)signal_bindings[signal].key) ||
            (source == SOURCE_PAD && code == (int)signal_bindings[signal].button)) {
            gesture->kind = GESTURE_SIGNAL;
            gesture->signal = signal;
            return true;
        }
    }
    return false;
}

static bool press(Devices *devices, BindingSource source, int code, bool down, Gesture *gesture)
{
    int index = find_binding(devices, source, code);
    uint8_t before = held_directions(devices);

    if (index < 0) {
        return down && devices->mode == INPUT_FLYING && find_signal(source, code, gesture);
    }
    Action action = binding_at(devices, index).action;
    bool is_own_key = index < ACTION_COUNT;
    if (down && is_own_key && devices->mode != INPUT_FLYING &&
        (devices->mode == INPUT_TYPING || action == ACTION_SHIFT)) {
        return false;
    }
    for (int i = 0; i < BINDING_COUNT && !down; i++) {
        bool same = binding_at(devices, i).source == source && binding_at(devices, i).code == code;
        devices->held_bindings &= ~((uint64_t)same << i);
    }
    devices->held_bindings |= (uint64_t)down << index;
    if (!down || meanings[action].direction != 0) {
        return steer(devices, before, gesture);
    }
    gesture->kind =
        devices->mode == INPUT_FLYING ? meanings[action].flying : meanings[action].in_menu;
    return true;
}

static bool edit_text(Devices *devices, SDL_Keysym key, Gesture *gesture)
{
    if (key.sym == SDLK_v && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
        SDL_free(devices->pasted);
        devices->pasted = SDL_GetClipboardText();
        gesture->kind = GESTURE_TEXT;
        gesture->text = devices->pasted;
        return devices->pasted != NULL;
    }
    gesture->kind = key.scancode == SDL_SCANCODE_BACKSPACE ? GESTURE_ERASE : GESTURE_ENTER;
    return key.scancode == SDL_SCANCODE_BACKSPACE || key.scancode == SDL_SCANCODE_RETURN ||
           key.scancode == SDL_SCANCODE_KP_ENTER;
}

static bool use_key(Devices *devices, const SDL_KeyboardEvent *event, Gesture *gesture)
{
    bool down = event->state == SDL_PRESSED;
    SDL_Scancode position = event->keysym.scancode;

    if (event->repeat && position != SDL_SCANCODE_BACKSPACE) {
        return false;
    }
    if (down && devices->mode == INPUT_TYPING && edit_text(devices, event->keysym, gesture)) {
        return true;
    }
    if (down && devices->mode == INPUT_BINDING && position != SDL_SCANCODE_ESCAPE) {
        *gesture = (Gesture){.kind = GESTURE_KEY, .position = (int)position};
        return true;
    }
    return !event->repeat && press(devices, SOURCE_KEY, (int)position, down, gesture);
}

/* In flight the left button acts as it is let go, since until then it may turn out to be a hold. */
static bool click(Devices *devices, const SDL_MouseButtonEvent *event, Gesture *gesture)
{
    bool down = event->state == SDL_PRESSED;

    if (event->button != SDL_BUTTON_LEFT || devices->mode != INPUT_FLYING) {
        return press(devices, SOURCE_MOUSE, event->button, down, gesture);
    }
    bool acts = !down && devices->click.is_down;
    devices->click =
        down ? (Click){true, devices->now + HOLD_TO_SIGNAL_US, devices->now + HOLD_TO_PAUSE_US}
             : (Click){0};
    gesture->kind = GESTURE_ACT;
    return acts;
}

/* Fingers never move quite straight, so a scroll is either a turn or a swipe. */
static Gesture scroll(const SDL_MouseWheelEvent *wheel)
{
    if (fabsf(wheel->preciseX) > 2 * fabsf(wheel->preciseY)) {
        return (Gesture){.kind = GESTURE_SWIPE, .steps = wheel->preciseX};
    }
    return (Gesture){.kind = GESTURE_TURN, .steps = -wheel->preciseY};
}

static uint8_t update_stick_direction(int axis, uint8_t stick_directions, Button less, Button more)
{
    Button side = axis < 0 ? less : more;
    return abs(axis) > ((stick_directions & side) != 0 ? RELEASE_ZONE : DEAD_ZONE) ? (uint8_t)side
                                                                                   : 0;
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
    uint8_t before = held_directions(devices);
    bool leaned = distance_squared(*stick, centre) > DEAD_ZONE * DEAD_ZONE;

    *(across ? &stick->x : &stick->y) = event->value / STICK_UNIT;
    if (moves) {
        devices->stick_directions =
            update_stick_direction(stick->x, devices->stick_directions, BUTTON_LEFT, BUTTON_RIGHT) |
            update_stick_direction(stick->y, devices->stick_directions, BUTTON_UP, BUTTON_DOWN);
        return steer(devices, before, gesture);
    }
    bool leans = distance_squared(*stick, centre) > DEAD_ZONE * DEAD_ZONE;
    gesture->kind = GESTURE_TILT;
    gesture->point = leans ? *stick : centre;
    return leans || leaned;
}

/* The buttons for up and down are a crown, and so share its sensitivity and direction. */
static bool use_finger(Devices *devices, const Window *window, const SDL_TouchFingerEvent *event,
                       Gesture *gesture)
{
    unsigned before = touch_held_buttons(&devices->touch);
    SDL_FPoint at = window_finger_to_grid(window, (SDL_FPoint){event->x, event->y});
    bool on_field = touch_translate(&devices->touch, event, at, devices->mode, gesture);
    unsigned changed = before ^ touch_held_buttons(&devices->touch);
    bool down = event->type == SDL_FINGERDOWN;

    gesture->device = DEVICE_TOUCH;
    if (changed == 0) {
        return on_field;
    }
    int button = SDL_MostSignificantBitIndex32(changed);
    if (button != TOUCH_UP && button != TOUCH_DOWN) {
        return press(devices, SOURCE_TOUCH, button, down, gesture);
    }
    Microseconds delay = devices->mode == INPUT_FLYING ? TOUCH_DELAY_US : REPEAT_DELAY_US;
    gesture->kind = GESTURE_TURN;
    gesture->steps = button == TOUCH_UP ? -1 : 1;
    devices->repeat = (Repeat){*gesture, down ? devices->now + delay : 0};
    return down;
}

static bool release_all(Devices *devices, Gesture *gesture)
{
    devices->held_bindings = 0;
    devices->stick_directions = 0;
    devices->repeat.due = 0;
    devices->click = (Click){0};
    devices->touch = (Touch){0};
    SDL_zeroa(devices->sticks);
    gesture->kind = GESTURE_RELEASE_ALL;
    return true;
}

void devices_prepare(Devices *devices, InputMode mode, Microseconds now)
{
    devices->now = now;
    if (mode == devices->mode) {
        return;
    }
    devices->mode = mode;
    devices->repeat.due = 0;
    devices->click = (Click){0};
    devices->must_steer = mode == INPUT_FLYING && held_directions(devices) != 0;
    if (mode == INPUT_TYPING) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

bool devices_translate(Devices *devices, const Window *window, const SDL_Event *event,
                       Gesture *gesture)
{
    *gesture = (Gesture){0};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return use_key(devices, &event->key, gesture);
    case SDL_TEXTINPUT:
        *gesture = (Gesture){.kind = GESTURE_TEXT, .text = event->text.text};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return click(devices, &event->button, gesture);
    case SDL_MOUSEWHEEL:
        *gesture = scroll(&event->wheel);
        /* A turn during a hold chooses a signal, which may take as long as it likes. */
        if (devices->click.hold_due == 0) {
            devices->click.pause_due = 0;
        }
        return true;
    case SDL_MOUSEMOTION:
        gesture->kind = GESTURE_POINT;
        gesture->point = window_to_grid(window, (Point){event->motion.x, event->motion.y});
        return true;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        gesture->device = DEVICE_PAD;
        return press(devices, SOURCE_PAD, event->cbutton.button,
                     event->cbutton.state == SDL_PRESSED, gesture);
    case SDL_CONTROLLERAXISMOTION:
        gesture->device = DEVICE_PAD;
        return move_stick(devices, &event->caxis, gesture);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        /* Some systems report the fingers on a trackpad too. */
        return SDL_GetTouchDeviceType(event->tfinger.touchId) <= SDL_TOUCH_DEVICE_DIRECT &&
               use_finger(devices, window, &event->tfinger, gesture);
    case SDL_CONTROLLERDEVICEADDED:
        pads_add(&devices->pads, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        pads_remove(&devices->pads, event->cdevice.which);
        return release_all(devices, gesture);
    case SDL_WINDOWEVENT:
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST && release_all(devices, gesture);
    default:
        return false;
    }
}

bool devices_poll(Devices *devices, Gesture *gesture)
{
    Repeat *repeat = &devices->repeat;

    if (devices->must_steer) {
        devices->must_steer = false;
        *gesture =
            (Gesture){.kind = GESTURE_STEER,
                      .directions = held_directions(devices),
                      .device = devices->stick_directions != 0 ? DEVICE_PAD : DEVICE_DESKTOP};
        return true;
    }
    if (devices->click.pause_due != 0 && devices->now >= devices->click.pause_due) {
        devices->click = (Click){0};
        *gesture = (Gesture){.kind = GESTURE_PAUSE};
        return true;
    }
    if (devices->click.hold_due != 0 && devices->now >= devices->click.hold_due) {
        devices->click.hold_due = 0;
        *gesture = (Gesture){.kind = GESTURE_HOLD};
        return true;
    }
    if (repeat->due != 0 && devices->now >= repeat->due) {
        /* Counted from when it was due, so that the frame rate does not change the pace. */
        Microseconds interval = devices->mode == INPUT_FLYING ? TOUCH_REPEAT_US : REPEAT_US;
        repeat->due =
            (devices->now - repeat->due > interval ? devices->now : repeat->due) + interval;
        *gesture = repeat->gesture;
        return true;
    }
    return false;
}

void devices_close(Devices *devices)
{
    pads_close(&devices->pads);
    SDL_free(devices->pasted);
    *devices = (Devices){0};
}

Label key_label(int position)
{
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)position));
    return name[0] != '\0' ? label_of("%s", name) : label_of("Key %d", position);
}
