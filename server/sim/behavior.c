#include "server/sim/behavior.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/nodes.h"
#include "server/sim/volley.h"

#include <stdlib.h>

static NodeResult run_node(const NodeContext *turn);

static NodeResult outcome_of(bool holds)
{
    return holds ? RESULT_SUCCESS : RESULT_FAILURE;
}

/* Children are named by how far past their parent they lie; the first is at 1. */
static NodeResult run_child(const NodeContext *turn, uint32_t child)
{
    NodeContext inner = *turn;
    inner.node += child;
    inner.state += child;
    return run_node(&inner);
}

static uint32_t next_child(const NodeContext *turn, uint32_t child)
{
    return child + turn->node[child].size;
}

static NodeResult sequence(const NodeContext *turn)
{
    uint32_t child = turn->state->step == 0 ? 1 : turn->state->step;
    for (; child < turn->node->size; child = next_child(turn, child)) {
        NodeResult outcome = run_child(turn, child);
        if (outcome != RESULT_SUCCESS) {
            turn->state->step = child;
            return outcome;
        }
    }
    return RESULT_SUCCESS;
}

static NodeResult selector(const NodeContext *turn)
{
    for (uint32_t child = 1; child < turn->node->size; child = next_child(turn, child)) {
        NodeResult outcome = run_child(turn, child);
        if (outcome != RESULT_FAILURE) {
            return outcome;
        }
    }
    return RESULT_FAILURE;
}

/* Descendants that are cut short must not take the next tick's fresh start for a resume. */
static void cut_short(const NodeContext *turn)
{
    for (int i = 1; i < turn->node->size; i++) {
        turn->state[i].resumes = turn->world->tick;
    }
}

static NodeResult parallel(const NodeContext *turn)
{
    bool begun = turn->state->step != 0;
    NodeResult overall = RESULT_SUCCESS;

    turn->state->step = 1;
    for (uint32_t child = 1; child < turn->node->size; child = next_child(turn, child)) {
        if (begun && turn->state[child].resumes != turn->world->tick) {
            continue; /* it is done already */
        }
        NodeResult outcome = run_child(turn, child);
        if (outcome == RESULT_RUNNING) {
            overall = RESULT_RUNNING;
        } else if (outcome == RESULT_FAILURE || turn->node->flag) {
            cut_short(turn);
            return outcome;
        }
    }
    return overall;
}

static NodeResult repeat(const NodeContext *turn)
{
    NodeResult outcome = run_child(turn, 1);
    if (outcome != RESULT_SUCCESS) {
        return outcome;
    }
    bool done = turn->node->count != 0 && ++turn->state->step == turn->node->count;
    return done ? RESULT_SUCCESS : RESULT_RUNNING;
}

static NodeResult cooldown(const NodeContext *turn)
{
    if (!tick_reached(turn->state->until, turn->world->tick)) {
        return RESULT_FAILURE;
    }
    NodeResult outcome = run_child(turn, 1);
    if (outcome == RESULT_SUCCESS) {
        turn->state->until = turn->world->tick + turn->node->ticks;
    }
    return outcome;
}

static NodeResult random_child(const NodeContext *turn)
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

static NodeResult health(const NodeContext *turn)
{
    bool low = (uint64_t)turn->enemy->health * FRACTION_ONE <=
               (uint64_t)turn->enemy->full_health * turn->node->count;
    return outcome_of(low != turn->node->flag);
}

static NodeResult damaged(const NodeContext *turn)
{
    return outcome_of(turn->enemy->health < turn->enemy->full_health &&
                      turn->world->tick - turn->enemy->last_damaged <= turn->node->ticks);
}

static NodeResult old_enough(const NodeContext *turn)
{
    Tick appears = turn->world->scene.bodies[turn->id].appears;
    return outcome_of(world_horizon(turn->world) - appears >= turn->node->ticks);
}

static NodeResult ship_near(const NodeContext *turn)
{
    Point centre = box_centre(bodies_box(turn->world, turn->id, turn->world->tick));
    int64_t reach = turn->node->count;
    Point ship;

    if (!crew_nearest_ship(turn->world, centre, &ship)) {
        return RESULT_FAILURE;
    }
    return outcome_of(turn->node->flag ? abs(ship.y - centre.y) <= reach
                                       : distance_squared(centre, ship) <= reach * reach);
}

/* Minions leave from the front, spread down it. With the pool full, the rest wait their turn. */
static NodeResult spawn_minions(const NodeContext *turn)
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
            return RESULT_RUNNING;
        }
        world->tracker.left++;
        enemies_wind_up(world, turn->id);
    }
    return RESULT_SUCCESS;
}

static NodeResult fire(const NodeContext *turn)
{
    const Volley *volley = &turn->world->stage->volleys[turn->node->target];
    NodeState *state = turn->state;

    if (state->step == 0 || tick_reached(state->until, turn->world->tick)) {
        volley_fire(turn->world, turn->id, volley, state->step++);
        state->until = turn->world->tick + volley->interval_ticks;
    }
    return state->step == volley->bursts ? RESULT_SUCCESS : RESULT_RUNNING;
}

static NodeResult wait_a_while(const NodeContext *turn)
{
    return turn->state->step++ >= turn->node->ticks ? RESULT_SUCCESS : RESULT_RUNNING;
}

static NodeResult enter_phase(const NodeContext *turn)
{
    if (turn->enemy->phase != turn->node->count) {
        turn->enemy->phase = turn->node->count;
        events_publish(turn->world->events, (Event){.kind = EVENT_BOSS_PHASE,
                                                    .body = turn->id,
                                                    .enemy = turn->enemy->kind,
                                                    .value = turn->node->count});
    }
    return RESULT_SUCCESS;
}

static NodeResult run_node(const NodeContext *turn)
{
    static NodeResult (*const kinds[NODE_KIND_COUNT])(const NodeContext *) = {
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
    NodeResult outcome = kinds[turn->node->kind](turn);
    turn->state->resumes = outcome == RESULT_RUNNING ? now + 1 : now;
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
    run_node(
        &(NodeContext){world, id, enemy, &world->stage->nodes[enemy->behavior], world->nodes[id]});
}
