#include "client/net/lan.h"

#include "shared/memory.h"
#include "shared/numbers.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <string.h>

enum { ASK_US = 1000000, SILENCE_US = 4 * ASK_US, NETWORK_MAX = 16, REPLIES_PER_UPDATE = 64 };

struct LanSearch {
    ENetSocket socket;
    uint32_t token;
    Microseconds next_ask;
    LanFindings findings;
};

bool lan_own_host(char host[static IP_TEXT_SIZE])
{
    LocalNetwork networks[NETWORK_MAX];

    return local_networks_list(networks, NETWORK_MAX) > 0 &&
           enet_address_get_host_ip(&(ENetAddress){.host = networks[0].own_ip}, host,
                                    IP_TEXT_SIZE) == 0;
}

LanSearch *lan_search_open(void)
{
    LanSearch *search = allocate(1, sizeof *search);

    search->token = (uint32_t)splitmix((uint64_t)clock_now(), 1);
    search->socket =
        enet_initialize() == 0 ? enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM) : ENET_SOCKET_NULL;
    (void)enet_socket_set_option(search->socket, ENET_SOCKOPT_NONBLOCK, 1);
    (void)enet_socket_set_option(search->socket, ENET_SOCKOPT_BROADCAST, 1);
    return search;
}

void lan_search_close(LanSearch *search)
{
    enet_socket_destroy(search->socket);
    free(search);
}

/* 255.255.255.255 would reach only the network of the default route, if there is one. */
static void ask(LanSearch *search)
{
    LocalNetwork networks[NETWORK_MAX];
    int count = local_networks_list(networks, NETWORK_MAX);
    uint8_t request[STATUS_DATAGRAM_BYTES];
    ENetBuffer buffer = {.data = request, .dataLength = sizeof request};

    status_request_write(request, search->token);
    search->findings.has_network = false;
    for (int i = 0; i < count; i++) {
        ENetAddress everyone = {.host = networks[i].broadcast_ip, .port = DEFAULT_PORT};
        search->findings.has_network |= enet_socket_send(search->socket, &everyone, &buffer, 1) > 0;
    }
}

static void note_server(LanFindings *findings, const LanServer *server)
{
    int place = 0;

    while (place < findings->count && strcmp(findings->servers[place].host, server->host) != 0) {
        place++;
    }
    if (place < LAN_SERVER_MAX) {
        findings->servers[place] = *server;
        findings->count = max_int(findings->count, place + 1);
    }
}

static void receive_replies(LanSearch *search, Microseconds now)
{
    for (int i = 0; i < REPLIES_PER_UPDATE; i++) {
        uint8_t datagram[STATUS_DATAGRAM_BYTES];
        ENetBuffer buffer = {.data = datagram, .dataLength = sizeof datagram};
        ENetAddress sender = {0};
        LanServer server = {.heard = now};
        int size = enet_socket_receive(search->socket, &sender, &buffer, 1);

        if (size <= 0) {
            return;
        }
        if (status_reply_read((Bytes){datagram, (size_t)size}, search->token, server.status) &&
            enet_address_get_host_ip(&sender, server.host, sizeof server.host) == 0) {
            note_server(&search->findings, &server);
        }
    }
}

static void drop_silent_servers(LanFindings *findings, Microseconds now)
{
    int kept = 0;

    for (int i = 0; i < findings->count; i++) {
        if (now - findings->servers[i].heard < SILENCE_US) {
            findings->servers[kept++] = findings->servers[i];
        }
    }
    findings->count = kept;
}

const LanFindings *lan_search_update(LanSearch *search, Microseconds now)
{
    if (now >= search->next_ask) {
        search->next_ask = now + ASK_US;
        ask(search);
    }
    receive_replies(search, now);
    drop_silent_servers(&search->findings, now);
    return &search->findings;
}
