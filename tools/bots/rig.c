#include "tools/bots/rig.h"

#include "client/session/client_encryption.h"
#include "server/edge/transport.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

typedef struct Packet {
    STAILQ_ENTRY(Packet) next;
    Microseconds due;
    size_t size;
    uint8_t data[];
} Packet;

/* One channel, one way. */
typedef STAILQ_HEAD(PacketQueue, Packet) PacketQueue;

typedef struct RigEndpoint {
    RigPlayer player; /* first, so that the two convert */
    Rig *rig;
    Peer peer;
    ClientEncryption encryption;
    PacketQueue up[CHANNEL_COUNT], down[CHANNEL_COUNT];
} RigEndpoint;

struct Rig {
    Transport transport; /* first, so that the two convert */
    Edge *edge;
    Lobby *lobby;
    Random random;
    int64_t half_ticks;
    Microseconds now;
    RigEndpoint **endpoints;
    int endpoint_count;
};

static void enqueue(RigEndpoint *endpoint, PacketQueue *queues, Channel channel, Bytes bytes)
{
    enum { RESEND_SLACK_MS = 50, RESENDS_MAX = 20 };
    LinkDef link = endpoint->player.link;
    Microseconds due = endpoint->rig->now + link_travel_time(link, &endpoint->rig->random);

    if (endpoint->player.is_unreachable) {
        return;
    }
    for (int tries = 0; tries < RESENDS_MAX && link_loses(link, &endpoint->rig->random); tries++) {
        if (channel == CHANNEL_PLAY) {
            return;
        }
        due += (Microseconds)(link.round_trip_ms + RESEND_SLACK_MS) * 1000;
    }
    Packet *packet = allocate(1, sizeof *packet + bytes.size);
    packet->due = due;
    packet->size = bytes.size;
    memcpy(packet->data, bytes.data, bytes.size);
    STAILQ_INSERT_TAIL(&queues[channel], packet, next);
}

static Packet *take_first(PacketQueue *queue)
{
    Packet *packet = STAILQ_FIRST(queue);
    STAILQ_REMOVE_HEAD(queue, next);
    return packet;
}

/* The next packet that has arrived, or NULL. The caller frees it. */
static Packet *take_arrived(PacketQueue *queues, Channel channel, Microseconds now)
{
    PacketQueue *queue = &queues[channel];

    while (!STAILQ_EMPTY(queue)) {
        const Packet *first = STAILQ_FIRST(queue);
        const Packet *second = STAILQ_NEXT(first, next);
        if (channel == CHANNEL_CONTROL || second == NULL || second->due >= first->due) {
            return first->due <= now ? take_first(queue) : NULL;
        }
        free(take_first(queue));
    }
    return NULL;
}

static bool send_down(Peer *peer, Channel channel, Bytes packet)
{
    RigEndpoint *endpoint = peer->handle;

    size_t size = packet.size - (endpoint->encryption.is_on ? ENCRYPTION_OVERHEAD_BYTES : 0);

    if (channel == CHANNEL_PLAY && size > endpoint->player.largest_snapshot) {
        endpoint->player.largest_snapshot = size;
    }
    if (channel != CHANNEL_PLAY || !endpoint->player.loses_snapshots) {
        enqueue(endpoint, endpoint->down, channel, packet);
    }
    return true;
}

static void send_up(void *context, Channel channel, Bytes packet)
{
    RigEndpoint *endpoint = context;

    endpoint->player.packets_sent++;
    enqueue(endpoint, endpoint->up, channel, packet);
}

/* Like the transport's own opening, the handshake's first packet passes at once. */
static void send_at_once(void *context, Channel channel, Bytes packet)
{
    RigEndpoint *endpoint = context;
    edge_peer_received(&endpoint->peer, channel, packet);
}

static void disconnect(Peer *peer, DisconnectReason reason)
{
    RigPlayer *player = peer->handle;

    player->connected = false;
    player->reason = reason;
}

static void abort_peer(Peer *peer)
{
    if (((RigPlayer *)peer->handle)->connected) {
        disconnect(peer, DISCONNECT_LOST);
    }
}

static int round_trip_ms(const Peer *peer)
{
    return ((const RigPlayer *)peer->handle)->link.round_trip_ms;
}

static void deliver_up(Rig *rig, RigEndpoint *endpoint, Channel channel)
{
    for (Packet *packet; endpoint->player.connected &&
                         (packet = take_arrived(endpoint->up, channel, rig->now)) != NULL;) {
        edge_peer_received(&endpoint->peer, channel, (Bytes){packet->data, packet->size});
        free(packet);
    }
}

static void receive(Transport *transport)
{
    Rig *rig = (Rig *)transport;

    for (int i = 0; i < rig->endpoint_count; i++) {
        deliver_up(rig, rig->endpoints[i], CHANNEL_CONTROL);
        deliver_up(rig, rig->endpoints[i], CHANNEL_PLAY);
    }
}

/* Keep-alives and the answer to a disconnect pass at once, and are never lost. */
static void poll_peers(Transport *transport)
{
    Rig *rig = (Rig *)transport;

    for (int i = 0; i < rig->endpoint_count; i++) {
        RigEndpoint *endpoint = rig->endpoints[i];
        if (endpoint->player.is_unreachable) {
            continue;
        }
        if (endpoint->peer.state == PEER_OPEN) {
            edge_peer_heard(&endpoint->peer);
        } else if (endpoint->peer.state == PEER_CLOSING) {
            edge_peer_closed(&endpoint->peer);
        }
    }
}

