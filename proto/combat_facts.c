#include "proto/combat_facts.h"

#include "proto/asset_codec.h"

enum { WEAPON_KIND_MAX = 63 };

void combat_facts_apply(CombatFacts *facts, const Change *change, const SeatStatus seats[SEAT_MAX])
{
    BodyId id = change->body;

    if (change->kind == CHANGE_ADD && id < ENEMY_MAX) {
        facts->health[id] = 1;
        facts->is_boss[id] = false;
    } else if (change->kind == CHANGE_ADD && id >= FIRST_SPECIAL) {
        facts->owners[id - FIRST_SPECIAL] = (SpecialOwner){PICKUP_KIND_COUNT, NO_SEAT};
    } else if (change->kind == CHANGE_ENEMY_HIT && change->flag && change->seat != NO_SEAT) {
        uint32_t damage = seats[change->seat].gun_damage;
        facts->health[id] -= damage < facts->health[id] ? damage : 0;
    } else if (change->kind == CHANGE_HEALTH) {
        facts->health[id] = (uint32_t)change->value;
        facts->is_boss[id] = change->flag;
    } else if (change->kind == CHANGE_OWNER) {
        facts->owners[id - FIRST_SPECIAL] = (SpecialOwner){change->field, change->seat};
    }
}

Change combat_facts_change(const CombatFacts *facts, BodyId id)
{
    if (id < ENEMY_MAX) {
        return (Change){CHANGE_HEALTH, id, .flag = facts->is_boss[id], .value = facts->health[id]};
    }
    SpecialOwner owner = facts->owners[id - FIRST_SPECIAL];
    return (Change){CHANGE_OWNER, id, .seat = owner.seat, .field = owner.kind};
}

void wire_weapons(Wire *wire, SpecialRules weapons[PICKUP_KIND_COUNT], const Assets *assets)
{
    int count = wire_range(wire, PICKUP_KIND_COUNT, 0, WEAPON_KIND_MAX);

    for (int kind = 0; kind < count; kind++) {
        SpecialRules unknown = {0};
        SpecialRules *weapon = kind < PICKUP_KIND_COUNT ? &weapons[kind] : &unknown;

        weapon->damage = (uint32_t)wire_number(wire, weapon->damage);
        if (weapon->damage != 0) {
            weapon->sprite = wire_sprite_id(wire, weapon->sprite, assets, false);
            weapon->speed = (Speed)wire_range(wire, weapon->speed, 0, SPEED_MAX);
        }
    }
}
