#include "server/rooms/lobby.h"

#include "server/rooms/admission.h"
#include "server/rooms/seats.h"
#include "shared/prefetch.h"

#include <stdlib.h>

enum {
    HELLO_WAIT_TICKS = 5 * TICKS_PER_SECOND,
    RESTORED_HOLD_TICKS = 5 * 60 * TICKS_PER_SECOND,
    PASSWORD_TRY_TICKS = 6 * TICKS_PER_SECOND,
    PASSWORD_TRY_BURST = 10,
};

Lobby *lobby_create(const LobbyDef *def)
{
    Lobby *lobby = allocate(1, sizeof *lobby);

    lobby->house.def = *def;
    lobby->house.def.password = NULL;
    lobby->house.events = allocate(1, sizeof(Events));
    lobby->directory.house = &lobby->house;
    if (def->password != NULL && def->password[0] != '\0') {
        Key seed = password_seed(def->password, "");
        lobby->password = public_key_of(&seed);
    }
    throttle_start(&lobby->wrong_passwords, PASSWORD_TRY_TICKS, PASSWORD_TRY_BURST);
    content_retain(def->content);
    return lobby;
}

void lobby_destroy(Lobby *lobby)
{
    directory_free(&lobby->directory);
    shelf_clear(&lobby->house.shelf);
    content_release(lobby->house.def.content);
    free(lobby->house.events);
    free(lobby->bans);
    free(lobby);
}

bool lobby_restore(Lobby *lobby, const SavedRun *run)
{
    Room *room = lobby->house.def.starts_afresh ? NULL : recorder_rebuild(&lobby->house, run);

    if (room == NULL) {
        return false;
    }
    if (!directory_adopt(&lobby->directory, room)) {
        room_destroy(room);
        return false;
    }
    lobby->house.counters.runs++;
    room->is_from_last_start = true;
    recorder_resume(room, run->id);
    seats_hold_for_crew(room, RESTORED_HOLD_TICKS);
    return true;
}

Guest *lobby_connect(Lobby *lobby, void *peer, uint32_t connect_data, size_t snapshot_bytes)
{
    const Transport *transport = &lobby->house.def.transport;

    if (connect_data != CONNECT_DATA) {
        lobby->house.counters.refusals++;
        transport->drop(transport->context, peer, FAREWELL_WRONG_VERSION);
        return NULL;
    }
    Guest *guest = allocate(1, sizeof *guest);
    guest->transport = transport;
    guest->peer = peer;
    guest->snapshot_bytes = snapshot_bytes > SNAPSHOT_BYTES_MAX   ? SNAPSHOT_BYTES_MAX
                            : snapshot_bytes < SNAPSHOT_BYTES_MIN ? SNAPSHOT_BYTES_MIN
                                                                  : snapshot_bytes;
    guest->leave_by_ticks = lobby->house.ticks + HELLO_WAIT_TICKS;
    guest->challenge = key_random();
    LIST_INSERT_HEAD(&lobby->directory.hallway, guest, company);

    Wire message = message_begin(MESSAGE_CHALLENGE);
    wire_key(&message, &guest->challenge);
    guest_send_message(guest, &message);
    wire_free(&message);
    return guest;
}

void lobby_disconnect(Lobby *lobby, Guest *guest)
{
    directory_forget(&lobby->directory, guest);
}

static Farewell receive_control(Lobby *lobby, Guest *guest, Wire *wire)
{
    uint32_t kind = wire_message_kind(wire, 0);

    if (kind == MESSAGE_RESYNC && guest->room != NULL) {
        guest->needs_state = true;
        return ADMITTED;
    }
    Hello hello = {0};
    wire_hello(wire, &hello);
    if (kind != MESSAGE_HELLO || guest->room != NULL || guest->ticket != 0 || wire->failed) {
        return FAREWELL_BAD_PACKET;
    }
    return admission_decide(lobby, guest, &hello);
}

static Farewell receive_inputs(Guest *guest, Wire *wire)
{
    InputBatch batch = {0};

    wire_input_batch(wire, &batch);
    if (guest->room == NULL || wire->failed || wire_rest(wire).size != 0) {
        return FAREWELL_BAD_PACKET;
    }
    room_take_inputs(guest->room, guest, &batch);
    return ADMITTED;
}

void lobby_warm_up_guest(const Guest *guest)
{
    prefetch(guest, offsetof(Guest, inputs.waiting));
}

void lobby_receive(Lobby *lobby, Guest *guest, unsigned channel, Bytes packet)
{
    Wire wire = wire_reader(packet);
    Farewell farewell = FAREWELL_BAD_PACKET;

    if (packet.size <= CLIENT_PACKET_MAX && channel < CHANNEL_COUNT) {
        farewell = channel == CHANNEL_PLAY ? receive_inputs(guest, &wire)
                                           : receive_control(lobby, guest, &wire);
    }
    if (farewell != ADMITTED) {
        LobbyCounters *counters = &lobby->house.counters;
        ++*(farewell == FAREWELL_BAD_PACKET ? &counters->bad_packets : &counters->refusals);
        directory_drop(&lobby->directory, guest, farewell);
    }
}

void lobby_rest(Lobby *lobby, uint64_t ticks)
{
    lobby->house.ticks += ticks;
    directory_sweep(&lobby->directory);
}

void lobby_tick(Lobby *lobby)
{
    Room *const *rooms = lobby->directory.rooms;
    int count = lobby->directory.count;

    for (int i = 0; i < count; i++) {
        if (i + 2 < count) {
            room_warm_up_self(rooms[i + 2]);
            room_warm_up_parts(rooms[i + 1]);
        }
        if (!LIST_EMPTY(&rooms[i]->guests)) {
            room_tick(rooms[i]);
        }
    }
    if (++lobby->house.ticks % TICKS_PER_SECOND == 0) {
        directory_sweep(&lobby->directory);
    }
}

bool lobby_is_idle(const Lobby *lobby)
{
    return lobby->directory.people == 0 && LIST_EMPTY(&lobby->directory.hallway);
}

void lobby_set_content(Lobby *lobby, Content *content, bool restart)
{
    Content *old = lobby->house.def.content;

    shelf_clear(&lobby->house.shelf);
    lobby->house.def.content = content_retain(content);
    content_release(old);
    for (int i = 0; restart && i < lobby->directory.count; i++) {
        room_begin_run(lobby->directory.rooms[i]);
    }
}

LobbyStatus lobby_status(const Lobby *lobby)
{
    LobbyStatus status = {.rooms = lobby->directory.count};

    for (int i = 0; i < lobby->directory.count; i++) {
        status.players += lobby->directory.rooms[i]->player_count;
    }
    status.spectators = lobby->directory.people - status.players;
    return status;
}
