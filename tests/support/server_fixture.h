/* server_fixture.h: a real server in a temporary folder, and real clients that play on it over
 * loopback. */
#pragma once

#include "client/autopilot/autopilot.h"
#include "client/net/enet_client.h"
#include "client/net/resolver.h"
#include "client/platform/platform.h"
#include "client/session/session.h"
#include "shared/memory.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <string.h>

enum { SERVER_FIXTURE_PLAYER_MAX = 16, SERVER_FIXTURE_PROCESS_MAX = 32, US_PER_SECOND = 1000000 };
/* Only a failure waits this long, so it can be generous to a busy machine. */
enum { PATIENCE_US = 30 * US_PER_SECOND };

typedef struct Player {
    Session *session; /* NULL after leaving */
    Autopilot autopilot;
    Pilot pilot; /* if it is set, it flies in place of the autopilot */
} Player;

typedef struct ServerFixture {
    char *folder;             /* where programs run; a server's data folder is crownfire/ in it */
    const char *variables[8]; /* more "NAME=value" for the programs started from now on */
    Process *server;
    Address address;
    const char *address_text;
    Player players[SERVER_FIXTURE_PLAYER_MAX];
    Process processes[SERVER_FIXTURE_PROCESS_MAX];
    int player_count, process_count;
    Arena arena;
} ServerFixture;

int server_fixture_set_up(void **state);
/* Fails the test unless the server stops cleanly, which also catches sanitizer reports. */
int server_fixture_tear_down(void **state);
#define SERVER_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, server_fixture_set_up, server_fixture_tear_down)

/* Every wait keeps the players playing. */
#define AWAIT(fixture, condition)                                                      \
    for (Microseconds since = clock_now(); !(condition); server_fixture_step(fixture)) \
    server_fixture_check_patience(fixture, since, #condition)
void server_fixture_step(ServerFixture *fixture);
void server_fixture_check_patience(ServerFixture *fixture, Microseconds since, const char *awaited);
void server_fixture_pass_ms(ServerFixture *fixture, int ms);

/* Lasts as long as the fixture. */
__attribute__((format(printf, 2, 3))) const char *server_fixture_format(ServerFixture *fixture,
                                                                        const char *format, ...);
/* `name` is inside the fixture's folder. */
const char *server_fixture_path(ServerFixture *fixture, const char *name);
void server_fixture_write(ServerFixture *fixture, const char *name, const char *text);

/* A server started in any of these ways binds 127.0.0.1 only, with HTTP on a free port. */
Process *server_fixture_start(ServerFixture *fixture, const char *const *command);
/* The same, and waits for its end. */
Process *server_fixture_run(ServerFixture *fixture, const char *const *command);
/* Starts the fixture's server on a free port, and waits until it listens. `flags` may be NULL. */
void server_fixture_serve(ServerFixture *fixture, const char *const *flags);
/* Sends the server a signal, waits for its end, and gives its status. */
int server_fixture_end_server(ServerFixture *fixture, int signal_number);
/* How often the server's log has held `text`. */
int server_fixture_log_count(ServerFixture *fixture, const char *text);
/* One number from the server's status reply. */
double server_fixture_status(ServerFixture *fixture, const char *key);
void server_fixture_await_sleep(ServerFixture *fixture);

/* Does not wait. */
Player *server_fixture_dial(ServerFixture *fixture, JoinDef join);
/* Waits until the player is in the game or has been turned away. */
Player *server_fixture_try_to_join(ServerFixture *fixture, JoinDef join);
Player *server_fixture_join(ServerFixture *fixture, JoinDef join);
void player_leave(Player *player);
/* As by closing the window: the seat is held. */
void player_quit(Player *player);
/* From now on the player holds these buttons, and touches nothing else. */
void player_hold(Player *player, uint8_t buttons);
bool player_is_playing(const Player *player);
const View *player_view(const Player *player);
SeatStatus player_status(const Player *player);
ClientStats player_stats(const Player *player);
/* Waits for some more snapshots, and asserts that the player is still in step with the server. */
void server_fixture_assert_undisturbed(ServerFixture *fixture, const Player *player);

/* Asserts that `line` is one line of JSON with this number in it. */
double json_line_number(const char *line, const char *key);
void assert_mentions(const char *text, const char *part);
