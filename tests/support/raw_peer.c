#include "tests/support/raw_peer.h"

static ENetAddress server_address(const ServerFixture *fixture)
{
    return (ENetAddress){fixture->address.ip, fixture->address.port};
}

static ENetAddress free_loopback_port(void)
{
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK)};
}

ENetSocket raw_socket_open(void)
{
    ENetAddress local = free_loopback_port();
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);

    assert_int_equal(enet_socket_bind(socket, &local), 0);
    assert_int_equal(enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1), 0);
    return socket;
}

uint16_t raw_socket_port(ENetSocket socket)
{
    ENetAddress local = {0};
    assert_int_equal(enet_socket_get_address(socket, &local), 0);
    return local.port;
}

void raw_socket_send(ENetSocket socket, const ServerFixture *fixture, Bytes datagram)
{
    ENetAddress server = server_address(fixture);
    ENetBuffer buffer = {.data = (void *)datagram.data, .dataLength = datagram.size};
    assert_int_equal(enet_socket_send(socket, &server, &buffer, 1), datagram.size);
}

ENetPeer *raw_peer_dial(const ServerFixture *fixture, uint32_t connect_data)
{
    ENetAddress local = free_loopback_port();
    ENetAddress server = server_address(fixture);
    ENetHost *host = enet_host_create(&local, 1, CHANNEL_COUNT, 0, 0);

    assert_non_null(host);
    ENetPeer *peer = enet_host_connect(host, &server, CHANNEL_COUNT, connect_data);
    enet_host_flush(host);
    return peer;
}

static bool next_event_is(ENetPeer *peer, ENetEventType type, ENetEvent *event)
{
    if (enet_host_service(peer->host, event, 0) <= 0) {
        return false;
    }
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        enet_packet_destroy(event->packet);
    }
    return event->type == type;
}

ENetPeer *raw_peer_connect(ServerFixture *fixture, uint32_t connect_data)
{
    ENetPeer *peer = raw_peer_dial(fixture, connect_data);
    ENetEvent event;

    AWAIT(fixture, next_event_is(peer, ENET_EVENT_TYPE_CONNECT, &event));
    return peer;
}

void raw_peer_send(ENetPeer *peer, Channel channel, Bytes packet, uint32_t enet_flags)
{
    ENetPacket *copy = enet_packet_create(packet.data, packet.size, enet_flags);
    assert_int_equal(enet_peer_send(peer, (uint8_t)channel, copy), 0);
}

uint32_t raw_peer_await_disconnect_reason(ServerFixture *fixture, ENetPeer *peer)
{
    ENetEvent event;

    AWAIT(fixture, next_event_is(peer, ENET_EVENT_TYPE_DISCONNECT, &event));
    enet_host_destroy(peer->host);
    return event.data;
}
