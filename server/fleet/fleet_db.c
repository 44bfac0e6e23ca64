#include "server/fleet/fleet_db.h"

/* A server that has missed this much gets no new players, though it keeps its rooms. */
#define SILENCE "interval '3 s'"
/* For the others to return. One may wait 15 s on a dead connection, and 5 s on a new one. */
#define OUTAGE_GRACE "interval '20 s'"
/* Cuts the argument $1 into rows of `name` and `at`. */
#define NAMES                                          \
    "(SELECT substring($1 FROM at FOR 32) AS name, at" \
    " FROM generate_series(1, length($1), 32) AS at) AS names"
#define MEMBER "id, address, relay_address"
#define SAME_PASSWORD "password = (SELECT password FROM fleet_servers WHERE id = $1)"
#define RESPONSIVE "seen_at > now() - " SILENCE " AND " SAME_PASSWORD
#define REACHABLE "free_places > 0 AND " RESPONSIVE

static SqlValue sql_names(const Key *names, size_t count)
{
    return sql_bytes((Bytes){(const uint8_t *)names, count * sizeof *names});
}

static FleetMember read_member(const SqlRow *row)
{
    if (row == NULL) {
        return (FleetMember){.address = "", .relay_address = ""};
    }
    return (FleetMember){(ServerId)row->values[0].integer, sql_value_text(row->values[1]),
                         sql_value_text(row->values[2])};
}

static FleetMember *read_members(Sql *sql, const SqlRow *rows, size_t count)
{
    FleetMember *members = arena_allocate(sql_arena(sql), count + 1, sizeof *members);

    for (size_t i = 0; i < count; i++, rows = rows == NULL ? NULL : rows->next) {
        members[i] = read_member(rows);
    }
    return members;
}

