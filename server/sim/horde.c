#include "server/sim/horde.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"

enum { SAFE_DISTANCE = 36 };

/* On the right, top and bottom edges, and two behind for a crew that camps in front. */
static const Point spawn_points[] = {
    {GRID_WIDTH, 10},  {GRID_WIDTH, 19}, {GRID_WIDTH, 28}, {GRID_WIDTH, 37},
    {GRID_WIDTH, 44},  {70, 0},          {48, 0},          {70, GRID_HEIGHT},
    {48, GRID_HEIGHT}, {0, 14},          {0, 38},
};

/* By chance among the points that are safely far from every ship, or else the furthest. */
static Point choose_spawn_point(World *world)
{
    Point chosen = spawn_points[0];
    int furthest = -1;
    int safe_count = 0;

    for (size_t i = 0; i < COUNT_OF(spawn_points); i++) {
        Point ship = {0, GRID_HEIGHT / 2};
        crew_nearest_ship(world, spawn_points[i], &ship);
        int clearance =
            min_int(distance_squared(spawn_points[i], ship), SAFE_DISTANCE * SAFE_DISTANCE);
        bool safe = clearance == SAFE_DISTANCE * SAFE_DISTANCE;
        if (safe ? random_below(&world->random, ++safe_count) == 0 : clearance > furthest) {
            furthest = clearance;
            chosen = spawn_points[i];
        }
    }
    return chosen;
}

/* From just outside the grid, towards the nearest ship. */
static Motion entrance(World *world, SpriteId sprite, Speed speed)
{
    Point point = choose_spawn_point(world);
    Box box = sprite_box(world_assets(world), sprite, bodies_centred(world, sprite, point));
    Point target = box_centre(playfield(world_assets(world)));

    if (point.x == 0 || point.x == GRID_WIDTH) {
        box.x = point.x == 0 ? -box.width : GRID_WIDTH;
    } else {
        box.y = point.y == 0 ? -box.height : GRID_HEIGHT;
    }
    crew_nearest_ship(world, point, &target);
    Point centre = box_centre(box);
    /* One that could not move would never arrive, and its wave would never end. */
    return motion_line(world_horizon(world), (Point){box.x, box.y},
                       angle_of(target.x - centre.x, target.y - centre.y),
                       (Speed)max_int(speed, SPEED_ONE));
}

/* In proportion to how many of each are left. */
static HordeRole choose_role(World *world)
{
    const uint64_t *counts = world->spawns.horde;
    uint64_t pick = splitmix(world->random.seed, ++world->random.draws) %
                    spawn_queue_horde_size(&world->spawns);
    HordeRole role = 0;

    while (pick >= counts[role]) {
        pick -= counts[role++];
    }
    return role;
}

void horde_step(World *world)
{
    SpawnQueue *queue = &world->spawns;
    const SurvivalRules *rules = &world->stage->rules.survival;

    if (spawn_queue_horde_size(queue) == 0 || !tick_reached(queue->horde_due, world->tick)) {
        return;
    }
    HordeRole role = choose_role(world);
    Spawn spawn = enemies_plain_spawn(world->stage, rules->enemies[role]);
    SpriteId sprite = world->stage->enemies[spawn.enemy].sprite;

    spawn.boss = false;
    spawn.behavior = rules->behaviors[role] == NO_INDEX ? spawn.behavior : rules->behaviors[role];
    spawn.extra_health_percent =
        survival_extra_health_percent(rules, world->scene.run.wave, crew_strength(world));
    if (enemies_add(world, &spawn, entrance(world, sprite, spawn.speed), NO_BODY) != NO_BODY) {
        queue->horde[role]--;
        queue->horde_due = world->tick + survival_spawn_interval_ticks(rules, world->tracker.live);
    }
}

void horde_bring_round(World *world, BodyId id)
{
    const Body *body = &world->scene.bodies[id];

    if (tick_reached(body->course.start, world->tick)) {
        world->enemies[id].last_seen = world_horizon(world);
        bodies_steer(world, id, entrance(world, body->sprite, world->enemies[id].speed));
    }
}
