#include "server/sim/collisions.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/parts.h"
#include "server/sim/pickups.h"
#include "server/sim/specials.h"

/* A body on the grid. It may die during the step, so each use checks that it is still live. */
typedef struct Target {
    BodyId id;
    Box trail;
    Sweep sweep;
} Target;

typedef struct Targets {
    Target *items;
    int count;
} Targets;

static Targets gather(World *world, BodyKind kind, Target *items)
{
    Targets targets = {items, 0};

    FOR_EACH_BODY (id, &world->scene, kind) {
        const Body *body = &world->scene.bodies[id];
        if (!tick_reached(body->appears, world->tick)) {
            continue;
        }
        Sweep sweep = body_sweep(body, world_assets(world), world->tick);
        /* One that has only just left may have crossed a ship on its way. */
        if (boxes_overlap(sweep.box, GRID_BOX) || sweeps_meet(&sweep, &(Sweep){.box = GRID_BOX})) {
            items[targets.count++] = (Target){id, sweep_trail(&sweep), sweep};
            if (kind == BODY_ENEMY) {
                world->enemies[id].last_seen = world->tick;
            }
        } else if (kind == BODY_ENEMY) {
            enemies_check_absent(world, id, sweep.box);
        } else if (motion_has_left(&body->course, world_assets(world), world->tick, sweep.box)) {
            bodies_discard(world, id);
        }
    }
    return targets;
}

/* The first live target from `from` on that the sweep touches, or NULL. */
static inline const Target *next_touched(const World *world, const Sweep *sweep, Targets targets,
                                         const Target *from)
{
    Box trail = sweep_trail(sweep);

    for (const Target *target = from; target < targets.items + targets.count; target++) {
        if (boxes_overlap(trail, target->trail) && sweeps_meet(sweep, &target->sweep) &&
            scene_has(&world->scene, target->id)) {
            return target;
        }
    }
    return NULL;
}

#define FOR_EACH_TOUCHED(target, world, sweep, targets)                                 \
    for (const Target *(target) = next_touched(world, sweep, targets, (targets).items); \
         (target) != NULL; (target) = next_touched(world, sweep, targets, (target) + 1))

static bool can_touch(const World *world, int seat)
{
    const SeatStatus *status = &world->scene.seats[seat];
    return seat_is_flying(status, world->tick) && !seat_is_blind(status, world->tick);
}

/* A teammate nearby learns of this hit too late, and would fly into a threat that is not there. */
static bool passes_on(const World *world, int seat, BodyId id)
{
    const RunStatus *run = &world->scene.run;
    Box near = box_grown(bodies_box(world, id, world->tick), (int)run->pass_on_reach);

    for (int other = 0; run->pass_on_reach != 0 && other < SEAT_MAX; other++) {
        if (other != seat && can_touch(world, other) &&
            ship_is_exposed(run, &world->scene.seats[other], world->tick) &&
            boxes_overlap(near, crew_ship_box(world, other))) {
            return true;
        }
    }
    return false;
}

static void ram(World *world, int seat, BodyId id)
{
    const Enemy *enemy = &world->enemies[id];

    crew_hit(world, seat, world->stage->enemies[enemy->kind].contact_damage);
    if (!enemy->boss && parts_of_body(world, id) == NULL && !passes_on(world, seat, id)) {
        enemies_kill(world, id, seat);
    }
}

static void take_bullet(World *world, int seat, BodyId id)
{
    crew_hit(world, seat, world->bullets[id - FIRST_BULLET].damage);
    if (!passes_on(world, seat, id)) {
        bodies_discard(world, id);
    }
}

static void collide_ships(World *world, Targets targets, void (*resolve)(World *, int, BodyId))
{
    for (int seat = 0; targets.count > 0 && seat < SEAT_MAX; seat++) {
        const Player *player = &world->players[seat];
        if (!can_touch(world, seat)) {
            continue;
        }
        Sweep hull = {ship_hull(ship_position(&player->ship), world_assets(world)), player->moved};
        FOR_EACH_TOUCHED (target, world, &hull, targets) {
            const Sprite *sprite =
                &world_assets(world)->sprites[world->scene.bodies[target->id].sprite];
            if (can_touch(world, seat) &&
                hull_is_hit(&hull, &target->sweep, sprite, &world->scene.run, world->tick)) {
                resolve(world, seat, target->id);
            }
        }
    }
}

static void collide_shot(World *world, int seat, Shot *shot, Targets targets)
{
    FOR_EACH_TOUCHED (target, world, &shot->sweep, targets) {
        if (!shot_strikes(shot, target->id, &target->sweep)) {
            continue;
        }
        if (body_kind(target->id) == BODY_ENEMY) {
            enemies_damage(world, target->id, world->scene.seats[seat].gun_damage, seat, true);
        } else {
            bodies_discard(world, target->id);
        }
    }
}

static void collide_shots(World *world, Targets targets)
{
    for (int seat = 0; targets.count > 0 && seat < SEAT_MAX; seat++) {
        Shots *shots = &world->players[seat].shots;
        if (world->scene.seats[seat].state == SEAT_EMPTY) {
            continue;
        }
        for (int i = shots->count - 1; i >= 0; i--) {
            collide_shot(world, seat, &shots->live[i], targets);
            if (shot_is_spent(&shots->live[i])) {
                shots_remove(shots, i);
            }
        }
    }
}

static void collide_specials(World *world, Targets targets)
{
    if (targets.count == 0) {
        return;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_SPECIAL) {
        Sweep sweep = body_sweep(&world->scene.bodies[id], world_assets(world), world->tick);
        FOR_EACH_TOUCHED (target, world, &sweep, targets) {
            if (!scene_has(&world->scene, id)) {
                break;
            }
            if (body_kind(target->id) == BODY_ENEMY) {
                specials_strike(world, id, target->id);
            } else if (specials_stop_bullets(world, id)) {
                bodies_discard(world, target->id);
            }
        }
    }
}

/* Leaves out those that weapons cannot reach yet. */
static Targets without_entering(const World *world, Targets enemies)
{
    Targets kept = {enemies.items, 0};

    for (const Target *target = enemies.items; target < enemies.items + enemies.count; target++) {
        if (!enemy_is_entering(&world->scene, target->id, target->sweep.box, world->tick)) {
            kept.items[kept.count++] = *target;
        }
    }
    return kept;
}

/* The whole sprite collects: a near miss should count in the player's favour here too. */
static void collide_pickups(World *world)
{
    FOR_EACH_BODY (id, &world->scene, BODY_PICKUP) {
        Box box = bodies_box(world, id, world->tick);
        bool has_appeared = tick_reached(world->scene.bodies[id].appears, world->tick);
        for (int seat = 0; seat < SEAT_MAX && has_appeared && scene_has(&world->scene, id);
             seat++) {
            if (can_touch(world, seat) && boxes_overlap(box, crew_ship_box(world, seat))) {
                pickups_collect(world, id, seat);
            }
        }
    }
}

/* Blocks are not here: they are part of movement, which clients predict. */
void collisions_step(World *world)
{
    Target enemy_items[ENEMY_MAX];
    Target bullet_items[BULLET_MAX];
    Targets enemies = gather(world, BODY_ENEMY, enemy_items);
    Targets bullets = gather(world, BODY_BULLET, bullet_items);

    collide_ships(world, enemies, ram);
    collide_ships(world, bullets, take_bullet);
    enemies = without_entering(world, enemies);
    collide_shots(world, enemies);
    collide_specials(world, enemies);
    collide_shots(world, bullets);
    collide_specials(world, bullets);
    collide_pickups(world);
}
