#include "server/sim/chain.h"

static void set_length(World *world, uint32_t length)
{
    const ChainRules *rules = &world_mechanics(world)->chain;
    RunStatus *run = &world->scene.run;

    if (rules->window_ticks != 0) {
        uint32_t multiplier = 1 + length / rules->kills_per_step;
        run->chain = length;
        run->best_chain = length > run->best_chain ? length : run->best_chain;
        run->multiplier = multiplier < rules->multiplier_max ? multiplier : rules->multiplier_max;
    }
}

void chain_add_kill(World *world)
{
    set_length(world, world->scene.run.chain + 1);
    chain_sustain(world);
}

void chain_sustain(World *world)
{
    world->chain_ticks =
        world->scene.run.chain == 0 ? 0 : world_mechanics(world)->chain.window_ticks;
}

void chain_halve(World *world)
{
    set_length(world, world->scene.run.chain / 2);
}

void chain_step(World *world)
{
    uint64_t window_ticks = world_mechanics(world)->chain.window_ticks;
    RunStatus *run = &world->scene.run;

    if (window_ticks == 0) {
        return;
    }
    if (world->chain_ticks > 0 && world->tracker.live > 0 && run->cutscene == 0) {
        world->chain_ticks--;
    }
    if (world->chain_ticks == 0 || run->chain == 0) {
        world->chain_ticks = 0;
        set_length(world, 0);
    }
    run->chain_meter =
        (uint32_t)(((uint64_t)world->chain_ticks * CHAIN_METER_FULL + window_ticks - 1) /
                   window_ticks);
}

uint64_t chain_multiply(const World *world, uint64_t score)
{
    return score * (uint64_t)max_int((int)world->scene.run.multiplier, 1);
}
