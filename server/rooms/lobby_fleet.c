#include "server/rooms/lobby_fleet.h"

#include "server/rooms/broadcast.h"
#include "server/rooms/lobby_internal.h"
#include "server/rooms/placement.h"
#include "server/rooms/seats.h"
#include "server/rooms/standing_rooms.h"

#include <string.h>

void lobby_set_fleet_link(Lobby *lobby, const FleetLink *link)
{
    lobby->context.fleet = link;
}

static void add_key(Bytes *keys, const Key *key)
{
    memcpy((uint8_t *)keys->data + keys->size, key->bytes, LOAD_KEY_BYTES);
    keys->size += LOAD_KEY_BYTES;
}

static void add_public_room(FleetLoad *load, const Room *room)
{
    if (room->spectator_count < SPECTATOR_MAX) {
        load->watchable_players = max_int(load->watchable_players, room->player_count);
    }
    if (room->player_count > 0 && seats_free_count(room) > 0) {
        Key game = placement_game_key(&room->config.selection);
        if (memmem(load->open_games.data, load->open_games.size, game.bytes, LOAD_KEY_BYTES) ==
            NULL) {
            add_key(&load->open_games, &game);
        }
    }
    for (const Seat *seat = room->seats; seat < room->seats + SEAT_MAX; seat++) {
        if (seat->is_held && seat->news.presence == PRESENCE_AWAY) {
            add_key(&load->held_seats, &seat->identity);
        }
    }
}

FleetLoad lobby_fleet_load(const Lobby *lobby, Arena *arena)
{
    const RoomTable *table = &lobby->table;
    FleetLoad load = {
        .people = table->people,
        .free_places = lobby->context.def.max_clients - table->people,
        .is_draining = lobby->is_draining,
        .password = lobby->password,
        .open_games.data = arena_allocate(arena, (size_t)table->count + 1, LOAD_KEY_BYTES),
        .held_seats.data =
            arena_allocate(arena, (size_t)table->count * SEAT_MAX + 1, LOAD_KEY_BYTES),
    };

    for (int i = 0; i < table->count; i++) {
        const Room *room = table->rooms[i];
        if (room->claim != CLAIM_DUPLICATE) {
            load.rooms++;
            if (room->config.is_public) {
                add_public_room(&load, room);
            }
        }
    }
    return load;
}

static bool has_held_seat(const Room *room)
{
    return seats_free_count(room) < room->context->def.room_size;
}

/* A draining server leaves its deserted standing rooms to the others. */
static bool wants_name(const Lobby *lobby, const Room *room)
{
    return !lobby->is_draining || room->standing == NULL || has_held_seat(room);
}

size_t lobby_names_to_claim(const Lobby *lobby, bool all, Arena *arena, Key **names)
{
    size_t count = 0;

    *names = arena_allocate(arena, (size_t)lobby->table.count + 1, sizeof(Key));
    for (int i = 0; i < lobby->table.count; i++) {
        const Room *room = lobby->table.rooms[i];
        if ((all || room->claim != CLAIM_HELD) && wants_name(lobby, room)) {
            (*names)[count++] = room->name_digest;
        }
    }
    return count;
}

static Room *find_room(const Lobby *lobby, const Key *name)
{
    return room_index_find(&lobby->table.by_name, name);
}

bool lobby_wants_name(const Lobby *lobby, const Key *name)
{
    const Room *room = find_room(lobby, name);
    return room != NULL && wants_name(lobby, room);
}

NameClaim lobby_name_claim(const Lobby *lobby, const Key *name)
{
    const Room *room = find_room(lobby, name);
    return room == NULL ? CLAIM_UNKNOWN : room->claim;
}

bool lobby_has_room_in_use(const Lobby *lobby, const Key *name)
{
    const Room *room = find_room(lobby, name);
    return room != NULL && !standing_room_is_placeholder(room);
}

const char *lobby_room_name(const Lobby *lobby, const Key *name)
{
    const Room *room = find_room(lobby, name);
    return room == NULL ? NULL : room->config.name;
}

void lobby_set_name_claim(Lobby *lobby, const Key *name, NameClaim claim)
{
    Room *room = find_room(lobby, name);

    if (room == NULL) {
        return;
    }
    bool is_news = room->claim != claim;

    room->claim = claim;
    if (claim != CLAIM_DUPLICATE) {
        return;
    }
    /* Those who were away when the name was lost have been placed anew. */
    bool is_needed = is_news ? room->player_count > 0 : has_held_seat(room);

    if (!is_needed && (room->standing == NULL || has_held_seat(room))) {
        room_table_close(&lobby->table, room);
        lobby_open_standing_rooms(lobby);
    } else if (is_news) {
        broadcast_announcement(room, NULL, "Another server also has a room of this name.");
    }
}

void lobby_give_up_deserted_names(Lobby *lobby)
{
    const FleetLink *fleet = lobby->context.fleet;

    for (int i = 0; i < lobby->table.count; i++) {
        Room *room = lobby->table.rooms[i];
        if (room->claim != CLAIM_DUPLICATE && !wants_name(lobby, room)) {
            room->claim = CLAIM_DUPLICATE;
            fleet->release_name(fleet->context, &room->name_digest);
        }
    }
}
