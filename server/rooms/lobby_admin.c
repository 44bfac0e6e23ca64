#include "server/rooms/lobby_admin.h"

#include "server/rooms/broadcast.h"
#include "server/rooms/lobby_internal.h"
#include "server/rooms/ranking.h"
#include "server/rooms/seats.h"
#include "server/rooms/standing_rooms.h"

#include <string.h>

static void report_person(const Room *room, const Connection *connection, RoomReport *report)
{
    PeerFacts facts = connection_peer_info(connection);
    PersonReport *person = &report->people[report->person_count++];

    *person = (PersonReport){
        .name = connection->name,
        .identity = connection->identity,
        .address = facts.address,
        .is_spectator = connection->seat == NO_SEAT,
        .round_trip_ms = facts.round_trip_ms,
    };
    if (!person->is_spectator) {
        const SeatStatus *status = run_has_seat(&room->run, connection->seat)
                                       ? &room_scene(room)->seats[connection->seat]
                                       : &room->seats[connection->seat].news.kept_status;
        person->score = status->score;
        person->lives = status->lives;
    }
}

void lobby_report_room(const Lobby *lobby, int index, RoomReport *report)
{
    const Room *room = lobby->table.rooms[index];
    const Connection *connection = NULL;

    report->name = room->config.name;
    report->mode = room->config.selection.mode;
    report->level = room->config.selection.level[0] == '\0' ? "" : room->run.def.stages->id;
    report->seed = room->run.def.seed;
    report->wave = room_scene(room)->run.wave;
    report->tick = room->run.ticks;
    report->phase = room_scene(room)->run.phase;
    report->is_public = room->config.is_public;
    report->is_standing = room->standing != NULL;
    report->has_password = key_is_set(&room->config.password);
    report->is_paused = room->player_count == 0 || pause_holds(&room->pause, room->tick);
    report->claim = room->claim;
    report->is_locked = room->moderation.is_locked;
    report->free_seats = seats_free_count(room);
    report->person_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->seats[seat].connection != NULL) {
            report_person(room, room->seats[seat].connection, report);
        }
    }
    LIST_FOREACH (connection, &room->connections, siblings) {
        if (connection->seat == NO_SEAT) {
            report_person(room, connection, report);
        }
    }
}

LobbyCounters lobby_counters(const Lobby *lobby)
{
    return lobby->context.counters;
}

uint64_t lobby_ticks(const Lobby *lobby)
{
    return lobby->context.ticks;
}

Content *lobby_content(const Lobby *lobby)
{
    return lobby->context.def.content;
}

uint64_t lobby_daily_seed(const Lobby *lobby)
{
    return lobby_context_daily_seed(&lobby->context);
}

uint8_t lobby_unranked_reasons(const Lobby *lobby)
{
    const LobbyDef *def = &lobby->context.def;
    RunDef run = {
        .start_wave = def->start_wave, .start_at_ticks = def->start_at_ticks, .lives = def->lives};

    return ranking_unranked_reasons(def, &run, false);
}

static int drop_matching_in(Lobby *lobby, Room *room, const Ban *who, DisconnectReason reason)
{
    int count = 0;

    for (Connection *connection = LIST_FIRST(&room->connections), *next; connection != NULL;
         connection = next) {
        int seat = connection->seat;

        next = LIST_NEXT(connection, siblings);
        if (!ban_covers(who, &connection->identity, connection_peer_info(connection).address)) {
            continue;
        }
        count++;
        room_table_drop(&lobby->table, connection, reason);
        if (seat != NO_SEAT) {
            seats_release(room, seat);
        }
    }
    int held = seats_find(room, &who->identity);
    if (held != NO_SEAT) {
        seats_release(room, held);
    }
    return count;
}

static int drop_matching(Lobby *lobby, const Ban *who, DisconnectReason reason)
{
    int count = 0;

    for (int i = 0; i < lobby->table.count; i++) {
        count += drop_matching_in(lobby, lobby->table.rooms[i], who, reason);
    }
    return count;
}

int lobby_kick(Lobby *lobby, Ban who)
{
    return drop_matching(lobby, &who, DISCONNECT_KICKED);
}

static bool is_listed(const Lobby *lobby, const Ban *ban)
{
    for (size_t i = 0; i < lobby->ban_count; i++) {
        if (memcmp(&lobby->bans[i], ban, sizeof *ban) == 0) {
            return true;
        }
    }
    return false;
}

int lobby_set_bans(Lobby *lobby, const Ban *bans, size_t count)
{
    int dropped = 0;

    for (size_t i = 0; i < count; i++) {
        if (!is_listed(lobby, &bans[i])) {
            dropped += drop_matching(lobby, &bans[i], DISCONNECT_BANNED);
        }
    }
    lobby->bans = reallocate(lobby->bans, count, sizeof *bans);
    lobby->ban_count = count;
    for (size_t i = 0; i < count; i++) {
        lobby->bans[i] = bans[i];
    }
    return dropped;
}

const Ban *lobby_ban_at(const Lobby *lobby, size_t index)
{
    return index < lobby->ban_count ? &lobby->bans[index] : NULL;
}

bool lobby_is_banned(const Lobby *lobby, const Key *identity, IpAddress address)
{
    int64_t now = lobby_context_unix_seconds(&lobby->context);

    for (size_t i = 0; i < lobby->ban_count; i++) {
        const Ban *ban = &lobby->bans[i];
        if ((ban->expires_at == 0 || now < ban->expires_at) && ban_covers(ban, identity, address)) {
            return true;
        }
    }
    return false;
}

const Visitors *lobby_visitors(const Lobby *lobby)
{
    return lobby->context.visitors;
}

static bool has_left_run(const Run *run, const Key *identity)
{
    for (int i = 0; i < run->departed_count; i++) {
        if (key_equal(&run->departed[i].who.identity, identity)) {
            return true;
        }
    }
    return false;
}

int lobby_erase(Lobby *lobby, const Key *identity, RunId also)
{
    int count = 0;

    lobby_kick(lobby, (Ban){.identity = *identity});
    visitors_forget(lobby->context.visitors, identity);
    for (int i = 0; i < lobby->table.count; i++) {
        Room *room = lobby->table.rooms[i];
        if (room->recorder.id != 0 &&
            (room->recorder.id == also || has_left_run(&room->run, identity))) {
            room_begin_run(room);
            count++;
        }
    }
    return count;
}

void lobby_open_standing_rooms(Lobby *lobby)
{
    if (!lobby->is_draining) {
        standing_rooms_open(&lobby->table);
    }
}

bool lobby_announce(Lobby *lobby, const char *room, const char *text)
{
    const Room *only = room == NULL ? NULL : room_table_find(&lobby->table, room);

    for (int i = 0; i < lobby->table.count; i++) {
        if (room == NULL || lobby->table.rooms[i] == only) {
            broadcast_announcement(lobby->table.rooms[i], NULL, text);
        }
    }
    return room == NULL || only != NULL;
}

bool lobby_close_room(Lobby *lobby, const char *room)
{
    Room *found = room_table_find(&lobby->table, room);

    if (found != NULL) {
        room_table_close(&lobby->table, found);
        lobby_open_standing_rooms(lobby);
    }
    return found != NULL;
}

void lobby_drain(Lobby *lobby)
{
    lobby->is_draining = true;
    lobby_context_tell_fleet(&lobby->context);
}
