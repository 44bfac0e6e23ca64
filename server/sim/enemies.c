#include "server/sim/enemies.h"

#include "server/sim/behavior.h"
#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/crew_slots.h"
#include "server/sim/horde.h"
#include "server/sim/parts.h"
#include "server/sim/volley.h"

enum {
    ABSENCE_TICKS_MAX = 30 * TICKS_PER_SECOND,
    BOSS_HEALTH_PERCENT_PER_SHIP = 80,
    /* In generated modes guns fire faster by their first rate every this many waves. */
    WAVES_PER_EXTRA_FIRE = 60,
    EXTRA_FIRE_WAVE_MAX = 300,
};

Spawn enemies_plain_spawn(const Stage *stage, Index kind)
{
    return (Spawn){
        .enemy = kind,
        .speed = stage->enemies[kind].speed,
        .pattern = NO_PATTERN,
        .boss = stage->enemies[kind].boss,
        .path = NO_INDEX,
        .behavior = stage->enemies[kind].behavior,
        .shots = NO_INDEX,
        .count = 1,
    };
}

static uint32_t scaled(uint32_t health, uint64_t percent, uint64_t from_percent)
{
    uint64_t result = health * percent / from_percent;
    return result > UINT32_MAX ? UINT32_MAX : (uint32_t)result;
}

/* Keeps the share of its health that it had. It never shrinks, so leaving gains nothing. */
static void scale_to_crew(Enemy *enemy, int crew)
{
    if (enemy->boss && crew > enemy->crew) {
        uint64_t from = 100 + (uint64_t)(enemy->crew - 1) * BOSS_HEALTH_PERCENT_PER_SHIP;
        uint64_t to = 100 + (uint64_t)(crew - 1) * BOSS_HEALTH_PERCENT_PER_SHIP;
        enemy->health = scaled(enemy->health, to, from);
        enemy->full_health = scaled(enemy->full_health, to, from);
        enemy->crew = (uint8_t)crew;
    }
}

void enemies_scale_to_crew(World *world)
{
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        scale_to_crew(&world->enemies[id], crew_strength(world));
    }
}

/* Less than the guns have gained, so that they still tell. */
static uint64_t boss_percent_for_guns(const World *world)
{
    uint64_t steps = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        steps += crew_slots_counts(world, seat) ? world->scene.seats[seat].gun_step : 0;
    }
    return 100 + steps * world_mechanics(world)->gun.boss_health_percent_per_step /
                     (uint64_t)crew_strength(world);
}

static uint32_t shot_interval_ticks(const World *world, const EnemyKind *kind)
{
    uint64_t wave = world->def.mode == MODE_CAMPAIGN ? 0 : world->scene.run.wave;
    wave = wave > EXTRA_FIRE_WAVE_MAX ? EXTRA_FIRE_WAVE_MAX : wave;
    return (uint32_t)((uint64_t)kind->shot_interval_ticks * WAVES_PER_EXTRA_FIRE /
                      (WAVES_PER_EXTRA_FIRE + wave));
}

static void load_gun(World *world, Enemy *enemy, const Spawn *spawn)
{
    const EnemyKind *kind = &world->stage->enemies[enemy->kind];

    enemy->next_shot = spawn->shots;
    if (spawn->shots != NO_INDEX) {
        enemy->shots_left = spawn->shot_count;
        enemy->shot_due =
            world->tick + (spawn->shot_count == 0 ? 0 : world->stage->shot_ticks[spawn->shots]);
    } else if (kind->shot_interval_ticks != 0) {
        /* Out of step with each other, so that a group does not fire as a wall. */
        uint32_t quarter = shot_interval_ticks(world, kind) / 4;
        enemy->shots_left = UINT32_MAX;
        enemy->shot_due =
            world->tick + quarter + (Tick)random_below(&world->random, 2 * (int)quarter + 1);
    }
}

