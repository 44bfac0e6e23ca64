#include "tests/support/fleet_fixture.h"

#include "proto/names.h"

#include <signal.h>
#include <stdlib.h>

/* Each statement costs the database a new process, and a password's check. */
enum { FLAG_MAX = 28, STATEMENT_PAUSE_MS = 100 };

int fleet_set_up(void **state)
{
    FleetFixture *fleet = allocate(1, sizeof *fleet);

    fleet->postgres = *state;
    postgres_reset(fleet->postgres);
    *state = fleet;
    return server_fixture_set_up((void **)&fleet->base);
}

int fleet_tear_down(void **state)
{
    FleetFixture *fleet = *state;
    int result = 0;

    for (int i = 0; i < fleet->base->player_count; i++) {
        player_leave(&fleet->base->players[i]);
    }
    for (int i = 0; i < FLEET_SIZE; i++) {
        Process *process = fleet->servers[i].process;

        if (process != NULL && !process_has_ended(process)) {
            process_signal(process, SIGCONT);
            if (fleet_end(fleet, i, SIGINT) != 0) {
                print_error("Server %d ended with %d:\n%s", i, process->status,
                            process_errors(process));
                result = -1;
            }
        }
    }
    fleet->base->server = NULL;
    result |= server_fixture_tear_down((void **)&fleet->base);
    free(fleet);
    return result;
}

const char *fleet_data_folder(FleetFixture *fleet, int index)
{
    return server_fixture_format(fleet->base, "%s/server-%d", fleet->base->folder, index);
}

void fleet_launch(FleetFixture *fleet, int index, const char *const *flags)
{
    FleetServer *server = &fleet->servers[index];
    const char *port = server->process == NULL ? "0" : strchr(server->address_text, ':') + 1;
    const char *words[FLAG_MAX] = {"--port",           port,
                                   "--data",           fleet_data_folder(fleet, index),
                                   "--database",       fleet->postgres->url,
                                   "--public-address", "127.0.0.1"};

    for (int count = 8; flags != NULL && *flags != NULL; count++) {
        assert_true(count + 1 < FLAG_MAX);
        words[count] = *flags++;
    }
    server_fixture_serve(fleet->base, words);
    *server = (FleetServer){fleet->base->server, fleet->base->address, fleet->base->address_text};
}

void fleet_start(FleetFixture *fleet, int index, const char *const *flags)
{
    fleet_launch(fleet, index, flags);
    AWAIT(fleet->base, server_fixture_log_count(fleet->base, "in the fleet's directory as") > 0);
}

void fleet_start_all(FleetFixture *fleet, const char *const *flags)
{
    for (int i = 0; i < FLEET_SIZE; i++) {
        fleet_start(fleet, i, flags);
    }
}

int fleet_end(FleetFixture *fleet, int index, int signal_number)
{
    return server_fixture_end_server(fleet_use(fleet, index), signal_number);
}

ServerFixture *fleet_use(FleetFixture *fleet, int index)
{
    const FleetServer *server = &fleet->servers[index];

    fleet->base->server = server->process;
    fleet->base->address = server->address;
    fleet->base->address_text = server->address_text;
    return fleet->base;
}

Player *fleet_join(FleetFixture *fleet, int index, JoinDef join)
{
    return server_fixture_join(fleet_use(fleet, index), join);
}

int fleet_players(FleetFixture *fleet, int index)
{
    return (int)server_fixture_status(fleet_use(fleet, index), "players");
}

int64_t fleet_number(FleetFixture *fleet, const char *statement)
{
    server_fixture_pass_ms(fleet->base, STATEMENT_PAUSE_MS);
    return postgres_number(fleet->postgres, statement);
}

int fleet_holder(FleetFixture *fleet, const char *room)
{
    Key digest = name_digest(room);
    char digits[KEY_TEXT_SIZE];

    key_to_text(&digest, digits);
    int64_t port = fleet_number(
        fleet, server_fixture_format(fleet->base,
                                     "SELECT split_part(address, ':', 2) FROM fleet_rooms JOIN"
                                     " fleet_servers ON id = server WHERE name = '\\x%s'",
                                     digits));
    for (int i = 0; i < FLEET_SIZE; i++) {
        if (fleet->servers[i].process != NULL && fleet->servers[i].address.port == port) {
            return i;
        }
    }
    return -1;
}
