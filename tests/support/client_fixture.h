/* client_fixture.h: the real client, driven by SDL events and checked through its frames. */
#pragma once

#include "client/sdl/app.h"
#include "tests/support/frame_checks.h"
#include "tests/support/server_fixture.h"
#include "tests/support/udp_fixture.h"

/*
 * Time is the test's own, and passes a frame at a step. It is real time once the fixture has a
 * server, or if `in_real_time` is set.
 */
typedef struct ClientFixture {
    ServerFixture *fixture;
    App *app; /* NULL once it has ended */
    int exit_status;
    bool in_real_time;
    Microseconds now;
    int frames_per_second;

    UdpFixture udp; /* after client_fixture_host() */
    Microseconds hosted_from;

    SDL_Joystick *pad;
    int heaviest_rumble;
} ClientFixture;

int client_fixture_set_up(void **state);
int client_fixture_tear_down(void **state);
#define CLIENT_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, client_fixture_set_up, client_fixture_tear_down)

#define ENEMY_AT(seconds, x, y)                                                              \
    "{\"type\":\"SpawnEnemy\",\"timestamp\":" #seconds ",\"enemyId\":\"tank\",\"speed\":60," \
    "\"position\":{\"x\":" #x ",\"y\":" #y "}}"
#define EMPTY_SKY "[" ENEMY_AT(600, 84, 24) "]"

/* A lobby on 127.0.0.1 and on the test's time, playing this level. Sets the fixture's address. */
void client_fixture_host(ClientFixture *ui, const char *level);
/* Its data folder is crownfire/ in the fixture's. It has no sound device. */
void client_fixture_launch(ClientFixture *ui, Launch launch);
/* Launches for the fixture's address, and waits for the world. */
void client_fixture_join(ClientFixture *ui, JoinDef join);
void client_fixture_quit(ClientFixture *ui);

void client_fixture_step(ClientFixture *ui);
void client_fixture_pass_ms(ClientFixture *ui, int ms);
#define UNTIL(ui, condition)                                                    \
    for (Microseconds since = (ui)->now; !(condition); client_fixture_step(ui)) \
    client_fixture_check_patience(ui, since, #condition)
void client_fixture_check_patience(ClientFixture *ui, Microseconds since, const char *awaited);

/* These three only queue an event. */
void push_key(SDL_Scancode position, Uint8 state);
void push_wheel(float steps_down);
/* `at` is on the grid. */
void push_finger(Uint32 type, Point at);

void client_fixture_press(ClientFixture *ui, SDL_Scancode position);
void client_fixture_click(ClientFixture *ui);
/* Ends with Enter. */
void client_fixture_type(ClientFixture *ui, const char *text);
/* With the crown and the one button alone: turns down to the row that says this, and presses. */
void client_fixture_choose(ClientFixture *ui, const char *label);
/* The same, for the first screen. */
void client_fixture_choose_on_title(ClientFixture *ui, const char *caption);
void client_fixture_plug_in_pad(ClientFixture *ui);
void client_fixture_press_pad(ClientFixture *ui, SDL_GameControllerButton button);

const Frame *client_fixture_frame(const ClientFixture *ui);
bool client_fixture_shows(const ClientFixture *ui, const char *text);
/* Beside the grid. */
bool client_fixture_says(const ClientFixture *ui, const char *text);
/* NULL outside a game. */
const View *client_fixture_view(const ClientFixture *ui);
Settings *client_fixture_settings(const ClientFixture *ui);