Rig *rig_create(LobbyDef def, uint64_t seed)
{
    static const TransportOps ops = {
        .send = send_down,
        .disconnect = disconnect,
        .abort = abort_peer,
        .round_trip_ms = round_trip_ms,
        .receive = receive,
        .poll_peers = poll_peers,
    };
    Rig *rig = allocate(1, sizeof *rig);

    rig->transport = (Transport){.ops = &ops, .wake_fd = -1};
    rig->lobby = lobby_create(&def);
    rig->edge = edge_create(rig->lobby, (EdgeDef){0});
    edge_add_transport(rig->edge, &rig->transport);
    rig->random.seed = seed;
    return rig;
}

static void clear_queue(PacketQueue *queue)
{
    while (!STAILQ_EMPTY(queue)) {
        free(take_first(queue));
    }
}

void rig_destroy(Rig *rig)
{
    lobby_destroy(rig->lobby);
    edge_destroy(rig->edge);
    for (int i = 0; i < rig->endpoint_count; i++) {
        RigEndpoint *endpoint = rig->endpoints[i];
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            clear_queue(&endpoint->up[channel]);
            clear_queue(&endpoint->down[channel]);
        }
        client_destroy(endpoint->player.client);
        free(endpoint);
    }
    free(rig->endpoints);
    free(rig);
}

Lobby *rig_lobby(Rig *rig)
{
    return rig->lobby;
}

Edge *rig_edge(Rig *rig)
{
    return rig->edge;
}

RigPlayer *rig_join(Rig *rig, const JoinDef *join, Skill skill, LinkDef link)
{
    enum { FIRST_ADDRESS = 0x0A000001 }; /* 10.0.0.1 */

    return rig_join_from(rig, ip_address_from_v4((uint32_t)(FIRST_ADDRESS + rig->endpoint_count)),
                         join, skill, link);
}

RigPlayer *rig_join_from(Rig *rig, IpAddress address, const JoinDef *join, Skill skill,
                         LinkDef link)
{
    RigEndpoint *endpoint = allocate(1, sizeof *endpoint);
    RigPlayer *player = &endpoint->player;

    rig->endpoints =
        reallocate(rig->endpoints, (size_t)rig->endpoint_count + 1, sizeof(RigEndpoint *));
    rig->endpoints[rig->endpoint_count++] = endpoint;
    endpoint->rig = rig;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        STAILQ_INIT(&endpoint->up[channel]);
        STAILQ_INIT(&endpoint->down[channel]);
    }
    player->connected = true;
    player->link = link;
    player->autopilot =
        autopilot_make(skill, splitmix(~rig->random.seed, (uint64_t)rig->endpoint_count));
    player->pilot = autopilot_pilot(&player->autopilot);
    endpoint->peer = (Peer){.transport = &rig->transport, .handle = endpoint};
    int protocol = join->protocol != 0 ? join->protocol : PROTOCOL_NEWEST;
    if (edge_admit(rig->edge, address)) {
        edge_peer_opened(&endpoint->peer, address, PROTOCOL_MAGIC << 16 | (uint32_t)protocol,
                         SNAPSHOT_BYTES_MAX + ENCRYPTION_OVERHEAD_BYTES);
    } else {
        abort_peer(&endpoint->peer);
    }
    client_encryption_start(&endpoint->encryption, protocol, (Uplink){endpoint, send_at_once});
    endpoint->encryption.transport.send = send_up;
    player->client = client_create(join, client_encryption_uplink(&endpoint->encryption));
    return player;
}

void rig_leave(Rig *rig, RigPlayer *player)
{
    Peer *peer = &((RigEndpoint *)player)->peer;

    (void)rig;
    edge_peer_closed(peer);
    disconnect(peer, DISCONNECT_LEFT);
}

void rig_send(RigPlayer *player, Channel channel, Bytes packet)
{
    Uplink uplink = client_encryption_uplink(&((RigEndpoint *)player)->encryption);
    uplink.send(uplink.context, channel, packet);
}

static void deliver_down(Rig *rig, RigEndpoint *endpoint, Channel channel)
{
    RigPlayer *player = &endpoint->player;

    for (Packet *packet;
         player->connected && (packet = take_arrived(endpoint->down, channel, rig->now)) != NULL;) {
        if (channel == CHANNEL_CONTROL) {
            edge_peer_delivered(&endpoint->peer, packet->size);
        }
        ClientEncryption *encryption = &endpoint->encryption;
        Receipt receipt = client_encryption_receive(encryption, player->client, channel,
                                                    (Bytes){packet->data, packet->size}, rig->now);

        if (receipt == RECEIPT_HANDSHAKE) {
            client_send_hello(player->client, &encryption->handshake_hash, rig->now);
        } else if (receipt != RECEIPT_TAKEN) {
            rig_leave(rig, player);
            player->reason =
                receipt == RECEIPT_GOODBYE ? encryption->goodbye : DISCONNECT_BAD_PACKET;
        }
        free(packet);
    }
}

/* Clients' frames fall halfway between the server's ticks. */
static void advance_half_a_tick(Rig *rig)
{
    rig->now = ++rig->half_ticks * 1000000 / (2 * (int64_t)TICKS_PER_SECOND);
}

void rig_run(Rig *rig, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        advance_half_a_tick(rig);
        edge_receive(rig->edge, (uint64_t)rig->now * 1000);
        lobby_tick(rig->lobby);
        edge_flush(rig->edge);

        advance_half_a_tick(rig);
        for (int i = 0; i < rig->endpoint_count; i++) {
            RigPlayer *player = &rig->endpoints[i]->player;
            deliver_down(rig, rig->endpoints[i], CHANNEL_CONTROL);
            deliver_down(rig, rig->endpoints[i], CHANNEL_PLAY);
            if (player->connected &&
                rig->half_ticks / 2 % max_int(player->ticks_per_frame, 1) == 0) {
                client_update(player->client, player->pilot, rig->now);
            }
        }
    }
}
