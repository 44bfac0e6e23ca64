#include "server/rooms/lobby.h"

#include "server/rooms/directory.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    HELLO_WAIT_TICKS = 5 * TICKS_PER_SECOND,
    EMPTY_ROOM_TICKS = 5 * 60 * TICKS_PER_SECOND,
};

struct Lobby {
    House house;
    Directory directory;
    LIST_HEAD(, Guest) arrivals; /* connected, and yet to say hello */
    int guest_count;
    uint64_t ticks;
};

Lobby *lobby_create(const LobbyDef *def)
{
    Lobby *lobby = allocate(1, sizeof *lobby);

    lobby->house.def = *def;
    lobby->house.events = allocate(1, sizeof(Events));
    lobby->directory.house = &lobby->house;
    content_retain(def->content);
    return lobby;
}

void lobby_disconnect(Lobby *lobby, Guest *guest)
{
    if (guest->room != NULL) {
        room_unseat(guest->room, guest);
        guest->room->emptied_at_ticks = lobby->ticks;
    } else {
        LIST_REMOVE(guest, arrivals);
    }
    lobby->guest_count--;
    free(guest);
}

static void drop_peer(const Lobby *lobby, void *peer, Farewell farewell)
{
    lobby->house.def.transport.drop(lobby->house.def.transport.context, peer, farewell);
}

static void drop(Lobby *lobby, Guest *guest, Farewell farewell)
{
    drop_peer(lobby, guest->peer, farewell);
    lobby_disconnect(lobby, guest);
}

static void drop_arrivals(Lobby *lobby, uint64_t after_ticks, Farewell farewell)
{
    for (Guest *guest = LIST_FIRST(&lobby->arrivals), *next; guest != NULL; guest = next) {
        next = LIST_NEXT(guest, arrivals);
        if (lobby->ticks - guest->connected_at_ticks >= after_ticks) {
            drop(lobby, guest, farewell);
        }
    }
}

void lobby_destroy(Lobby *lobby)
{
    drop_arrivals(lobby, 0, FAREWELL_SERVER_STOPPING);
    for (int i = 0; i < lobby->directory.count; i++) {
        for (int seat = 0; seat < SEAT_MAX; seat++) {
            if (lobby->directory.rooms[i]->guests[seat] != NULL) {
                drop(lobby, lobby->directory.rooms[i]->guests[seat], FAREWELL_SERVER_STOPPING);
            }
        }
    }
    directory_free(&lobby->directory);
    content_release(lobby->house.def.content);
    free(lobby->house.events);
    free(lobby);
}

Guest *lobby_connect(Lobby *lobby, void *peer, uint32_t connect_data, size_t snapshot_bytes)
{
    if (connect_data != CONNECT_DATA || lobby->guest_count == lobby->house.def.max_clients) {
        drop_peer(lobby, peer,
                  connect_data != CONNECT_DATA ? FAREWELL_WRONG_VERSION : FAREWELL_SERVER_FULL);
        return NULL;
    }
    Guest *guest = allocate(1, sizeof *guest);
    guest->transport = &lobby->house.def.transport;
    guest->peer = peer;
    guest->snapshot_bytes = snapshot_bytes > SNAPSHOT_BYTES_MAX   ? SNAPSHOT_BYTES_MAX
                            : snapshot_bytes < SNAPSHOT_BYTES_MIN ? SNAPSHOT_BYTES_MIN
                                                                  : snapshot_bytes;
    guest->connected_at_ticks = lobby->ticks;
    LIST_INSERT_HEAD(&lobby->arrivals, guest, arrivals);
    lobby->guest_count++;
    return guest;
}

static void admit(Lobby *lobby, Guest *guest, const Hello *hello)
{
    Farewell refusal = FAREWELL_LOST;
    Room *room = directory_admit(&lobby->directory, hello, &refusal);

    if (room == NULL) {
        drop(lobby, guest, refusal);
        return;
    }
    /* Half of the rooms send on even ticks, and half on odd. */
    if (room->guest_count == 0) {
        room->beat = (uint32_t)(lobby->ticks + lobby->house.runs_begun);
    }
    LIST_REMOVE(guest, arrivals);
    guest->capabilities = hello->capabilities;
    memcpy(guest->name, hello->name, sizeof guest->name);
    room_seat(room, guest);
}

/* False for a bad packet, like the next. */
static bool receive_control(Lobby *lobby, Guest *guest, Wire *wire)
{
    uint32_t kind = wire_message_kind(wire, 0);

    if (kind == MESSAGE_RESYNC && guest->room != NULL) {
        guest->needs_state = true;
        return true;
    }
    Hello hello = {0};
    wire_hello(wire, &hello);
    if (kind != MESSAGE_HELLO || guest->room != NULL || wire->failed) {
        return false;
    }
    admit(lobby, guest, &hello);
    return true;
}

static bool receive_inputs(Guest *guest, Wire *wire)
{
    InputBatch batch = {0};

    wire_input_batch(wire, &batch);
    if (guest->room == NULL || wire->failed || wire_rest(wire).size != 0) {
        return false;
    }
    room_take_inputs(guest->room, guest, &batch);
    return true;
}

void lobby_receive(Lobby *lobby, Guest *guest, unsigned channel, Bytes packet)
{
    Wire wire = wire_reader(packet);
    bool is_good = packet.size <= CLIENT_PACKET_MAX && channel < CHANNEL_COUNT &&
                   (channel == CHANNEL_PLAY ? receive_inputs(guest, &wire)
                                            : receive_control(lobby, guest, &wire));
    if (!is_good) {
        drop(lobby, guest, FAREWELL_BAD_PACKET);
    }
}

void lobby_rest(Lobby *lobby, uint64_t ticks)
{
    lobby->ticks += ticks;
    if (lobby->ticks > EMPTY_ROOM_TICKS) {
        directory_close_abandoned(&lobby->directory, lobby->ticks - EMPTY_ROOM_TICKS);
    }
}

void lobby_tick(Lobby *lobby)
{
    for (int i = 0; i < lobby->directory.count; i++) {
        if (lobby->directory.rooms[i]->guest_count > 0) {
            room_tick(lobby->directory.rooms[i]);
        }
    }
    if (++lobby->ticks % TICKS_PER_SECOND == 0) {
        drop_arrivals(lobby, HELLO_WAIT_TICKS, FAREWELL_NO_HELLO);
        lobby_rest(lobby, 0);
    }
}

bool lobby_is_idle(const Lobby *lobby)
{
    return lobby->guest_count == 0;
}

void lobby_set_content(Lobby *lobby, Content *content, bool restart)
{
    Content *old = lobby->house.def.content;

    lobby->house.def.content = content_retain(content);
    content_release(old);
    for (int i = 0; restart && i < lobby->directory.count; i++) {
        room_restart(lobby->directory.rooms[i]);
    }
}

LobbyStatus lobby_status(const Lobby *lobby)
{
    LobbyStatus status = {.rooms = lobby->directory.count};

    for (int i = 0; i < lobby->directory.count; i++) {
        status.players += lobby->directory.rooms[i]->guest_count;
    }
    return status;
}
