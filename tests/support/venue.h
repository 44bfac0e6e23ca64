/* venue.h: a real server in a temporary folder, and real clients that play on it over loopback. */
#pragma once

#include "client/net/session.h"
#include "shared/memory.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tools/bots/autopilot.h"

#include <string.h>

enum { VENUE_PLAYER_MAX = 16, VENUE_PROCESS_MAX = 32, US_PER_SECOND = 1000000 };
/* Only a failure waits this long, so it can be generous to a busy machine. */
enum { PATIENCE_US = 30 * US_PER_SECOND };

typedef struct Player {
    Session *session; /* NULL after leaving */
    Autopilot autopilot;
} Player;

typedef struct Venue {
    char *folder;             /* where programs run; a server's data folder is crownfire/ in it */
    const char *variables[8]; /* more "NAME=value" for the programs started from now on */
    Process *server;
    Address address;
    const char *address_text;
    Player players[VENUE_PLAYER_MAX];
    Process processes[VENUE_PROCESS_MAX];
    int player_count, process_count;
    Arena arena;
} Venue;

int venue_set_up(void **state);
/* Fails the test unless the server stops cleanly, which is also how a sanitizer's find shows. */
int venue_tear_down(void **state);
#define VENUE_TEST(name) cmocka_unit_test_setup_teardown(name, venue_set_up, venue_tear_down)

/* Every wait keeps the players playing. */
#define AWAIT(venue, condition)                                             \
    for (Microseconds since = clock_now(); !(condition); venue_step(venue)) \
    venue_check_patience(venue, since, #condition)
void venue_step(Venue *venue);
void venue_check_patience(Venue *venue, Microseconds since, const char *awaited);
void venue_pass_ms(Venue *venue, int ms);

/* Lasts as long as the venue. */
__attribute__((format(printf, 2, 3))) const char *venue_format(Venue *venue, const char *format,
                                                               ...);
/* `name` is inside the venue's folder. */
const char *venue_path(Venue *venue, const char *name);
void venue_write(Venue *venue, const char *name, const char *text);

/* A server started in any of these ways binds 127.0.0.1 only, with HTTP on a free port. */
Process *venue_start(Venue *venue, const char *const *command);
/* The same, and waits for its end. */
Process *venue_run(Venue *venue, const char *const *command);
/* Starts the venue's server on a free port, and waits until it listens. `flags` may be NULL. */
void venue_serve(Venue *venue, const char *const *flags);
/* Sends the server a signal, waits for its end, and gives its status. */
int venue_end_server(Venue *venue, int signal_number);
/* How often the server's log has held `text`. */
int venue_log_count(Venue *venue, const char *text);
/* One number from the server's status reply. */
double venue_status(Venue *venue, const char *key);
void venue_await_sleep(Venue *venue);

/* Waits until the player is in the game or has been turned away. */
Player *venue_try_to_join(Venue *venue, JoinDef join);
Player *venue_join(Venue *venue, JoinDef join);
void player_leave(Player *player);
/* From now on the player holds these buttons, and touches nothing else. */
void player_hold(Player *player, uint8_t buttons);
bool player_is_playing(const Player *player);
const View *player_view(const Player *player);
SeatStatus player_status(const Player *player);
ClientStats player_stats(const Player *player);
/* Waits for some more snapshots, and asserts that the player is still in step with the server. */
void venue_assert_undisturbed(Venue *venue, const Player *player);

/* Asserts that `line` is one line of JSON with this number in it. */
double json_line_number(const char *line, const char *key);
void assert_mentions(const char *text, const char *part);
