/* destination.h: the server that the menus are about: a remote one, or this computer's own. */
#pragma once

#include "client/net/child_server.h"
#include "client/net/lookup.h"
#include "client/profile/settings.h"
#include "client/session/client_transport.h"

enum { PASSWORD_SIZE = 1024 };

typedef struct Destination {
    bool is_here;
    Address address;
    char name[ADDRESS_TEXT_SIZE]; /* for the player, and for typing in again */
    char password[PASSWORD_SIZE];
    Lookup *lookup;
    char *known_servers_path;
    KnownServers known_servers;
    ClientTransport transport;

    char *child_folder;
    ChildDef child_def;
    ChildServer *child;     /* it runs on while the player looks at other servers */
    bool child_is_stopping; /* the next one has to wait for its folder and port */
    char problem[SENTENCE_BYTES];
} Destination;

/* Both are NULL during the lookup, or while the server starts. */
typedef struct DestinationState {
    const Address *address;
    const char *problem;
} DestinationState;

/* Each key's number has a data folder of its own, since a folder serves one server at a time. */
void destination_open(Destination *destination, const char *player_folder, int key_number);
void destination_close(Destination *destination);
void destination_update(Destination *destination);

void destination_choose(Destination *destination, const Address *address);
void destination_choose_here(Destination *destination);
/* For this computer's server. One that runs in another way is asked to stop. */
void destination_set_up_here(Destination *destination, ChildDef def);

/* Looks the name up or starts the server, and never waits. After a problem it tries afresh. */
DestinationState destination_reach(Destination *destination);
/* What carries packets there: ENet in the window, a WebSocket in the browser. */
const ClientTransport *destination_transport(const Destination *destination);
