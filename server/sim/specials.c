#include "server/sim/specials.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"

enum {

    MISSILE_TURN_TICKS = 6,
    MISSILE_TURN_MAX = 28, /* an Angle */
};

static uint64_t bit_of(BodyId special)
{
    return UINT64_C(1) << (special - FIRST_SPECIAL);
}

static Motion launch_motion(const World *world, int seat, PickupKind kind)
{
    const SpecialRules *rules = &world->stage->rules.specials[kind];
    Box ship = crew_ship_box(world, seat);
    Point at = {ship.x + ship.width, bodies_centred(world, rules->sprite, box_centre(ship)).y};

    if (special_type(kind)->spans_field) {
        at.y = playfield(world_assets(world)).y;
    }
    return motion_line(world->tick, at, ANGLE_RIGHT,
                       special_type(kind)->stands_still ? 0 : rules->speed);
}

bool specials_launch(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];
    BodyId id = status->special_count == 0 ? NO_BODY : bodies_reserve(world, BODY_SPECIAL);
    PickupKind kind = status->special;

    if (id == NO_BODY) {
        return false;
    }
    status->special_count--;
    world->specials[id - FIRST_SPECIAL] = (SpecialShot){(uint8_t)kind, (uint8_t)seat};
    FOR_EACH_BODY (enemy, &world->scene, BODY_ENEMY) {
        world->enemies[enemy].struck_by &= ~bit_of(id);
    }
    bodies_add(world, (Event){.kind = EVENT_SPECIAL,
                              .body = id,
                              .seat = (uint8_t)seat,
                              .value = kind,
                              .sprite = world->stage->rules.specials[kind].sprite,
                              .motion = launch_motion(world, seat, kind)});
    return true;
}

static void home_in(World *world, BodyId id, Box box)
{
    const Motion *course = &world->scene.bodies[id].course;
    Point from = box_centre(box);
    BodyId target = scene_nearest_enemy(&world->scene, world_assets(world), world->tick, from);

    if (target == NO_BODY) {
        return;
    }
    Point to = box_centre(bodies_box(world, target, world->tick + MISSILE_TURN_TICKS));
    int turn =
        (Angle)(angle_of(to.x - from.x, to.y - from.y) - course->angle + ANGLE_LEFT) - ANGLE_LEFT;
    Angle angle = (Angle)(course->angle + clamp_int(turn, -MISSILE_TURN_MAX, MISSILE_TURN_MAX));
    if (angle != course->angle) {
        bodies_steer(world, id,
                     motion_line(world->tick, (Point){box.x, box.y}, angle, course->speed));
    }
}

void specials_step(World *world)
{
    FOR_EACH_BODY (id, &world->scene, BODY_SPECIAL) {
        const Body *body = &world->scene.bodies[id];
        const SpecialType *type = special_type(world->specials[id - FIRST_SPECIAL].kind);
        int32_t age_ticks = ticks_since(body->appears, world->tick);
        Box box = bodies_box(world, id, world->tick);

        if ((type->life_ticks != 0 && age_ticks >= (int32_t)type->life_ticks) ||
            motion_has_left(&body->course, world_assets(world), world->tick, box)) {
            bodies_discard(world, id);
        } else if (type->homes && age_ticks % MISSILE_TURN_TICKS == MISSILE_TURN_TICKS - 1) {
            home_in(world, id, box);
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
