/* ledger.h: ended runs, boards, replays and bans, in SQLite or in a whole fleet's PostgreSQL. */
#pragma once

#include "server/store/sql.h"
#include "server/store/store.h"

#define LEDGER_FILE "scores.db"

extern const SqlSchema ledger_schema;

/* All but ledger_copy() are called within a transaction, whose arena holds what they give. */

/* An ended run, on its way from the spool. */
typedef struct Result {
    RunFacts facts;
    Bytes standing; /* encoded */
    Bytes journal;  /* empty if it was lost */
    int64_t ended_at_ms;
} Result;

/* False, and nothing changes, for a run that is there already or that never began. */
bool ledger_record(Sql *sql, const Result *result);

/* What there is to show for a run: its journal and content, or once filmed a replay file. */
typedef struct Recording {
    RunId id;
    uint64_t score;
    uint32_t rules_version;
    Check check;
    Bytes content, journal, replay;
} Recording;

/* False for no such run. */
bool ledger_read_recording(Sql *sql, RunId id, Recording *recording);
/*
 * Takes the best waiting run of our rules that no other server has taken, until the next call.
 * False if there is none. Its `check` says whether it is still waiting, or why not.
 */
bool ledger_claim(Sql *sql, Recording *recording);
/* A replay, if there is one, replaces the journal. */
void ledger_settle(Sql *sql, RunId id, Check check, Bytes replay);

uint64_t ledger_recorded_bytes(Sql *sql);
/* Deletes recordings until they fit, the most expendable first, and says how many. */
uint64_t ledger_prune(Sql *sql, uint64_t limit_bytes);

/* These fill in the lists of an answer, as store.h describes them. */
void ledger_list_boards(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer);
void ledger_top_scores(Sql *sql, BoardId board, int limit, StoreAnswer *answer);
void ledger_best_runs(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer);
void ledger_recent_runs(Sql *sql, int limit, StoreAnswer *answer);
void ledger_list_bans(Sql *sql, StoreAnswer *answer);

void ledger_add_ban(Sql *sql, Ban who, const char *reason);
bool ledger_remove_ban(Sql *sql, Ban who);

/*
 * Adds what `to` lacks, so it can be repeated. `from` is in a transaction that has just begun.
 * False if `to` failed. `runs` is how many were new to it.
 */
bool ledger_copy(Sql *from, Sql *to, uint64_t *runs);
