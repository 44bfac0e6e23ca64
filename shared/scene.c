#include "shared/scene.h"

#include "shared/fields.h"

#include <limits.h>
#include <string.h>

BodyKind body_kind(BodyId id)
{
    BodyKind kind = BODY_ENEMY;
    while (id >= pool_start(kind + 1)) {
        kind++;
    }
    return kind;
}

Box body_box(const Body *body, const Assets *assets, Tick tick)
{
    return sprite_box(assets, body->sprite, motion_at(body_motion(body, tick), assets, tick));
}

Sweep body_sweep(const Body *body, const Assets *assets, Tick tick)
{
    MotionStep step = motion_step(body_motion(body, tick), assets, tick);

    /* In a course's first tick, the sweep comes from the previous course, unless it teleported. */
    if (tick == body->course.start) {
        MotionStep carried = motion_step(&body->previous, assets, tick);
        step = carried.to.x == step.to.x && carried.to.y == step.to.y ? carried : step;
    }
    return (Sweep){sprite_box(assets, body->sprite, step.to),
                   {step.to.x - step.from.x, step.to.y - step.from.y}};
}

bool enemy_is_entering(const Scene *scene, BodyId id, Box box, Tick tick)
{
    int margin = (int)(scene->run.entry_margin % GRID_WIDTH);

    return margin != 0 && ticks_since(scene->bodies[id].appears, tick) < ENTRY_TICKS_MAX &&
           (box.x + box.width > GRID_WIDTH - margin || box.x < 0 || box.y < 0 ||
            box.y + box.height > GRID_HEIGHT);
}

BodyId scene_free_id(const Scene *scene, BodyKind kind)
{
    for (int word = pool_start(kind) / 64; word < pool_start(kind + 1) / 64; word++) {
        if (scene->live[word] != UINT64_MAX) {
            return (BodyId)(word * 64 + __builtin_ctzll(~scene->live[word]));
        }
    }
    return NO_BODY;
}

void scene_add(Scene *scene, BodyId id, SpriteId sprite, const Motion *motion)
{
    scene->live[id / 64] |= UINT64_C(1) << (id % 64);
    scene->bodies[id] =
        (Body){.course = *motion, .previous = *motion, .appears = motion->start, .sprite = sprite};
}

void scene_steer(Scene *scene, BodyId id, const Motion *motion)
{
    scene->bodies[id].previous = scene->bodies[id].course;
    scene->bodies[id].course = *motion;
}

void scene_remove(Scene *scene, BodyId id)
{
    scene->live[id / 64] &= ~(UINT64_C(1) << (id % 64));
}

void scene_remove_all(Scene *scene)
{
    memset(scene->live, 0, sizeof scene->live);
}

uint32_t scene_checksum(const Scene *scene)
{
    uint64_t hash = fields_hash(0, &scene->run, run_status_fields_1);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (scene->seats[seat].state != SEAT_EMPTY) {
            hash = fields_hash(hash_add(hash, (uint64_t)seat), &scene->seats[seat],
                               seat_status_fields_1);
        }
    }
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, scene, kind) {
            const Body *body = &scene->bodies[id];
            hash = hash_add(hash_add(hash, id), body->sprite);
            hash = fields_hash(hash, &body->course, motion_fields);
        }
    }
    return (uint32_t)hash;
}

BodyId scene_nearest_enemy(const Scene *scene, const Assets *assets, Tick tick, Point from)
{
    BodyId nearest = NO_BODY;
    int least = INT_MAX;

    FOR_EACH_BODY (id, scene, BODY_ENEMY) {
        Box box = body_box(&scene->bodies[id], assets, tick);
        if (tick_reached(scene->bodies[id].appears, tick) && boxes_overlap(box, GRID_BOX) &&
            distance_squared(from, box_centre(box)) < least) {
            least = distance_squared(from, box_centre(box));
            nearest = id;
        }
    }
    return nearest;
}

int scene_beacon_owner(const Scene *scene, BodyId pickup)
{
    int seat = 0;
    while (seat < SEAT_MAX && scene->seats[seat].beacon != pickup + 1U) {
        seat++;
    }
    return seat;
}
