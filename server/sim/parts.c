#include "server/sim/parts.h"

#include "server/sim/bodies.h"
#include "server/sim/enemies.h"
#include "shared/fields.h"

const Part *parts_of_body(const World *world, BodyId id)
{
    const Enemy *enemy = &world->enemies[id];
    return enemy->part == 0 || enemy->parent == NO_BODY ? NULL
                                                        : &world->stage->parts[enemy->part - 1];
}

bool parts_is_armoured(const World *world, BodyId id)
{
    if (world->stage->enemies[world->enemies[id].kind].part_count == 0) {
        return false;
    }
    FOR_EACH_BODY (other, &world->scene, BODY_ENEMY) {
        const Part *part = parts_of_body(world, other);
        if (part != NULL && part->role == PART_ARMOUR && world->enemies[other].parent == id) {
            return true;
        }
    }
    return false;
}

/* The leader's formula from another origin, or started later, so that any client can draw it. */
static Motion follow(Motion motion, const Part *part)
{
    motion.start += part->lag_ticks;
    motion.x = (int16_t)clamp_int(motion.x + part->x, -COORDINATE_MAX, COORDINATE_MAX);
    motion.y = (int16_t)clamp_int(motion.y + part->y, -COORDINATE_MAX, COORDINATE_MAX);
    return motion;
}

void parts_add(World *world, BodyId id, const Spawn *spawn)
{
    const EnemyKind *kind = &world->stage->enemies[spawn->enemy];
    /* A part is as much tougher than its kind as the enemy that carries it. */
    uint64_t percent = (uint64_t)world->enemies[id].full_health * 100 / kind->health;
    BodyId leader = id;

    for (uint32_t i = kind->first_part; i < kind->first_part + kind->part_count; i++) {
        const Part *part = &world->stage->parts[i];
        Spawn own = enemies_plain_spawn(world->stage, part->enemy);
        own.boss = false;
        own.extra_health_percent =
            percent - 100 < UINT32_MAX ? (uint32_t)(percent - 100) : UINT32_MAX;
        BodyId added = enemies_add_alone(world, &own,
                                         follow(world->scene.bodies[leader].course, part), leader);
        if (added == NO_BODY) {
            return;
        }
        world->enemies[added].part = i + 1;
        world->tracker.left++;
        leader = part->lag_ticks != 0 ? added : leader;
    }
}

static void take_course(World *world, BodyId id, Motion motion)
{
    const Motion *course = &world->scene.bodies[id].course;

    if (motion.start == world_horizon(world) &&
        fields_hash(0, &motion, motion_fields) != fields_hash(0, course, motion_fields)) {
        bodies_steer(world, id, motion);
    }
}

void parts_step(World *world)
{
    if (world->stage->part_count == 0) {
        return;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        const Part *part = parts_of_body(world, id);
        if (part != NULL) {
            /* A lag is no longer than the lead, so the course that is due is one of these two. */
            const Body *leader = &world->scene.bodies[world->enemies[id].parent];
            bool is_newest_due =
                tick_reached(leader->course.start + part->lag_ticks, world_horizon(world));
            take_course(world, id, follow(is_newest_due ? leader->course : leader->previous, part));
        }
    }
}
