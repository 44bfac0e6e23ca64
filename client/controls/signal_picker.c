#include "client/controls/signal_picker.h"

enum {
    /* An earlier press was meant for the special weapon. */
    FIRST_PRESS_TICKS = 2 * TICKS_PER_SECOND / 3,
    LIST_TICKS = 5 * TICKS_PER_SECOND / 2,
};

static const Signal first_choices[] = {
    [PICKER_CLOSED] = SIGNAL_NONE,
    [PICKER_HELD] = SIGNAL_NONE,
    [PICKER_OUT] = SIGNAL_HELP,
    [PICKER_RESULTS] = SIGNAL_AGAIN,
};

static PickerMode mode_of(const SignalPicker *picker, const View *view)
{
    uint32_t phase = view->scene->run.phase;

    if (view->spectating || view->seat < 0 || view->seat >= SEAT_MAX) {
        return PICKER_CLOSED;
    }
    if (phase == PHASE_DEFEAT || phase == PHASE_VICTORY) {
        return PICKER_RESULTS;
    }
    if (!view->can_signal) {
        return PICKER_CLOSED;
    }
    if (view->scene->seats[view->seat].state == SEAT_OUT && phase == PHASE_PLAYING) {
        return PICKER_OUT;
    }
    return picker->is_button_held ? PICKER_HELD : PICKER_CLOSED;
}

void signal_picker_follow(SignalPicker *picker, const View *view)
{
    PickerMode mode = mode_of(picker, view);

    if (mode != picker->mode) {
        *picker = (SignalPicker){mode, picker->is_button_held, .choice = first_choices[mode]};
    }
    picker->age_ticks += picker->age_ticks < FIRST_PRESS_TICKS;
    /* With the list gone, the results show nothing but "again". */
    if (picker->list_ticks > 0 && --picker->list_ticks == 0 && mode == PICKER_RESULTS) {
        picker->choice = SIGNAL_AGAIN;
    }
}

void signal_picker_move(SignalPicker *picker, int rows)
{
    /* The list is a ring. While held, it has a place for sending nothing. */
    int first = picker->mode == PICKER_HELD ? SIGNAL_NONE : SIGNAL_HELP;
    int count = SIGNAL_COUNT - first;

    if (rows != 0) {
        picker->choice =
            (Signal)(first + ((int)picker->choice - first + rows % count + count) % count);
        picker->has_turned = true;
        picker->list_ticks = LIST_TICKS;
    }
}

bool signal_picker_press(SignalPicker *picker, Signal *signal)
{
    picker->is_button_held = false;
    if (picker->mode == PICKER_CLOSED || (picker->mode == PICKER_HELD && !picker->has_turned)) {
        return false;
    }
    bool is_meant = picker->has_turned || picker->age_ticks >= FIRST_PRESS_TICKS;
    *signal = is_meant ? picker->choice : SIGNAL_NONE;
    picker->list_ticks = min_int(picker->list_ticks, 1);
    return true;
}

bool signal_picker_shows_list(const SignalPicker *picker)
{
    return picker->mode == PICKER_HELD || picker->list_ticks > 0;
}

Signal signal_picker_shown_choice(const SignalPicker *picker)
{
    return picker->mode == PICKER_OUT || signal_picker_shows_list(picker) ? picker->choice
                                                                          : SIGNAL_NONE;
}
