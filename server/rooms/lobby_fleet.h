/*
 * lobby_fleet.h: a lobby's side of a fleet. It holds hellos while the directory says where they
 * belong, and tells the directory of its rooms and its load. Call these between ticks.
 */
#pragma once

#include "server/rooms/lobby_admin.h"

typedef enum FleetContact {
    FLEET_ALONE,    /* every hello is decided here */
    FLEET_DOUBTFUL, /* the directory can be asked, and may have given our names to others */
    FLEET_JOINED,
} FleetContact;

/* How the lobby reaches the directory. None may wait, or call back into the lobby. */
typedef struct FleetLink {
    void *context;
    FleetContact (*contact)(void *context);
    /* A hello is held, or the rooms or the load have changed. */
    void (*changed)(void *context);
    void (*release_name)(void *context, const Key *name_digest);
    /* For the name public-N. */
    uint32_t (*next_public_number)(void *context);
    /* It is alone, but only just: the database may merely be slow. */
    bool (*expects_contact)(void *context);
    bool packs_named_rooms; /* new ones open on the fullest server, not the one that was dialled */
} FleetLink;

/* Borrows the link. NULL ends the membership. */
void lobby_set_fleet_link(Lobby *lobby, const FleetLink *link);

typedef enum PlacementKind {
    PLACE_IN_NAMED_ROOM,
    PLACE_BEFORE_OPENING, /* the same, but a free name is left to the fullest server */
    PLACE_IN_QUICK_PLAY,
    PLACE_TO_WATCH_ANY,
} PlacementKind;

/* What a held hello needs to know. */
typedef struct PlacementRequest {
    uint64_t id;
    PlacementKind kind;
    Key name;      /* the digest of a named room */
    bool may_open; /* false on a full or draining server */
    Key game;      /* for quick play, as in FleetLoad */
    Key identity;  /* for quick play; unset unless a held seat is to be looked for */
} PlacementRequest;

/* Those of all held hellos. Says how many. */
size_t lobby_placement_requests(const Lobby *lobby, Arena *arena, PlacementRequest **requests);
/*
 * Sends the client to `address`, or with NULL decides its hello here, which may hold it for
 * another request. Does nothing if it has gone.
 */
void lobby_place(Lobby *lobby, uint64_t id, const char *address);

/* Keys in a FleetLoad are cut to this. A chance match costs one needless redirect. */
enum { LOAD_KEY_BYTES = 8 };

typedef struct FleetLoad {
    int people, free_places, rooms;
    bool is_draining;
    int watchable_players; /* in the busiest public room */
    Key password;          /* the server's public key; unset for none */
    Bytes open_games;      /* a key for each game that has a public seat free */
    Bytes held_seats;      /* the identities of those who are away from a public room */
} FleetLoad;

FleetLoad lobby_fleet_load(const Lobby *lobby, Arena *arena);

/* The digests of the rooms' names that are not held, or with `all` of every one. Says how many. */
size_t lobby_names_to_claim(const Lobby *lobby, bool all, Arena *arena, Key **names);
/* Whether a room here needs the name. */
bool lobby_wants_name(const Lobby *lobby, const Key *name);
/* CLAIM_UNKNOWN also if there is no such room. */
NameClaim lobby_name_claim(const Lobby *lobby, const Key *name);
/* Whether a room has it, other than a standing room that has no run. */
bool lobby_has_room_in_use(const Lobby *lobby, const Key *name);
/* NULL if there is no such room. */
const char *lobby_room_name(const Lobby *lobby, const Key *name);
/* A duplicate that nobody needs is closed, with its scores kept. Ignores an unknown name. */
void lobby_set_name_claim(Lobby *lobby, const Key *name, NameClaim claim);
/* Now and then: a draining server releases the names of its deserted standing rooms. */
void lobby_give_up_deserted_names(Lobby *lobby);
