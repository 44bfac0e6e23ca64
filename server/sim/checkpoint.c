#include "server/sim/checkpoint.h"

#include "server/sim/waves.h"
#include "shared/fields.h"

#include <string.h>

/* One walk over the state serves to hash, save and load: at most one of the functions is set. */
typedef struct StateVisitor {
    void (*write)(void *context, uint64_t value);
    uint64_t (*read)(void *context);
    void *context;
    uint64_t hash; /* of the numbers so far */
    bool damaged;
    bool is_rules_1;
} StateVisitor;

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

/* What rules 2 added. */
static const Field world_additions[] = {
    FIELD(World, played_ticks),  FIELD(World, chain_ticks),   FIELD(World, crew_hits),
    FIELD(World, rescues),       FIELD(World, drops),         FIELD(World, crew_slot_count),
    FIELD(World, retry.retries), FIELD(World, retry.command), FIELD(World, retry.terrain_ticks),
    FIELD(World, retry.dark),    FIELD(World, waves.crew),    FIELD(World, waves.skips_shop),
};
static const Field order_additions[] = {
    FIELD(Order, group),           FIELD(Order, spawn.is_mini_boss), FIELD(Order, spawn.is_minion),
    FIELD(Order, spawn.formation), FIELD(Order, spawn.reward),
};
static const Field player_additions[] = {
    FIELD(Player, crew_slot),
    FIELD(Player, played_ticks),
    FIELD(Player, is_blind),
    FIELD(Player, was_blind),
};
static const Field departed_additions[] = {FIELD(Departed, played_ticks)};
static const Field enemy_additions[] = {
    FIELD(Enemy, is_mini_boss), FIELD(Enemy, part),      FIELD(Enemy, dies_with_parent),
    FIELD(Enemy, group),        FIELD(Enemy, attackers), FIELD(Enemy, crew_hits_before),
};
static const Field bullet_additions[] = {FIELD(Bullet, volley)};
static const Field group_fields[] = {
    FIELD(Group, size),
    FIELD(Group, has_escapee),
    FIELD(Group, reward),
};
static const Field crew_slot_fields[] = {
    FIELD(CrewSlot, holder),
    FIELD(CrewSlot, owner),
    FIELD(CrewSlot, is_vacant),
    FIELD(CrewSlot, played_ticks),
    FIELD(CrewSlot, shield_due_ticks),
    FIELD(CrewSlot, left_at),
    FIELD(CrewSlot, ship.x),
    FIELD(CrewSlot, ship.y),
    FIELD(CrewSlot, ship.shift_cooldown_ticks),
    FIELD(CrewSlot, ship.black_world),
};

static void visit_fields(StateVisitor *visitor, void *object, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        uint64_t value = visitor->read != NULL ? visitor->read(visitor->context)
                                               : field_get(object, fields.items[i]);
        if (visitor->read != NULL) {
            field_set(object, fields.items[i], value);
        } else if (visitor->write != NULL) {
            visitor->write(visitor->context, value);
        }
        visitor->hash = hash_add(visitor->hash, value);
    }
}

/* Damage is known for sure only at the end, so a count is checked before it is followed. */
static uint32_t checked_count(StateVisitor *visitor, uint32_t count, uint32_t most)
{
    visitor->damaged = visitor->damaged || count > most;
    return count > most ? 0 : count;
}

#define VISIT(visitor, object, table) \
    visit_fields(visitor, object, (Fields){table, COUNT_OF(table)})
#define VISIT_ONE(visitor, value) \
    visit_fields(visitor, value, (Fields){&(Field){0, sizeof *(value)}, 1})

#define VISIT_ADDITIONS(visitor, object, table) \
    visit_fields(visitor, object, (Fields){table, (visitor)->is_rules_1 ? 0 : COUNT_OF(table)})

static void visit_seat(StateVisitor *visitor, SeatStatus *status)
{
    visit_fields(visitor, status, visitor->is_rules_1 ? seat_status_fields_1 : seat_status_fields);
}

static void visit_crew(StateVisitor *visitor, World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        Player *player = &world->players[seat];
        visit_seat(visitor, &world->scene.seats[seat]);
        if (!visitor->is_rules_1) {
            VISIT_ONE(visitor, &world->blind_debts[seat]);
        }
        if (world->scene.seats[seat].state == SEAT_EMPTY) {
            continue;
        }
        VISIT(visitor, player, player_fields);
        VISIT_ADDITIONS(visitor, player, player_additions);
        for (uint32_t i = 0; i < checked_count(visitor, (uint32_t)player->shots.count, SHOT_MAX);
             i++) {
            VISIT(visitor, &player->shots.live[i], shot_fields);
        }
    }
    for (uint32_t i = 0; i < checked_count(visitor, world->departed_count, DEPARTED_MAX); i++) {
        VISIT_ONE(visitor, &world->departed[i].id);
        VISIT_ADDITIONS(visitor, &world->departed[i], departed_additions);
        visit_seat(visitor, &world->departed[i].status);
    }
    for (uint32_t i = 0; i < checked_count(visitor, world->crew_slot_count, SEAT_MAX); i++) {
        VISIT(visitor, &world->crew_slots[i], crew_slot_fields);
        /* Read as a byte, since damage may have made it no valid bool. */
        if (field_get(&world->crew_slots[i], (Field)FIELD(CrewSlot, is_vacant)) != 0) {
            visit_seat(visitor, &world->crew_slots[i].status);
        }
    }
}

