/*
 * runs_db.h: runs on this server's own disk, from their start until the scores database has them.
 */
#pragma once

#include "server/store/scores_db.h"
#include "server/store/write_queue.h"

#define RUNS_DB_FILE "runs.db"

/* At least so many of the contents last written are kept even when no run uses them. */
enum { RUNS_DB_CONTENTS_KEPT = 16 };

extern const SqlSchema runs_db_schema;

/* Each of these is called within a transaction, whose arena holds what they give. */
void runs_db_write(Sql *sql, const WriteQueue *queue);

/* Their ids, oldest first. */
const SqlRow *runs_db_open_runs(Sql *sql);
/*
 * With no content, and its journal from that position, or whole if it is shorter. False for a run
 * that has ended or has no checkpoint.
 */
bool runs_db_read_open_run(Sql *sql, RunId id, uint64_t journal_from, OpenRun *run);
Bytes runs_db_content(Sql *sql, const Key *hash);
/* What lobby_restore() needs: its content too, and its journal from its checkpoint. */
bool runs_db_read_to_restore(Sql *sql, RunId id, OpenRun *run);
/* Moves new journal bytes to the indexed table, for quick reads. Writes also do so at times. */
void runs_db_index_journals(Sql *sql);

/*
 * The id of each run, open or ended, that has this player, and whether it is marked as refused. It
 * leaves no stray journal bytes.
 */
const SqlRow *runs_db_runs_with(Sql *sql, const Key *identity);

/* The ended run that has waited longest, after the first `skipped`. */
bool runs_db_next_result(Sql *sql, uint64_t skipped, EndedRun *result);
/* Takes an ended run out of that queue, until all such runs are put back. */
void runs_db_mark_refused(Sql *sql, RunId id);
void runs_db_requeue_refused(Sql *sql);
/* Unless it is open again, because this server has since taken it from another. */
void runs_db_delete_run(Sql *sql, RunId id);

typedef struct RunsDbCounts {
    uint64_t ended_runs, refused_runs, journal_bytes;
} RunsDbCounts;

RunsDbCounts runs_db_counts(Sql *sql);
/* Gives up the journal of the oldest ended run that has one. False if there is none. */
bool runs_db_drop_oldest_journal(Sql *sql);
