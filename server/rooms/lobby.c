#include "server/rooms/lobby.h"

#include "server/rooms/admission.h"
#include "server/rooms/outbox.h"
#include "server/rooms/room_ticker.h"
#include "server/rooms/seats.h"
#include "server/rooms/signal_relay.h"
#include "server/rooms/visit_log.h"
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

    lobby->context.def = *def;
    lobby->context.def.password = NULL;
    lobby->context.events = allocate(1, sizeof(Events));
    lobby->context.visitors = def->logs_visits ? visitors_create() : NULL;
    lobby->table.context = &lobby->context;
    TAILQ_INIT(&lobby->context.outboxes);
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
    room_table_free(&lobby->table);
    content_cache_clear(&lobby->context.content_cache);
    content_release(lobby->context.def.content);
    free(lobby->context.events);
    visitors_report_skipped(lobby->context.visitors);
    free(lobby->context.visitors);
    free(lobby->bans);
    free(lobby);
}

bool lobby_restore(Lobby *lobby, const SavedRun *run)
{
    Room *room = lobby->context.def.starts_afresh ? NULL : recorder_rebuild(&lobby->context, run);

    if (room == NULL) {
        return false;
    }
    if (!room_table_add_restored(&lobby->table, room)) {
        room_destroy(room);
        return false;
    }
    lobby->context.counters.runs++;
    room->is_restored = true;
    recorder_resume(room, run->id);
    room->recorder.has_bots = run->has_bots;
    room->recorder.was_restored = true;
    room->recorder.generation = run->generation;
    seats_hold_for_crew(room, RESTORED_HOLD_TICKS);
    return true;
}

Connection *lobby_connect(Lobby *lobby, const PeerOps *ops, void *peer, const Key *handshake_hash,
                          size_t snapshot_bytes)
{
    Connection *connection = allocate(1, sizeof *connection);
    connection->ops = ops;
    connection->peer = peer;
    connection->snapshot_bytes = snapshot_bytes > SNAPSHOT_BYTES_MAX   ? SNAPSHOT_BYTES_MAX
                                 : snapshot_bytes < SNAPSHOT_BYTES_MIN ? SNAPSHOT_BYTES_MIN
                                                                       : snapshot_bytes;
    /* A part that needs no fragments can be authenticated before it is acknowledged. */
    connection->part_bytes = handshake_hash == NULL                ? SERVER_PACKET_MAX
                             : snapshot_bytes > SNAPSHOT_BYTES_MIN ? snapshot_bytes
                                                                   : SNAPSHOT_BYTES_MIN;
    connection->connected_ticks = lobby->context.ticks;
    connection->deadline_ticks = lobby->context.ticks + HELLO_WAIT_TICKS;
    connection->address = ops->describe(peer).address;
    connection->outbox = outbox_create(&lobby->context.outboxes, connection);

    LIST_INSERT_HEAD(&lobby->table.pending_connections, connection, siblings);

    if (handshake_hash != NULL) {
        connection->challenge = (Challenge){PROTOCOL_ENCRYPTED, *handshake_hash};
        return connection;
    }
    connection->challenge = plain_challenge();
    Wire message = message_begin(MESSAGE_CHALLENGE);
    wire_key(&message, &connection->challenge.value);
    connection_send_message(connection, &message);
    wire_free(&message);
    return connection;
}

void lobby_count_refusal(Lobby *lobby, IpAddress address, DisconnectReason reason)
{
    Visit visit = {VISIT_REFUSAL, visit_reason_name(reason), .address = address};

    visitors_record(lobby->context.visitors, &visit, lobby->context.ticks);
    lobby->context.counters.refusals++;
}

void lobby_disconnect(Lobby *lobby, Connection *connection)
{
    if (connection->room != NULL) {
        visit_log_end(&lobby->context, connection,
                      connection->is_leaving ? DISCONNECT_LEFT : DISCONNECT_LOST);
    }
    room_table_remove_connection(&lobby->table, connection);
}

void lobby_leave(Lobby *lobby, Connection *connection)
{
    connection->is_leaving = true;
    lobby_disconnect(lobby, connection);
}

static DisconnectReason receive_room_command(Lobby *lobby, const Connection *connection, Wire *wire)
{
    RoomCommand command = {0};

    wire_room_command(wire, &command);
    if (wire->failed) {
        return DISCONNECT_BAD_PACKET;
    }
    moderation_obey(&lobby->table, connection, &command);
    return ADMITTED;
}

