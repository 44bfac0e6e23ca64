#include "server/sim/checkpoint.h"

#include "server/sim/waves.h"
#include "shared/fields.h"

/* One walk over the state serves to hash, save and load: at most one of the functions is set. */
typedef struct Walk {
    void (*write)(void *context, uint64_t value);
    uint64_t (*read)(void *context);
    void *context;
    uint64_t hash; /* of the numbers so far */
    bool damaged;
} Walk;

static const Field world_fields[] = {
    FIELD(World, tick),      FIELD(World, random.draws),   FIELD(World, power_ups_drawn),
    FIELD(World, level),     FIELD(World, finished),       FIELD(World, ranked_score),
    FIELD(World, crew_size), FIELD(World, departed_count),
};

static const Field tracker_fields[] = {
    FIELD(Tracker, left),
    FIELD(Tracker, kills),
    FIELD(Tracker, threshold_kills),
    FIELD(Tracker, live),
    FIELD(Tracker, bosses_left),
    FIELD(Tracker, boss_phase),
    FIELD(Tracker, boss_health),
    FIELD(Tracker, boss_full_health),
};

static const Field waves_fields[] = {
    FIELD(Waves, number),
    FIELD(Waves, timeline.clock_ticks),
    FIELD(Waves, timeline.next),
    FIELD(Waves, timeline.blocked),
    FIELD(Waves, timeline.wait.since),
    FIELD(Waves, timeline.wait.kills),
    FIELD(Waves, timeline_done),
    FIELD(Waves, map),
    FIELD(Waves, map_column),
};

static const Field queue_fields[] = {
    FIELD(SpawnQueue, horde[HORDE_BASIC]), FIELD(SpawnQueue, horde[HORDE_FAST]),
    FIELD(SpawnQueue, horde[HORDE_TANK]),  FIELD(SpawnQueue, horde_due),
    FIELD(SpawnQueue, order_count),
};

static const Field order_fields[] = {
    FIELD(Order, given),
    FIELD(Order, done),
    FIELD(Order, is_power_up),
    FIELD(Order, power_up),
    FIELD(Order, spawn.enemy),
    FIELD(Order, spawn.x),
    FIELD(Order, spawn.y),
    FIELD(Order, spawn.speed),
    FIELD(Order, spawn.pattern),
    FIELD(Order, spawn.boss),
    FIELD(Order, spawn.path),
    FIELD(Order, spawn.behavior),
    FIELD(Order, spawn.shots),
    FIELD(Order, spawn.shot_count),
    FIELD(Order, spawn.count),
    FIELD(Order, spawn.extra_health_percent),
    FIELD(Order, spawn.interval_us),
};

static const Field player_fields[] = {
    FIELD(Player, id),
    FIELD(Player, ship.x),
    FIELD(Player, ship.y),
    FIELD(Player, ship.shift_cooldown_ticks),
    FIELD(Player, ship.black_world),
    FIELD(Player, aim),
    FIELD(Player, special_cooldown_ticks),
    FIELD(Player, shots.count),
};

static const Field shot_fields[] = {
    FIELD(Shot, sweep.box.x),      FIELD(Shot, sweep.box.y), FIELD(Shot, sweep.box.width),
    FIELD(Shot, sweep.box.height), FIELD(Shot, sprite),      FIELD(Shot, black_world),
    FIELD(Shot, piercing),         FIELD(Shot, hit_count),   FIELD(Shot, hit[0]),
    FIELD(Shot, hit[1]),           FIELD(Shot, hit[2]),      FIELD(Shot, hit[3]),
    FIELD(Shot, muzzle.x),         FIELD(Shot, muzzle.y),    FIELD(Shot, velocity.x),
    FIELD(Shot, velocity.y),       FIELD(Shot, fired),
};

static const Field body_fields[] = {
    FIELD(Body, appears),
    FIELD(Body, sprite),
};

static const Field enemy_fields[] = {
    FIELD(Enemy, kind),
    FIELD(Enemy, behavior),
    FIELD(Enemy, next_shot),
    FIELD(Enemy, shots_left),
    FIELD(Enemy, shots_fired),
    FIELD(Enemy, shot_due),
    FIELD(Enemy, health),
    FIELD(Enemy, full_health),
    FIELD(Enemy, phase),
    FIELD(Enemy, last_seen),
    FIELD(Enemy, last_damaged),
    FIELD(Enemy, last_wind_up),
    FIELD(Enemy, charge_holds_until),
    FIELD(Enemy, struck_by),
    FIELD(Enemy, speed),
    FIELD(Enemy, parent),
    FIELD(Enemy, boss),
    FIELD(Enemy, minion),
    FIELD(Enemy, doomed),
    FIELD(Enemy, crew),
    FIELD(Enemy, on_map),
};

static const Field node_fields[] = {
    FIELD(NodeState, resumes),
    FIELD(NodeState, until),
    FIELD(NodeState, step),
};

static const Field bullet_fields[] = {
    FIELD(Bullet, damage),
    FIELD(Bullet, shooter),
};

