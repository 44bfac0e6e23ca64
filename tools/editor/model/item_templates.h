/* item_templates.h: what the palette offers, and the new entry that each makes. */
#pragma once

#include "tools/editor/model/document.h"

typedef enum PaletteGroup {
    GROUP_OWN_ENEMIES,
    GROUP_ENEMIES,
    GROUP_POWER_UPS,
    GROUP_COMMANDS,
    GROUP_COUNT
} PaletteGroup;

typedef struct ItemTemplate {
    PaletteGroup group;
    CommandKind kind;
    bool is_wave;
    const char *name; /* of the enemy, the power-up or the command */
    const char *help;
    const Sprite *sprite; /* NULL for a command */
} ItemTemplate;

/* They point into the stage. `level` says which kinds are its own, and may be NULL. */
GArray *item_templates_list(const Stage *stage, const cJSON *level);
/*
 * Adds and selects an entry, as one step. A sprite is centred on `row` of the grid, as far as it
 * fits the playfield. NULL, or why it did not.
 */
const char *item_template_add(const ItemTemplate *item_template, const Stage *stage,
                              Document *document, double seconds, int row);
