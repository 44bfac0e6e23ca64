#include "server/sim/behavior.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/nodes.h"
#include "server/sim/volley.h"

#include <stdlib.h>

static Outcome run_node(const Turn *turn);

static Outcome outcome_of(bool holds)
{
    return holds ? OUTCOME_SUCCESS : OUTCOME_FAILURE;
}

/* Children are named by how far past their parent they lie; the first is at 1. */
static Outcome run_child(const Turn *turn, uint32_t child)
{
    Turn inner = *turn;
    inner.node += child;
    inner.state += child;
    return run_node(&inner);
}

static uint32_t next_child(const Turn *turn, uint32_t child)
{
    return child + turn->node[child].size;
}

static Outcome sequence(const Turn *turn)
{
    uint32_t child = turn->state->step == 0 ? 1 : turn->state->step;
    for (; child < turn->node->size; child = next_child(turn, child)) {
        Outcome outcome = run_child(turn, child);
        if (outcome != OUTCOME_SUCCESS) {
            turn->state->step = child;
            return outcome;
        }
    }
    return OUTCOME_SUCCESS;
}

static Outcome selector(const Turn *turn)
{
    for (uint32_t child = 1; child < turn->node->size; child = next_child(turn, child)) {
        Outcome outcome = run_child(turn, child);
        if (outcome != OUTCOME_FAILURE) {
            return outcome;
        }
    }
    return OUTCOME_FAILURE;
}

/* Descendants that are cut short must not take the next tick's fresh start for a resume. */
static void cut_short(const Turn *turn)
{
    for (int i = 1; i < turn->node->size; i++) {
        turn->state[i].resumes = turn->world->tick;
    }
}

static Outcome parallel(const Turn *turn)
{
    bool begun = turn->state->step != 0;
    Outcome overall = OUTCOME_SUCCESS;

    turn->state->step = 1;
    for (uint32_t child = 1; child < turn->node->size; child = next_child(turn, child)) {
        if (begun && turn->state[child].resumes != turn->world->tick) {
            continue; /* it is done already */
        }
        Outcome outcome = run_child(turn, child);
        if (outcome == OUTCOME_RUNNING) {
            overall = OUTCOME_RUNNING;
        } else if (outcome == OUTCOME_FAILURE || turn->node->flag) {
            cut_short(turn);
            return outcome;
        }
    }
    return overall;
}

static Outcome repeat(const Turn *turn)
{
    Outcome outcome = run_child(turn, 1);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    bool done = turn->node->count != 0 && ++turn->state->step == turn->node->count;
    return done ? OUTCOME_SUCCESS : OUTCOME_RUNNING;
}

static Outcome cooldown(const Turn *turn)
{
    if (!tick_reached(turn->state->until, turn->world->tick)) {
        return OUTCOME_FAILURE;
    }
    Outcome outcome = run_child(turn, 1);
    if (outcome == OUTCOME_SUCCESS) {
        turn->state->until = turn->world->tick + turn->node->ticks;
    }
    return outcome;
}

static Outcome random_child(const Turn *turn)
{
    /* Each child replaces the choice so far with a chance that leaves all equally likely. */
    if (turn->state->step == 0) {
        int seen = 0;
        for (uint32_t child = 1; child < turn->node->size; child = next_child(turn, child)) {
            if (random_below(&turn->world->random, ++seen) == 0) {
                turn->state->step = child;
            }
        }
    }
    return run_child(turn, turn->state->step);
}

static Outcome health(const Turn *turn)
{
    bool low = (uint64_t)turn->enemy->health * FRACTION_ONE <=
               (uint64_t)turn->enemy->full_health * turn->node->count;
    return outcome_of(low != turn->node->flag);
}

static Outcome damaged(const Turn *turn)
{
    return outcome_of(turn->enemy->health < turn->enemy->full_health &&
                      turn->world->tick - turn->enemy->last_damaged <= turn->node->ticks);
}

static Outcome old_enough(const Turn *turn)
{
    Tick appears = turn->world->scene.bodies[turn->id].appears;
    return outcome_of(world_horizon(turn->world) - appears >= turn->node->ticks);
}

