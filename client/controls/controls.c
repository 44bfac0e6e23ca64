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
}

void controls_apply(Controls *controls, Gesture gesture)
{
    CrownSettings settings = controls->settings;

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
        /* A list moves one row for each notch, whatever the sensitivity setting. */
        gesture.steps *= controls->in_shop ? 1 : settings.sensitivity;
        crown_turn(&controls->crown, settings.invert ? -gesture.steps : gesture.steps);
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

static void browse_shop(Controls *controls, const SeatStatus *seat, Input *input)
{
    Shopping *shopping = &controls->shopping;
    int taps = ((controls->tapped & BUTTON_DOWN) != 0) - ((controls->tapped & BUTTON_UP) != 0);

    shopping_move(shopping, crown_take_rows(&controls->crown) + taps);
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

Input controls_decide(Controls *controls, const View *view)
{
    Input input = {0};
    bool seated = view->seat >= 0 && view->seat < SEAT_MAX;

    follow_phase(controls, view);
    controls->acted |= swipe_step(&controls->swipe);
    if (!seated || view->paused || view->spectating) {
        controls->crown = (Crown){0};
    } else if (controls->in_shop) {
        browse_shop(controls, &view->scene->seats[view->seat], &input);
    } else {
        fly(controls, view, &input);
    }

    input.buttons |= count_down(&controls->special_ticks) ? BUTTON_SPECIAL : 0;
    input.buttons |= count_down(&controls->shift_ticks) ? BUTTON_SHIFT : 0;
    input.buttons |= controls->ready ? BUTTON_READY : 0;
    input.buttons |= controls->asking_pause ? BUTTON_PAUSE : 0;

    controls->tapped = 0;
    controls->acted = false;
    return input;
}

static Input decide(void *controls, const View *view)
{
    return controls_decide(controls, view);
}

Pilot controls_pilot(Controls *controls)
{
    return (Pilot){controls, decide};
}
