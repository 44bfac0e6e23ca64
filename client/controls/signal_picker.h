/* signal_picker.h: choosing a signal with the crown, and sending it with the one button. */
#pragma once

#include "client/controls/crown.h"
#include "client/core/view.h"

/* When the crown and the button belong to the picker. */
typedef enum PickerMode {
    PICKER_CLOSED,
    PICKER_HELD,    /* while the button is held: letting go sends */
    PICKER_OUT,     /* with no ship to fly: a press sends, at first "help" */
    PICKER_RESULTS, /* likewise, at first "again" */
} PickerMode;

/* Starts as {0}. */
typedef struct SignalPicker {
    PickerMode mode;
    bool is_button_held; /* for longer than a click */
    bool has_turned;
    Signal choice;
    int age_ticks;  /* in this mode */
    int list_ticks; /* until the list folds away */
    Crown crown;
} SignalPicker;

/* Once a tick, before the others. */
void signal_picker_follow(SignalPicker *picker, const View *view);
void signal_picker_move(SignalPicker *picker, int rows);
/* False if the press is not the picker's. Otherwise `signal` is what to send, and may be none. */
bool signal_picker_press(SignalPicker *picker, Signal *signal);
bool signal_picker_shows_list(const SignalPicker *picker);
/* What a press would send, if the screen should say so. */
Signal signal_picker_shown_choice(const SignalPicker *picker);
