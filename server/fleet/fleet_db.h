/*
 * fleet_db.h: the directory's statements. A server is alive for as long as it has its row. To stay
 * clear of deadlocks, a transaction calls these in the order that they have here.
 */
#pragma once

#include "server/rooms/lobby_fleet.h"
#include "server/store/sql.h"

/* Drawn by each process, from 1 to INT64_MAX. */
typedef uint64_t ServerId;

enum {
    HEARTBEAT_MS = 1000,
    LEASE_MS = 6000, /* a server that is silent for longer is removed */
    PUBLIC_BLOCK_SIZE = 100,
};

extern const SqlSchema fleet_db_schema;

typedef struct FleetMember {
    ServerId id;
    const char *address;       /* HOST:PORT, as players reach it */
    const char *relay_address; /* likewise its web port, as other servers reach it; or "" */
} FleetMember;

/*
 * Adds the server, unless it or another at its address is there. With `replaces`, that other is
 * taken to be its earlier self, and removed.
 */
void fleet_db_join(Sql *sql, const FleetMember *self, bool replaces);
void fleet_db_leave(Sql *sql, ServerId self);
/* False if the server has no row. Otherwise it keeps it until the commit. */
bool fleet_db_renew(Sql *sql, ServerId self, const FleetLoad *load);

/* Names, here and below, are their digests. Takes those that nobody has. */
void fleet_db_claim_names(Sql *sql, ServerId self, const Key *names, size_t count);
/* These two give up names that the server has: those listed, or all others. */
void fleet_db_release_names(Sql *sql, ServerId self, const Key *names, size_t count);
void fleet_db_keep_only_names(Sql *sql, ServerId self, const Key *names, size_t count);
/* The server that has each name, in their order. Its id is 0 if none has. */
FleetMember *fleet_db_find_holders(Sql *sql, const Key *names, size_t count);

/* Only servers with the same password as `self` are considered. It is one of them. */
typedef struct ServerSearch {
    ServerId self;
    Key game;     /* prefers one with a public seat free in this; may be unset */
    Key identity; /* prefers, above all, another that holds a seat for this; may be unset */
} ServerSearch;

/* The fullest that is neither full nor draining. Its id is 0 if there is none. */
FleetMember fleet_db_choose_server(Sql *sql, const ServerSearch *search);
/* Likewise the one with the busiest public room. */
FleetMember fleet_db_choose_server_to_watch(Sql *sql, ServerId self);

typedef struct FleetVacancy {
    const char *address;
    int64_t free_places; /* may be 0 */
} FleetVacancy;

/* The other servers with the same password that are not draining, newest first. Says how many. */
size_t fleet_db_list_vacancies(Sql *sql, ServerId self, FleetVacancy **vacancies);

/* The first of PUBLIC_BLOCK_SIZE numbers for public rooms, which no other server gets. */
uint32_t fleet_db_take_public_block(Sql *sql);
void fleet_db_write_listing(Sql *sql, ServerId self, Bytes listing);
/* Rows of an address and a listing, for the other servers with the same password. */
const SqlRow *fleet_db_read_listings(Sql *sql, ServerId self);

/*
 * After a renewal: removes the servers whose leases have run out, and gives rows of their
 * addresses. It removes none soon after it has joined or been silent itself, since after an outage
 * all look dead.
 */
const SqlRow *fleet_db_remove_dead_servers(Sql *sql, ServerId self);

typedef struct ServerKey {
    Key secret;
    int64_t made_at; /* in milliseconds since 1970 */
    bool is_new;     /* made at this start, so few players know it, if any */
} ServerKey;

typedef struct FleetTotals {
    int64_t servers, rooms;
    int64_t membership; /* changes when a server comes or goes */
    ServerKey key;
} FleetTotals;

FleetTotals fleet_db_read_totals(Sql *sql);
size_t fleet_db_list_members(Sql *sql, FleetMember **members);

/* The fleet takes the first key that is offered, or for ten minutes an older that is not new. */
void fleet_db_offer_key(Sql *sql, const ServerKey *key);
