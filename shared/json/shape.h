/* shape.h: tables that say what a JSON file may hold. Checking and the JSON Schema both read them.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Shape Shape;
typedef struct Value Value;
typedef struct Builder Builder;

typedef enum ShapeKind {
    SHAPE_OBJECT,     /* an object with `keys` */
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
typedef struct Property {
    const char *name;
    const Shape *shape;
    const char *help;
    bool required;
    const struct Property *more;
} Property;

struct Shape {
    ShapeKind kind;
    const char *name; /* a variant's type; or, for a shape with many uses, its name in the schema */
    const char *help; /* a variant's */
    const char *unit; /* of a number, for messages; may be NULL */
    double min, max;
    bool has_later_range; /* a number whose true range depends on the file: its reader checks it */
    bool may_be_empty;    /* a text */
    const char *const *choices; /* ends with NULL */
    const Property *keys;
    const Shape *variants; /* ends with a row that has no name */
    const Shape *item, *other;
    /* A variant fills in the Command, Node or Volley that its table is about. May be NULL. */
    void (*compile)(Builder *builder, const Value *value, void *result);
};

#define REQUIRED .required = true
#define PROPERTIES(...) ((const Property[]){__VA_ARGS__})
#define OBJECT(...) (&(const Shape){.kind = SHAPE_OBJECT, .keys = PROPERTIES(__VA_ARGS__, {0})})
#define LIST(shape, low, high) \
    (&(const Shape){.kind = SHAPE_LIST, .item = (shape), .min = (low), .max = (high)})
#define NUMBER(low, high) (&(const Shape){.kind = SHAPE_NUMBER, .min = (low), .max = (high)})
#define WHOLE(low, high) (&(const Shape){.kind = SHAPE_WHOLE, .min = (low), .max = (high)})
#define CHOICE(...) \
    (&(const Shape){.kind = SHAPE_CHOICE, .choices = (const char *const[]){__VA_ARGS__, NULL}})
#define FLAG (&(const Shape){.kind = SHAPE_FLAG})

static inline const Property *property_at(const Property *row)
{
    while (row != NULL && row->name == NULL) {
        row = row->more;
    }
    return row;
}

#define FOR_EACH_PROPERTY(key, object)                                       \
    for (const Property *(key) = property_at((object)->keys); (key) != NULL; \
         (key) = property_at((key) + 1))
