#include "server/sim/world.h"

#include "server/sim/bullets.h"
#include "server/sim/collisions.h"
#include "server/sim/crew.h"
#include "server/sim/crew_slots.h"
#include "server/sim/deaths.h"
#include "server/sim/enemies.h"
#include "server/sim/parts.h"
#include "server/sim/phases.h"
#include "server/sim/pickups.h"
#include "server/sim/rescue.h"
#include "server/sim/scoring.h"
#include "server/sim/sparse_memory.h"
#include "server/sim/spawning.h"
#include "server/sim/specials.h"
#include "server/sim/waves.h"
#include "shared/prefetch.h"

#include <string.h>

World *world_create(const RunDef *def, Events *events)
{
    World *world = sparse_allocate(sizeof *world);
    world->events = events;
    world_restart(world, def);
    return world;
}

void world_destroy(World *world)
{
    sparse_free(world, sizeof *world);
}

void world_restart(World *world, const RunDef *def)
{
    RunDef copy = *def;
    Events *events = world->events;

    memset(world, 0, offsetof(World, scene.bodies));
    spawn_queue_clear(&world->spawns);
    world->def = copy;
    world->events = events;
    world->tick = copy.first_tick;
    world->random.seed = copy.seed;
    phases_open_run(world);
}

void world_prefetch(const World *world, int seats)
{
    prefetch(&world->scene, offsetof(Scene, bodies));
    prefetch(world, offsetof(World, waves.commands));
    for (int seat = 0; seat < seats; seat++) {
        prefetch(&world->players[seat], offsetof(Player, shots.live[4]));
        prefetch(&world->crew_slots[seat], 1);
    }
    prefetch(&world->spawns, offsetof(SpawnQueue, orders[1]));
}

void world_prefetch_bodies(const World *world)
{
    const Scene *scene = &world->scene;

    FOR_EACH_BODY (id, scene, BODY_ENEMY) {
        prefetch(&scene->bodies[id], sizeof(Body));
        prefetch(&world->enemies[id], sizeof(Enemy));
        prefetch(world->nodes[id], (size_t)2 * CACHE_LINE_BYTES);
    }
    for (BodyId id = FIRST_BULLET; (id = scene_next_body(scene, id, BODY_MAX)) != NO_BODY; id++) {
        prefetch(&scene->bodies[id], sizeof(Body));
    }
    prefetch(world->bullets, (size_t)2 * CACHE_LINE_BYTES);
}

void world_step(World *world, const Input inputs[SEAT_MAX])
{
    const RunStatus *run = &world->scene.run;

    world->tick++;
    world->events->count = 0;
    world->limits_met = 0;
    world->terrain = terrain_at(world_assets(world), ticks_since(run->level_from, world->tick));

    crew_step(world, inputs);
    if (run->phase == PHASE_PLAYING || run->phase == PHASE_SHOP) {
        crew_slots_step(world);
        waves_step(world);
        spawning_step(world);
        enemies_think(world);
    }
    specials_step(world);
    pickups_step(world);
    collisions_step(world);
    enemies_kill_doomed(world);
    bullets_step(world);
    enemies_measure_bosses(world);
    scoring_step(world);
    deaths_step(world);
    parts_step(world);
    rescue_step(world);
    phases_step(world);
}

void world_doom_enemy(World *world, BodyId id)
{
    world->enemies[id].doomed = true;
}

void world_wound_enemy(World *world, BodyId id, uint32_t fraction)
{
    Enemy *enemy = &world->enemies[id];
    uint32_t health = (uint32_t)((uint64_t)enemy->full_health * fraction / FRACTION_ONE);

    health += health == 0;
    if (health < enemy->health) {
        enemy->health = health;
        enemy->last_damaged = world->tick;
    }
}

void world_set_stand_in(World *world, Point centre)
{
    world->has_stand_in = true;
    world->stand_in = centre;
}

uint32_t world_step_cost(const World *world)
{
    enum { EMPTY_STEP = 6, EVENT = 4, CHEAP_PER_BODY = 8 };
    uint32_t cost = EMPTY_STEP + EVENT * (uint32_t)world->events->count;
    uint32_t cheap = world->spawns.order_count + world_assets(world)->map_count;

    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, &world->scene, kind) {
            Index tree = kind == BODY_ENEMY ? world->enemies[id].behavior : NO_INDEX;
            cost++;
            cheap += tree == NO_INDEX ? 0 : world->stage->nodes[tree].size;
        }
    }
    return cost + cheap / CHEAP_PER_BODY;
}

Tick world_tick(const World *world)
{
    return world->tick;
}

const Stage *world_stage(const World *world)
{
    return world->stage;
}

const Scene *world_scene(const World *world)
{
    return &world->scene;
}

const Ship *world_ship(const World *world, int seat)
{
    return &world->players[seat].ship;
}

Pose world_pose(const World *world, int seat)
{
    const Player *player = &world->players[seat];
    return (Pose){ship_position(&player->ship), player->aim, player->ship.black_world};
}

Pose world_firing_pose(const World *world, int seat, uint32_t ticks)
{
    const Player *player = &world->players[seat];
    return world->tick - player->fired_at < ticks ? player->fired_from : world_pose(world, seat);
}

EnemyFacts world_enemy_facts(const World *world, BodyId id)
{
    const Enemy *enemy = &world->enemies[id];
    const Part *part = parts_of_body(world, id);
    bool is_weak_point = part != NULL && part->role == PART_WEAK_POINT;

    return (EnemyFacts){is_weak_point || parts_is_armoured(world, id) ? 0 : enemy->health,
                        part != NULL ? enemy->parent : NO_BODY, enemy->boss, is_weak_point};
}

bool world_enemy_is_boss(const World *world, BodyId id)
{
    return world->enemies[id].boss;
}

bool world_enemy_heeds_ships(const World *world, BodyId id)
{
    Index root = world->enemies[id].behavior;

    for (int i = 0; root != NO_INDEX && i < world->stage->nodes[root].size; i++) {
        NodeKind kind = world->stage->nodes[root + i].kind;
        if (kind == NODE_CHASE || kind == NODE_SHIP) {
            return true;
        }
    }
    return false;
}

PickupKind world_special_kind(const World *world, BodyId id)
{
    return world->specials[id - FIRST_SPECIAL].kind;
}

int world_special_seat(const World *world, BodyId id)
{
    return world->specials[id - FIRST_SPECIAL].seat;
}

uint64_t world_enemies_left(const World *world)
{
    return world->tracker.left;
}

bool world_is_finished(const World *world)
{
    return world->finished;
}

uint64_t world_ranked_score(const World *world)
{
    return world->ranked_score;
}

int world_crew_size(const World *world)
{
    return world->crew_size;
}
