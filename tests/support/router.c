#include "tests/support/router.h"

#include <stdlib.h>

typedef struct Parcel {
    struct Parcel *next;
    Microseconds due;
    bool is_for_server;
    size_t size;
    uint8_t data[];
} Parcel;

void router_open(Router *router, const Address *server, LinkDef link, uint64_t seed)
{
    *router = (Router){.link = link,
                       .door = *server,
                       .random.seed = seed,
                       .inside = raw_socket_open(),
                       .outside = raw_socket_open(),
                       .server = {server->ip, server->port}};
    router->door.port = raw_socket_port(router->inside);
}

static void drop_first(Router *router)
{
    Parcel *first = router->parcels;

    router->parcels = first->next;
    free(first);
}

void router_close(Router *router)
{
    while (router->parcels != NULL) {
        drop_first(router);
    }
    enet_socket_destroy(router->inside);
    enet_socket_destroy(router->outside);
}

void router_forget_mapping(Router *router)
{
    ENetSocket forgotten = router->outside;

    router->outside = raw_socket_open(); /* first, so that it cannot be given the same port */
    enet_socket_destroy(forgotten);
}

static void hold(Router *router, bool is_for_server, Bytes datagram)
{
    if (link_loses(router->link, &router->random)) {
        return;
    }
    Parcel *parcel = allocate(1, sizeof *parcel + datagram.size);
    parcel->due = clock_now() + link_travel_time(router->link, &router->random);
    parcel->is_for_server = is_for_server;
    parcel->size = datagram.size;
    memcpy(parcel->data, datagram.data, datagram.size);

    Parcel **place = &router->parcels;
    while (*place != NULL && (*place)->due <= parcel->due) {
        place = &(*place)->next;
    }
    parcel->next = *place;
    *place = parcel;
}

static void take_in(Router *router)
{
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress from;

    for (int size; (size = enet_socket_receive(router->inside, &from, &buffer, 1)) > 0;) {
        if (from.port != router->client.port) {
            router->client = from;
            router_forget_mapping(router);
        }
        hold(router, true, (Bytes){data, (size_t)size});
    }
    for (int size; (size = enet_socket_receive(router->outside, NULL, &buffer, 1)) > 0;) {
        hold(router, false, (Bytes){data, (size_t)size});
    }
}

void router_forward(Router *router)
{
    take_in(router);
    while (router->parcels != NULL && router->parcels->due <= clock_now()) {
        Parcel *parcel = router->parcels;
        ENetBuffer buffer = {.data = parcel->data, .dataLength = parcel->size};

        (void)enet_socket_send(parcel->is_for_server ? router->outside : router->inside,
                               parcel->is_for_server ? &router->server : &router->client, &buffer,
                               1);
        drop_first(router);
    }
}
