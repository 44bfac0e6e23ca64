#include "tests/support/lossy_relay.h"

#include <stdlib.h>

typedef struct DelayedDatagram {
    struct DelayedDatagram *next;
    Microseconds due;
    bool is_for_server;
    size_t size;
    uint8_t data[];
} DelayedDatagram;

void lossy_relay_open(LossyRelay *relay, const Address *server, LinkDef link, uint64_t seed)
{
    *relay = (LossyRelay){.link = link,
                          .door = *server,
                          .random.seed = seed,
                          .inside = raw_socket_open(),
                          .outside = raw_socket_open(),
                          .server = {server->ip, server->port}};
    relay->door.port = raw_socket_port(relay->inside);
}

static void drop_first(LossyRelay *relay)
{
    DelayedDatagram *first = relay->in_flight;

    relay->in_flight = first->next;
    free(first);
}

void lossy_relay_close(LossyRelay *relay)
{
    while (relay->in_flight != NULL) {
        drop_first(relay);
    }
    enet_socket_destroy(relay->inside);
    enet_socket_destroy(relay->outside);
}

void lossy_relay_forget_mapping(LossyRelay *relay)
{
    ENetSocket forgotten = relay->outside;

    relay->outside = raw_socket_open(); /* first, so that it cannot be given the same port */
    enet_socket_destroy(forgotten);
}

static void hold(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    relay->seen[is_for_server]++;
    if (link_loses(relay->link, &relay->random) ||
        (relay->loses != NULL && relay->loses(relay, is_for_server, datagram))) {
        return;
    }
    DelayedDatagram *delayed = allocate(1, sizeof *delayed + datagram.size);
    delayed->due = clock_now() + link_travel_time(relay->link, &relay->random);
    delayed->is_for_server = is_for_server;
    delayed->size = datagram.size;
    memcpy(delayed->data, datagram.data, datagram.size);

    DelayedDatagram **place = &relay->in_flight;
    while (*place != NULL && (*place)->due <= delayed->due) {
        place = &(*place)->next;
    }
    delayed->next = *place;
    *place = delayed;
}

static void take_in(LossyRelay *relay)
{
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress from;

    for (int size; (size = enet_socket_receive(relay->inside, &from, &buffer, 1)) > 0;) {
        if (from.port != relay->client.port) {
            relay->client = from;
            relay->client_ports++;
            lossy_relay_forget_mapping(relay);
        }
        hold(relay, true, (Bytes){data, (size_t)size});
    }
    for (int size; (size = enet_socket_receive(relay->outside, NULL, &buffer, 1)) > 0;) {
        hold(relay, false, (Bytes){data, (size_t)size});
    }
}

void lossy_relay_forward(LossyRelay *relay)
{
    take_in(relay);
    while (relay->in_flight != NULL && relay->in_flight->due <= clock_now()) {
        DelayedDatagram *delayed = relay->in_flight;
        ENetBuffer buffer = {.data = delayed->data, .dataLength = delayed->size};

        (void)enet_socket_send(delayed->is_for_server ? relay->outside : relay->inside,
                               delayed->is_for_server ? &relay->server : &relay->client, &buffer,
                               1);
        drop_first(relay);
    }
}
