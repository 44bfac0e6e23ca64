/* store.h: runs, scores, replays and bans, kept off the tick. Call it only on the loop's thread. */
#pragma once

#include "server/store/store_info.h"
#include "server/store/viewer.h"

#include <uv.h>

typedef struct Store Store;

typedef struct StoreDef {
    uv_loop_t *loop;
    const char *folder;          /* made if it is missing */
    const char *database;        /* a postgres:// URL, or NULL for SQLite in the folder */
    uint64_t limit_bytes;        /* for journals and replays */
    bool is_in_fleet;            /* store_start_saving() will follow */
    uint64_t backup_interval_ms; /* 0 for no scheduled backups */
    size_t backups_kept;
    bool is_folder_temporary; /* what is left there at the close is lost */
} StoreDef;

/* NULL after logging why. From now on no other server can use the folder. */
Store *store_open(const StoreDef *def);
/* For the lobby's definition. */
Archive store_archive(Store *store);
/* Once, before the first tick: restores the open runs, and keeps the lobby's bans up to date. */
void store_attach(Store *store, Lobby *lobby);
/*
 * Before the lobby is destroyed, if the loop may turn again before store_close(). The archive still
 * takes what the lobby gives it.
 */
void store_detach(Store *store);
/*
 * Once the loop has ended, which an open store does not prevent, and the lobby is destroyed. Saves
 * what is left, and answers every query that is still open. False if runs were lost.
 */
bool store_close(Store *store);

typedef enum StoreStatus {
    STORE_OK,
    STORE_NOT_FOUND,
    STORE_UNAVAILABLE, /* too many queries, a full disk, an unreachable database, or a stop */
} StoreStatus;

/* Valid only during the callback, except for `replay`. */
typedef struct StoreAnswer {
    StoreStatus status;
    const char *problem; /* unless STORE_OK: a sentence that anybody may see */
    size_t count;        /* of whichever list was asked for */
    const BoardInfo *boards;
    const RunInfo *runs;
    const BanInfo *bans;
    Bytes replay;        /* the receiver must free() its data */
    const char *path;    /* of a backup */
    int kicked;          /* by a new ban */
    int ended_runs;      /* by an erasure */
    size_t backup_count; /* that an erasure left as they were */
} StoreAnswer;

/* Called exactly once for each query, on the loop's thread, and never before the query returns. */
typedef struct StoreReply {
    void *context;
    void (*answer)(void *context, const StoreAnswer *answer);
} StoreReply;

/* Which boards, or which of their runs, to list. A zeroed field matches all. */
typedef struct BoardFilter {
    BoardId id;
    bool has_mode;
    Mode mode;
    const char *level; /* copied; "" means the boards that are not for one level */
    int crew_size;
    const char *player; /* copied; for runs: a part of a name, as name_fold() gives it */
    int offset;         /* how many matches to leave out */
    Viewer viewer;
} BoardFilter;

enum { STORE_LIST_MAX = 200 };
/* Names and filters are not indexed, so the recent runs go no further back than this many. */
enum { STORE_SEARCH_RUNS_MAX = 10000 };

/* `boards` with a verified score: the current ones first, then the most recently played. */
void store_list_boards(Store *store, const BoardFilter *filter, int limit, StoreReply reply);
/* `runs`: best first, verified, at most BOARD_SIZE. Ranks count other players' runs too. */
void store_best_runs(Store *store, const BoardFilter *filter, int limit, StoreReply reply);
/* `runs` that have ended, ranked or not, newest first. */
void store_recent_runs(Store *store, const BoardFilter *filter, int limit, StoreReply reply);
/* `runs` has the one that is asked for, with its rank on its board. */
void store_find_run(Store *store, RunId run, const Viewer *viewer, StoreReply reply);
/* `replay`, a whole file. Building one that is not yet stored may take many seconds. */
void store_replay(Store *store, RunId run, const Viewer *viewer, StoreReply reply);

/* `bans`, newest first. */
void store_list_bans(Store *store, StoreReply reply);
/* The lobby has the new list before the answer comes. Banning again replaces reason and expiry. */
void store_add_ban(Store *store, Ban who, const char *reason, StoreReply reply);
/* STORE_NOT_FOUND if there was no such ban. */
void store_remove_ban(Store *store, Ban who, StoreReply reply);

/* Deletes an ended run, with its replay. */
void store_remove_run(Store *store, RunId run, StoreReply reply);
/*
 * Kicks the player, ends their open runs, and replaces their name and key in `count` runs. Neither
 * database's files then hold them. It may take minutes.
 */
void store_erase(Store *store, const Key *identity, StoreReply reply);

/* Copies scores, replays and bans to a new SQLite file in the folder's backups/, at `path`. */
void store_backup(Store *store, StoreReply reply);

typedef struct StoreHealth {
    bool is_saving;         /* false while the data folder takes no writes */
    bool is_database_up;    /* false while scores cannot be delivered */
    uint64_t unsaved_bytes; /* in memory */
    uint64_t waiting_runs;  /* ended, and on local disk until the database takes them */
    uint64_t refused_runs;  /* likewise, and the database has refused them */
    uint64_t stored_bytes;  /* journals and replays, which the limit applies to */

    /* Totals since the store was opened. */
    uint64_t errors;
    uint64_t failed_backups;         /* scheduled ones */
    uint64_t commits, written_bytes; /* of runs in progress */
    uint64_t restored_runs, recorded_runs;
    uint64_t verified_runs, failed_checks;
    uint64_t pruned_runs;   /* lost their journal and replay to the limit */
    uint64_t lost_journals; /* given up to bound memory, while nothing could be written */
    uint64_t lost_runs;     /* likewise */
    uint64_t run_saves;     /* to PostgreSQL, of runs in progress */
    uint64_t adopted_runs, abandoned_runs; /* taken from there: to go on, and to end */
    uint64_t fenced_runs;                  /* dropped, as another server had taken them */
} StoreHealth;

StoreHealth store_health(const Store *store);
/* All that the lobby has handed over is written, and the database has every run that has ended. */
bool store_has_delivered(const Store *store);
