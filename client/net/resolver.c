#include "client/net/resolver.h"

#include <enet/enet.h>
#include <stdio.h>

enum { LOOPBACK_NETWORK = 127, LOOPBACK_IP = 0x7F000001 };

bool address_resolve(Address *address, char problem[static SENTENCE_BYTES])
{
    ENetAddress found = {0};
    if (enet_address_set_host(&found, address->host) != 0) {
        (void)snprintf(problem, SENTENCE_BYTES,
                       "Unknown host \"%s\": no IPv4 address was found for that name.",
                       address->host);
        return false;
    }
    address->ip = found.host;
    return true;
}

uint32_t address_local_ip(const Address *address)
{
    bool is_loopback = ENET_NET_TO_HOST_32(address->ip) >> 24 == LOOPBACK_NETWORK;
    return is_loopback ? ENET_HOST_TO_NET_32(LOOPBACK_IP) : ENET_HOST_ANY;
}

void address_explain_silence(const Address *address, char sentence[static SENTENCE_BYTES])
{
    (void)snprintf(sentence, SENTENCE_BYTES,
                   "No answer from %s. Check that the server is running and UDP port %u is open.",
                   address->host, address->port);
}
