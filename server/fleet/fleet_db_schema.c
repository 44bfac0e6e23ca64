/* fleet_db_schema.c: the directory's tables, which only PostgreSQL has. */
#include "server/fleet/fleet_db.h"
#include "server/store/saved_runs.h"
#include "shared/numbers.h"

static const char *const first_version[] = {
    /* No column that a heartbeat changes has an index, so PostgreSQL rewrites a row in its page. */
    "CREATE TABLE fleet_servers (id BIGINT PRIMARY KEY, address TEXT NOT NULL UNIQUE,"
    " relay_address TEXT NOT NULL, joined_at TIMESTAMPTZ NOT NULL DEFAULT now(),"
    " seen_at TIMESTAMPTZ NOT NULL DEFAULT now(),"
    " removes_from TIMESTAMPTZ NOT NULL DEFAULT now() + interval '6 s',"
    " people BIGINT NOT NULL DEFAULT 0, rooms BIGINT NOT NULL DEFAULT 0,"
    " free_places BIGINT NOT NULL DEFAULT 0, is_draining BOOLEAN NOT NULL DEFAULT false,"
    " watchable_players BIGINT NOT NULL DEFAULT 0, password BYTEA NOT NULL DEFAULT '',"
    " open_games BYTEA NOT NULL DEFAULT '', held_seats BYTEA NOT NULL DEFAULT '')"
    " WITH (fillfactor = 50)",

    /* `name` is a name_digest(). */
    "CREATE TABLE fleet_rooms (name BYTEA PRIMARY KEY,"
    " server BIGINT NOT NULL REFERENCES fleet_servers ON DELETE CASCADE)",
    "CREATE INDEX fleet_rooms_by_server ON fleet_rooms (server)",

    /* Rewritten every second, and again after any outage, so not worth the write-ahead log. */
    "CREATE UNLOGGED TABLE fleet_listings (server BIGINT PRIMARY KEY"
    " REFERENCES fleet_servers ON DELETE CASCADE, rooms BYTEA NOT NULL) WITH (fillfactor = 50)",

    "CREATE SEQUENCE fleet_public_blocks MINVALUE 0 MAXVALUE 999999 CYCLE",

    "CREATE TABLE fleet_key (is_only BOOLEAN PRIMARY KEY DEFAULT true CHECK (is_only),"
    " secret BYTEA NOT NULL, made_at BIGINT NOT NULL,"
    " first_offered_at TIMESTAMPTZ NOT NULL DEFAULT now())",
    NULL,
};

static const char *const *const migrations[] = {first_version, saved_runs_tables};

const SqlSchema fleet_db_schema = {migrations, COUNT_OF(migrations), "crownfire_fleet_migrations"};
