#include "server/rooms/lobby_handover.h"

#include "server/rooms/lobby_internal.h"

static Room *find_room(const Lobby *lobby, RunId id)
{
    for (int i = 0; id != 0 && i < lobby->table.count; i++) {
        if (lobby->table.rooms[i]->recorder.id == id) {
            return lobby->table.rooms[i];
        }
    }
    return NULL;
}

static RunReport report_run(const Room *room)
{
    RunReport report = {
        .id = room->recorder.id,
        .generation = room->recorder.generation,
        .name_digest = room->name_digest,
        .people = room->player_count + room->spectator_count,
        .can_move = room->claim != CLAIM_DUPLICATE,
        .was_restored = room->recorder.was_restored,
        .is_frozen = room->recorder.is_frozen,
    };

    for (const Seat *seat = room->seats; seat < room->seats + SEAT_MAX; seat++) {
        if (seat->connection != NULL && !connection_follows_redirects(seat->connection)) {
            report.can_move = false;
        }
    }
    return report;
}

RunReport lobby_report_run(const Lobby *lobby, int index)
{
    return report_run(lobby->table.rooms[index]);
}

RunReport lobby_find_run(const Lobby *lobby, RunId id)
{
    const Room *room = find_room(lobby, id);
    return room == NULL ? (RunReport){0} : report_run(room);
}

void lobby_freeze_run(Lobby *lobby, RunId id)
{
    Room *room = find_room(lobby, id);

    if (room != NULL) {
        room->recorder.is_frozen = room->recorder.needs_checkpoint = true;
        recorder_flush(room);
    }
}

void lobby_unfreeze_run(Lobby *lobby, RunId id)
{
    Room *room = find_room(lobby, id);

    if (room != NULL) {
        room->recorder.is_frozen = false;
    }
}

void lobby_give_up_run(Lobby *lobby, RunId id, const char *address)
{
    Room *room = find_room(lobby, id);

    if (room == NULL) {
        return;
    }
    room->recorder.id = 0;
    for (Connection *connection = LIST_FIRST(&room->connections), *next; connection != NULL;
         connection = next) {
        next = LIST_NEXT(connection, siblings);
        room_table_drop(&lobby->table, connection,
                        address == NULL ? DISCONNECT_SERVER_STOPPING
                                        : connection_redirect(connection, address));
    }
    room_table_close(&lobby->table, room);
    lobby_open_standing_rooms(lobby);
}
