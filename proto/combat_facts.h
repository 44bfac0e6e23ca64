/* combat_facts.h: what a client needs, beyond the scene, to predict what weapons will do. */
#pragma once

#include "proto/changes.h"
#include "shared/special_flight.h"

typedef struct SpecialOwner {
    uint8_t kind; /* a PickupKind, or PICKUP_KIND_COUNT until it is told */
    uint8_t seat;
} SpecialOwner;

/* By PickupKind. */
typedef struct Weapons {
    SpecialRules specials[PICKUP_KIND_COUNT];
    SpriteId pickup_sprites[PICKUP_KIND_COUNT];
} Weapons;

/* Meaningful only for live bodies. A room keeps one too, and sends only what it gets wrong. */
typedef struct CombatFacts {
    EnemyFacts enemies[ENEMY_MAX];
    SpecialOwner owners[SPECIAL_MAX];
} CombatFacts;

/* Takes every valid change in turn. `seats` are as the changes before it left them. */
void combat_facts_apply(CombatFacts *facts, const Change *change, const SeatStatus seats[SEAT_MAX]);
/* The changes that tell them. */
Change combat_facts_health(BodyId id, EnemyFacts enemy);
Change combat_facts_carrier(BodyId id, EnemyFacts enemy);
Change combat_facts_owner(BodyId id, SpecialOwner owner);

/* Follows the assets in their message. A kind that is not listed keeps a damage of 0. */
void wire_weapons(Wire *wire, Weapons *weapons, const Assets *assets);
/* The special that a pickup gives, or PICKUP_KIND_COUNT for none. */
PickupKind weapons_find_pickup(const Weapons *weapons, SpriteId sprite);
