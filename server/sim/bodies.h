/* bodies.h: every change to the scene's bodies, each paired with the event that tells of it. */
#pragma once

#include "server/sim/world_internal.h"

/* NO_BODY, and one EVENT_LIMIT a tick, when the pool is full. */
BodyId bodies_reserve(World *world, BodyKind kind);
/* Adds the body that the event describes, and publishes the event. */
void bodies_add(World *world, Event event);
/* A body remembers two courses, so a third must wait until the first's last step is swept. */
bool bodies_may_steer(const World *world, BodyId id);
void bodies_steer(World *world, BodyId id, Motion motion);
/* Removes the event's body, and publishes the event. */
void bodies_remove(World *world, Event event);
void bodies_discard(World *world, BodyId id);

Box bodies_box(const World *world, BodyId id, Tick tick);
/* Where a sprite goes to be centred on a point. */
Point bodies_centred(const World *world, SpriteId sprite, Point centre);
/* The nearest place at which a sprite is wholly inside the playfield. */
Point bodies_kept_in(const World *world, SpriteId sprite, Point position);