BodyId enemies_add_alone(World *world, const Spawn *spawn, Motion motion, BodyId parent)
{
    BodyId id = bodies_reserve(world, BODY_ENEMY);
    if (id == NO_BODY) {
        return NO_BODY;
    }
    Enemy *enemy = &world->enemies[id];
    *enemy = (Enemy){
        .kind = spawn->enemy,
        .behavior = spawn->behavior,
        .health = scaled(world->stage->enemies[spawn->enemy].health,
                         100 + (uint64_t)spawn->extra_health_percent, 100),
        .crew = 1,
        .phase = 1,
        .last_seen = motion.start,
        .last_wind_up = world->tick - 1,
        .charge_holds_until = world->tick,
        .speed = spawn->speed,
        .parent = parent,
        .boss = spawn->boss,
        .minion = parent != NO_BODY || spawn->is_minion,
        .is_mini_boss = spawn->is_mini_boss,
        .crew_hits_before = world->crew_hits,
    };
    if (enemy->boss) {
        enemy->health = scaled(enemy->health, boss_percent_for_guns(world), 100);
    }
    enemy->full_health = enemy->health;
    scale_to_crew(enemy, crew_strength(world));
    load_gun(world, enemy, spawn);
    behavior_start(world, id);
    world->tracker.live++;
    bodies_add(world, (Event){.kind = EVENT_SPAWN,
                              .body = id,
                              .enemy = enemy->kind,
                              .boss = enemy->boss,
                              .minion = enemy->minion,
                              .sprite = world->stage->enemies[enemy->kind].sprite,
                              .motion = motion});
    return id;
}

BodyId enemies_add(World *world, const Spawn *spawn, Motion motion, BodyId parent)
{
    BodyId id = enemies_add_alone(world, spawn, motion, parent);

    if (id != NO_BODY) {
        parts_add(world, id, spawn);
    }
    return id;
}

static void fire_gun(World *world, BodyId id)
{
    Enemy *enemy = &world->enemies[id];
    const EnemyKind *kind = &world->stage->enemies[enemy->kind];

    volley_fire(world, id, &world->stage->volleys[kind->volley], enemy->shots_fired++);
    enemy->shots_left--;
    if (enemy->next_shot == NO_INDEX) {
        enemy->shot_due = world->tick + shot_interval_ticks(world, kind);
    } else if (enemy->shots_left > 0) {
        Tick announced = world->scene.bodies[id].appears - LEAD_TICKS;
        enemy->shot_due = announced + world->stage->shot_ticks[++enemy->next_shot];
    }
}

void enemies_think(World *world)
{
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        const Enemy *enemy = &world->enemies[id];
        if (enemy->behavior != NO_INDEX) {
            behavior_step(world, id);
        }
        if (enemy->shots_left > 0 && tick_reached(enemy->shot_due, world->tick)) {
            fire_gun(world, id);
        }
    }
}

void enemies_wind_up(World *world, BodyId id)
{
    if (world->enemies[id].last_wind_up != world->tick) {
        world->enemies[id].last_wind_up = world->tick;
        events_publish(world->events, (Event){.kind = EVENT_WIND_UP, .body = id});
    }
}

static bool is_pending(const World *world, BodyId id)
{
    return !tick_reached(world->scene.bodies[id].appears, world->tick);
}

static void forget(World *world, BodyId id, EventKind how, int seat)
{
    const Enemy *enemy = &world->enemies[id];

    world->tracker.left--;
    world->tracker.live--;
    world->tracker.bosses_left -= enemy->boss;
    bodies_remove(world, (Event){.kind = how,
                                 .body = id,
                                 .enemy = enemy->kind,
                                 .boss = enemy->boss,
                                 .minion = enemy->minion,
                                 .seat = (uint8_t)seat,
                                 .value = enemy->dies_with_parent,
                                 .at = box_centre(bodies_box(world, id, world->tick))});
    FOR_EACH_BODY (bullet, &world->scene, BODY_BULLET) {
        if (is_pending(world, bullet) && world->bullets[bullet - FIRST_BULLET].shooter == id) {
            bodies_discard(world, bullet);
        }
    }
}

