#include "proto/wire.h"

#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

enum { NUMBER_GROUP_BITS = 7, SMALL_GROUP_BITS = 4 };

Wire wire_reader(Bytes bytes)
{
    return (Wire){.in = bytes.data, .size = bytes.size, .reading = true};
}

Wire wire_writer(uint8_t *buffer, size_t size)
{
    return (Wire){.out = buffer, .size = size};
}

Wire wire_growing(void)
{
    return (Wire){.grows = true};
}

void wire_free(Wire *wire)
{
    free(wire->out);
    *wire = wire_growing();
}

void wire_require(Wire *wire, bool holds)
{
    wire->failed = wire->failed || !holds;
}

static bool make_room(Wire *wire, size_t bytes)
{
    enum { FIRST_BYTES = 256 };

    if (wire->size - wire->used >= bytes) {
        return true;
    }
    if (wire->grows) {
        wire->size += wire->size / 2 + bytes + FIRST_BYTES;
        wire->out = reallocate(wire->out, wire->size, 1);
    }
    wire_require(wire, wire->grows);
    return wire->grows;
}

/* Apart, so that the many calls which fill no byte, or have room for it, stay short. */
__attribute__((noinline)) static void write_pending_slowly(Wire *wire)
{
    for (; wire->pending_count >= 8; wire->pending_count -= 8, wire->pending >>= 8) {
        if (make_room(wire, 1)) {
            wire->out[wire->used++] = (uint8_t)wire->pending;
        }
    }
}

static inline void write_bits(Wire *wire, uint64_t value, int count)
{
    uint64_t pending = wire->pending | value << wire->pending_count;
    int pending_count = wire->pending_count + count;
    size_t used = wire->used;

    for (uint8_t *out = wire->out; pending_count >= 8 && used < wire->size;
         pending_count -= 8, pending >>= 8) {
        out[used++] = (uint8_t)pending;
    }
    wire->pending = pending;
    wire->pending_count = pending_count;
    wire->used = used;
    if (pending_count >= 8) {
        write_pending_slowly(wire);
    }
}

static inline uint64_t read_bits(Wire *wire, int count)
{
    for (; wire->pending_count < count && wire->used < wire->size; wire->pending_count += 8) {
        wire->pending |= (uint64_t)wire->in[wire->used++] << wire->pending_count;
    }
    if (wire->failed || wire->pending_count < count) {
        wire->failed = true;
        return 0;
    }
    uint64_t value = wire->pending;
    wire->pending >>= count;
    wire->pending_count -= count;
    return value;
}

static inline uint32_t transfer_bits(Wire *wire, uint32_t value, int count)
{
    uint64_t mask = (UINT64_C(1) << count) - 1;

    if (wire->reading) {
        return (uint32_t)(read_bits(wire, count) & mask);
    }
    write_bits(wire, value & mask, count);
    return (uint32_t)(value & mask);
}

uint32_t wire_bits(Wire *wire, uint32_t value, int count)
{
    return transfer_bits(wire, value, count);
}

bool wire_flag(Wire *wire, bool value)
{
    return transfer_bits(wire, value, 1) != 0;
}

int wire_range(Wire *wire, int value, int low, int high)
{
    uint32_t span = (uint32_t)(high - low);
    uint32_t offset = (uint32_t)value - (uint32_t)low;

    wire_require(wire, wire->reading || offset <= span);
    offset = transfer_bits(wire, offset, span == 0 ? 0 : 32 - __builtin_clz(span));
    wire_require(wire, offset <= span);
    return wire->failed ? low : low + (int)offset;
}

static inline uint64_t transfer_groups(Wire *wire, uint64_t value, int group_bits)
{
    uint32_t more = 1U << group_bits;
    uint64_t result = 0;

    for (int shift = 0; shift < 64; shift += group_bits) {
        uint64_t rest = value >> shift;
        uint32_t group =
            wire_bits(wire, (uint32_t)(rest % more) | (rest >= more ? more : 0), group_bits + 1);
        result |= (uint64_t)(group % more) << shift;
        if (group < more) {
            return wire->failed ? 0 : result;
        }
    }
    wire->failed = true;
    return 0;
}

uint64_t wire_number(Wire *wire, uint64_t value)
{
    return transfer_groups(wire, value, NUMBER_GROUP_BITS);
}

static inline int64_t transfer_signed(Wire *wire, int64_t value, int group_bits)
{
    uint64_t doubled = (uint64_t)value << 1;
    uint64_t folded = transfer_groups(wire, value < 0 ? ~doubled : doubled, group_bits);
    return (int64_t)(folded % 2 == 1 ? ~(folded >> 1) : folded >> 1);
}

int64_t wire_signed(Wire *wire, int64_t value)
{
    return transfer_signed(wire, value, NUMBER_GROUP_BITS);
}

int64_t wire_short_signed(Wire *wire, int64_t value)
{
    return transfer_signed(wire, value, SMALL_GROUP_BITS);
}

void wire_text(Wire *wire, char *text, size_t size)
{
    size_t length = (size_t)wire_range(wire, wire->reading ? 0 : (int)strlen(text), 0, UINT8_MAX);

    wire_require(wire, length < size);
    /* A word at a time, since a level's assets may hold megabytes of text. */
    for (size_t i = 0; i < length && !wire->failed; i += sizeof(uint32_t)) {
        size_t count = length - i < sizeof(uint32_t) ? length - i : sizeof(uint32_t);
        uint32_t word = 0;

        for (size_t j = 0; !wire->reading && j < count; j++) {
            word |= (uint32_t)(uint8_t)text[i + j] << 8 * j;
        }
        word = transfer_bits(wire, word, 8 * (int)count);
        for (size_t j = 0; wire->reading && j < count; j++) {
            text[i + j] = (char)(word >> 8 * j);
        }
    }
    wire_require(wire, wire->failed || strnlen(text, length) == length);
    if (wire->reading) {
        text[wire->failed ? 0 : length] = '\0';
    }
}

void wire_align(Wire *wire)
{
    wire_bits(wire, 0, wire->reading ? wire->pending_count : (8 - wire->pending_count) % 8);
}

Bytes wire_bytes(Wire *wire, Bytes bytes)
{
    wire_align(wire);
    uint64_t size = wire_number(wire, bytes.size);

    if (wire->reading) {
        wire_require(wire, size <= wire->size - wire->used);
        bytes = (Bytes){wire_rest(wire).data, wire->failed ? 0 : (size_t)size};
        wire->used += bytes.size;
    } else if (bytes.size > 0 && make_room(wire, bytes.size)) {
        memcpy(wire->out + wire->used, bytes.data, bytes.size);
        wire->used += bytes.size;
    }
    return bytes;
}

Bytes wire_written(Wire *wire)
{
    wire_align(wire);
    return (Bytes){wire->out, wire->used};
}

Bytes wire_rest(const Wire *wire)
{
    /* Empty bytes may be NULL, and even adding 0 to NULL is undefined. */
    return (Bytes){wire->used == 0 ? wire->in : wire->in + wire->used, wire->size - wire->used};
}
