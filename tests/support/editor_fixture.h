/* editor_fixture.h: the real editor on a virtual display, with level.json open in it. */
#pragma once

#include "tests/support/virtual_display.h"

/* The editor's own colours, by which a test finds things as an author would. */
enum { SELECTED = 0xFFD24A, POWER_UP = 0x74D4E8, PATH = 0xE8590C, RED_BAR = 0x5C2B29 };
enum { EMPTY_CELL = 0x2B2F2C, BOSS = 0xF0A078, STAND_IN = 0x1C62B8, WHITE_BLOCK = 0x7C8877 };

#define SPAWN(time)                                    \
    "{\"type\": \"SpawnEnemy\", \"timestamp\": " #time \
    ", \"enemyId\": \"basic\", \"position\": {\"x\": 84, \"y\": 20}}"
#define TWO_ENEMIES "[" SPAWN(2) ", " SPAWN(6) "]"

typedef struct EditorFixture {
    ServerFixture *fixture;
    VirtualDisplay *screen;
    Process *editor;
} EditorFixture;

int editor_fixture_set_up(void **state);
int editor_fixture_tear_down(void **state);
#define EDITOR_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, editor_fixture_set_up, editor_fixture_tear_down)

/* Starts the editor. With NULL, there is no such file yet. */
EditorFixture *edit(void **state, const char *text);
/* Waits until there is something to save, saves it, and gives the file's text. */
const char *save(EditorFixture *editor);
/* Asserts that these keys end it cleanly. */
void quit(EditorFixture *editor, const char *keys);

/* Titles are regular expressions. */
void await_window(EditorFixture *editor, const char *title);
/* With no window manager, keys go to the window under the pointer. */
void point_at_window(EditorFixture *editor, const char *title);
/* Types `text`, unless it is NULL, in a dialog, and presses Enter. */
void answer(EditorFixture *editor, const char *title, const char *text);
Box await_colour(EditorFixture *editor, uint32_t colour, Box area);
void begin_drag(EditorFixture *editor, Point from, Point to);

/* "" for a file that is not there. */
const char *read_file(EditorFixture *editor, const char *path);
const char *level_text(EditorFixture *editor);