static void visit_enemy(StateVisitor *visitor, World *world, BodyId id)
{
    Enemy *enemy = &world->enemies[id];
    bool has_tree = visitor->read == NULL && enemy->behavior != NO_INDEX;
    uint32_t node_count = has_tree ? world->stage->nodes[enemy->behavior].size : 0;

    VISIT(visitor, enemy, enemy_fields);
    VISIT_ADDITIONS(visitor, enemy, enemy_additions);
    visit_fields(visitor, &enemy->before_charge, motion_fields);
    VISIT_ONE(visitor, &node_count);
    for (uint32_t i = 0; i < checked_count(visitor, node_count, TREE_NODE_MAX); i++) {
        VISIT(visitor, &world->nodes[id][i], node_fields);
    }
}

static void visit_body(StateVisitor *visitor, World *world, BodyId id)
{
    Body *body = &world->scene.bodies[id];

    VISIT(visitor, body, body_fields);
    visit_fields(visitor, &body->course, motion_fields);
    visit_fields(visitor, &body->previous, motion_fields);
    switch (body_kind(id)) {
    case BODY_ENEMY:
        visit_enemy(visitor, world, id);
        break;
    case BODY_BULLET:
        VISIT(visitor, &world->bullets[id - FIRST_BULLET], bullet_fields);
        VISIT_ADDITIONS(visitor, &world->bullets[id - FIRST_BULLET], bullet_additions);
        break;
    case BODY_PICKUP:
        VISIT_ONE(visitor, &world->pickups[id - FIRST_PICKUP]);
        break;
    default:
        VISIT(visitor, &world->specials[id - FIRST_SPECIAL], special_fields);
    }
}

static void visit_groups(StateVisitor *visitor, World *world)
{
    for (int i = 0; !visitor->is_rules_1 && i < GROUP_SLOT_MAX; i++) {
        VISIT_ONE(visitor, &world->groups[i].left);
        if (world->groups[i].left != 0) {
            VISIT(visitor, &world->groups[i], group_fields);
        }
    }
}

static void visit_world(StateVisitor *visitor, World *world)
{
    visitor->is_rules_1 = world->def.stages->is_rules_1;
    VISIT(visitor, world, world_fields);
    VISIT_ADDITIONS(visitor, world, world_additions);
    visit_groups(visitor, world);
    VISIT(visitor, &world->tracker, tracker_fields);
    VISIT(visitor, &world->waves, waves_fields);
    VISIT(visitor, &world->spawns, queue_fields);
    for (uint32_t i = 0; i < checked_count(visitor, world->spawns.order_count, ORDER_MAX); i++) {
        VISIT(visitor, &world->spawns.orders[i], order_fields);
        VISIT_ADDITIONS(visitor, &world->spawns.orders[i], order_additions);
    }
    visit_fields(visitor, &world->scene.run,
                 visitor->is_rules_1 ? run_status_fields_1 : run_status_fields);
    visit_crew(visitor, world);
    for (size_t i = 0; i < COUNT_OF(world->scene.live); i++) {
        VISIT_ONE(visitor, &world->scene.live[i]);
    }
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, &world->scene, kind) {
            visit_body(visitor, world, id);
        }
    }
}

/* The last number of a checkpoint. */
static uint64_t checksum(const StateVisitor *visitor)
{
    return hash_add(visitor->hash, visitor->is_rules_1 ? 1 : RULES_VERSION);
}

void world_save(const World *world, void (*write)(void *context, uint64_t value), void *context)
{
    StateVisitor visitor = {.write = write, .context = context};

    visit_world(&visitor, (World *)world); /* only a walk that reads changes anything */
    write(context, checksum(&visitor));
}

bool world_load(World *world, uint64_t (*read)(void *context), void *context)
{
    StateVisitor visitor = {.read = read, .context = context};

    /* Rules 1 leave the additions out, and these pools are not otherwise cleared. */
    if (world->def.stages->is_rules_1) {
        memset(world->players, 0, sizeof world->players);
        memset(&world->spawns, 0, sizeof world->spawns);
        memset(world->departed, 0, sizeof world->departed);
        memset(world->bullets, 0, sizeof world->bullets);
        memset(world->enemies, 0, sizeof world->enemies);
        world->waves.crew = 1;
    }
    visit_world(&visitor, world);
    if (read(context) != checksum(&visitor) || visitor.damaged ||
        world->level >= world->def.stage_count) {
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
    StateVisitor visitor = {0};

    visit_world(&visitor, (World *)world);
    return visitor.hash;
}
