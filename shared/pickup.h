/* pickup.h: the kinds of pickup. A special weapon goes by the pickup that gives it. */
#pragma once

#include "shared/tick.h"

/* How a special weapon behaves. Its sprite, speed, damage and charges are content. */
typedef struct SpecialType {
    const char *icon;    /* in the HUD: five rows of five. NULL for a pickup that is no weapon */
    uint32_t life_ticks; /* 0 until it leaves the field */
    bool spans_field;    /* starts at the top of the playfield, wherever the ship is */
    bool stands_still;
    bool homes;
    bool ends_on_hit;
    bool stops_bullets;
} SpecialType;

/* A row: the enumerator, its name in files, its SpecialType. Numbers are stored: add at the end. */
#define PICKUP_KINDS(ROW)                                                                 \
    ROW(PICKUP_LINE, "line", "#.#.. #.##. #.### #.##. #.#..", .spans_field = true,        \
        .stops_bullets = true)                                                            \
    ROW(PICKUP_MISSILE, "missile", "..... ##... .#### ##... .....", 5 * TICKS_PER_SECOND, \
        .homes = true, .ends_on_hit = true)                                               \
    ROW(PICKUP_LASER, "laser", "#.... .#... ##### .#... #....", TICKS_PER_SECOND * 2 / 3, \
        .stands_still = true, .stops_bullets = true)                                      \
    ROW(PICKUP_LIFE, "life", NULL)                                                        \
    ROW(PICKUP_GEM, "gem", NULL)                                                          \
    ROW(PICKUP_ANY_SPECIAL, "special", NULL) /* drawn by chance as it appears */          \
    ROW(PICKUP_GUN, "gun", NULL)

#define PICKUP_ENUMERATOR(kind, ...) kind,
typedef enum PickupKind { PICKUP_KINDS(PICKUP_ENUMERATOR) PICKUP_KIND_COUNT } PickupKind;

/* Ends with NULL. */
extern const char *const pickup_names[PICKUP_KIND_COUNT + 1];
/* NULL unless `kind`, which may be any number, is a special weapon. */
const SpecialType *special_type(uint32_t kind);

static inline const char *pickup_name(PickupKind kind)
{
    return pickup_names[kind];
}
