/* wire.h: a stream of bits. The same calls write or read, so each message is described once. */
#pragma once

#include "proto/protocol.h"

#include <stdbool.h>

/* A stream that has failed stays failed, and its reads give the least value allowed. */
typedef struct Wire {
    const uint8_t *in;
    uint8_t *out;
    size_t size, used; /* in bytes */
    uint64_t pending;  /* bits between the bytes and the caller, lowest first */
    int pending_count;
    bool reading;
    bool grows;
    bool failed;
} Wire;

Wire wire_reader(Bytes bytes);
Wire wire_writer(uint8_t *buffer, size_t size);
/* A writer that allocates as it goes, until wire_free(). */
Wire wire_growing(void);
void wire_free(Wire *wire);

/* Each of these writes `value` and returns it, or ignores it and returns what it read. */
uint32_t wire_bits(Wire *wire, uint32_t value, int count);
bool wire_flag(Wire *wire, bool value);
/* In as few bits as the range needs. A value outside it fails the stream. */
int wire_range(Wire *wire, int value, int low, int high);
/* In groups of seven bits, so that small values are short. */
uint64_t wire_number(Wire *wire, uint64_t value);
int64_t wire_signed(Wire *wire, int64_t value);
/* Signed, in groups of four bits. */
int64_t wire_short_signed(Wire *wire, int64_t value);
/* Up to 255 bytes, none of them 0. `size` is the buffer's, with room for the terminator. */
void wire_text(Wire *wire, char *text, size_t size);
/* A size, and then that many whole bytes. A reader's result points into its stream. */
Bytes wire_bytes(Wire *wire, Bytes bytes);
/* Moves on to the start of a byte. */
void wire_align(Wire *wire);

/* Fails the stream unless `holds` is true. */
void wire_require(Wire *wire, bool holds);
/* Pads a writer to a whole byte, and gives all that it holds. */
Bytes wire_written(Wire *wire);
/* A reader's bytes after the one that it is in. */
Bytes wire_rest(const Wire *wire);
