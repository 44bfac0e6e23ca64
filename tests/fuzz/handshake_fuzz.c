/* handshake_fuzz.c: whatever comes before, during or after a handshake, the edge works on. */
#include "proto/control.h"
#include "server/edge/transport.h"
#include "server/rooms/lobby_admin.h"
#include "tests/fuzz/harness.h"

#include <string.h>

/* A mark is one of these, plus ACTION_COUNT times a peer. */
typedef enum Action {
    ACTION_CONTROL,
    ACTION_PLAY,
    ACTION_REQUEST, /* a sound one, after which the peer can encrypt */
    ACTION_ENCRYPTED,
    ACTION_OPEN, /* with the body's first byte as its version */
    ACTION_CLOSE,
    ACTION_WAIT, /* a quarter of a second for each byte */
    ACTION_OVERSIZED,
    ACTION_COUNT,
} Action;

/* Curve arithmetic is nearly all of a run's time, so each run gets little of it. */
enum { PEER_COUNT = 4, ACTIONS_MAX = 32, WAITS_MAX = 48, HANDSHAKES_MAX = 2 };

typedef struct FuzzPeer {
    Peer peer;
    bool awaits_reply, can_encrypt;
    PacketCipher sending, receiving;
} FuzzPeer;

/* Kept between runs, each of which leaves the edge idle. */
static Transport transport;
static NoiseHandshake handshake;
static uint8_t request[NOISE_REQUEST_BYTES];
static uint64_t now_ns;

static bool take_packet(Peer *peer, Channel channel, Bytes packet)
{
    FuzzPeer *own = peer->handle;
    uint8_t buffer[SERVER_PACKET_MAX];
    NoiseResult result;

    REQUIRE(peer->state == PEER_OPEN && packet.size <= SERVER_PACKET_MAX);
    if (own->awaits_reply) {
        REQUIRE(noise_read_reply(handshake, packet, buffer, &result));
        own->sending = (PacketCipher){.key = result.send_key};
        own->receiving = (PacketCipher){.key = result.receive_key};
        own->awaits_reply = false;
        own->can_encrypt = true;
    } else if (own->can_encrypt) {
        REQUIRE(packet_decrypt(&own->receiving, channel, &packet, buffer, sizeof buffer) ==
                DECRYPTION_IN_ORDER);
    }
    return true;
}

static void take_disconnect(Peer *peer, DisconnectReason reason)
{
    REQUIRE(peer->state == PEER_CLOSING && reason != DISCONNECT_LOST);
}

static void take_abort(Peer *peer)
{
    REQUIRE(peer->state == PEER_CLOSED);
}

static int round_trip_ms(const Peer *peer)
{
    (void)peer;
    return 0;
}

static void receive(Transport *unused)
{
    (void)unused;
}

static void set_up(void)
{
    static const TransportOps ops = {.send = take_packet,
                                     .disconnect = take_disconnect,
                                     .abort = take_abort,
                                     .round_trip_ms = round_trip_ms,
                                     .receive = receive};
    LobbyDef def = shipped_lobby();

    transport.ops = &ops;
    edge_add_transport(edge_create(lobby_create(&def), (EdgeDef){0}), &transport);
    handshake = encryption_start_handshake();
    noise_write_request(&handshake, (Bytes){0}, request);
}

static void open_peer(FuzzPeer *own, uint8_t version)
{
    *own = (FuzzPeer){.peer = {.transport = &transport, .handle = own}};
    edge_peer_opened(&own->peer, ip_address_from_v4(1), PROTOCOL_MAGIC << 16 | (uint32_t)version,
                     SNAPSHOT_BYTES_MAX);
}

static void send_unencrypted(FuzzPeer *own, Channel channel, Bytes packet)
{
    bool was_playing = own->peer.phase == PHASE_ENCRYPTED;
    uint64_t rejected = edge_stats(transport.edge).rejected_packets;

    edge_peer_received(&own->peer, channel, packet);
    REQUIRE(!was_playing || (own->peer.phase == PHASE_ENCRYPTED &&
                             edge_stats(transport.edge).rejected_packets == rejected + 1));
}

static void act(FuzzPeer *own, Action action, Bytes body)
{
    uint8_t buffer[CLIENT_PACKET_MAX];

    switch (action) {
    case ACTION_REQUEST:
        own->awaits_reply |= own->peer.phase == PHASE_AWAITING_REQUEST;
        send_unencrypted(own, CHANNEL_CONTROL, (Bytes){request, sizeof request});
        break;
    case ACTION_ENCRYPTED:
        if (own->can_encrypt && body.size + ENCRYPTION_OVERHEAD_BYTES <= sizeof buffer) {
            Channel channel = body.size % CHANNEL_COUNT;
            edge_peer_received(&own->peer, channel,
                               packet_encrypt(&own->sending, channel, body, buffer));
        }
        break;
    case ACTION_OPEN:
        edge_peer_closed(&own->peer);
        open_peer(own, body.size > 0 ? body.data[0] : PROTOCOL_PLAIN);
        break;
    case ACTION_CLOSE:
        edge_peer_left(&own->peer);
        break;
    case ACTION_WAIT:
        for (size_t i = 0; i < body.size && i < WAITS_MAX; i++) {
            now_ns += (uint64_t)SWEEP_INTERVAL_MS * 1000000;
            edge_receive(transport.edge, now_ns);
        }
        break;
    case ACTION_OVERSIZED:
        edge_peer_oversized(&own->peer);
        break;
    default:
        send_unencrypted(own, (Channel)action, body);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FuzzPeer peers[PEER_COUNT];
    Bytes rest = {data, size};
    FuzzChunk chunk = {0};

    if (transport.edge == NULL) {
        set_up();
    }
    edge_receive(transport.edge, now_ns);
    uint64_t handshakes_end = edge_stats(transport.edge).handshakes + HANDSHAKES_MAX;
    for (int i = 0; i < PEER_COUNT; i++) {
        open_peer(&peers[i], PROTOCOL_ENCRYPTED);
    }
    for (int count = 0; chunk_next(&chunk, &rest); count++) {
        FuzzPeer *own = &peers[chunk.mark / ACTION_COUNT % PEER_COUNT];
        Action action = chunk.mark % ACTION_COUNT;
        bool is_spent = own->peer.phase == PHASE_AWAITING_REQUEST &&
                        edge_stats(transport.edge).handshakes >= handshakes_end;

        if (count < ACTIONS_MAX && !is_spent &&
            (own->peer.state != PEER_CLOSED || action == ACTION_OPEN)) {
            act(own, action, chunk.body);
        }
    }
    for (int i = 0; i < PEER_COUNT; i++) {
        edge_peer_closed(&peers[i].peer);
    }
    REQUIRE(edge_is_idle(transport.edge));
    return 0;
}
