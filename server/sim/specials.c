#include "server/sim/specials.h"

#include "server/sim/bodies.h"
#include "server/sim/enemies.h"

static uint64_t bit_of(BodyId special)
{
    return UINT64_C(1) << (special - FIRST_SPECIAL);
}

bool specials_launch(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];
    BodyId id = status->special_count == 0 ? NO_BODY : bodies_reserve(world, BODY_SPECIAL);
    PickupKind kind = status->special;

    if (id == NO_BODY) {
        return false;
    }
    const SpecialRules *rules = &world->stage->rules.specials[kind];
    status->special_count--;
    world->specials[id - FIRST_SPECIAL] = (SpecialShot){(uint8_t)kind, (uint8_t)seat};
    FOR_EACH_BODY (enemy, &world->scene, BODY_ENEMY) {
        world->enemies[enemy].struck_by &= ~bit_of(id);
    }
    bodies_add(world, (Event){.kind = EVENT_SPECIAL,
                              .body = id,
                              .seat = (uint8_t)seat,
                              .value = kind,
                              .sprite = rules->sprite,
                              .motion = special_launch_motion(
                                  special_type(kind), rules, world_assets(world),
                                  ship_position(&world->players[seat].ship), world->tick)});
    return true;
}

void specials_step(World *world)
{
    FOR_EACH_BODY (id, &world->scene, BODY_SPECIAL) {
        const Body *body = &world->scene.bodies[id];
        const SpecialType *type = special_type(world->specials[id - FIRST_SPECIAL].kind);
        Motion course;

        if (special_is_spent(type, body, world_assets(world), world->tick)) {
            bodies_discard(world, id);
        } else if (special_turns(type, body, &world->scene, world_assets(world), world->tick,
                                 &course)) {
            bodies_steer(world, id, course);
        }
    }
}

void specials_strike(World *world, BodyId special, BodyId enemy)
{
    SpecialShot shot = world->specials[special - FIRST_SPECIAL];

    if (world->enemies[enemy].struck_by & bit_of(special)) {
        return;
    }
    world->enemies[enemy].struck_by |= bit_of(special);
    enemies_damage(world, enemy, world->stage->rules.specials[shot.kind].damage, shot.seat, false);
    if (special_type(shot.kind)->ends_on_hit) {
        bodies_discard(world, special);
    }
}

bool specials_stop_bullets(const World *world, BodyId special)
{
    return special_type(world->specials[special - FIRST_SPECIAL].kind)->stops_bullets;
}