static Outcome ship_near(const Turn *turn)
{
    Point centre = box_centre(bodies_box(turn->world, turn->id, turn->world->tick));
    int64_t reach = turn->node->count;
    Point ship;

    if (!crew_nearest_ship(turn->world, centre, &ship)) {
        return OUTCOME_FAILURE;
    }
    return outcome_of(turn->node->flag ? abs(ship.y - centre.y) <= reach
                                       : distance_squared(centre, ship) <= reach * reach);
}

/* Minions leave from the front, spread down it. With the pool full, the rest wait their turn. */
static Outcome spawn_minions(const Turn *turn)
{
    World *world = turn->world;
    Box box = bodies_box(world, turn->id, world_horizon(world));
    Spawn spawn = enemies_plain_spawn(world->stage, turn->node->target);
    SpriteId sprite = world->stage->enemies[spawn.enemy].sprite;
    int count = (int)turn->node->count;

    spawn.boss = false;
    for (; boxes_overlap(box, GRID_BOX) && (int)turn->state->step < count; turn->state->step++) {
        Point centre = {box.x, box.y + box.height * (2 * (int)turn->state->step + 1) / (2 * count)};
        Point at = bodies_kept_in(world, sprite, bodies_centred(world, sprite, centre));
        if (!enemies_add(world, &spawn,
                         motion_line(world_horizon(world), at, ANGLE_LEFT, spawn.speed),
                         turn->id)) {
            return OUTCOME_RUNNING;
        }
        world->tracker.left++;
        enemies_wind_up(world, turn->id);
    }
    return OUTCOME_SUCCESS;
}

static Outcome fire(const Turn *turn)
{
    const Volley *volley = &turn->world->stage->volleys[turn->node->target];
    NodeState *state = turn->state;

    if (state->step == 0 || tick_reached(state->until, turn->world->tick)) {
        volley_fire(turn->world, turn->id, volley, state->step++);
        state->until = turn->world->tick + volley->interval_ticks;
    }
    return state->step == volley->bursts ? OUTCOME_SUCCESS : OUTCOME_RUNNING;
}

static Outcome wait_a_while(const Turn *turn)
{
    return turn->state->step++ >= turn->node->ticks ? OUTCOME_SUCCESS : OUTCOME_RUNNING;
}

static Outcome enter_phase(const Turn *turn)
{
    if (turn->enemy->phase != turn->node->count) {
        turn->enemy->phase = turn->node->count;
        events_publish(turn->world->events, (Event){.kind = EVENT_BOSS_PHASE,
                                                    .body = turn->id,
                                                    .enemy = turn->enemy->kind,
                                                    .value = turn->node->count});
    }
    return OUTCOME_SUCCESS;
}

static Outcome run_node(const Turn *turn)
{
    static Outcome (*const kinds[NODE_KIND_COUNT])(const Turn *) = {
        [NODE_SEQUENCE] = sequence,      [NODE_SELECTOR] = selector,   [NODE_PARALLEL] = parallel,
        [NODE_REPEAT] = repeat,          [NODE_COOLDOWN] = cooldown,   [NODE_RANDOM] = random_child,
        [NODE_HEALTH] = health,          [NODE_DAMAGED] = damaged,     [NODE_TIME] = old_enough,
        [NODE_SHIP] = ship_near,         [NODE_MOVE] = node_move,      [NODE_FLY] = node_fly,
        [NODE_ORBIT] = node_orbit,       [NODE_CHASE] = node_chase,    [NODE_CHARGE] = node_charge,
        [NODE_TELEPORT] = node_teleport, [NODE_SPAWN] = spawn_minions, [NODE_FIRE] = fire,
        [NODE_WAIT] = wait_a_while,      [NODE_PHASE] = enter_phase,
    };
    Tick now = turn->world->tick;

    if (turn->state->resumes != now) {
        turn->state->step = 0;
    }
    Outcome outcome = kinds[turn->node->kind](turn);
    turn->state->resumes = outcome == OUTCOME_RUNNING ? now + 1 : now;
    return outcome;
}

void behavior_start(World *world, BodyId id)
{
    Index root = world->enemies[id].behavior;
    for (int i = 0; root != NO_INDEX && i < world->stage->nodes[root].size; i++) {
        world->nodes[id][i] = (NodeState){.resumes = world->tick - 1, .until = world->tick};
    }
}

void behavior_step(World *world, BodyId id)
{
    Enemy *enemy = &world->enemies[id];
    run_node(&(Turn){world, id, enemy, &world->stage->nodes[enemy->behavior], world->nodes[id]});
}
