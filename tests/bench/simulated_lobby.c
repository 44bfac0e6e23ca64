#include "tests/bench/simulated_lobby.h"

#include <string.h>
#include <uv.h>

void simulated_lobby_start(Lobby *lobby, void (*placed)(uint64_t id))
{
    *lobby = (Lobby){.placed = placed};
    for (int i = 0; i < SIMULATED_ROOMS; i++) {
        lobby->names[i] = key_random();
    }
}

void simulated_lobby_ask(Lobby *lobby, PlacementRequest request)
{
    if (lobby->request_count < SIMULATED_REQUEST_MAX) {
        request.id = uv_hrtime();
        request.may_open = true;
        lobby->requests[lobby->request_count++] = request;
        lobby->link->changed(lobby->link->context);
    }
}

void simulated_lobby_replace_room(Lobby *lobby)
{
    uint64_t room = random_number() % SIMULATED_ROOMS;

    lobby->link->release_name(lobby->link->context, &lobby->names[room]);
    lobby->names[room] = key_random();
    lobby->claims[room] = CLAIM_UNKNOWN;
    simulated_lobby_ask(lobby, (PlacementRequest){.name = lobby->names[room]});
}

void simulated_lobby_hold_seat(Lobby *lobby)
{
    lobby->away[random_number() % COUNT_OF(lobby->away)] = key_random();
    lobby->link->changed(lobby->link->context);
}

void lobby_set_fleet_link(Lobby *lobby, const FleetLink *link)
{
    lobby->link = link;
}

size_t lobby_placement_requests(const Lobby *lobby, Arena *arena, PlacementRequest **requests)
{
    *requests = arena_copy(arena, lobby->requests, lobby->request_count, sizeof **requests);
    return lobby->request_count;
}

void lobby_place(Lobby *lobby, uint64_t id, const char *address)
{
    (void)address;
    for (size_t i = 0; i < lobby->request_count; i++) {
        if (lobby->requests[i].id == id) {
            lobby->requests[i] = lobby->requests[--lobby->request_count];
            lobby->placed(id);
        }
    }
}

FleetLoad lobby_fleet_load(const Lobby *lobby, Arena *arena)
{
    uint8_t *seats = arena_allocate(arena, COUNT_OF(lobby->away), LOAD_KEY_BYTES);

    for (size_t i = 0; i < COUNT_OF(lobby->away); i++) {
        memcpy(seats + i * LOAD_KEY_BYTES, &lobby->away[i], LOAD_KEY_BYTES);
    }
    return (FleetLoad){
        .people = SIMULATED_ROOMS * SIMULATED_CREW,
        .free_places = SIMULATED_CREW,
        .rooms = SIMULATED_ROOMS,
        .watchable_players = SIMULATED_CREW,
        .open_games = {(const uint8_t *)"endless.survivalcampaign", (size_t)3 * LOAD_KEY_BYTES},
        .held_seats = {seats, COUNT_OF(lobby->away) * LOAD_KEY_BYTES},
    };
}

size_t lobby_names_to_claim(const Lobby *lobby, bool all, Arena *arena, Key **names)
{
    size_t count = 0;

    *names = arena_allocate(arena, SIMULATED_ROOMS, sizeof(Key));
    for (int i = 0; i < SIMULATED_ROOMS; i++) {
        if (all || lobby->claims[i] != CLAIM_HELD) {
            (*names)[count++] = lobby->names[i];
        }
    }
    return count;
}

static int find_room(const Lobby *lobby, const Key *name)
{
    int room = 0;

    while (room < SIMULATED_ROOMS && memcmp(&lobby->names[room], name, sizeof *name) != 0) {
        room++;
    }
    return room;
}

bool lobby_wants_name(const Lobby *lobby, const Key *name)
{
    return find_room(lobby, name) < SIMULATED_ROOMS;
}

NameClaim lobby_name_claim(const Lobby *lobby, const Key *name)
{
    return lobby_wants_name(lobby, name) ? lobby->claims[find_room(lobby, name)] : CLAIM_UNKNOWN;
}

bool lobby_has_room_in_use(const Lobby *lobby, const Key *name)
{
    return lobby_wants_name(lobby, name);
}

const char *lobby_room_name(const Lobby *lobby, const Key *name)
{
    return lobby_wants_name(lobby, name) ? "a room" : NULL;
}

void lobby_set_name_claim(Lobby *lobby, const Key *name, NameClaim claim)
{
    if (lobby_wants_name(lobby, name)) {
        lobby->claims[find_room(lobby, name)] = claim;
    }
}

void lobby_give_up_deserted_names(Lobby *lobby)
{
    (void)lobby;
}

LobbyStatus lobby_status(const Lobby *lobby)
{
    (void)lobby;
    return (LobbyStatus){SIMULATED_ROOMS * SIMULATED_CREW, .rooms = SIMULATED_ROOMS};
}

/* Its scores change all the time, as a real room's do. */
void lobby_report_room(const Lobby *lobby, int index, RoomReport *report)
{
    uint32_t ticks = (uint32_t)(uv_hrtime() / 16666667 % 36000);

    *report = (RoomReport){.name = "public-12345",
                           .level = "",
                           .seed = UINT64_MAX - (uint64_t)index,
                           .wave = 12,
                           .tick = ticks,
                           .claim = lobby->claims[index],
                           .free_seats = SEAT_MAX - SIMULATED_CREW,
                           .person_count = SIMULATED_CREW};
    for (int i = 0; i < SIMULATED_CREW; i++) {
        report->people[i] = (PersonReport){"Some Pilot", .score = ticks, .lives = 3};
    }
}
