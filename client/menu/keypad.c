#include "client/menu/keypad.h"

#include "client/menu/menu.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 12, ROWS = 4, KEY_COUNT = COLUMNS * ROWS, KEY_SIZE = 7 };
enum { KEYS_TOP = GRID_HEIGHT - ROWS * KEY_SIZE, FIELD_TOP = 10, CASE_KEY = '^' };

static char key_at(int index)
{
    static const char characters[] = "abcdefghijklmnopqrstuvwxyz0123456789.:-_!?@";
    static const char commands[] = {ICON_SPACE, CASE_KEY, ICON_CROSS, ICON_ERASE, ICON_TICK};
    _Static_assert(sizeof characters - 1 + sizeof commands == KEY_COUNT, "the keys fill the pad");

    int count = (int)strlen(characters);
    return (char)(index < count ? characters[index] : commands[index - count]);
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text != '\0'; text++) {
        count += !continues_character(*text);
    }
    return count;
}

static void erase(Keypad *keypad)
{
    size_t length = strlen(keypad->text);
    while (length > 0 && continues_character(keypad->text[--length])) {
    }
    keypad->text[length] = '\0';
}

/* A pasted line often ends in a line break, which is no part of it. */
static void type(Keypad *keypad, const char *text)
{
    while (*text != '\0' && count_characters(keypad->text) < keypad->characters_max) {
        size_t length = strlen(keypad->text);
        size_t size = 1;
        while (continues_character(text[size])) {
            size++;
        }
        if (!iscntrl((unsigned char)*text) && length + size < sizeof keypad->text) {
            memcpy(keypad->text + length, text, size);
            keypad->text[length + size] = '\0';
        }
        text += size;
    }
}

Keypad keypad_make(const char *text, int characters_max, bool secret)
{
    Keypad keypad = {.characters_max = characters_max, .secret = secret, .key = KEY_COUNT - 1};
    type(&keypad, text);
    return keypad;
}

static FeedbackKind press(Keypad *keypad, char key)
{
    switch (key) {
    case ICON_TICK:
        keypad->outcome = KEYPAD_DONE;
        return FEEDBACK_MENU_CHOOSE;
    case ICON_CROSS:
        keypad->outcome = KEYPAD_CANCELLED;
        return FEEDBACK_MENU_BACK;
    case ICON_ERASE:
        erase(keypad);
        break;
    case CASE_KEY:
        keypad->capitals = !keypad->capitals;
        break;
    case ICON_SPACE:
        type(keypad, " ");
        break;
    default:
        type(keypad, label_of("%c", keypad->capitals ? toupper(key) : key).text);
    }
    return FEEDBACK_MENU_MOVE;
}

/* False if no key is there. The title is the way back, as in any menu. */
static bool point_at(Keypad *keypad, Point point)
{
    Box spot = {point.x, point.y, 1, 1};

    if (boxes_overlap(spot, (Box){0, KEYS_TOP, GRID_WIDTH, ROWS * KEY_SIZE})) {
        keypad->key = (point.y - KEYS_TOP) / KEY_SIZE * COLUMNS + point.x / KEY_SIZE;
        return true;
    }
    bool on_title = boxes_overlap(spot, (Box){0, 0, GRID_WIDTH, MENU_ROW_HEIGHT});
    while (on_title && key_at(keypad->key) != ICON_CROSS) {
        keypad->key = (keypad->key + 1) % KEY_COUNT;
    }
    return on_title;
}

FeedbackKind keypad_apply(Keypad *keypad, Gesture gesture)
{
    int before = keypad->key;
    bool on_key = hover_follows(&keypad->hover, gesture) && point_at(keypad, gesture.point);
    Point step = step_of(gesture);
    int moved = gesture.kind == GESTURE_TURN ? (int)gesture.steps : step.x + step.y * COLUMNS;

    switch (gesture.kind) {
    case GESTURE_TEXT:
        type(keypad, gesture.text);
        keypad->key = KEY_COUNT - 1;
        return FEEDBACK_MENU_MOVE;
    case GESTURE_ERASE:
        return press(keypad, ICON_ERASE);
    case GESTURE_ENTER:
        return press(keypad, ICON_TICK);
    case GESTURE_BACK:
        return press(keypad, ICON_CROSS);
    case GESTURE_ACT:
        return press(keypad, key_at(keypad->key));
    case GESTURE_TAP:
        return on_key ? press(keypad, key_at(keypad->key)) : FEEDBACK_COUNT;
    default:
        keypad->key = (keypad->key + moved % KEY_COUNT + KEY_COUNT) % KEY_COUNT;
        return keypad->key != before ? FEEDBACK_MENU_MOVE : FEEDBACK_COUNT;
    }
}

void keypad_shown_text(const Keypad *keypad, char shown[static KEYPAD_TEXT_SIZE])
{
    memcpy(shown, keypad->text, KEYPAD_TEXT_SIZE);
    if (keypad->secret) {
        memset(shown, 0, KEYPAD_TEXT_SIZE);
        memset(shown, '*', (size_t)count_characters(keypad->text));
    }
}

/* Shows the end of a long text, where the typing is. */
static void draw_field(const Keypad *keypad, Tick now, Frame *frame)
{
    enum { ROOM = GRID_WIDTH - 7 };
    char shown[KEYPAD_TEXT_SIZE];
    const char *tail = shown;

    keypad_shown_text(keypad, shown);
    while (continues_character(*tail) || text_width(label_of_name(tail).text) > ROOM) {
        tail++;
    }
    frame_fill(frame, (Box){0, FIELD_TOP - 1, GRID_WIDTH, GLYPH_HEIGHT + 4}, TONE_GHOST);
    int x = text_draw(frame, (Point){2, FIELD_TOP + 1}, label_of_name(tail).text, TONE_INK);
    frame_fill(frame, (Box){x, FIELD_TOP, 1, GLYPH_HEIGHT + 2},
               now % TICKS_PER_SECOND < TICKS_PER_SECOND / 2 ? TONE_INK : TONE_GHOST);
}

void keypad_draw(const Keypad *keypad, const char *title, Tick now, Frame *frame)
{
    menu_draw_title(frame, 0, title);
    draw_field(keypad, now, frame);
    for (int i = 0; i < KEY_COUNT; i++) {
        char key = key_at(i);
        Label cap = label_of("%c", key);
        Box box = {i % COLUMNS * KEY_SIZE, KEYS_TOP + i / COLUMNS * KEY_SIZE, KEY_SIZE, KEY_SIZE};
        bool strong = i == keypad->key || key < ' ' ||
                      (keypad->capitals && (key == CASE_KEY || isalpha((unsigned char)key)));

        text_draw(frame, (Point){box.x + (KEY_SIZE - text_width(cap.text)) / 2, box.y + 1},
                  cap.text, strong ? TONE_INK : TONE_FAINT);
        if (i == keypad->key) {
            frame_highlight(frame, box);
        }
    }
}