void fleet_db_join(Sql *sql, const FleetMember *self, bool replaces)
{
    /* A server that freezes in a transaction must lose its locks before it loses its lease. */
    sql_run(sql, "SET idle_in_transaction_session_timeout = '5s'", SQL_NO_ARGS);
    if (replaces) {
        sql_run(sql, "DELETE FROM fleet_servers WHERE address = $2 AND id <> $1",
                SQL_ARGS(sql_unsigned(self->id), sql_text(self->address)));
    }
    sql_run(
        sql, "INSERT INTO fleet_servers (" MEMBER ") VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        SQL_ARGS(sql_unsigned(self->id), sql_text(self->address), sql_text(self->relay_address)));
}

void fleet_db_leave(Sql *sql, ServerId self)
{
    sql_run(sql, "DELETE FROM fleet_servers WHERE id = $1", SQL_ARGS(sql_unsigned(self)));
}

bool fleet_db_renew(Sql *sql, ServerId self, const FleetLoad *load)
{
    return sql_run(sql,
                   "UPDATE fleet_servers SET seen_at = clock_timestamp(), removes_from = CASE"
                   " WHEN seen_at > clock_timestamp() - " SILENCE " THEN removes_from"
                   " ELSE clock_timestamp() + " OUTAGE_GRACE " END,"
                   " people = $2, rooms = $3, free_places = $4,"
                   " is_draining = $5 <> 0, watchable_players = $6, password = $7,"
                   " open_games = $8, held_seats = $9 WHERE id = $1 RETURNING id",
                   SQL_ARGS(sql_unsigned(self), sql_integer(load->people), sql_integer(load->rooms),
                            sql_integer(load->free_places), sql_integer(load->is_draining),
                            sql_integer(load->watchable_players), sql_key(&load->password),
                            sql_bytes(load->open_games), sql_bytes(load->held_seats))) != NULL;
}

/* A claim waits for any other of the same name, so all claim in one order. */
void fleet_db_claim_names(Sql *sql, ServerId self, const Key *names, size_t count)
{
    if (count > 0) {
        sql_run(sql,
                "INSERT INTO fleet_rooms SELECT name, $2 FROM " NAMES
                " ORDER BY name ON CONFLICT DO NOTHING",
                SQL_ARGS(sql_names(names, count), sql_unsigned(self)));
    }
}

void fleet_db_release_names(Sql *sql, ServerId self, const Key *names, size_t count)
{
    if (count > 0) {
        sql_run(sql,
                "DELETE FROM fleet_rooms WHERE server = $2"
                " AND name = ANY (ARRAY (SELECT name FROM " NAMES "))",
                SQL_ARGS(sql_names(names, count), sql_unsigned(self)));
    }
}

void fleet_db_keep_only_names(Sql *sql, ServerId self, const Key *names, size_t count)
{
    sql_run(sql,
            "DELETE FROM fleet_rooms WHERE server = $2 AND name NOT IN (SELECT name FROM " NAMES
            ")",
            SQL_ARGS(sql_names(names, count), sql_unsigned(self)));
}

/* The LIMIT keeps the planner, which cannot tell how few names there are, to the index. */
FleetMember *fleet_db_find_holders(Sql *sql, const Key *names, size_t count)
{
    const SqlRow *rows = NULL;

    if (count > 0) {
        rows =
            sql_run(sql,
                    "SELECT " MEMBER " FROM " NAMES " LEFT JOIN LATERAL (SELECT " MEMBER
                    " FROM fleet_rooms JOIN fleet_servers ON id = server"
                    " WHERE fleet_rooms.name = names.name LIMIT 1) AS holder ON true ORDER BY at",
                    SQL_ARGS(sql_names(names, count)));
    }
    return read_members(sql, rows, count);
}

/* NULL, which matches nothing, if it is unset. */
static SqlValue sql_load_key(const Key *key)
{
    return key_is_set(key) ? sql_bytes((Bytes){key->bytes, LOAD_KEY_BYTES}) : (SqlValue){0};
}

/* All servers break a tie alike, so that players who come at once meet. */
FleetMember fleet_db_choose_server(Sql *sql, const ServerSearch *search)
{
    return read_member(
        sql_run(sql,
                "SELECT " MEMBER " FROM (SELECT *,"
                " id <> $1 AND coalesce(position($3::bytea IN held_seats), 0) > 0 AS holds_seat,"
                " coalesce(position($2::bytea IN open_games), 0) > 0 AS has_open_seat"
                " FROM fleet_servers WHERE " REACHABLE ") AS servers"
                " WHERE holds_seat OR NOT is_draining ORDER BY holds_seat DESC,"
                " has_open_seat DESC, people DESC, rooms DESC, joined_at, id LIMIT 1",
                SQL_ARGS(sql_unsigned(search->self), sql_load_key(&search->game),
                         sql_load_key(&search->identity))));
}

FleetMember fleet_db_choose_server_to_watch(Sql *sql, ServerId self)
{
    return read_member(sql_run(sql,
                               "SELECT " MEMBER " FROM fleet_servers WHERE watchable_players > 0"
                               " AND " REACHABLE " ORDER BY watchable_players DESC, id LIMIT 1",
                               SQL_ARGS(sql_unsigned(self))));
}

size_t fleet_db_list_vacancies(Sql *sql, ServerId self, FleetVacancy **vacancies)
{
    const SqlRow *rows = sql_run(sql,
                                 "SELECT address, free_places FROM fleet_servers WHERE id <> $1"
                                 " AND NOT is_draining AND " RESPONSIVE " ORDER BY joined_at DESC",
                                 SQL_ARGS(sql_unsigned(self)));
    size_t count = 0;

    *vacancies = arena_allocate(sql_arena(sql), sql_count(rows) + 1, sizeof **vacancies);
    for (const SqlRow *row = rows; row != NULL; row = row->next) {
        (*vacancies)[count++] =
            (FleetVacancy){sql_value_text(row->values[0]), row->values[1].integer};
    }
    return count;
}

uint32_t fleet_db_take_public_block(Sql *sql)
{
    int64_t block = sql_number(sql, "SELECT nextval('fleet_public_blocks')", SQL_NO_ARGS);
    return (uint32_t)block * PUBLIC_BLOCK_SIZE + 1;
}

void fleet_db_write_listing(Sql *sql, ServerId self, Bytes listing)
{
    sql_run(sql,
            "INSERT INTO fleet_listings VALUES ($1, $2)"
            " ON CONFLICT (server) DO UPDATE SET rooms = excluded.rooms",
            SQL_ARGS(sql_unsigned(self), sql_bytes(listing)));
}

const SqlRow *fleet_db_read_listings(Sql *sql, ServerId self)
{
    return sql_run(sql,
                   "SELECT address, fleet_listings.rooms FROM fleet_listings"
                   " JOIN fleet_servers ON id = server WHERE id <> $1 AND " SAME_PASSWORD
                   " ORDER BY joined_at, id",
                   SQL_ARGS(sql_unsigned(self)));
}

/* The time is that of its own renewal, so a stall since then makes nobody look dead. */
const SqlRow *fleet_db_remove_dead_servers(Sql *sql, ServerId self)
{
    return sql_run(sql,
                   "DELETE FROM fleet_servers WHERE id = ANY (ARRAY (SELECT id FROM fleet_servers"
                   " WHERE seen_at < (SELECT seen_at - $2 * interval '1 ms' FROM fleet_servers"
                   " WHERE id = $1 AND removes_from < seen_at)"
                   " FOR UPDATE SKIP LOCKED)) RETURNING address",
                   SQL_ARGS(sql_unsigned(self), sql_integer(LEASE_MS)));
}

FleetTotals fleet_db_read_totals(Sql *sql)
{
    const SqlRow *row = sql_run(
        sql,
        "SELECT count(*), sum(rooms)::bigint, sum(id >> 20)::bigint,"
        " (SELECT secret FROM fleet_key), (SELECT made_at FROM fleet_key) FROM fleet_servers",
        SQL_NO_ARGS);

    if (row == NULL) {
        return (FleetTotals){0};
    }
    const SqlValue *values = row->values;
    return (FleetTotals){values[0].integer,
                         values[1].integer,
                         values[2].integer,
                         {sql_value_key(values[3]), .made_at = values[4].integer}};
}

size_t fleet_db_list_members(Sql *sql, FleetMember **members)
{
    const SqlRow *rows = sql_run(sql, "SELECT " MEMBER " FROM fleet_servers", SQL_NO_ARGS);

    *members = read_members(sql, rows, sql_count(rows));
    return sql_count(rows);
}

void fleet_db_offer_key(Sql *sql, const ServerKey *key)
{
    sql_run(sql,
            "INSERT INTO fleet_key (secret, made_at) VALUES ($1, $2) ON CONFLICT (is_only)"
            " DO UPDATE SET secret = excluded.secret, made_at = excluded.made_at"
            " WHERE $3 = 0 AND excluded.made_at < fleet_key.made_at"
            " AND fleet_key.first_offered_at > now() - interval '10 min'",
            SQL_ARGS(sql_key(&key->secret), sql_integer(key->made_at), sql_integer(key->is_new)));
}
