/* udp_fuzz.c: whatever datagrams come in a peer's name, its encrypted connection works on. */
#include "client/session/client_encryption.h"
#include "proto/control.h"
#include "proto/enet_datagrams.h"
#include "server/edge/transport.h"
#include "server/net/transports.h"
#include "tests/fuzz/harness.h"

/* The first chunk's mark: how far the true peer comes before the datagrams do. */
typedef enum Progress {
    PROGRESS_PLAIN,
    PROGRESS_OPEN,
    PROGRESS_HANDSHAKE,
    PROGRESS_FIRST_PACKET,
    PROGRESS_COUNT,
} Progress;

/* Later marks. Without MARK_BARE a body follows the true peer's header, with the mark's flags. */
enum {
    MARK_BARE = 1,
    MARK_FLAGS = ENET_PROTOCOL_HEADER_FLAG_MASK >> 8,
    DATAGRAMS_MAX = 32,
};

/* Kept between runs, each of which leaves the edge idle. */
static Transport *udp;
static TransportOps ops; /* the transport's, but for a `send` that notes the peer */
static const TransportOps *udp_ops;
static Peer *first_answered;
static uint64_t now_ns;

static bool send_and_note_peer(Peer *peer, Channel channel, Bytes packet)
{
    first_answered = first_answered != NULL ? first_answered : peer;
    return udp_ops->send(peer, channel, packet);
}

static void write_status(void *context, char json[static STATUS_DATAGRAM_BYTES])
{
    (void)context;
    memcpy(json, "{}", sizeof "{}");
}

static void set_up(void)
{
    LobbyDef def = shipped_lobby();

    udp = udp_transport_open(
        &(TransportDef){.bind = "127.0.0.1", .max_clients = 1, .write_status = write_status});
    REQUIRE(udp != NULL);
    udp_ops = udp->ops;
    ops = *udp_ops;
    ops.send = send_and_note_peer;
    udp->ops = &ops;
    edge_add_transport(edge_create(lobby_create(&def), (EdgeDef){0}), udp);
}

static void send_reliably(void *server, Channel channel, Bytes packet)
{
    enet_peer_send(server, (uint8_t)channel,
                   enet_packet_create(packet.data, packet.size, ENET_PACKET_FLAG_RELIABLE));
}

static void exchange(ENetHost *far, ClientEncryption *encryption)
{
    for (ENetEvent event; enet_host_service(far, &event, 0) > 0;) {
        if (event.packet != NULL && encryption->is_on && !encryption->is_established) {
            client_encryption_receive(encryption, NULL, event.channelID,
                                      (Bytes){event.packet->data, event.packet->dataLength}, 0);
        }
        enet_packet_destroy(event.packet);
    }
    edge_receive(udp->edge, now_ns);
    edge_flush(udp->edge);
}

/* The edge takes this message itself, so the lobby has no reason to end the connection. */
static void deliver_true_packet(ENetHost *far, ClientEncryption *encryption)
{
    client_encryption_leave(encryption);
    while (first_answered->receiving.next_number[CHANNEL_CONTROL] !=
           encryption->sending.next_number[CHANNEL_CONTROL]) {
        REQUIRE(first_answered->phase == PHASE_ENCRYPTED);
        exchange(far, encryption);
    }
}

static void connect_as_far_as(Progress progress, ENetHost *far, ClientEncryption *encryption)
{
    ENetPeer *server =
        enet_host_connect(far, &(ENetAddress){far->address.host, udp->port}, CHANNEL_COUNT,
                          progress == PROGRESS_PLAIN ? CONNECT_DATA_V1 : CONNECT_DATA_V2);

    while (server->state != ENET_PEER_STATE_CONNECTED) {
        exchange(far, encryption);
    }
    if (progress >= PROGRESS_HANDSHAKE) {
        client_encryption_start(encryption, PROTOCOL_ENCRYPTED, (Uplink){server, send_reliably});
    }
    while (encryption->is_on && !encryption->is_established) {
        exchange(far, encryption);
    }
    if (progress == PROGRESS_FIRST_PACKET) {
        deliver_true_packet(far, encryption);
    }
}

static void forge(const ENetPeer *server, const PacketCipher *receiving, FuzzChunk chunk)
{
    enet_uint16 header = ENET_HOST_TO_NET_16(
        (enet_uint16)((chunk.mark & MARK_FLAGS) << 8 | server->outgoingPeerID |
                      server->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    ENetBuffer parts[] = {
        {.data = &header, .dataLength = chunk.mark & MARK_BARE ? 0 : sizeof header},
        {.data = (void *)chunk.body.data, .dataLength = chunk.body.size}};

    /* As a client checks it. A sanitizer sees a read past the body here, and not in ENet's buffer.
     */
    if (server->state == ENET_PEER_STATE_CONNECTED) {
        (void)datagram_is_safe(server, receiving, SEQUENCE_OFFSET, chunk.body);
    }
    (void)enet_socket_send(server->host->socket, &server->address, parts, COUNT_OF(parts));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes rest = {data, size};
    FuzzChunk chunk = {0};
    ClientEncryption encryption = {0};

    if (udp == NULL) {
        set_up();
    }
    if (!chunk_next(&chunk, &rest)) {
        return 0;
    }
    Progress progress = chunk.mark % PROGRESS_COUNT;
    ENetAddress loopback = {.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK)};
    ENetHost *far = enet_host_create(&loopback, 1, CHANNEL_COUNT, 0, 0);

    first_answered = NULL;
    connect_as_far_as(progress, far, &encryption);
    for (int count = 0; chunk_next(&chunk, &rest); count++) {
        if (count < DATAGRAMS_MAX) {
            forge(far->peers, &encryption.receiving, chunk);
            exchange(far, &encryption);
        }
    }
    if (progress == PROGRESS_FIRST_PACKET) {
        deliver_true_packet(far, &encryption);
    }
    enet_peer_disconnect_now(far->peers, disconnect_seal(&encryption.sending, DISCONNECT_LOST));
    enet_host_destroy(far);
    do {
        now_ns += (uint64_t)HANDSHAKE_MS * 1000000;
        edge_receive(udp->edge, now_ns);
    } while (!edge_is_idle(udp->edge));
    return 0;
}
