/* keypad.h: a line of text, typed on a keyboard or picked from keys on the screen. */
#pragma once

#include "client/feedback/feedback.h"
#include "client/menu/cursor.h"
#include "client/render/frame.h"

enum { KEYPAD_TEXT_SIZE = 272 };

typedef enum KeypadOutcome { KEYPAD_EDITING, KEYPAD_DONE, KEYPAD_CANCELLED } KeypadOutcome;

typedef struct Keypad {
    char text[KEYPAD_TEXT_SIZE];
    int characters_max;
    bool secret;
    bool capitals;
    int key;
    Hover hover;
    KeypadOutcome outcome;
} Keypad;

/* With the highlight on the key that accepts the text. */
Keypad keypad_make(const char *text, int characters_max, bool secret);
/* A GESTURE_TURN must have whole steps. Returns the sound to make, or FEEDBACK_COUNT. */
FeedbackKind keypad_apply(Keypad *keypad, Gesture gesture);
/* The text, or a star for each character of a secret. */
void keypad_shown_text(const Keypad *keypad, char shown[static KEYPAD_TEXT_SIZE]);
void keypad_draw(const Keypad *keypad, const char *title, Tick now, Frame *frame);
