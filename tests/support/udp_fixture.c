#include "tests/support/udp_fixture.h"

#include "server/net/transports.h"
#include "tests/support/rig_fixture.h"

static void write_status(void *context, char json[static STATUS_DATAGRAM_BYTES])
{
    (void)context;
    (void)snprintf(json, STATUS_DATAGRAM_BYTES, "{}");
}

void udp_fixture_open(UdpFixture *udp, const char *level_file)
{
    LobbyDef def = default_lobby();
    Transport *transport =
        udp_transport_open(&(TransportDef){.bind = "127.0.0.1", .write_status = write_status});

    assert_non_null(transport);
    def.content = load_shipped(level_file);
    *udp = (UdpFixture){.lobby = lobby_create(&def), .port = transport->port};
    content_release(def.content);
    udp->edge = edge_create(udp->lobby, (EdgeDef){0});
    edge_add_transport(udp->edge, transport);
}

void udp_fixture_close(UdpFixture *udp)
{
    lobby_destroy(udp->lobby);
    edge_destroy(udp->edge);
}

void udp_fixture_tick(UdpFixture *udp)
{
    uint64_t before = edge_stats(udp->edge).input_packets;

    edge_receive(udp->edge, (uint64_t)udp->ticks++ * 1000000000 / TICKS_PER_SECOND);
    udp->unreliable_packets += (int)(edge_stats(udp->edge).input_packets - before);
    lobby_tick(udp->lobby);
    edge_flush(udp->edge);
}
