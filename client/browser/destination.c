/* destination.c: a page has one destination, the server that it came from. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "client/net/lan.h"

void destination_open(Destination *destination, const char *player_folder, int key_number)
{
    (void)player_folder, (void)key_number;
    *destination = (Destination){0};
}

void destination_close(Destination *destination)
{
    (void)destination;
}

void destination_update(Destination *destination)
{
    (void)destination;
}

void destination_choose(Destination *destination, const Address *address)
{
    destination->address = *address;
    COPY_TEXT(destination->name, address->host);
}

DestinationState destination_reach(Destination *destination)
{
    return (DestinationState){.address = &destination->address};
}

/* It keeps no server's key: whoever could pose as the server could also change this page. */
const ClientTransport *destination_transport(const Destination *destination)
{
    (void)destination;
    return &page_socket_transport;
}

/* Only a server on this computer is opened to the LAN, and a page starts none. */
bool lan_own_host(char host[static IP_TEXT_SIZE])
{
    host[0] = '\0';
    return false;
}
