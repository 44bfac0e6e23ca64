#include "tests/support/udp_fixture.h"

#include "tests/support/rig_fixture.h"

enum { PEER_MAX = 32 };

static void send_packet(void *context, void *peer, Channel channel, Bytes bytes)
{
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0);

    (void)context;
    assert_int_equal(enet_peer_send(peer, (uint8_t)channel, packet), 0);
}

static void drop(void *context, void *peer, DisconnectReason reason)
{
    (void)context;
    ((ENetPeer *)peer)->data = NULL;
    enet_peer_disconnect_later(peer, reason);
}

static PeerFacts describe(void *context, void *peer)
{
    (void)context;
    return (PeerFacts){.address = ((ENetPeer *)peer)->address.host};
}

void udp_fixture_open(UdpFixture *udp, const char *level_file)
{
    ENetAddress loopback = {.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK)};
    LobbyDef def = default_lobby();

    def.transport = (Transport){NULL, send_packet, drop, describe};
    def.content = load_shipped(level_file);
    *udp = (UdpFixture){.host = enet_host_create(&loopback, PEER_MAX, CHANNEL_COUNT, 0, 0),
                        .lobby = lobby_create(&def)};
    content_release(def.content);
    assert_non_null(udp->host);
}

void udp_fixture_close(UdpFixture *udp)
{
    lobby_destroy(udp->lobby);
    enet_host_destroy(udp->host);
}

static void take_event(UdpFixture *udp, const ENetEvent *event)
{
    ENetPeer *peer = event->peer;

    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        peer->data = lobby_connect(udp->lobby, peer, event->data, SNAPSHOT_BYTES_MAX);
    } else if (peer->data != NULL && event->type == ENET_EVENT_TYPE_RECEIVE) {
        udp->unreliable_packets += event->channelID != CHANNEL_CONTROL;
        lobby_receive(udp->lobby, peer->data, event->channelID,
                      (Bytes){event->packet->data, event->packet->dataLength});
    } else if (peer->data != NULL) {
        lobby_disconnect(udp->lobby, peer->data);
        peer->data = NULL;
    }
    enet_packet_destroy(event->packet);
}

void udp_fixture_tick(UdpFixture *udp)
{
    for (ENetEvent event; enet_host_service(udp->host, &event, 0) > 0;) {
        take_event(udp, &event);
    }
    lobby_tick(udp->lobby);
    enet_host_flush(udp->host);
    udp->ticks++;
}
