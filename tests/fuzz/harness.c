#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

enum { SEPARATOR_BYTES = sizeof CHUNK_SEPARATOR - 1 };

bool chunk_next(FuzzChunk *chunk, Bytes *rest)
{
    free((void *)chunk->body.data);
    *chunk = (FuzzChunk){0};
    if (rest->size == 0) {
        return false;
    }
    const uint8_t *body = rest->data + 1;
    const uint8_t *end = rest->data + rest->size;
    const uint8_t *separator = memmem(body, rest->size - 1, CHUNK_SEPARATOR, SEPARATOR_BYTES);
    const uint8_t *next = separator == NULL ? end : separator + SEPARATOR_BYTES;
    size_t size = (size_t)((separator == NULL ? end : separator) - body);

    *chunk = (FuzzChunk){rest->data[0], {memcpy(allocate(size, 1), body, size), size}};
    *rest = (Bytes){next, (size_t)(end - next)};
    return true;
}

void bytes_append(Wire *wire, Bytes bytes)
{
    if (bytes.size > 0) {
        wire->size = wire->used + bytes.size;
        wire->out = reallocate(wire->out, wire->size, 1);
        memcpy(wire->out + wire->used, bytes.data, bytes.size);
        wire->used = wire->size;
    }
}

void chunk_write(Wire *input, uint8_t mark, Bytes body)
{
    if (input->used > 0) {
        bytes_append(input, (Bytes){(const uint8_t *)CHUNK_SEPARATOR, SEPARATOR_BYTES});
    }
    bytes_append(input, (Bytes){&mark, 1});
    bytes_append(input, body);
}

void require(bool holds, const char *text)
{
    if (!holds) {
        fprintf(stderr, "ERROR: broken promise: %s\n", text);
        abort();
    }
}

LobbyDef shipped_lobby(void)
{
    static Content *content; /* static, since libFuzzer passes a target no context */

    if (content == NULL) {
        Report report = {0};
        content = content_load(&(ContentSources){.shipped_dir = LEVELS_DIR}, NULL, &report);
        REQUIRE(content != NULL);
        report_free(&report);
    }
    return (LobbyDef){.content = content,
                      .seed = 555,
                      .start_wave = 1,
                      .lives = DEFAULT_LIVES,
                      .room_size = SEAT_MAX,
                      .max_clients = 256};
}

void play_briefly(ContentBundle *bundle, RunDef def)
{
    enum { FLIGHT_TICKS = 8 * TICKS_PER_SECOND, INPUT_HOLD_TICKS = 20, SHIPS = 2 };
    Events *events = allocate(1, sizeof *events);
    Random random = {0};
    Run run = {0};

    run_begin(&run, def, bundle, events);
    for (int seat = 0; seat < SHIPS; seat++) {
        run_apply(&run, &(Record){RECORD_JOIN, .seat = seat, .identity = {{(uint8_t)seat}}});
    }
    for (int tick = 0; tick < FLIGHT_TICKS && !world_is_finished(run.world); tick++) {
        for (int seat = 0; seat < SHIPS && tick % INPUT_HOLD_TICKS == 0; seat++) {
            run.inputs[seat] = (Input){.buttons = (uint8_t)random_below(&random, BUTTON_PAUSE),
                                       .buy_item = (uint8_t)random_below(&random, SHOP_ITEM_COUNT),
                                       .buy_level = 1};
        }
        run_step(&run);
    }
    run_check(&run);
    run_free(&run);
    free(events);
}

static KeptRun *find_kept(MemoryArchive *memory, RunId id)
{
    for (int i = 0; i < memory->count; i++) {
        if (memory->runs[i].id == id) {
            return &memory->runs[i];
        }
    }
    return NULL;
}

static void keep_open(void *context, const RunFacts *facts)
{
    MemoryArchive *memory = context;

    if (memory->count < KEPT_MAX) {
        KeptRun *run = &memory->runs[memory->count++];
        *run = (KeptRun){.id = facts->id, .mode = facts->mode, .is_open = true};
        bytes_append(&run->content, facts->content);
    }
}

static void keep_append(void *context, RunId id, Bytes journal, const Standing *standing)
{
    KeptRun *run = find_kept(context, id);

    (void)standing;
    if (run != NULL) {
        REQUIRE(run->is_open);
        bytes_append(&run->journal, journal);
    }
}

static void keep_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    KeptRun *run = find_kept(context, id);

    if (run != NULL) {
        wire_free(&run->checkpoint);
        bytes_append(&run->checkpoint, checkpoint);
        run->tail_from = run->journal.used;
    }
}

static void keep_close(void *context, RunId id)
{
    KeptRun *run = find_kept(context, id);

    if (run != NULL) {
        run->is_open = false;
    }
}

Archive memory_archive(MemoryArchive *memory)
{
    return (Archive){memory, keep_open, keep_append, keep_checkpoint, keep_close, keep_close};
}

SavedRun kept_as_saved(KeptRun *run)
{
    return (SavedRun){run->id,
                      wire_written(&run->content),
                      wire_written(&run->checkpoint),
                      {run->journal.out + run->tail_from, run->journal.used - run->tail_from},
                      .has_bots = false};
}

void memory_archive_free(MemoryArchive *memory)
{
    for (int i = 0; i < memory->count; i++) {
        wire_free(&memory->runs[i].content);
        wire_free(&memory->runs[i].journal);
        wire_free(&memory->runs[i].checkpoint);
    }
}
