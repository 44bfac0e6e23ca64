/* value.h: JSON that has been checked against its shape, and knows where in its file it is. */
#pragma once

#include "shared/json/report.h"
#include "shared/json/shape.h"

#include <stdint.h>

/*
 * A value that does not fit its shape has been reported, and is left "broken". The readers below
 * treat it as absent, and accept NULL, so that compiling can go on and find the other errors.
 */
struct Value {
    const Value *parent;
    const Shape *shape; /* the variant or alternative that fitted; NULL if broken */
    const char *key;    /* NULL in a list; at the root, the file's name */
    const Value *items; /* of a list or an object */
    uint32_t count;
    union {
        double number; /* also a flag, or the index of a choice */
        const char *text;
    };
};

const Value *value_get(const Value *object, const char *key);
/* Even if broken. */
bool value_has(const Value *object, const char *key);
double value_number(const Value *object, const char *key, double otherwise);
uint32_t value_whole(const Value *object, const char *key, uint32_t otherwise);
bool value_flag(const Value *object, const char *key);
bool value_is(const Value *value, ShapeKind kind);
const Value *value_root(const Value *value);

/* The next sound item after `item`, or with NULL the first. */
const Value *value_next(const Value *list, const Value *item);

#define FOR_EACH_ITEM(item, list)                                      \
    for (const Value *(item) = value_next(list, NULL); (item) != NULL; \
         (item) = value_next(list, item))

__attribute__((format(printf, 3, 4))) void value_error(Report *report, const Value *value,
                                                       const char *format, ...);
__attribute__((format(printf, 3, 4))) void value_warn(Report *report, const Value *value,
                                                      const char *format, ...);
/* An error unless the record has exactly one of the two keys. */
void value_needs_one_of(Report *report, const Value *object, const char *key, const char *other);
