#include "server/sim/wave_script.h"

#include "server/sim/enemies.h"

#include <assert.h>

void wave_script_add(Waves *waves, Command command)
{
    uint32_t place = waves->command_count++;

    assert(place < WAVE_COMMAND_MAX);
    for (; place > 0 && waves->commands[place - 1].at_ticks > command.at_ticks; place--) {
        waves->commands[place] = waves->commands[place - 1];
    }
    waves->commands[place] = command;
}

void wave_script_add_boss(Waves *waves, uint32_t at_ticks, Spawn boss)
{
    wave_script_add(waves, (Command){COMMAND_SPAWN_BOSS, at_ticks, .spawn = boss});
    wave_script_add(waves, (Command){COMMAND_WAIT_FOR_BOSS_PHASE, at_ticks, .boss.health = 0});
}

int16_t wave_script_row(const World *world, SpriteId sprite, int height)
{
    const Assets *assets = world_assets(world);
    int64_t room = PLAYFIELD_HEIGHT - assets->sprites[sprite].height;
    return (int16_t)(playfield(assets).y + divide_nearest(room * height, HEIGHT_STEPS));
}

Spawn wave_script_enemy(const World *world, Index kind, int height)
{
    Spawn spawn = enemies_plain_spawn(world->stage, kind);

    spawn.x = GRID_WIDTH;
    spawn.y = wave_script_row(world, world->stage->enemies[kind].sprite, height);
    spawn.boss = false;
    return spawn;
}

Spawn wave_script_boss(const World *world, Index kind)
{
    Spawn spawn = wave_script_enemy(world, kind, HEIGHT_STEPS / 2);

    spawn.boss = true;
    return spawn;
}