/* Minions that were only announced are cancelled. A killed boss takes the others, and any enemy its
 * parts. */
static void remove_enemy(World *world, BodyId id, EventKind how, int seat)
{
    forget(world, id, how, seat);
    FOR_EACH_BODY (other, &world->scene, BODY_ENEMY) {
        Enemy *minion = &world->enemies[other];
        if (minion->parent == id) {
            minion->parent = NO_BODY;
            minion->dies_with_parent =
                is_pending(world, other) ||
                (how == EVENT_KILL && (world->enemies[id].boss || minion->part != 0));
            minion->doomed = minion->doomed || minion->dies_with_parent;
        }
    }
}

void enemies_check_absent(World *world, BodyId id, Box box)
{
    const Body *body = &world->scene.bodies[id];
    bool lost = ticks_since(world->enemies[id].last_seen, world->tick) >= ABSENCE_TICKS_MAX;
    bool left = tick_reached(body->course.start, world->tick) &&
                motion_has_left(&body->course, world_assets(world), world->tick, box);

    if ((!lost && !left) || parts_of_body(world, id) != NULL) {
        return;
    }
    if (world->def.mode == MODE_SURVIVAL && !world->enemies[id].minion) {
        horde_bring_round(world, id);
    } else {
        remove_enemy(world, id, left ? EVENT_ESCAPE : EVENT_STUCK, NO_SEAT);
    }
}

void enemies_kill(World *world, BodyId id, int seat)
{
    remove_enemy(world, id, EVENT_KILL, seat);
}

void enemies_kill_doomed(World *world)
{
    /* A doomed minion may have minions of its own, with lower ids. */
    for (bool again = true; again;) {
        again = false;
        FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
            const Enemy *enemy = &world->enemies[id];
            if (enemy->doomed) {
                remove_enemy(world, id,
                             enemy->minion && is_pending(world, id) ? EVENT_GONE : EVENT_KILL,
                             NO_SEAT);
                again = true;
            }
        }
    }
}

void enemies_damage(World *world, BodyId id, uint32_t damage, int seat, bool by_gun)
{
    const Part *part = parts_of_body(world, id);

    if (part != NULL && part->role == PART_WEAK_POINT) {
        id = world->enemies[id].parent;
        damage *= 2;
    }
    if (parts_is_armoured(world, id)) {
        return;
    }
    Enemy *enemy = &world->enemies[id];
    enemy->attackers |= (uint8_t)(1U << seat);
    if (damage >= enemy->health) {
        enemies_kill(world, id, seat);
        return;
    }
    enemy->health -= damage;
    enemy->last_damaged = world->tick;
    events_publish(
        world->events,
        (Event){.kind = EVENT_ENEMY_HIT, .body = id, .seat = (uint8_t)seat, .value = by_gun});
}

void enemies_measure_bosses(World *world)
{
    Tracker *tracker = &world->tracker;

    tracker->boss_health = 0;
    tracker->boss_full_health = 0;
    tracker->boss_phase = 0;
    world->scene.run.boss_health = 0;
    if (tracker->bosses_left == 0) {
        return;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        const Enemy *enemy = &world->enemies[id];
        if (enemy->boss) {
            tracker->boss_health += enemy->health;
            tracker->boss_full_health += enemy->full_health;
            tracker->boss_phase =
                enemy->phase > tracker->boss_phase ? enemy->phase : tracker->boss_phase;
        }
    }
    if (tracker->boss_full_health != 0) {
        /* Rounded up, so that the bar is never empty while the boss lives. */
        world->scene.run.boss_health =
            (uint32_t)((tracker->boss_health * BOSS_HEALTH_FULL - 1) / tracker->boss_full_health +
                       1);
    }
}
