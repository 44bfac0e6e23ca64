/* fleet_fixture.h: three real servers that share a directory in a real PostgreSQL. */
#pragma once

#include "tests/support/postgres.h"
#include "tests/support/server_fixture.h"

enum { FLEET_SIZE = 3 };

typedef struct FleetServer {
    Process *process; /* NULL until started */
    Address address;  /* kept over restarts */
    const char *address_text;
} FleetServer;

typedef struct FleetFixture {
    ServerFixture *base; /* has the players, and points at one of the servers */
    Postgres *postgres;
    FleetServer servers[FLEET_SIZE];
} FleetFixture;

/* For RUN_WITH_POSTGRES. A server that still runs at the end must stop cleanly. */
int fleet_set_up(void **state);
int fleet_tear_down(void **state);
#define FLEET_TEST(name) cmocka_unit_test_setup_teardown(name, fleet_set_up, fleet_tear_down)

/* Its data folder, inside the fixture's. */
const char *fleet_data_folder(FleetFixture *fleet, int index);
/* Waits until it listens. `flags` may be NULL, and override the fixture's own. */
void fleet_launch(FleetFixture *fleet, int index, const char *const *flags);
/* Also waits until it is in the directory. */
void fleet_start(FleetFixture *fleet, int index, const char *const *flags);
void fleet_start_all(FleetFixture *fleet, const char *const *flags);
/* Sends it a signal, waits for its end, and gives its status. */
int fleet_end(FleetFixture *fleet, int index, int signal_number);

/* Points the base at a server, for the server_fixture_ and web_ functions. */
ServerFixture *fleet_use(FleetFixture *fleet, int index);
/* Dials that server. */
Player *fleet_join(FleetFixture *fleet, int index, JoinDef join);
/* How many play on it. */
int fleet_players(FleetFixture *fleet, int index);
/* The server that the directory gives for a room, or -1. */
int fleet_holder(FleetFixture *fleet, const char *room);
/* The first value of a statement's result. It keeps the players playing, so it can be awaited. */
int64_t fleet_number(FleetFixture *fleet, const char *statement);
