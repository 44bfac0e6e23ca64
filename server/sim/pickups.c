#include "server/sim/pickups.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/equipment.h"
#include "server/sim/rescue.h"

enum {
    DRIFT_SPEED = 15 * SPEED_ONE,
    PULL_SPEED = 60 * SPEED_ONE,
    PULL_EVERY_TICKS = 6,
    SPECIAL_COUNT_MAX = 99,
};

/* Not from the world's draws, which depend on play: a seed gives everyone the same. */
static PickupKind draw_special(World *world)
{
    PickupKind offered[PICKUP_KIND_COUNT] = {PICKUP_MISSILE};
    int count = 0;

    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        if (world->stage->rules.specials[kind].charges != 0) {
            offered[count++] = kind;
        }
    }
    return offered[splitmix(world->def.seed, ++world->power_ups_drawn) %
                   (unsigned)max_int(count, 1)];
}

Motion pickups_drift(Tick start, Point from)
{
    return motion_line(start, from, ANGLE_LEFT, DRIFT_SPEED);
}

bool pickups_add(World *world, PickupKind kind, Point at, Tick appears)
{
    BodyId id = bodies_reserve(world, BODY_PICKUP);
    if (id == NO_BODY) {
        return false;
    }
    if (kind == PICKUP_ANY_SPECIAL) {
        kind = draw_special(world);
    }
    world->pickups[id - FIRST_PICKUP] = (uint8_t)kind;
    bodies_add(world, (Event){.kind = EVENT_PICKUP,
                              .body = id,
                              .value = kind,
                              .sprite = world->stage->rules.pickup_sprites[kind],
                              .motion = pickups_drift(appears, at)});
    return true;
}

void pickups_drop(World *world, PickupKind kind, Point centre)
{
    SpriteId sprite = world->stage->rules.pickup_sprites[kind];
    pickups_add(world, kind, bodies_kept_in(world, sprite, bodies_centred(world, sprite, centre)),
                world->tick);
}

static void pull(World *world, BodyId id, Box box)
{
    Point centre = box_centre(box);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const SeatStatus *status = &world->scene.seats[seat];
        int reach = (int)status->magnet_reach;
        if (reach == 0 || !seat_is_flying(status, world->tick)) {
            continue;
        }
        Point ship = box_centre(crew_ship_box(world, seat));
        if (distance_squared(centre, ship) <= reach * reach) {
            Angle angle = angle_of(ship.x - centre.x, ship.y - centre.y);
            bodies_steer(world, id,
                         motion_line(world->tick, (Point){box.x, box.y}, angle, PULL_SPEED));
            return;
        }
    }
}

/* The shop hides the field, so what a wave left behind waits for the next. */
static void drift(World *world, BodyId id, Box box)
{
    Speed now = world->scene.bodies[id].course.speed;
    Speed wanted = world->scene.run.phase == PHASE_SHOP ? 0 : DRIFT_SPEED;

    if (now != wanted && now != PULL_SPEED) {
        bodies_steer(world, id,
                     motion_line(world->tick, (Point){box.x, box.y}, ANGLE_LEFT, wanted));
    }
}

void pickups_step(World *world)
{
    if ((world->tick - world->def.first_tick) % PULL_EVERY_TICKS != 0) {
        return;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_PICKUP) {
        const Body *body = &world->scene.bodies[id];
        Box box = bodies_box(world, id, world->tick);
        if (world->pickups[id - FIRST_PICKUP] != PICKUP_BEACON &&
            motion_has_left(&body->course, world_assets(world), world->tick, box)) {
            bodies_discard(world, id);
        } else if (tick_reached(body->appears, world->tick)) {
            drift(world, id, box);
            pull(world, id, box);
        }
    }
}

static void supply(World *world, int seat, PickupKind kind)
{
    SeatStatus *status = &world->scene.seats[seat];

    if (kind == PICKUP_GUN) {
        equipment_grow_gun(world, seat);
        return;
    }
    if (kind == PICKUP_LIFE) {
        status->lives += status->state == SEAT_FLYING;
        return;
    }
    uint32_t kept = status->special == kind ? status->special_count : 0;
    status->special = kind;
    status->special_count = (uint32_t)min_int(
        (int)(kept + world->stage->rules.specials[kind].charges), SPECIAL_COUNT_MAX);
}

void pickups_collect(World *world, BodyId id, int seat)
{
    PickupKind kind = world->pickups[id - FIRST_PICKUP];

    if (world->pickups[id - FIRST_PICKUP] == PICKUP_BEACON) {
        rescue_attempt(world, id, seat);
        return;
    }

    bodies_remove(world,
                  (Event){.kind = EVENT_COLLECT, .body = id, .seat = (uint8_t)seat, .value = kind});
    if (kind == PICKUP_GEM) {
        SeatStatus *status = &world->scene.seats[seat];
        status->points = saturating_add(status->points, world->stage->rules.survival.gem_points);
        return;
    }
    for (int other = 0; other < SEAT_MAX; other++) {
        if (world->scene.seats[other].state != SEAT_EMPTY) {
            supply(world, other, kind);
        }
    }
}
