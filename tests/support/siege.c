#include "tests/support/siege.h"

#include "shared/memory.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>
#include <string.h>

int siege_set_up(void **state)
{
    Siege *siege = allocate(1, sizeof *siege);

    siege->content = load_shipped(NULL);
    siege->stage = *content_mode(siege->content, MODE_SURVIVAL).stages;
    siege->rules = &siege->stage.rules.survival;
    *state = siege;
    return 0;
}

int siege_tear_down(void **state)
{
    Siege *siege = *state;

    world_destroy(siege->world);
    content_release(siege->content);
    free(siege);
    return 0;
}

void siege_begin(Siege *siege, SiegeDef def)
{
    RunDef run = {
        .mode = MODE_SURVIVAL,
        .stages = &siege->stage,
        .stage_count = 1,
        .seed = def.seed,
        .start_wave = def.wave == 0 ? 1 : def.wave,
        .lives = def.lives,
    };

    if (siege->world == NULL) {
        siege->world = world_create(&run, &siege->events);
        siege->scene = &siege->world->scene;
    } else {
        siege->world->events = &siege->events;
        world_restart(siege->world, &run);
    }
    memset(siege->inputs, 0, sizeof siege->inputs);
    memset(siege->seen, 0, sizeof siege->seen);
    for (int seat = 0; seat < def.ships; seat++) {
        world_join(siege->world, seat, (PlayerId)seat + 1);
    }
    siege_run(siege, 1);
}

void siege_run(Siege *siege, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        for (int seat = 0; siege->guns_jammed && seat < SEAT_MAX; seat++) {
            siege->scene->seats[seat].gun_interval_ticks = 0;
        }
        world_step(siege->world, siege->inputs);
        for (int i = 0; i < siege->events.count; i++) {
            siege->seen[siege->events.items[i].kind]++;
        }
    }
}

Event siege_await(Siege *siege, EventKind kind)
{
    for (int tick = 0; tick < MINUTES(1); tick++) {
        siege_run(siege, 1);
        for (int i = 0; i < siege->events.count; i++) {
            if (siege->events.items[i].kind == kind) {
                return siege->events.items[i];
            }
        }
    }
    fail_msg("no %s within a minute", event_name(kind));
    return (Event){0};
}

void siege_leave_shop(Siege *siege)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        siege->inputs[seat] = (Input){.buttons = BUTTON_READY};
    }
    siege_await(siege, EVENT_SPAWN);
    memset(siege->inputs, 0, sizeof siege->inputs);
}

void siege_kill_all(Siege *siege)
{
    FOR_EACH_BODY (id, siege->scene, BODY_ENEMY) {
        world_doom_enemy(siege->world, id);
    }
    siege_run(siege, 1);
}

Index siege_enemy_kind(const Siege *siege, const char *name)
{
    for (uint32_t kind = 0; kind < siege->stage.enemy_count; kind++) {
        if (strcmp(siege->stage.enemies[kind].name, name) == 0) {
            return (Index)kind;
        }
    }
    fail_msg("no enemy is called %s", name);
    return NO_INDEX;
}