static DisconnectReason receive_control(Lobby *lobby, Connection *connection, Wire *wire)
{
    uint32_t kind = wire_message_kind(wire, 0);

    if (kind == MESSAGE_RESYNC && connection->room != NULL) {
        connection->needs_state = true;
        return ADMITTED;
    }
    if (kind == MESSAGE_SIGNAL && connection->room != NULL) {
        signal_relay(connection, wire_bits(wire, 0, 8));
        return wire->failed ? DISCONNECT_BAD_PACKET : ADMITTED;
    }
    if (kind == MESSAGE_ROOM_COMMAND && connection->room != NULL) {
        return receive_room_command(lobby, connection, wire);
    }
    Hello hello = {0};
    wire_hello(wire, &hello);
    if (kind != MESSAGE_HELLO || connection->room != NULL || connection->query_id != 0 ||
        connection->held_hello != NULL || wire->failed) {
        return DISCONNECT_BAD_PACKET;
    }
    if (connection_is_encrypted(connection)) {
        connection->challenge =
            hello_challenge(&connection->challenge.value, hello, wire_rest(wire));
    }
    visit_log_note_hello(connection, &hello);
    return admission_decide(lobby, connection, &hello);
}

static DisconnectReason receive_inputs(Connection *connection, Wire *wire)
{
    InputPacket packet = {0};

    wire_input_packet(wire, &packet);
    if (connection->room == NULL || wire->failed || wire_rest(wire).size != 0 ||
        (packet.is_cut_off && !connection_is_encrypted(connection))) {
        return DISCONNECT_BAD_PACKET;
    }
    room_take_inputs(connection->room, connection, &packet);
    return ADMITTED;
}

bool lobby_is_in_room(const Connection *connection)
{
    return connection->room != NULL;
}

void lobby_prefetch_connection(const Connection *connection)
{
    prefetch(connection, offsetof(Connection, inputs.waiting));
}

void lobby_prefetch_room(const Connection *connection)
{
    const InputQueue *inputs = &connection->inputs;

    if (connection->room != NULL) {
        prefetch(&connection->room->tick, 1);
        prefetch(&connection->room->log, 1);
        prefetch(&inputs->waiting[(inputs->newest + 1) % INPUT_QUEUE_TICKS], 1);
    }
}

void lobby_conclude(Lobby *lobby, Connection *connection, DisconnectReason reason)
{
    if (reason != ADMITTED) {
        LobbyCounters *counters = &lobby->context.counters;
        counters->bad_packets += reason == DISCONNECT_BAD_PACKET;
        counters->refusals += reason != DISCONNECT_BAD_PACKET && reason != DISCONNECT_REDIRECTED;
        room_table_drop(&lobby->table, connection, reason);
    }
}

void lobby_receive(Lobby *lobby, Connection *connection, unsigned channel, Bytes packet)
{
    Wire wire = wire_reader(packet);
    DisconnectReason reason = DISCONNECT_BAD_PACKET;

    if (packet.size <= CLIENT_PACKET_MAX && channel < CHANNEL_COUNT) {
        reason = channel == CHANNEL_PLAY ? receive_inputs(connection, &wire)
                                         : receive_control(lobby, connection, &wire);
    }
    lobby_conclude(lobby, connection, reason);
}

void lobby_skip_ticks(Lobby *lobby, uint64_t ticks)
{
    lobby->context.ticks += ticks;
    room_table_sweep(&lobby->table);
}

void lobby_tick(Lobby *lobby)
{
    room_ticker_run(lobby->table.rooms, lobby->table.count);
    outbox_send_parts(&lobby->context.outboxes);
    for (Connection *slow; (slow = outbox_find_overflow(&lobby->context.outboxes)) != NULL;) {
        room_table_drop(&lobby->table, slow, DISCONNECT_TOO_SLOW);
    }
    if (++lobby->context.ticks % TICKS_PER_SECOND == 0) {
        room_table_sweep(&lobby->table);
    }
}

bool lobby_is_idle(const Lobby *lobby)
{
    return lobby->table.people == 0 && LIST_EMPTY(&lobby->table.pending_connections);
}

void lobby_set_content(Lobby *lobby, Content *content, bool restart)
{
    Content *old = lobby->context.def.content;

    content_cache_clear(&lobby->context.content_cache);
    lobby->context.def.content = content_retain(content);
    content_release(old);
    for (int i = 0; restart && i < lobby->table.count; i++) {
        room_begin_run(lobby->table.rooms[i]);
    }
}

LobbyStatus lobby_status(const Lobby *lobby)
{
    LobbyStatus status = {.rooms = lobby->table.count};

    for (int i = 0; i < lobby->table.count; i++) {
        const Room *room = lobby->table.rooms[i];

        status.players += room->player_count;
        status.duplicate_rooms += room->player_count > 0 && room->claim == CLAIM_DUPLICATE;
    }
    status.spectators = lobby->table.people - status.players;
    return status;
}
