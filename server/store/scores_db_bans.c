/* scores_db_bans.c: the bans in the scores database. */
#include "server/store/scores_db.h"

#include <string.h>

enum { MS_PER_SECOND = 1000 };

/*
 * The address column has 0 for a ban of an identity, an IPv4 address, or a mark that says what else
 * the identity column holds. A 0.1.0 server reads those as identities which nobody has.
 */
#define NETWORK_MARK (INT64_C(1) << 32) /* plus Ban.prefix_bits */
#define HASH_MARK (INT64_C(2) << 32)

typedef struct StoredBan {
    Key identity;
    int64_t address;
} StoredBan;

static StoredBan stored_ban_of(Ban who)
{
    StoredBan stored = {who.identity, ip_address_to_v4(who.address)};

    if (ip_address_is_set(who.address) &&
        (who.prefix_bits != 0 || !ip_address_is_v4(who.address))) {
        memcpy(stored.identity.bytes, ban_network_of(&who, who.address).bytes,
               sizeof who.address.bytes);
        stored.address = NETWORK_MARK + who.prefix_bits;
    }
    return stored;
}

static Ban ban_of(StoredBan stored, int64_t expires_at_ms)
{
    Ban who = {.expires_at = (uint32_t)(expires_at_ms / MS_PER_SECOND)};

    if (stored.address == HASH_MARK) {
        who.identity_hash = stored.identity;
    } else if (stored.address >= NETWORK_MARK) {
        memcpy(who.address.bytes, stored.identity.bytes, sizeof who.address.bytes);
        who.prefix_bits = (uint8_t)stored.address;
    } else if (stored.address != 0) {
        who.address = ip_address_from_v4((uint32_t)stored.address);
    } else {
        who.identity = stored.identity;
    }
    return who;
}

void scores_db_list_bans(Sql *sql, StoreAnswer *answer)
{
    enum { IDENTITY, ADDRESS, REASON, BANNED_AT, EXPIRES_AT };
    const SqlRow *row = sql_run(sql,
                                "SELECT identity, address, reason, banned_at, expires_at FROM bans"
                                " WHERE expires_at = 0 OR expires_at > $1"
                                " ORDER BY banned_at DESC, identity, address",
                                SQL_ARGS(sql_integer(sql_now())));
    BanInfo *ban = arena_allocate(sql_arena(sql), sql_count(row), sizeof *ban);

    answer->count = sql_count(row);
    for (answer->bans = ban; row != NULL; row = row->next) {
        const SqlValue *values = row->values;
        *ban++ = (BanInfo){
            .who = ban_of((StoredBan){sql_value_key(values[IDENTITY]), values[ADDRESS].integer},
                          values[EXPIRES_AT].integer),
            .reason = sql_value_text(values[REASON]),
            .banned_at = values[BANNED_AT].integer / MS_PER_SECOND,
        };
    }
}

static void delete_expired(Sql *sql)
{
    sql_run(sql, "DELETE FROM bans WHERE expires_at BETWEEN 1 AND $1",
            SQL_ARGS(sql_integer(sql_now())));
}

void scores_db_add_ban(Sql *sql, Ban who, const char *reason)
{
    StoredBan stored = stored_ban_of(who);

    delete_expired(sql);
    sql_run(sql,
            "INSERT INTO bans VALUES ($1, $2, $3, $4, $5)"
            " ON CONFLICT (identity, address) DO UPDATE SET reason = $3, expires_at = $5",
            SQL_ARGS(sql_key(&stored.identity), sql_integer(stored.address), sql_text(reason),
                     sql_integer(sql_now()), sql_integer((int64_t)who.expires_at * MS_PER_SECOND)));
}

/* An erased player's ban is lifted by their identity, or by the hash that is listed. */
bool scores_db_remove_ban(Sql *sql, Ban who)
{
    StoredBan stored = stored_ban_of(who);
    Key hash = ban_identity_hash(&stored.identity);

    delete_expired(sql);
    return sql_run(sql,
                   "DELETE FROM bans WHERE (identity = $1 AND address = $2)"
                   " OR (identity IN ($1, $3) AND address = $4) RETURNING address",
                   SQL_ARGS(sql_key(&stored.identity), sql_integer(stored.address), sql_key(&hash),
                            sql_integer(HASH_MARK))) != NULL;
}

void scores_db_anonymise_ban(Sql *sql, const Key *identity)
{
    Key hash = ban_identity_hash(identity);

    delete_expired(sql);
    sql_run(sql,
            "INSERT INTO bans SELECT $2, $3, '', banned_at, expires_at FROM bans"
            " WHERE identity = $1 AND address = 0"
            " ON CONFLICT (identity, address) DO UPDATE SET expires_at = excluded.expires_at",
            SQL_ARGS(sql_key(identity), sql_key(&hash), sql_integer(HASH_MARK)));
    sql_run(sql, "DELETE FROM bans WHERE identity = $1 AND address = 0",
            SQL_ARGS(sql_key(identity)));
}
