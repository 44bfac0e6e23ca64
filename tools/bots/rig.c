#include "tools/bots/rig.h"

#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

typedef struct Packet {
    STAILQ_ENTRY(Packet) queue;
    Microseconds due;
    size_t size;
    uint8_t data[];
} Packet;

/* One channel, one way. */
typedef STAILQ_HEAD(Lane, Packet) Lane;

typedef struct RigEndpoint {
    RigPlayer player; /* first, so that the two convert */
    Rig *rig;
    Connection *connection;
    Lane up[CHANNEL_COUNT], down[CHANNEL_COUNT];
} RigEndpoint;

struct Rig {
    Lobby *lobby;
    Random random;
    int64_t half_ticks;
    Microseconds now;
    RigEndpoint **endpoints;
    int endpoint_count;
};

static void post(RigEndpoint *endpoint, Lane *lanes, Channel channel, Bytes bytes)
{
    enum { RESEND_SLACK_MS = 50, RESENDS_MAX = 20 };
    LinkDef link = endpoint->player.link;
    Microseconds due = endpoint->rig->now + link_travel_time(link, &endpoint->rig->random);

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
    STAILQ_INSERT_TAIL(&lanes[channel], packet, queue);
}

static Packet *take_first(Lane *lane)
{
    Packet *packet = STAILQ_FIRST(lane);
    STAILQ_REMOVE_HEAD(lane, queue);
    return packet;
}

/* The next packet that has arrived, or NULL. The caller frees it. */
static Packet *collect(Lane *lanes, Channel channel, Microseconds now)
{
    Lane *lane = &lanes[channel];

    while (!STAILQ_EMPTY(lane)) {
        const Packet *first = STAILQ_FIRST(lane);
        const Packet *second = STAILQ_NEXT(first, queue);
        if (channel == CHANNEL_CONTROL || second == NULL || second->due >= first->due) {
            return first->due <= now ? take_first(lane) : NULL;
        }
        free(take_first(lane));
    }
    return NULL;
}

static void send_down(void *context, void *peer, Channel channel, Bytes packet)
{
    (void)context;
    RigEndpoint *endpoint = peer;

    if (channel == CHANNEL_PLAY && packet.size > endpoint->player.largest_snapshot) {
        endpoint->player.largest_snapshot = packet.size;
    }
    post(endpoint, endpoint->down, channel, packet);
}

static void send_up(void *context, Channel channel, Bytes packet)
{
    RigEndpoint *endpoint = context;

    endpoint->player.packets_sent++;
    post(endpoint, endpoint->up, channel, packet);
}

static void hang_up(void *context, void *peer, DisconnectReason reason)
{
    (void)context;
    RigPlayer *player = peer;

    player->connected = false;
    player->reason = reason;
}

static PeerFacts describe(void *context, void *peer)
{
    const RigPlayer *player = peer;

    (void)context;
    return (PeerFacts){player->address, player->link.round_trip_ms};
}

Rig *rig_create(LobbyDef def, uint64_t seed)
{
    Rig *rig = allocate(1, sizeof *rig);

    def.transport = (Transport){rig, send_down, hang_up, describe};
    rig->lobby = lobby_create(&def);
    rig->random.seed = seed;
    return rig;
}

static void empty(Lane *lane)
{
    while (!STAILQ_EMPTY(lane)) {
        free(take_first(lane));
    }
}

void rig_destroy(Rig *rig)
{
    lobby_destroy(rig->lobby);
    for (int i = 0; i < rig->endpoint_count; i++) {
        RigEndpoint *endpoint = rig->endpoints[i];
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            empty(&endpoint->up[channel]);
            empty(&endpoint->down[channel]);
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

RigPlayer *rig_join(Rig *rig, const JoinDef *join, Skill skill, LinkDef link)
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
    endpoint->connection = lobby_connect(rig->lobby, endpoint, CONNECT_DATA, SNAPSHOT_BYTES_MAX);
    player->client = client_create(join, (Uplink){endpoint, send_up});
    return player;
}

void rig_leave(Rig *rig, RigPlayer *player)
{
    lobby_disconnect(rig->lobby, ((RigEndpoint *)player)->connection);
    hang_up(rig, player, DISCONNECT_LEFT);
}

void rig_send(RigPlayer *player, Channel channel, Bytes packet)
{
    send_up(player, channel, packet);
}

static void deliver_up(Rig *rig, RigEndpoint *endpoint, Channel channel)
{
    for (Packet *packet; endpoint->player.connected &&
                         (packet = collect(endpoint->up, channel, rig->now)) != NULL;) {
        lobby_receive(rig->lobby, endpoint->connection, channel,
                      (Bytes){packet->data, packet->size});
        free(packet);
    }
}

static void deliver_down(Rig *rig, RigEndpoint *endpoint, Channel channel)
{
    RigPlayer *player = &endpoint->player;

    for (Packet *packet;
         player->connected && (packet = collect(endpoint->down, channel, rig->now)) != NULL;) {
        if (!client_receive(player->client, channel, (Bytes){packet->data, packet->size},
                            rig->now)) {
            rig_leave(rig, player);
            player->reason = DISCONNECT_BAD_PACKET;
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
        for (int i = 0; i < rig->endpoint_count; i++) {
            deliver_up(rig, rig->endpoints[i], CHANNEL_CONTROL);
            deliver_up(rig, rig->endpoints[i], CHANNEL_PLAY);
        }
        lobby_tick(rig->lobby);

        advance_half_a_tick(rig);
        for (int i = 0; i < rig->endpoint_count; i++) {
            RigPlayer *player = &rig->endpoints[i]->player;
            deliver_down(rig, rig->endpoints[i], CHANNEL_CONTROL);
            deliver_down(rig, rig->endpoints[i], CHANNEL_PLAY);
            if (player->connected) {
                client_update(player->client, player->pilot, rig->now);
            }
        }
    }
}
