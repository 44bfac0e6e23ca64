/* row.h: one field of the inspector, and the edits that it makes. */
#pragma once

#include "shared/json/shape.h"
#include "tools/editor/model/document.h"

typedef enum RowKind {
    ROW_NUMBER,
    ROW_TEXT,
    ROW_CHOICE,  /* one of `choices` */
    ROW_NAME,    /* a text, for which `choices` has suggestions */
    ROW_JSON,    /* anything else, typed as JSON */
    ROW_HEADING, /* of the rows of an entry */
    ROW_LIST,    /* likewise, of a list for row_append(), or of named definitions */
    ROW_LONG,    /* JSON that is too long for a field */
    ROW_TREE,    /* a behaviour that is written out, and edited as an outline */
    ROW_ITEM,    /* likewise, of an item that an empty text removes */
} RowKind;

typedef struct Row {
    RowKind kind;
    int depth;
    bool required;
    bool present;
    bool takes_tree;    /* a behaviour, typed as JSON, in place of a name */
    bool mixed;         /* the selected entries differ here */
    const Shape *shape; /* NULL for a key that the loader does not know */
    const char *help;
    char **steps; /* keys and indexes, from an entry or the level down */
    char *place;  /* the same, as a problem's place has it: ".position.x" */
    char *label;
    char *text; /* "" for a key that is not there */
    GPtrArray *choices;
} Row;

/* The one of the shape's variants that the object's "type" names; else one with no keys. */
const Shape *row_variant(const Shape *shape, const cJSON *object);
bool row_shape_has_key(const Shape *shape, const char *name);

/* What to show while it is empty. Release it with g_free(). */
char *row_prompt(const Row *row);
/* NULL if the entry has no such value. */
cJSON *row_value(const Row *row, cJSON *level_entry);

/*
 * Each is one step, in every selected entry or else in the level. An empty text removes the value.
 * NULL, or why the text is rejected; release that with g_free().
 */
char *row_set(const Row *row, Document *document, const char *text);
void row_append(const Row *row, Document *document);
