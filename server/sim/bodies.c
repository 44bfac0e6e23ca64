#include "server/sim/bodies.h"

BodyId bodies_reserve(World *world, BodyKind kind)
{
    BodyId id = scene_free_id(&world->scene, kind);
    if (id == NO_BODY && !(world->limits_met & 1U << kind)) {
        world->limits_met |= (uint8_t)(1U << kind);
        events_publish(world->events, (Event){.kind = EVENT_LIMIT, .value = kind});
    }
    return id;
}

/* A behaviour can wander anywhere, and the protocol's coordinates cannot. */
static void keep_in_range(Motion *motion)
{
    motion->x = (int16_t)clamp_int(motion->x, -COORDINATE_MAX, COORDINATE_MAX);
    motion->y = (int16_t)clamp_int(motion->y, -COORDINATE_MAX, COORDINATE_MAX);
    motion->dx = (int16_t)clamp_int(motion->dx, -COORDINATE_MAX, COORDINATE_MAX);
    motion->dy = (int16_t)clamp_int(motion->dy, -COORDINATE_MAX, COORDINATE_MAX);
}

void bodies_add(World *world, Event event)
{
    keep_in_range(&event.motion);
    event.at = motion_at(&event.motion, world_assets(world), event.motion.start);
    scene_add(&world->scene, event.body, event.sprite, &event.motion);
    events_publish(world->events, event);
}

bool bodies_may_steer(const World *world, BodyId id)
{
    const Body *body = &world->scene.bodies[id];
    return ticks_since(body->course.start, world->tick) > 0 || body->course.start == body->appears;
}

void bodies_steer(World *world, BodyId id, Motion motion)
{
    keep_in_range(&motion);
    scene_steer(&world->scene, id, &motion);
    events_publish(world->events, (Event){.kind = EVENT_COURSE, .body = id, .motion = motion});
}

void bodies_remove(World *world, Event event)
{
    scene_remove(&world->scene, event.body);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state != SEAT_EMPTY) {
            shots_forget(&world->players[seat].shots, event.body);
        }
    }
    events_publish(world->events, event);
}

void bodies_discard(World *world, BodyId id)
{
    bodies_remove(world, (Event){.kind = EVENT_GONE, .body = id});
}

Box bodies_box(const World *world, BodyId id, Tick tick)
{
    return body_box(&world->scene.bodies[id], world_assets(world), tick);
}

Point bodies_centred(const World *world, SpriteId sprite, Point centre)
{
    const Sprite *size = &world_assets(world)->sprites[sprite];
    return (Point){centre.x - size->width / 2, centre.y - size->height / 2};
}

Point bodies_kept_in(const World *world, SpriteId sprite, Point position)
{
    const Sprite *size = &world_assets(world)->sprites[sprite];
    int top = playfield(world_assets(world)).y;
    return (Point){clamp_int(position.x, 0, GRID_WIDTH - size->width),
                   clamp_int(position.y, top, top + PLAYFIELD_HEIGHT - size->height)};
}
