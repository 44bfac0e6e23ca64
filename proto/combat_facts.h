/* combat_facts.h: what a client needs, beyond the scene, to predict what weapons will do. */
#pragma once

#include "proto/changes.h"
#include "shared/special_flight.h"

typedef struct SpecialOwner {
    uint8_t kind; /* a PickupKind, or PICKUP_KIND_COUNT until it is told */
    uint8_t seat;
} SpecialOwner;

/* Meaningful only for live bodies. A room keeps one too, and sends only what it gets wrong. */
typedef struct CombatFacts {
    uint32_t health[ENEMY_MAX];
    bool is_boss[ENEMY_MAX];
    SpecialOwner owners[SPECIAL_MAX];
} CombatFacts;

/* Takes every valid change in turn. `seats` are as the changes before it left them. */
void combat_facts_apply(CombatFacts *facts, const Change *change, const SeatStatus seats[SEAT_MAX]);
/* The change that tells a live enemy's or special's facts. */
Change combat_facts_change(const CombatFacts *facts, BodyId id);

/* Follows the assets in their message. A kind that is not listed keeps a damage of 0. */
void wire_weapons(Wire *wire, SpecialRules weapons[PICKUP_KIND_COUNT], const Assets *assets);
