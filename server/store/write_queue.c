#include "server/store/write_queue.h"

#include "server/store/sql.h"
#include "server/store/standing_codec.h"

#include <stdlib.h>
#include <string.h>

enum { GROWTH = 64 };

static void buffer_add(Buffer *buffer, Bytes bytes)
{
    if (bytes.size > 0) {
        buffer->data = reallocate(buffer->data, buffer->size + bytes.size, 1);
        memcpy(buffer->data + buffer->size, bytes.data, bytes.size);
        buffer->size += bytes.size;
    }
}

static void buffer_clear(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

/* NULL past the limit. */
static PendingRun *entry_for(WriteQueue *queue, RunId id)
{
    size_t low = 0;

    for (size_t high = queue->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (queue->entries[middle].id == id) {
            return &queue->entries[middle];
        }
        if (queue->entries[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (queue->count == WRITE_QUEUE_RUNS_MAX) {
        return NULL;
    }
    if (queue->count % GROWTH == 0) {
        queue->entries = reallocate(queue->entries, queue->count + GROWTH, sizeof(PendingRun));
    }
    PendingRun *entry = &queue->entries[low];
    memmove(entry + 1, entry, (queue->count++ - low) * sizeof *entry);
    *entry = (PendingRun){.id = id};
    return entry;
}

static Bytes copy_bytes(Arena *arena, Bytes bytes)
{
    return (Bytes){arena_copy(arena, bytes.data, bytes.size, 1), bytes.size};
}

bool write_queue_open(WriteQueue *queue, const RunFacts *facts)
{
    PendingRun *entry = entry_for(queue, facts->id);
    Arena *arena = &queue->facts;

    if (entry == NULL) {
        queue->lost_runs++;
        return false;
    }
    RunFacts *copy = arena_copy(arena, facts, 1, sizeof *facts);
    copy->room = arena_copy_text(arena, facts->room);
    copy->level = arena_copy_text(arena, facts->level);
    /* A run that opens twice in one batch may have brought content that others count on. */
    copy->content = entry->facts != NULL && facts->content.size == 0
                        ? entry->facts->content
                        : copy_bytes(arena, facts->content);
    entry->facts = copy;
    entry->touched_at = sql_now();
    return true;
}

static void drop_journal(WriteQueue *queue, PendingRun *entry)
{
    queue->journal_bytes -= entry->journal.size;
    buffer_clear(&entry->journal);
}

void write_queue_append(WriteQueue *queue, RunId id, Bytes journal, const Standing *standing)
{
    PendingRun *entry = entry_for(queue, id);
    uint8_t encoded[STANDING_BYTES_MAX];

    if (entry == NULL) {
        return;
    }
    entry->touched_at = sql_now();
    entry->standing.size = 0;
    buffer_add(&entry->standing, standing_encode(standing, encoded));

    if (queue->journal_bytes + journal.size > WRITE_QUEUE_JOURNALS_MAX) {
        queue->lost_journals += !entry->has_gap;
        entry->has_gap = true;
        drop_journal(queue, entry);
        buffer_clear(&entry->checkpoint);
    }
    /* After a gap, a journal is only good for going on from a later checkpoint. */
    if (!entry->has_gap || entry->checkpoint.size > 0) {
        buffer_add(&entry->journal, journal);
        queue->journal_bytes += journal.size;
    }
}

void write_queue_checkpoint(WriteQueue *queue, RunId id, Bytes checkpoint)
{
    PendingRun *entry = entry_for(queue, id);

    if (entry != NULL) {
        entry->checkpoint.size = 0;
        buffer_add(&entry->checkpoint, checkpoint);
        entry->checkpoint_at = entry->journal.size;
    }
}

void write_queue_close(WriteQueue *queue, RunId id)
{
    PendingRun *entry = entry_for(queue, id);

    if (entry != NULL) {
        entry->is_closed = true;
        entry->touched_at = sql_now();
        buffer_clear(&entry->checkpoint);
    }
}

void write_queue_discard(WriteQueue *queue, RunId id)
{
    PendingRun *entry = entry_for(queue, id);

    if (entry != NULL) {
        entry->is_discarded = true;
        drop_journal(queue, entry);
        buffer_clear(&entry->standing);
        buffer_clear(&entry->checkpoint);
    }
}

void write_queue_adopt(WriteQueue *queue, const OpenRun *run)
{
    PendingRun *entry = entry_for(queue, run->facts.id);
    OpenRun copy = {
        .standing = copy_bytes(&queue->facts, run->standing),
        .checkpoint = copy_bytes(&queue->facts, run->checkpoint),
        .checkpoint_at = run->checkpoint_at,
        .journal = copy_bytes(&queue->facts, run->journal),
        .has_gap = run->has_gap,
    };

    if (entry != NULL) {
        entry->adopted = arena_copy(&queue->facts, &copy, 1, sizeof copy);
        entry->is_discarded = entry->is_closed = entry->has_gap = false;
    }
}

size_t write_queue_bytes(const WriteQueue *queue)
{
    size_t bytes = queue->journal_bytes;

    for (size_t i = 0; i < queue->count; i++) {
        bytes += queue->entries[i].standing.size + queue->entries[i].checkpoint.size;
    }
    return bytes;
}

void write_queue_clear(WriteQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++) {
        buffer_clear(&queue->entries[i].journal);
        buffer_clear(&queue->entries[i].standing);
        buffer_clear(&queue->entries[i].checkpoint);
    }
    free(queue->entries);
    arena_free(&queue->facts);
    *queue = (WriteQueue){0};
}
