#include "client/net/status_probe.h"

#include "client/net/resolver.h"
#include "client/platform/platform.h"
#include "shared/numbers.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { TRIES = 20, TRY_US = 125000 };

static bool await_reply(ENetSocket socket, uint32_t token, char json[static STATUS_DATAGRAM_BYTES])
{
    Microseconds deadline = clock_now() + TRY_US;

    for (Microseconds left = TRY_US; left > 0; left = deadline - clock_now()) {
        uint8_t datagram[STATUS_DATAGRAM_BYTES];
        ENetBuffer buffer = {.data = datagram, .dataLength = sizeof datagram};
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;

        (void)enet_socket_wait(socket, &condition, (enet_uint32)(left / 1000 + 1));
        int size = enet_socket_receive(socket, NULL, &buffer, 1);
        if (size > 0 && status_reply_read((Bytes){datagram, (size_t)size}, token, json)) {
            return true;
        }
    }
    return false;
}

static bool ask(ENetSocket socket, const Address *address, char json[static STATUS_DATAGRAM_BYTES])
{
    uint32_t token = (uint32_t)splitmix((uint64_t)clock_now(), 1);
    uint8_t request[STATUS_DATAGRAM_BYTES];
    ENetBuffer buffer = {.data = request, .dataLength = sizeof request};

    status_request_write(request, token);
    for (int i = 0; i < TRIES; i++) {
        /* One more of the name's addresses with each try. */
        for (int place = 0; place <= i && place < address_ip_count(address); place++) {
            ENetAddress remote = {.host = address_ip(address, place), .port = address->port};
            (void)enet_socket_send(socket, &remote, &buffer, 1);
        }
        if (await_reply(socket, token, json)) {
            return true;
        }
    }
    return false;
}

bool status_probe(const Address *address, char json[static STATUS_DATAGRAM_BYTES],
                  char problem[static SENTENCE_BYTES])
{
    ENetAddress local = {.host = address_local_ip(address)};
    ENetSocket socket =
        enet_initialize() == 0 ? enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM) : ENET_SOCKET_NULL;
    bool answered = false;

    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &local) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
        (void)snprintf(problem, SENTENCE_BYTES, "Cannot open a UDP socket: %s.", strerror(errno));
    } else if (ask(socket, address, json)) {
        answered = true;
    } else {
        address_explain_silence(address, problem);
    }
    enet_socket_destroy(socket);
    return answered;
}
