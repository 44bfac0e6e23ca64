/* write_queue.h: what a lobby has handed over since the last write, gathered by run. */
#pragma once

#include "server/store/open_run.h"
#include "shared/memory.h"

enum {
    WRITE_QUEUE_JOURNALS_MAX = 16 << 20, /* bytes in all, past which journals are dropped */
    WRITE_QUEUE_RUNS_MAX = 10000,        /* past which new runs are dropped */
};

typedef struct Buffer {
    uint8_t *data;
    size_t size;
} Buffer;

typedef struct PendingRun {
    RunId id;
    const RunFacts *facts;  /* if it has just opened; with content only if that is new */
    const OpenRun *adopted; /* with `facts`: what it had played on another server */
    bool has_gap;           /* some journal before `journal` was given up */
    bool is_closed, is_discarded;
    int64_t touched_at; /* 0 if only its close is new */
    Buffer journal, standing, checkpoint;
    size_t checkpoint_at; /* in `journal` */
} PendingRun;

/* Starts as {0}. */
typedef struct WriteQueue {
    PendingRun *entries; /* by id */
    size_t count;
    size_t journal_bytes;
    uint64_t lost_journals, lost_runs;
    Arena facts;
} WriteQueue;

/* As in Archive. These copy what they are given. The first gives false past the limit. */
bool write_queue_open(WriteQueue *queue, const RunFacts *facts);
void write_queue_append(WriteQueue *queue, RunId id, Bytes journal, const Standing *standing);
void write_queue_checkpoint(WriteQueue *queue, RunId id, Bytes checkpoint);
void write_queue_close(WriteQueue *queue, RunId id);
void write_queue_discard(WriteQueue *queue, RunId id);
/* After a discard and an open: the run begins with all this, in place of any copy on the disk. */
void write_queue_adopt(WriteQueue *queue, const OpenRun *run);
size_t write_queue_bytes(const WriteQueue *queue);
void write_queue_clear(WriteQueue *queue);

static inline Bytes buffer_bytes(Buffer buffer)
{
    return (Bytes){buffer.data, buffer.size};
}
