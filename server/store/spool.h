/* spool.h: runs on this server's own disk, from their start until the ledger has them. */
#pragma once

#include "server/store/backlog.h"
#include "server/store/ledger.h"

#define SPOOL_FILE "runs.db"

/* At least so many of the contents last written are kept even when no run uses them. */
enum { SPOOL_CONTENTS_KEPT = 16 };

extern const SqlSchema spool_schema;

/* Each of these is called within a transaction, whose arena holds what they give. */
void spool_write(Sql *sql, const Backlog *backlog);

/* Their ids, oldest first. */
const SqlRow *spool_open_runs(Sql *sql);
/* False for a run with no checkpoint. */
bool spool_saved_run(Sql *sql, RunId id, SavedRun *run);
/* Makes reading quick. Writing does this by itself from time to time. */
void spool_sort(Sql *sql);

/* The run that has waited longest, if any has ended. */
bool spool_next_result(Sql *sql, Result *result);
void spool_forget(Sql *sql, RunId id);

typedef struct SpoolCensus {
    uint64_t ended_runs, journal_bytes;
} SpoolCensus;

SpoolCensus spool_census(Sql *sql);
/* Gives up the journal of the oldest ended run that has one. False if there is none. */
bool spool_shed(Sql *sql);
