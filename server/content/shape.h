/* shape.h: tables that say what a JSON file may hold. Checking and the JSON Schema both read them.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Shape Shape;
typedef struct Value Value;
typedef struct Builder Builder;

typedef enum ShapeKind {
    SHAPE_RECORD,     /* an object with `keys` */
    SHAPE_VARIANT,    /* one of the records in `variants`, named by the key "type" */
    SHAPE_DICTIONARY, /* an object of up to `max` named `item`s */
    SHAPE_LIST,       /* of `min` to `max` `item`s */
    SHAPE_EITHER,     /* `item` or `other`, which are different JSON types */
    SHAPE_NUMBER,     /* from `min` to `max` */
    SHAPE_WHOLE,      /* likewise */
    SHAPE_TEXT,       /* of 1 to `max` bytes */
    SHAPE_CHOICE,     /* one of `choices`, in any letter case */
    SHAPE_FLAG,
    SHAPE_KIND_COUNT,
} ShapeKind;

/* A table of keys ends with a row that has no name. If that has `more`, the table goes on there. */
typedef struct Key {
    const char *name;
    const Shape *shape;
    const char *help;
    bool required;
    const struct Key *more;
} Key;

struct Shape {
    ShapeKind kind;
    const char *name; /* a variant's type; or, for a shape with many uses, its name in the schema */
    const char *help; /* a variant's */
    const char *unit; /* of a number, for messages; may be NULL */
    double min, max;
    const char *const *choices; /* ends with NULL */
    const Key *keys;
    const Shape *variants; /* ends with a row that has no name */
    const Shape *item, *other;
    /* A variant fills in the Command, Node or Volley that its table is about. May be NULL. */
    void (*compile)(Builder *builder, const Value *value, void *result);
};

#define REQUIRED .required = true
#define KEYS(...) ((const Key[]){__VA_ARGS__})
#define RECORD(...) (&(const Shape){.kind = SHAPE_RECORD, .keys = KEYS(__VA_ARGS__, {0})})
#define LIST(shape, low, high) \
    (&(const Shape){.kind = SHAPE_LIST, .item = (shape), .min = (low), .max = (high)})
#define EITHER(first, second) \
    (&(const Shape){.kind = SHAPE_EITHER, .item = (first), .other = (second)})
#define NUMBER(low, high) (&(const Shape){.kind = SHAPE_NUMBER, .min = (low), .max = (high)})
#define WHOLE(low, high) (&(const Shape){.kind = SHAPE_WHOLE, .min = (low), .max = (high)})
#define CHOICE(...) \
    (&(const Shape){.kind = SHAPE_CHOICE, .choices = (const char *const[]){__VA_ARGS__, NULL}})
#define FLAG (&(const Shape){.kind = SHAPE_FLAG})

static inline const Key *key_at(const Key *row)
{
    while (row != NULL && row->name == NULL) {
        row = row->more;
    }
    return row;
}

#define FOR_EACH_KEY(key, record) \
    for (const Key *(key) = key_at((record)->keys); (key) != NULL; (key) = key_at((key) + 1))
