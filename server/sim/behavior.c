#include "server/sim/behavior.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/nodes.h"
#include "server/sim/volley.h"

#include <stdlib.h>

static NodeResult run_node(const NodeContext *context);

static NodeResult result_of(bool holds)
{
    return holds ? RESULT_SUCCESS : RESULT_FAILURE;
}

/* Children are named by how far past their parent they lie; the first is at 1. */
static NodeResult run_child(const NodeContext *context, uint32_t child)
{
    NodeContext inner = *context;
    inner.node += child;
    inner.state += child;
    return run_node(&inner);
}

static uint32_t next_child(const NodeContext *context, uint32_t child)
{
    return child + context->node[child].size;
}

static NodeResult sequence(const NodeContext *context)
{
    uint32_t child = context->state->step == 0 ? 1 : context->state->step;
    for (; child < context->node->size; child = next_child(context, child)) {
        NodeResult result = run_child(context, child);
        if (result != RESULT_SUCCESS) {
            context->state->step = child;
            return result;
        }
    }
    return RESULT_SUCCESS;
}

static NodeResult selector(const NodeContext *context)
{
    for (uint32_t child = 1; child < context->node->size; child = next_child(context, child)) {
        NodeResult result = run_child(context, child);
        if (result != RESULT_FAILURE) {
            return result;
        }
    }
    return RESULT_FAILURE;
}

/* Descendants that are cut short must not take the next tick's fresh start for a resume. */
static void cut_short(const NodeContext *context)
{
    for (int i = 1; i < context->node->size; i++) {
        context->state[i].resumes = context->world->tick;
    }
}

static NodeResult parallel(const NodeContext *context)
{
    bool begun = context->state->step != 0;
    NodeResult overall = RESULT_SUCCESS;

    context->state->step = 1;
    for (uint32_t child = 1; child < context->node->size; child = next_child(context, child)) {
        if (begun && context->state[child].resumes != context->world->tick) {
            continue; /* it is done already */
        }
        NodeResult result = run_child(context, child);
        if (result == RESULT_RUNNING) {
            overall = RESULT_RUNNING;
        } else if (result == RESULT_FAILURE || context->node->flag) {
            cut_short(context);
            return result;
        }
    }
    return overall;
}

static NodeResult repeat(const NodeContext *context)
{
    NodeResult result = run_child(context, 1);
    if (result != RESULT_SUCCESS) {
        return result;
    }
    bool done = context->node->count != 0 && ++context->state->step == context->node->count;
    return done ? RESULT_SUCCESS : RESULT_RUNNING;
}

static NodeResult cooldown(const NodeContext *context)
{
    if (!tick_reached(context->state->until, context->world->tick)) {
        return RESULT_FAILURE;
    }
    NodeResult result = run_child(context, 1);
    if (result == RESULT_SUCCESS) {
        context->state->until = context->world->tick + context->node->ticks;
    }
    return result;
}

static NodeResult random_child(const NodeContext *context)
{
    /* Each child replaces the choice so far with a chance that leaves all equally likely. */
    if (context->state->step == 0) {
        int seen = 0;
        for (uint32_t child = 1; child < context->node->size; child = next_child(context, child)) {
            if (random_below(&context->world->random, ++seen) == 0) {
                context->state->step = child;
            }
        }
    }
    return run_child(context, context->state->step);
}

static NodeResult health(const NodeContext *context)
{
    bool low = (uint64_t)context->enemy->health * FRACTION_ONE <=
               (uint64_t)context->enemy->full_health * context->node->count;
    return result_of(low != context->node->flag);
}

static NodeResult damaged(const NodeContext *context)
{
    return result_of(context->enemy->health < context->enemy->full_health &&
                     context->world->tick - context->enemy->last_damaged <= context->node->ticks);
}

static NodeResult old_enough(const NodeContext *context)
{
    Tick appears = context->world->scene.bodies[context->id].appears;
    return result_of(world_horizon(context->world) - appears >= context->node->ticks);
}

static NodeResult ship_near(const NodeContext *context)
{
    Point centre = box_centre(bodies_box(context->world, context->id, context->world->tick));
    int64_t reach = context->node->count;
    Point ship;

    if (!crew_nearest_ship(context->world, centre, &ship)) {
        return RESULT_FAILURE;
    }
    return result_of(context->node->flag ? abs(ship.y - centre.y) <= reach
                                         : distance_squared(centre, ship) <= reach * reach);
}

/* Minions leave from the front, spread down it. With the pool full, the rest wait their turn. */
static NodeResult spawn_minions(const NodeContext *context)
{
    World *world = context->world;
    Box box = bodies_box(world, context->id, world_horizon(world));
    Spawn spawn = enemies_plain_spawn(world->stage, context->node->target);
    SpriteId sprite = world->stage->enemies[spawn.enemy].sprite;
    int count = (int)context->node->count;

    spawn.boss = false;
    for (; boxes_overlap(box, GRID_BOX) && (int)context->state->step < count;
         context->state->step++) {
        Point centre = {box.x,
                        box.y + box.height * (2 * (int)context->state->step + 1) / (2 * count)};
        Point at = bodies_kept_in(world, sprite, bodies_centred(world, sprite, centre));
        if (enemies_add(world, &spawn,
                        motion_line(world_horizon(world), at, ANGLE_LEFT, spawn.speed),
                        context->id) == NO_BODY) {
            return RESULT_RUNNING;
        }
        world->tracker.left++;
        enemies_wind_up(world, context->id);
    }
    return RESULT_SUCCESS;
}

static NodeResult fire(const NodeContext *context)
{
    const Volley *volley = &context->world->stage->volleys[context->node->target];
    NodeState *state = context->state;

    if (state->step == 0 || tick_reached(state->until, context->world->tick)) {
        volley_fire(context->world, context->id, volley, state->step++);
        state->until = context->world->tick + volley->interval_ticks;
    }
    return state->step == volley->bursts ? RESULT_SUCCESS : RESULT_RUNNING;
}

static NodeResult wait_a_while(const NodeContext *context)
{
    return context->state->step++ >= context->node->ticks ? RESULT_SUCCESS : RESULT_RUNNING;
}

static NodeResult enter_phase(const NodeContext *context)
{
    if (context->enemy->phase != context->node->count) {
        context->enemy->phase = context->node->count;
        events_publish(context->world->events, (Event){.kind = EVENT_BOSS_PHASE,
                                                       .body = context->id,
                                                       .enemy = context->enemy->kind,
                                                       .value = context->node->count});
    }
    return RESULT_SUCCESS;
}

static NodeResult run_node(const NodeContext *context)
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
    Tick now = context->world->tick;

    if (context->state->resumes != now) {
        context->state->step = 0;
    }
    NodeResult result = kinds[context->node->kind](context);
    context->state->resumes = result == RESULT_RUNNING ? now + 1 : now;
    return result;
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
