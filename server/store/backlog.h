/* backlog.h: what a lobby has handed over since the last write, gathered by run. */
#pragma once

#include "server/rooms/archive.h"
#include "shared/memory.h"

enum {
    BACKLOG_JOURNALS_MAX = 16 << 20, /* bytes in all, past which journals are given up */
    BACKLOG_RUNS_MAX = 10000,        /* past which new runs are */
};

typedef struct Buffer {
    uint8_t *data;
    size_t size;
} Buffer;

typedef struct Entry {
    RunId id;
    const RunFacts *facts; /* if it has just opened; with content only if that is new */
    bool has_gap;          /* some journal before `journal` was given up */
    bool is_closed;
    int64_t touched_at; /* 0 if only its close is new */
    Buffer journal, standing, checkpoint;
    size_t checkpoint_at; /* in `journal` */
} Entry;

/* Starts as {0}. */
typedef struct Backlog {
    Entry *entries; /* by id */
    size_t count;
    size_t journal_bytes;
    uint64_t lost_journals, lost_runs;
    Arena facts;
} Backlog;

/* As in Archive. These copy what they are given. The first gives false past the limit. */
bool backlog_open(Backlog *backlog, const RunFacts *facts);
void backlog_append(Backlog *backlog, RunId id, Bytes journal, const Standing *standing);
void backlog_checkpoint(Backlog *backlog, RunId id, Bytes checkpoint);
void backlog_close(Backlog *backlog, RunId id);
size_t backlog_bytes(const Backlog *backlog);
void backlog_clear(Backlog *backlog);

static inline Bytes buffer_bytes(Buffer buffer)
{
    return (Bytes){buffer.data, buffer.size};
}
