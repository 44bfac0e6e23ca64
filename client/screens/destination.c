#include "client/screens/destination.h"

#include "client/net/enet_client.h"
#include "client/net/resolver.h"
#include "client/platform/platform.h"
#include "client/profile/known_servers_file.h"
#include "client/render/text.h"
#include "shared/places.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void destination_open(Destination *destination, const char *player_folder, int key_number)
{
    *destination = (Destination){.transport = enet_client_transport};
    if (player_folder != NULL) {
        destination->known_servers_path = places_join(player_folder, "known-servers.txt");
        destination->known_servers = known_servers_file(destination->known_servers_path);
        destination->transport.known_servers = &destination->known_servers;
        destination->child_folder =
            places_join(player_folder, label_of("server-%d", key_number).text);
    }
    destination->child_def.data_folder = destination->child_folder;
}

static void forget_lookup(Destination *destination)
{
    if (destination->lookup != NULL) {
        lookup_release(destination->lookup);
    }
    destination->lookup = NULL;
}

static void stop_child(Destination *destination)
{
    child_server_stop(destination->child);
    destination->child = NULL;
    destination->child_is_stopping = false;
}

void destination_close(Destination *destination)
{
    forget_lookup(destination);
    stop_child(destination);
    free(destination->child_folder);
    free(destination->known_servers_path);
}

void destination_update(Destination *destination)
{
    if (destination->child_is_stopping) {
        if (child_server_try_stop(destination->child)) {
            stop_child(destination);
        }
    } else if (destination->child != NULL) {
        child_server_update(destination->child);
    }
}

void destination_choose(Destination *destination, const Address *address)
{
    char name[ADDRESS_TEXT_SIZE];

    (void)snprintf(name, sizeof name, "%s%.6s", address->host,
                   address->port == DEFAULT_PORT ? "" : label_of(":%u", address->port).text);
    if (strcmp(name, destination->name) != 0) {
        destination->password[0] = '\0';
    }
    forget_lookup(destination);
    memcpy(destination->name, name, sizeof name);
    destination->address = *address;
    destination->is_here = false;
}

void destination_choose_here(Destination *destination)
{
    (void)snprintf(destination->name, sizeof destination->name, "This computer");
    destination->password[0] = '\0';
    destination->is_here = true;
}

void destination_set_up_here(Destination *destination, ChildDef def)
{
    const ChildDef *old = &destination->child_def;
    /* Friends who name no mode get the server's, and so meet the host only if that is the same. */
    bool differs =
        def.open_to_lan != old->open_to_lan || (def.open_to_lan && def.mode != old->mode) ||
        def.is_daily != old->is_daily || def.draws_seeds != old->draws_seeds ||
        def.ranks_drawn_seeds != old->ranks_drawn_seeds || def.skipped_waves != old->skipped_waves;

    destination->child_is_stopping |= differs && destination->child != NULL;
    destination->child_def = def;
    destination->child_def.data_folder = destination->child_folder;
}

static DestinationState fail(Destination *destination, const char *problem)
{
    (void)snprintf(destination->problem, sizeof destination->problem, "%s", problem);
    return (DestinationState){.problem = destination->problem};
}

/* The player's own levels are where a server that they start by hand looks for them. */
static void share_levels(const char *child_folder)
{
    char *link = places_join(child_folder, "levels");
    char *levels = places_join(child_folder, "../../levels");

    if (places_make_folder(child_folder) && places_make_folder(levels)) {
        (void)path_link_folder(link, "../../levels");
    }
    free(levels);
    free(link);
}

static DestinationState reach_child(Destination *destination)
{
    if (destination->child_folder == NULL) {
        return fail(destination, "A server needs a folder for its scores. Set HOME.");
    }
    if (destination->child_is_stopping) {
        return (DestinationState){0};
    }
    if (destination->child == NULL) {
        share_levels(destination->child_folder);
        destination->child = child_server_start(&destination->child_def);
    }
    const ChildState *state = child_server_update(destination->child);

    if (state->problem[0] != '\0') {
        DestinationState server = fail(destination, state->problem);
        stop_child(destination);
        return server;
    }
    /* A numeric address needs no DNS, so this does not wait. */
    destination->address = (Address){.host = "127.0.0.1", .port = state->port};
    bool listens = state->port != 0 && address_resolve(&destination->address, destination->problem);
    return (DestinationState){.address = listens ? &destination->address : NULL};
}

DestinationState destination_reach(Destination *destination)
{
    if (destination->is_here) {
        return reach_child(destination);
    }
    if (destination->lookup == NULL) {
        destination->lookup = lookup_start(&destination->address);
    }
    const LookupResult *result = lookup_result(destination->lookup);

    if (result == NULL) {
        return (DestinationState){0};
    }
    /* A result serves one connection, since the name may lead elsewhere by the next. */
    destination->address = result->address;
    DestinationState server = result->found ? (DestinationState){.address = &destination->address}
                                            : fail(destination, result->problem);
    forget_lookup(destination);
    return server;
}

const ClientTransport *destination_transport(const Destination *destination)
{
    return &destination->transport;
}
