#include "client/net/resolver.h"

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>

#include "client/platform/platform.h"

enum { LOOPBACK_NETWORK = 127, LOOPBACK_IP = 0x7F000001 };

bool address_resolve(Address *address, char problem[static SENTENCE_BYTES])
{
    uint32_t ips[ADDRESS_IP_MAX];
    int count = host_ips_list(address->host, ips, ADDRESS_IP_MAX);

    if (count == 0) {
        (void)snprintf(problem, SENTENCE_BYTES,
                       "Unknown host \"%s\": no IPv4 address was found for that name.",
                       address->host);
        return false;
    }
    address->ip = ips[0];
    address->other_ip_count = count - 1;
    memcpy(address->other_ips, ips + 1, (size_t)(count - 1) * sizeof *ips);
    return true;
}

int address_ip_count(const Address *address)
{
    return 1 + address->other_ip_count;
}

uint32_t address_ip(const Address *address, int index)
{
    return index == 0 ? address->ip : address->other_ips[index - 1];
}

uint32_t address_local_ip(const Address *address)
{
    for (int i = 0; i < address_ip_count(address); i++) {
        if (ENET_NET_TO_HOST_32(address_ip(address, i)) >> 24 != LOOPBACK_NETWORK) {
            return ENET_HOST_ANY;
        }
    }
    return ENET_HOST_TO_NET_32(LOOPBACK_IP);
}

void address_explain_silence(const Address *address, char sentence[static SENTENCE_BYTES])
{
    (void)snprintf(sentence, SENTENCE_BYTES,
                   "No answer from %s. Check that the server is running and UDP port %u is open.",
                   address->host, address->port);
}
