/* stencils.h: what the palette offers, and the new record that each makes. */
#pragma once

#include "tools/editor/model/document.h"

typedef enum Shelf { SHELF_ENEMIES, SHELF_POWER_UPS, SHELF_COMMANDS, SHELF_COUNT } Shelf;

typedef struct Stencil {
    Shelf shelf;
    CommandKind kind;
    bool is_wave;
    const char *name; /* of the enemy, the power-up or the command */
    const char *help;
    const Sprite *sprite; /* NULL for a command */
} Stencil;

/* They point into the stage. */
GArray *stencils_list(const Stage *stage);
/*
 * Adds and selects a record, as one step. A sprite is centred on `row` of the grid, as far as it
 * fits the playfield. NULL, or why it did not.
 */
const char *stencil_stamp(const Stencil *stencil, const Stage *stage, Document *document,
                          double seconds, int row);
