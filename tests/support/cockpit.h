/* cockpit.h: the real client, worked through SDL's events and read from its picture. */
#pragma once

#include "client/sdl/app.h"
#include "tests/support/booth.h"
#include "tests/support/pictures.h"
#include "tests/support/venue.h"

/*
 * Time is the test's own, and passes a frame at a step. It is real time once the venue has a
 * server, or if `in_real_time` is set.
 */
typedef struct Cockpit {
    Venue *venue;
    App *app; /* NULL once it has ended */
    int exit_status;
    bool in_real_time;
    Microseconds now;
    int frames_per_second;

    Booth booth; /* after cockpit_host() */
    Microseconds hosted_from;

    SDL_Joystick *pad;
    int heaviest_rumble;
} Cockpit;

int cockpit_set_up(void **state);
int cockpit_tear_down(void **state);
#define COCKPIT_TEST(name) cmocka_unit_test_setup_teardown(name, cockpit_set_up, cockpit_tear_down)

#define ENEMY_AT(seconds, x, y)                                                              \
    "{\"type\":\"SpawnEnemy\",\"timestamp\":" #seconds ",\"enemyId\":\"tank\",\"speed\":60," \
    "\"position\":{\"x\":" #x ",\"y\":" #y "}}"
#define EMPTY_SKY "[" ENEMY_AT(600, 84, 24) "]"

/* A lobby on 127.0.0.1 and on the test's time, playing this level. Sets the venue's address. */
void cockpit_host(Cockpit *cockpit, const char *level);
/* Its data folder is crownfire/ in the venue's. It has no sound device. */
void cockpit_launch(Cockpit *cockpit, Launch launch);
/* Launches for the venue's address, and waits for the world. */
void cockpit_join(Cockpit *cockpit, JoinDef join);
void cockpit_quit(Cockpit *cockpit);

void cockpit_step(Cockpit *cockpit);
void cockpit_pass_ms(Cockpit *cockpit, int ms);
#define UNTIL(cockpit, condition)                                                  \
    for (Microseconds since = (cockpit)->now; !(condition); cockpit_step(cockpit)) \
    cockpit_check_patience(cockpit, since, #condition)
void cockpit_check_patience(Cockpit *cockpit, Microseconds since, const char *awaited);

/* These three only queue an event. */
void push_key(SDL_Scancode position, Uint8 state);
void push_wheel(float steps_down);
/* `at` is on the grid. */
void push_finger(Uint32 type, Point at);

void cockpit_press(Cockpit *cockpit, SDL_Scancode position);
void cockpit_click(Cockpit *cockpit);
/* Ends with Enter. */
void cockpit_type(Cockpit *cockpit, const char *text);
/* With the crown and the one button alone: turns down to the row that says this, and presses. */
void cockpit_choose(Cockpit *cockpit, const char *label);
/* The same, for the first screen. */
void cockpit_choose_on_title(Cockpit *cockpit, const char *caption);
void cockpit_plug_in_pad(Cockpit *cockpit);
void cockpit_press_pad(Cockpit *cockpit, SDL_GameControllerButton button);

const Frame *cockpit_frame(const Cockpit *cockpit);
bool cockpit_shows(const Cockpit *cockpit, const char *text);
/* Beside the grid. */
bool cockpit_says(const Cockpit *cockpit, const char *text);
/* NULL outside a game. */
const View *cockpit_view(const Cockpit *cockpit);
Settings *cockpit_settings(const Cockpit *cockpit);
