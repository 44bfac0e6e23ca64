#include "server/rooms/change_log.h"

#include <assert.h>
#include <string.h>

static uint32_t start_of(const ChangeLog *log, uint32_t batch)
{
    return batch == log->next ? log->end : log->starts[batch % LOG_BATCH_MAX];
}

void change_log_add(ChangeLog *log, Tick world_tick, Change change)
{
    if (log->is_open && log->wire.used + CHANGE_BYTES_MAX > BATCH_BYTES_MAX) {
        change_log_seal(log);
    }
    if (!log->is_open) {
        log->is_open = true;
        log->wire = wire_writer(log->open + 1, BATCH_BYTES_MAX);
        log->coder = change_coder(world_tick, log->is_dense);
        wire_bits(&log->wire, world_tick, 16);
    }
    wire_change(&log->wire, &log->coder, &change);
}

void change_log_seal(ChangeLog *log)
{
    if (!log->is_open) {
        return;
    }
    wire_change(&log->wire, &log->coder, &(Change){.kind = CHANGE_END});
    log->open[0] = (uint8_t)wire_written(&log->wire).size;
    log->is_open = false;
    assert(!log->wire.failed);

    uint32_t size = 1U + log->open[0];
    while (log->next - log->oldest == LOG_BATCH_MAX ||
           log->end - start_of(log, log->oldest) + size > LOG_BYTES) {
        log->oldest++;
    }
    log->starts[log->next++ % LOG_BATCH_MAX] = log->end;
    for (uint32_t i = 0; i < size; i++) {
        log->bytes[log->end++ % LOG_BYTES] = log->open[i];
    }
}

void change_log_reset(ChangeLog *log)
{
    log->is_open = false;
    log->is_dense = true;
    log->oldest = ++log->next;
}

void change_log_make_plain(ChangeLog *log)
{
    if (log->is_dense) {
        change_log_seal(log);
        log->is_dense = false;
        log->plain_from = log->next;
    }
}

bool change_log_is_dense(const ChangeLog *log, uint32_t batch)
{
    return log->is_dense || log->next - batch > log->next - log->plain_from;
}

bool change_log_holds(const ChangeLog *log, uint32_t first)
{
    return log->next - first <= log->next - log->oldest;
}

int change_log_age(const ChangeLog *log, uint32_t batch, Tick world_tick)
{
    uint32_t start = start_of(log, batch);

    if (batch == log->next) {
        return 0;
    }
    unsigned low = log->bytes[(start + 1) % LOG_BYTES];
    unsigned high = log->bytes[(start + 2) % LOG_BYTES];
    return (uint16_t)(world_tick - (high << 8 | low));
}

size_t change_log_copy(const ChangeLog *log, uint32_t *first, uint8_t *buffer, size_t size)
{
    uint32_t from = start_of(log, *first);
    uint32_t last =
        !log->is_dense && change_log_is_dense(log, *first) ? log->plain_from : log->next;

    while (start_of(log, last) - from > size) {
        last--;
    }
    size_t total = start_of(log, last) - from;
    size_t before_wrap = LOG_BYTES - from % LOG_BYTES;
    before_wrap = before_wrap < total ? before_wrap : total;
    memcpy(buffer, &log->bytes[from % LOG_BYTES], before_wrap);
    memcpy(buffer + before_wrap, log->bytes, total - before_wrap);
    *first = last;
    return total;
}
