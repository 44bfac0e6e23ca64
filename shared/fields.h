/* fields.h: a struct's integers as a table, so that one loop can hash, compare or send them. */
#pragma once

#include "shared/numbers.h"

typedef struct Field {
    uint16_t offset;
    uint8_t size; /* 1, 2, 4 or 8 */
} Field;

typedef struct Fields {
    const Field *items;
    size_t count;
} Fields;

#define FIELD(Type, member)                                    \
    {                                                          \
        offsetof(Type, member), sizeof(((Type *)NULL)->member) \
    }

/* Signed fields are read as their bit patterns. */
uint64_t field_get(const void *object, Field field);
void field_set(void *object, Field field, uint64_t value);
uint64_t fields_hash(uint64_t hash, const void *object, Fields fields);

/* A field's place in these tables is its number in the protocol. */
extern const Fields run_status_fields;
extern const Fields seat_status_fields;
/* The leading ones, which 0.1.0 had. Only they are in a scene's checksum. */
extern const Fields run_status_fields_1, seat_status_fields_1;
extern const Fields pause_fields;
extern const Fields motion_fields;
