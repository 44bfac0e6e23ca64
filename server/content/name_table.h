/* name_table.h: the sprites, enemies or behaviours that a stage can refer to, in any letter case.
 */
#pragma once

#include "server/sim/definitions.h"
#include "shared/json/value.h"

enum { NAME_COUNT_MAX = 1024 };

/* Sorted by name. A definition's place here is its index in the stage. */
typedef struct NameTable {
    const char *what; /* "sprite" and so on */
    uint32_t count;
    const Value *definitions[NAME_COUNT_MAX]; /* some may be broken */
} NameTable;

/* Adds a dictionary's entries, each in place of an earlier one of its name. It may be NULL. */
void name_table_add(NameTable *names, const Value *dictionary, Report *report);
/* NO_INDEX after reporting at `place` that there is no such name. */
Index name_table_require(const NameTable *names, const char *name, const Value *place,
                         Report *report);
/* The same for a text value, and NO_INDEX for NULL. */
Index name_table_resolve(const NameTable *names, const Value *name, Report *report);
