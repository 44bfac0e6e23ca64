#include "client/controls/controls.h"

#include "client/core/shop_view.h"

enum {
    PRESS_TICKS = 5, /* spans three packets, so a press survives the loss of two */

    VERTICAL = BUTTON_UP | BUTTON_DOWN,
};

static void release_all(Controls *controls)
{
    controls->held = 0;
    controls->tapped = 0;
    controls->crown = (Crown){0};
    controls->aim = (Aim){0};
    controls->swipe = (Swipe){0};
    controls->picker.is_button_held = false;
}

static void turn(Controls *controls, float steps)
{
    bool is_picking = controls->picker.mode != PICKER_CLOSED;

    /* A list moves one row for each notch, whatever the sensitivity setting. */
    steps *= controls->in_shop || is_picking ? 1 : controls->settings.sensitivity;
    crown_turn(is_picking ? &controls->picker.crown : &controls->crown,
               controls->settings.invert ? -steps : steps);
}

void controls_apply(Controls *controls, Gesture gesture)
{
    controls->touched |= gesture.kind != GESTURE_RELEASE_ALL && gesture.kind != GESTURE_POINT;

    switch (gesture.kind) {
    case GESTURE_STEER:
        controls->tapped |= gesture.directions & (uint8_t)~controls->held;
        controls->held = gesture.directions;
        break;
    case GESTURE_ACT:
        controls->acted = true;
        break;
    case GESTURE_SHIFT:
        controls->shift_ticks = PRESS_TICKS;
        break;
    case GESTURE_TURN:
        swipe_note_turn(&controls->swipe, gesture.steps);
        turn(controls, gesture.steps);
        break;
    case GESTURE_HOLD:
        controls->picker.is_button_held = true;
        break;
    case GESTURE_SIGNAL:
        controls->asked_signal = gesture.signal;
        break;
    case GESTURE_SWIPE:
        swipe_move(&controls->swipe, gesture.steps);
        break;
    case GESTURE_POINT:
        aim_point(&controls->aim, gesture.point);
        break;
    case GESTURE_TILT:
        aim_tilt(&controls->aim, gesture.point);
        break;
    case GESTURE_RELEASE_ALL:
        release_all(controls);
        break;
    default:
        break;
    }
}

static void follow_phase(Controls *controls, const View *view)
{
    if (view->scene->run.phase != controls->phase || view_shows_shop(view) != controls->in_shop) {
        controls->phase = view->scene->run.phase;
        controls->in_shop = view_shows_shop(view);
        controls->ready = false;
        controls->crown = (Crown){0};
        controls->shopping = (Shopping){0};
    }
}

/* True for as many ticks as `*ticks` held. */
static bool count_down(int *ticks)
{
    bool running = *ticks > 0;
    *ticks -= running;
    return running;
}

static int tapped_rows(const Controls *controls)
{
    return ((controls->tapped & BUTTON_DOWN) != 0) - ((controls->tapped & BUTTON_UP) != 0);
}

static void browse_shop(Controls *controls, const SeatStatus *seat, Input *input)
{
    Shopping *shopping = &controls->shopping;

    shopping_move(shopping, crown_take_rows(&controls->crown) + tapped_rows(controls));
    shopping_steer(shopping, controls->held);
    if (controls->acted) {
        if (shopping->row == SHOP_ROW_READY) {
            controls->ready = !controls->ready;
        } else {
            shopping_order(shopping, seat);
        }
    }
    shopping_step(shopping, seat, input);
}

static void fly(Controls *controls, const View *view, Input *input)
{
    const ShipView *ship = &view->ships[view->seat];
    Box box = sprite_box(view->assets, view->assets->ship, ship->pose.position);
    Box field = playfield(view->assets);

    input->buttons = controls->held | controls->tapped;
    if ((input->buttons & VERTICAL) != 0 || !ship->visible) {
        controls->crown = (Crown){0};
    }
    input->crown = (uint8_t)(1 + crown_target(&controls->crown, box.y, field.y,
                                              field.y + field.height - box.height));
    uint8_t aim = aim_step(&controls->aim, box_centre(box));
    input->aim = view->assets->free_aim ? aim : 0;

    if (controls->acted && controls->phase == PHASE_WAITING) {
        controls->ready = !controls->ready;
    } else if (controls->acted && controls->phase == PHASE_PLAYING) {
        controls->special_ticks = PRESS_TICKS;
    }
}

/* In the results, "again" is also the vote to skip them. */
static void pick_signal(Controls *controls, const View *view)
{
    SignalPicker *picker = &controls->picker;
    Signal signal = controls->asked_signal;

    signal_picker_follow(picker, view);
    int rows = crown_take_rows(&picker->crown);
    if (picker->mode != PICKER_CLOSED && view->can_signal) {
        signal_picker_move(picker,
                           rows + (picker->mode == PICKER_HELD ? 0 : tapped_rows(controls)));
    }
    if (controls->acted && signal_picker_press(picker, &signal)) {
        controls->acted = false;
    }
    bool is_vote = picker->mode == PICKER_RESULTS && signal == SIGNAL_AGAIN;
    controls->ready |= is_vote;
    if (signal != SIGNAL_NONE && (!is_vote || view_has_teammates(view))) {
        controls->signal = signal;
    }
    controls->asked_signal = SIGNAL_NONE;
}

/*
 * The server knows that a player is there by a change of input, which a turn of the crown does not
 * make with no ship to fly. Left and right together are a change that moves nothing.
 */
static void show_presence(Controls *controls, Presence presence, Input *input)
{
    if (controls->touched && presence != PRESENCE_HERE) {
        controls->wake_ticks = PRESS_TICKS;
    }
    if (count_down(&controls->wake_ticks) && input->buttons == 0) {
        input->buttons = BUTTON_LEFT | BUTTON_RIGHT;
    }
    /* Losing the ship drops the crown's target, and that change must not pass for a touch. */
    if ((presence == PRESENCE_IDLE || presence == PRESENCE_BENCHED) && controls->wake_ticks == 0) {
        input->crown = controls->sent_crown;
    }
    controls->sent_crown = input->crown;
}

Input controls_decide(Controls *controls, const View *view)
{
    Input input = {0};
    bool seated = view->seat >= 0 && view->seat < SEAT_MAX;

    Presence presence = seated ? view->ships[view->seat].presence : PRESENCE_HERE;

    follow_phase(controls, view);
    controls->acted |= swipe_step(&controls->swipe);
    pick_signal(controls, view);
    if (!seated || view->paused || view->spectating || presence == PRESENCE_BENCHED) {
        controls->crown = (Crown){0};
    } else if (controls->in_shop) {
        browse_shop(controls, &view->scene->seats[view->seat], &input);
    } else {
        fly(controls, view, &input);
    }

    show_presence(controls, presence, &input);
    input.buttons |= count_down(&controls->special_ticks) ? BUTTON_SPECIAL : 0;
    input.buttons |= count_down(&controls->shift_ticks) ? BUTTON_SHIFT : 0;
    input.buttons |= controls->ready ? BUTTON_READY : 0;
    input.buttons |= controls->asking_pause ? BUTTON_PAUSE : 0;

    controls->tapped = 0;
    controls->acted = controls->touched = false;
    return input;
}

Signal controls_take_signal(Controls *controls)
{
    Signal signal = controls->signal;

    controls->signal = SIGNAL_NONE;
    return signal;
}

static Input decide(void *controls, const View *view)
{
    return controls_decide(controls, view);
}

Pilot controls_pilot(Controls *controls)
{
    return (Pilot){controls, decide};
}
