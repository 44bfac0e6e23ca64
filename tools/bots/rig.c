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

typedef struct Station {
    RigPlayer player; /* first, so that the two convert */
    Rig *rig;
    Connection *connection;
    Lane up[CHANNEL_COUNT], down[CHANNEL_COUNT];
} Station;

struct Rig {
    Lobby *lobby;
    Random random;
    int64_t half_ticks;
    Microseconds now;
    Station **stations;
    int station_count;
};

static void post(Station *station, Lane *lanes, Channel channel, Bytes bytes)
{
    enum { RESEND_SLACK_MS = 50, RESENDS_MAX = 20 };
    LinkDef link = station->player.link;
    Microseconds due = station->rig->now + link_travel_time(link, &station->rig->random);

    for (int tries = 0; tries < RESENDS_MAX && link_loses(link, &station->rig->random); tries++) {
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
    Station *station = peer;

    if (channel == CHANNEL_PLAY && packet.size > station->player.largest_snapshot) {
        station->player.largest_snapshot = packet.size;
    }
    post(station, station->down, channel, packet);
}

static void send_up(void *context, Channel channel, Bytes packet)
{
    Station *station = context;

    station->player.packets_sent++;
    post(station, station->up, channel, packet);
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
    for (int i = 0; i < rig->station_count; i++) {
        Station *station = rig->stations[i];
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            empty(&station->up[channel]);
            empty(&station->down[channel]);
        }
        client_destroy(station->player.client);
        free(station);
    }
    free(rig->stations);
    free(rig);
}

Lobby *rig_lobby(Rig *rig)
{
    return rig->lobby;
}

RigPlayer *rig_join(Rig *rig, const JoinDef *join, Skill skill, LinkDef link)
{
    Station *station = allocate(1, sizeof *station);
    RigPlayer *player = &station->player;

    rig->stations = reallocate(rig->stations, (size_t)rig->station_count + 1, sizeof(Station *));
    rig->stations[rig->station_count++] = station;
    station->rig = rig;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        STAILQ_INIT(&station->up[channel]);
        STAILQ_INIT(&station->down[channel]);
    }
    player->connected = true;
    player->link = link;
    player->autopilot =
        autopilot_make(skill, splitmix(~rig->random.seed, (uint64_t)rig->station_count));
    player->pilot = autopilot_pilot(&player->autopilot);
    station->connection = lobby_connect(rig->lobby, station, CONNECT_DATA, SNAPSHOT_BYTES_MAX);
    player->client = client_create(join, (Uplink){station, send_up});
    return player;
}

void rig_leave(Rig *rig, RigPlayer *player)
{
    lobby_disconnect(rig->lobby, ((Station *)player)->connection);
    hang_up(rig, player, DISCONNECT_LEFT);
}

void rig_send(RigPlayer *player, Channel channel, Bytes packet)
{
    send_up(player, channel, packet);
}

static void deliver_up(Rig *rig, Station *station, Channel channel)
{
    for (Packet *packet;
         station->player.connected && (packet = collect(station->up, channel, rig->now)) != NULL;) {
        lobby_receive(rig->lobby, station->connection, channel,
                      (Bytes){packet->data, packet->size});
        free(packet);
    }
}

static void deliver_down(Rig *rig, Station *station, Channel channel)
{
    RigPlayer *player = &station->player;

    for (Packet *packet;
         player->connected && (packet = collect(station->down, channel, rig->now)) != NULL;) {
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
        for (int i = 0; i < rig->station_count; i++) {
            deliver_up(rig, rig->stations[i], CHANNEL_CONTROL);
            deliver_up(rig, rig->stations[i], CHANNEL_PLAY);
        }
        lobby_tick(rig->lobby);

        advance_half_a_tick(rig);
        for (int i = 0; i < rig->station_count; i++) {
            RigPlayer *player = &rig->stations[i]->player;
            deliver_down(rig, rig->stations[i], CHANNEL_CONTROL);
            deliver_down(rig, rig->stations[i], CHANNEL_PLAY);
            if (player->connected) {
                client_update(player->client, player->pilot, rig->now);
            }
        }
    }
}