static const Field special_fields[] = {
    FIELD(SpecialShot, kind),
    FIELD(SpecialShot, seat),
};

static void walk_fields(Walk *walk, void *object, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        uint64_t value =
            walk->read != NULL ? walk->read(walk->context) : field_get(object, fields.items[i]);
        if (walk->read != NULL) {
            field_set(object, fields.items[i], value);
        } else if (walk->write != NULL) {
            walk->write(walk->context, value);
        }
        walk->hash = hash_add(walk->hash, value);
    }
}

/* Damage is known for sure only at the end, so a count is checked before it is followed. */
static uint32_t checked_count(Walk *walk, uint32_t count, uint32_t most)
{
    walk->damaged = walk->damaged || count > most;
    return count > most ? 0 : count;
}

#define WALK(walk, object, table) walk_fields(walk, object, (Fields){table, COUNT_OF(table)})
#define WALK_ONE(walk, value) walk_fields(walk, value, (Fields){&(Field){0, sizeof *(value)}, 1})

static void walk_crew(Walk *walk, World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        Player *player = &world->players[seat];
        walk_fields(walk, &world->scene.seats[seat], seat_status_fields);
        if (world->scene.seats[seat].state == SEAT_EMPTY) {
            continue;
        }
        WALK(walk, player, player_fields);
        for (uint32_t i = 0; i < checked_count(walk, (uint32_t)player->shots.count, SHOT_MAX);
             i++) {
            WALK(walk, &player->shots.live[i], shot_fields);
        }
    }
    for (uint32_t i = 0; i < checked_count(walk, world->departed_count, DEPARTED_MAX); i++) {
        WALK_ONE(walk, &world->departed[i].id);
        walk_fields(walk, &world->departed[i].status, seat_status_fields);
    }
}

static void walk_enemy(Walk *walk, World *world, BodyId id)
{
    Enemy *enemy = &world->enemies[id];
    bool has_tree = walk->read == NULL && enemy->behavior != NO_INDEX;
    uint32_t node_count = has_tree ? world->stage->nodes[enemy->behavior].size : 0;

    WALK(walk, enemy, enemy_fields);
    walk_fields(walk, &enemy->before_charge, motion_fields);
    WALK_ONE(walk, &node_count);
    for (uint32_t i = 0; i < checked_count(walk, node_count, TREE_NODE_MAX); i++) {
        WALK(walk, &world->nodes[id][i], node_fields);
    }
}

static void walk_body(Walk *walk, World *world, BodyId id)
{
    Body *body = &world->scene.bodies[id];

    WALK(walk, body, body_fields);
    walk_fields(walk, &body->course, motion_fields);
    walk_fields(walk, &body->previous, motion_fields);
    switch (body_kind(id)) {
    case BODY_ENEMY:
        walk_enemy(walk, world, id);
        break;
    case BODY_BULLET:
        WALK(walk, &world->bullets[id - FIRST_BULLET], bullet_fields);
        break;
    case BODY_PICKUP:
        WALK_ONE(walk, &world->pickups[id - FIRST_PICKUP]);
        break;
    default:
        WALK(walk, &world->specials[id - FIRST_SPECIAL], special_fields);
    }
}

static void walk_world(Walk *walk, World *world)
{
    WALK(walk, world, world_fields);
    WALK(walk, &world->tracker, tracker_fields);
    WALK(walk, &world->waves, waves_fields);
    WALK(walk, &world->spawns, queue_fields);
    for (uint32_t i = 0; i < checked_count(walk, world->spawns.order_count, ORDER_MAX); i++) {
        WALK(walk, &world->spawns.orders[i], order_fields);
    }
    walk_fields(walk, &world->scene.run, run_status_fields);
    walk_crew(walk, world);
    for (size_t i = 0; i < COUNT_OF(world->scene.live); i++) {
        WALK_ONE(walk, &world->scene.live[i]);
    }
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, &world->scene, kind) {
            walk_body(walk, world, id);
        }
    }
}

/* The last number, which vouches for the others. */
static uint64_t seal(const Walk *walk)
{
    return hash_add(walk->hash, RULES_VERSION);
}

void world_save(const World *world, void (*write)(void *context, uint64_t value), void *context)
{
    Walk walk = {.write = write, .context = context};

    walk_world(&walk, (World *)world); /* only a walk that reads changes anything */
    write(context, seal(&walk));
}

bool world_load(World *world, uint64_t (*read)(void *context), void *context)
{
    Walk walk = {.read = read, .context = context};

    walk_world(&walk, world);
    if (read(context) != seal(&walk) || walk.damaged || world->level >= world->def.stage_count) {
        world_restart(world, &world->def);
        return false;
    }
    world->stage = &world->def.stages[world->level];
    world->terrain =
        terrain_at(world_assets(world), ticks_since(world->scene.run.level_from, world->tick));
    if (world->scene.run.phase != PHASE_WAITING) {
        waves_compose(world);
    }
    return true;
}

uint64_t world_hash(const World *world)
{
    Walk walk = {0};

    walk_world(&walk, (World *)world);
    return walk.hash;
}
