#include "proto/combat_facts.h"

#include "proto/asset_codec.h"

enum { WEAPON_KIND_MAX = 63 };

void combat_facts_apply(CombatFacts *facts, const Change *change, const SeatStatus seats[SEAT_MAX])
{
    BodyId id = change->body;

    if (id >= ENEMY_MAX) {
        if (change->kind == CHANGE_ADD && id >= FIRST_SPECIAL) {
            facts->owners[id - FIRST_SPECIAL] = (SpecialOwner){PICKUP_KIND_COUNT, NO_SEAT};
        } else if (change->kind == CHANGE_OWNER) {
            facts->owners[id - FIRST_SPECIAL] = (SpecialOwner){change->field, change->seat};
        }
        return;
    }
    EnemyFacts *enemy = &facts->enemies[id];

    if (change->kind == CHANGE_ADD) {
        *enemy = (EnemyFacts){.health = 1, .carrier = NO_BODY};
    } else if (change->kind == CHANGE_ENEMY_HIT && change->flag && change->seat != NO_SEAT) {
        uint32_t damage = seats[change->seat].gun_damage;
        enemy->health -= damage < enemy->health ? damage : 0;
    } else if (change->kind == CHANGE_HEALTH) {
        enemy->health = (uint32_t)change->value;
        enemy->is_boss = change->flag;
    } else if (change->kind == CHANGE_OWNER) {
        enemy->carrier = (BodyId)change->value;
        enemy->is_weak_point = change->flag;
    }
}

Change combat_facts_health(BodyId id, EnemyFacts enemy)
{
    return (Change){CHANGE_HEALTH, id, .flag = enemy.is_boss, .value = enemy.health};
}

Change combat_facts_carrier(BodyId id, EnemyFacts enemy)
{
    return (Change){CHANGE_OWNER, id, .flag = enemy.is_weak_point, .value = enemy.carrier};
}

Change combat_facts_owner(BodyId id, SpecialOwner owner)
{
    return (Change){CHANGE_OWNER, id, .seat = owner.seat, .field = owner.kind};
}

void wire_weapons(Wire *wire, Weapons *weapons, const Assets *assets)
{
    int count = wire_range(wire, PICKUP_KIND_COUNT, 0, WEAPON_KIND_MAX);

    for (int kind = 0; kind < count; kind++) {
        SpecialRules unknown = {0};
        SpecialRules *weapon = kind < PICKUP_KIND_COUNT ? &weapons->specials[kind] : &unknown;

        weapon->damage = (uint32_t)wire_number(wire, weapon->damage);
        if (weapon->damage != 0) {
            weapon->sprite = wire_sprite_id(wire, weapon->sprite, assets, false);
            weapon->speed = (Speed)wire_range(wire, weapon->speed, 0, SPEED_MAX);
        }
    }
    /* Some replays end here. */
    for (int kind = 0;
         kind < min_int(count, PICKUP_KIND_COUNT) && (!wire->reading || wire_rest(wire).size > 0);
         kind++) {
        SpecialRules *weapon = &weapons->specials[kind];

        weapons->pickup_sprites[kind] =
            (SpriteId)wire_bits(wire, weapons->pickup_sprites[kind], 16);
        weapon->charges = (uint32_t)wire_number(wire, weapon->charges);
    }
}

PickupKind weapons_find_pickup(const Weapons *weapons, SpriteId sprite)
{
    PickupKind kind = 0;

    while (kind < PICKUP_KIND_COUNT &&
           (weapons->specials[kind].charges == 0 || weapons->pickup_sprites[kind] != sprite)) {
        kind++;
    }
    return kind;
}
