/* open_run.h: a run in progress, on its way between a runs database and the fleet's. */
#pragma once

#include "server/rooms/archive.h"
#include "server/store/sql.h"

/* Positions count the bytes of the run's whole journal. */
typedef struct OpenRun {
    RunFacts facts;
    Bytes standing; /* encoded */
    Bytes checkpoint;
    uint64_t checkpoint_at;
    Bytes journal; /* from `journal_from` to its end */
    uint64_t journal_from;
    bool has_gap; /* part of the journal was lost before the checkpoint */
} OpenRun;

/* Both databases have these columns. A statement that wants the facts selects them first. */
#define RUN_FACTS_COLUMNS "id, room, mode, level, seed, rules, content, is_ranked"
enum { RUN_FACTS_COLUMN_COUNT = 8 };

/* With no content. */
RunFacts run_facts_from_row(const SqlRow *row);
/* Gives the values of those columns. */
void run_facts_to_values(const RunFacts *facts, SqlValue values[static RUN_FACTS_COLUMN_COUNT]);
/* Joins the rows' first values, which are pieces of a journal. */
Bytes journal_from_rows(Sql *sql, const SqlRow *pieces);
