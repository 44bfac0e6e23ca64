#include "server/rooms/placement.h"

#include "proto/names.h"
#include "server/rooms/admission.h"
#include "server/rooms/seats.h"
#include "server/rooms/standing_rooms.h"

#include <ctype.h>
#include <stdlib.h>

enum { HOLD_TICKS = 10 * TICKS_PER_SECOND }; /* the directory gives up long before */

struct HeldHello {
    Hello hello;
    PlacementRequest request;
    unsigned answered_kinds; /* a bit for each PlacementKind that has been answered "here" */
};

Key placement_game_key(const GameSelection *selection)
{
    uint8_t bytes[2 + sizeof selection->level] = {(uint8_t)selection->mode, selection->is_daily};
    size_t size = 2;

    for (const char *letter = selection->level; *letter != '\0'; letter++) {
        bytes[size++] = (uint8_t)tolower((unsigned char)*letter);
    }
    return key_of_bytes((Bytes){bytes, size});
}

static bool is_answered(const Connection *connection, PlacementKind kind)
{
    return connection->held_hello != NULL &&
           (connection->held_hello->answered_kinds & 1U << kind) != 0;
}

static bool is_surely_here(const Room *named, const PlacementFacts *facts, FleetContact contact)
{
    return named != NULL && contact == FLEET_JOINED && !standing_room_is_placeholder(named) &&
           (named->claim == CLAIM_HELD ||
            (named->claim == CLAIM_DUPLICATE && named == facts->seated_in));
}

/* False if the hello can be decided here. */
static bool make_request(const Lobby *lobby, const Connection *connection,
                         const PlacementFacts *facts, PlacementRequest *request)
{
    const RoomTable *table = &lobby->table;
    const char *name = facts->wanted->name;
    const Room *named = name[0] == '\0' ? NULL : room_table_find(table, name);
    FleetContact contact = lobby_context_fleet_contact(&lobby->context);
    bool has_place = table->people < lobby->context.def.max_clients;
    bool was_redirected = (connection->capabilities & CAPABILITY_WAS_REDIRECTED) != 0;

    if (contact == FLEET_ALONE) {
        return false;
    }
    request->may_open = has_place && !lobby->is_draining;
    if (name[0] != '\0' && !is_answered(connection, PLACE_IN_NAMED_ROOM)) {
        bool may_pack = lobby->context.fleet->packs_named_rooms && named == NULL &&
                        !was_redirected && connection_follows_redirects(connection) &&
                        !is_answered(connection, PLACE_BEFORE_OPENING);

        request->kind = may_pack ? PLACE_BEFORE_OPENING : PLACE_IN_NAMED_ROOM;
        request->may_open = request->may_open && !may_pack;
        request->name = name_digest(name);
        return !is_surely_here(named, facts, contact);
    }
    if (named != NULL || !connection_follows_redirects(connection)) {
        return false;
    }
    if (facts->hello->intent == INTENT_WATCH) {
        request->kind = PLACE_TO_WATCH_ANY;
        return name[0] == '\0' && !(has_place && room_table_find_busiest_public(table) != NULL);
    }
    request->kind = PLACE_IN_QUICK_PLAY;
    request->game = placement_game_key(&facts->wanted->selection);
    request->identity = was_redirected ? (Key){0} : connection->identity;
    /* Loads are a moment old, so two servers could otherwise send a player to and fro. */
    return (name[0] == '\0' || room_table_is_reserved_name(name)) && !facts->keeps_seat &&
           !(was_redirected && request->may_open);
}

bool placement_hold(Lobby *lobby, Connection *connection, const PlacementFacts *facts)
{
    PlacementRequest request = {0};

    if (!make_request(lobby, connection, facts, &request) ||
        is_answered(connection, request.kind)) {
        return false;
    }
    if (connection->held_hello == NULL) {
        connection->held_hello = allocate(1, sizeof(HeldHello));
        connection->held_hello->hello = *facts->hello;
    }
    request.id = ++lobby->last_query_id;
    connection->held_hello->request = request;
    connection->deadline_ticks = lobby->context.ticks + HOLD_TICKS;
    lobby_context_tell_fleet(&lobby->context);
    return true;
}

bool placement_must_redial(const Lobby *lobby, const Connection *connection, const char *room)
{
    const FleetLink *fleet = lobby->context.fleet;

    if (fleet == NULL || (connection->capabilities & CAPABILITY_IS_RETURNING) == 0 ||
        !fleet->expects_contact(fleet->context)) {
        return false;
    }
    const Room *named = room_table_find(&lobby->table, room);
    return named == NULL || standing_room_is_placeholder(named);
}

size_t lobby_placement_requests(const Lobby *lobby, Arena *arena, PlacementRequest **requests)
{
    const Connection *connection = NULL;
    size_t count = 0;

    LIST_FOREACH (connection, &lobby->table.pending_connections, siblings) {
        count += connection->held_hello != NULL;
    }
    *requests = arena_allocate(arena, count + 1, sizeof **requests);

    size_t index = count; /* the list has the newest first */
    LIST_FOREACH (connection, &lobby->table.pending_connections, siblings) {
        if (connection->held_hello != NULL) {
            (*requests)[--index] = connection->held_hello->request;
        }
    }
    return count;
}

static Connection *find_held(const Lobby *lobby, uint64_t id)
{
    Connection *connection = LIST_FIRST(&lobby->table.pending_connections);

    while (connection != NULL &&
           (connection->held_hello == NULL || connection->held_hello->request.id != id)) {
        connection = LIST_NEXT(connection, siblings);
    }
    return connection;
}

/* A seat in a duplicate that plays on is still the player's own. */
static bool may_send_on(const Lobby *lobby, const Connection *connection)
{
    const PlacementRequest *request = &connection->held_hello->request;
    const Room *named = room_index_find(&lobby->table.by_name, &request->name);

    return connection_follows_redirects(connection) &&
           (named == NULL || seats_find(named, &connection->identity) == NO_SEAT);
}

void lobby_place(Lobby *lobby, uint64_t id, const char *address)
{
    Connection *connection = find_held(lobby, id);

    if (connection == NULL) {
        return;
    }
    Hello hello = connection->held_hello->hello;

    connection->held_hello->answered_kinds |= 1U << connection->held_hello->request.kind;
    lobby_conclude(lobby, connection,
                   address != NULL && may_send_on(lobby, connection)
                       ? connection_redirect(connection, address)
                       : admission_decide(lobby, connection, &hello));
}
