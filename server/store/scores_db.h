/* scores_db.h: ended runs, boards, replays and bans, in SQLite or in a whole fleet's PostgreSQL. */
#pragma once

#include "server/store/sql.h"
#include "server/store/store.h"
#include "shared/daily.h"

#define SCORES_DB_FILE "scores.db"

extern const SqlSchema scores_db_schema;

/*
 * The ids of the boards with today's rules, the content that their mode or level last had, and no
 * past day's seed. It takes three arguments, CURRENT_BOARDS_ARGS, under the names given.
 */
#define CURRENT_BOARDS(rules, first_daily, last_daily)                                 \
    "(SELECT id FROM (SELECT id, seed, content, first_value(content) OVER"             \
    " (PARTITION BY mode, level, rules ORDER BY played_at DESC) AS latest FROM boards" \
    " WHERE rules >= " rules ") AS played WHERE content = latest"                      \
    " AND (seed NOT BETWEEN " first_daily " AND " last_daily " OR seed ="              \
    " (SELECT max(seed) FROM boards WHERE seed BETWEEN " first_daily " AND " last_daily ")))"
#define CURRENT_BOARDS_ARGS \
    sql_integer(RULES_VERSION), sql_unsigned(DAILY_SEED_BASE), sql_unsigned(DAILY_SEED_LAST)

/* All but scores_db_copy() are called within a transaction, whose arena holds what they give. */

/* An ended run, on its way from the runs database. */
typedef struct EndedRun {
    RunFacts facts;
    Bytes standing; /* encoded */
    Bytes journal;  /* empty if it was lost */
    int64_t ended_at_ms;
} EndedRun;

/* False, and nothing changes, for a run that is there already or that never began. */
bool scores_db_add_run(Sql *sql, const EndedRun *result);

/* What is stored of a run: its journal and content, or the replay file built from them. */
typedef struct Recording {
    RunId id;
    uint64_t score;
    uint32_t rules_version;
    Verification verification;
    Bytes content, journal, replay;
} Recording;

/* False for no such run. */
bool scores_db_read_recording(Sql *sql, RunId id, Recording *recording);
/*
 * Takes the best waiting run of our rules that no other server has taken, until the next call.
 * False if there is none. Its `verification` says whether it is still waiting, or why not.
 */
bool scores_db_claim(Sql *sql, Recording *recording);
/* A replay, if there is one, replaces the journal. */
void scores_db_set_verification(Sql *sql, RunId id, Verification verification, Bytes replay);

enum { OFF_BOARD_RUNS_MAX = 100000 };
/*
 * Deletes some of the runs that never reached a board, past the newest `kept` of them. What 0.1.0
 * stored is left alone. True if there may be more.
 */
bool scores_db_delete_off_board_runs(Sql *sql, int kept);
uint64_t scores_db_recorded_bytes(Sql *sql);
/* Deletes recordings until they fit, the most expendable first, and says how many. */
uint64_t scores_db_prune(Sql *sql, uint64_t limit_bytes);

/* False for no such run, and for a private one that is not theirs to see. */
bool scores_db_shows_run(Sql *sql, RunId id, const Viewer *viewer);
/* These fill in the lists of an answer, as store.h describes them. */
void scores_db_list_boards(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer);
void scores_db_best_runs(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer);
void scores_db_recent_runs(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer);
void scores_db_find_run(Sql *sql, RunId id, const Viewer *viewer, StoreAnswer *answer);
void scores_db_list_bans(Sql *sql, StoreAnswer *answer);

void scores_db_add_ban(Sql *sql, Ban who, const char *reason);
bool scores_db_remove_ban(Sql *sql, Ban who);
/* A ban of this identity stays in force, but keeps only its hash, and no reason. */
void scores_db_anonymise_ban(Sql *sql, const Key *identity);

/* With its recording. False for no such run. */
bool scores_db_remove_run(Sql *sql, RunId id);

/* Starts with only the identity set. */
typedef struct Erasure {
    Key identity;
    RunId last_run; /* that has been searched */
    size_t run_count;
} Erasure;

/* Searches some more runs, and takes the player out of one at most. False once none is left. */
bool scores_db_erase_next(Sql *sql, Erasure *erasure);
/* Whether that is still the run's recording. If so, it stays so for this transaction. */
bool scores_db_holds_journal(Sql *sql, RunId id, Bytes journal);

/*
 * Adds what `to` lacks, so it can be repeated. `from` is in a transaction that has just begun.
 * False if `to` failed. `runs` is how many were new to it.
 */
bool scores_db_copy(Sql *from, Sql *to, uint64_t *runs);
