#include "server/store/backlog.h"

#include "server/store/sql.h"
#include "server/store/standing.h"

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
static Entry *entry_for(Backlog *backlog, RunId id)
{
    size_t low = 0;

    for (size_t high = backlog->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (backlog->entries[middle].id == id) {
            return &backlog->entries[middle];
        }
        if (backlog->entries[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (backlog->count == BACKLOG_RUNS_MAX) {
        return NULL;
    }
    if (backlog->count % GROWTH == 0) {
        backlog->entries = reallocate(backlog->entries, backlog->count + GROWTH, sizeof(Entry));
    }
    Entry *entry = &backlog->entries[low];
    memmove(entry + 1, entry, (backlog->count++ - low) * sizeof *entry);
    *entry = (Entry){.id = id};
    return entry;
}

bool backlog_open(Backlog *backlog, const RunFacts *facts)
{
    Entry *entry = entry_for(backlog, facts->id);
    Arena *arena = &backlog->facts;

    if (entry == NULL) {
        backlog->lost_runs++;
        return false;
    }
    RunFacts *copy = arena_copy(arena, facts, 1, sizeof *facts);
    copy->room = arena_copy_text(arena, facts->room);
    copy->level = arena_copy_text(arena, facts->level);
    copy->content.data = arena_copy(arena, facts->content.data, facts->content.size, 1);
    entry->facts = copy;
    entry->touched_at = sql_now();
    return true;
}

static void drop_journal(Backlog *backlog, Entry *entry)
{
    backlog->journal_bytes -= entry->journal.size;
    buffer_clear(&entry->journal);
}

void backlog_append(Backlog *backlog, RunId id, Bytes journal, const Standing *standing)
{
    Entry *entry = entry_for(backlog, id);
    uint8_t encoded[STANDING_BYTES_MAX];

    if (entry == NULL) {
        return;
    }
    entry->touched_at = sql_now();
    entry->standing.size = 0;
    buffer_add(&entry->standing, standing_encode(standing, encoded));

    if (backlog->journal_bytes + journal.size > BACKLOG_JOURNALS_MAX) {
        backlog->lost_journals += !entry->has_gap;
        entry->has_gap = true;
        drop_journal(backlog, entry);
        buffer_clear(&entry->checkpoint);
    }
    /* After a gap, a journal is only good for going on from a later checkpoint. */
    if (!entry->has_gap || entry->checkpoint.size > 0) {
        buffer_add(&entry->journal, journal);
        backlog->journal_bytes += journal.size;
    }
}

void backlog_checkpoint(Backlog *backlog, RunId id, Bytes checkpoint)
{
    Entry *entry = entry_for(backlog, id);

    if (entry != NULL) {
        entry->checkpoint.size = 0;
        buffer_add(&entry->checkpoint, checkpoint);
        entry->checkpoint_at = entry->journal.size;
    }
}

void backlog_close(Backlog *backlog, RunId id)
{
    Entry *entry = entry_for(backlog, id);

    if (entry != NULL) {
        entry->is_closed = true;
        buffer_clear(&entry->checkpoint);
    }
}

size_t backlog_bytes(const Backlog *backlog)
{
    size_t bytes = backlog->journal_bytes;

    for (size_t i = 0; i < backlog->count; i++) {
        bytes += backlog->entries[i].standing.size + backlog->entries[i].checkpoint.size;
    }
    return bytes;
}

void backlog_clear(Backlog *backlog)
{
    for (size_t i = 0; i < backlog->count; i++) {
        buffer_clear(&backlog->entries[i].journal);
        buffer_clear(&backlog->entries[i].standing);
        buffer_clear(&backlog->entries[i].checkpoint);
    }
    free(backlog->entries);
    arena_free(&backlog->facts);
    *backlog = (Backlog){0};
}
