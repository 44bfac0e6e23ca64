#include "tests/support/survival_fixture.h"

#include "shared/memory.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>
#include <string.h>

int survival_fixture_set_up(void **state)
{
    SurvivalFixture *survival = allocate(1, sizeof *survival);

    survival->content = load_shipped(NULL);
    survival->stage = *content_mode(survival->content, MODE_SURVIVAL).stages;
    survival->stage.rules.mechanics =
        (Mechanics){0}; /* a test switches on those that it is about */
    survival->rules = &survival->stage.rules.survival;
    *state = survival;
    return 0;
}

int survival_fixture_tear_down(void **state)
{
    SurvivalFixture *survival = *state;

    world_destroy(survival->world);
    content_release(survival->content);
    free(survival);
    return 0;
}

void survival_fixture_begin(SurvivalFixture *survival, SurvivalFixtureDef def)
{
    RunDef run = {
        .mode = MODE_SURVIVAL,
        .stages = &survival->stage,
        .stage_count = 1,
        .seed = def.seed,
        .start_wave = def.wave == 0 ? 1 : def.wave,
        .lives = def.lives,
    };

    if (survival->world == NULL) {
        survival->world = world_create(&run, &survival->events);
        survival->scene = &survival->world->scene;
    } else {
        survival->world->events = &survival->events;
        world_restart(survival->world, &run);
    }
    memset(survival->inputs, 0, sizeof survival->inputs);
    memset(survival->seen, 0, sizeof survival->seen);
    for (int seat = 0; seat < def.ships; seat++) {
        world_join(survival->world, seat, (PlayerId)seat + 1);
    }
    survival_fixture_run(survival, 1);
}

void survival_fixture_run(SurvivalFixture *survival, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        for (int seat = 0; survival->guns_jammed && seat < SEAT_MAX; seat++) {
            survival->scene->seats[seat].gun_interval_ticks = 0;
        }
        world_step(survival->world, survival->inputs);
        for (int i = 0; i < survival->events.count; i++) {
            survival->seen[survival->events.items[i].kind]++;
        }
    }
}

Event survival_fixture_await(SurvivalFixture *survival, EventKind kind)
{
    for (int tick = 0; tick < MINUTES(1); tick++) {
        survival_fixture_run(survival, 1);
        for (int i = 0; i < survival->events.count; i++) {
            if (survival->events.items[i].kind == kind) {
                return survival->events.items[i];
            }
        }
    }
    fail_msg("no %s within a minute", event_name(kind));
    return (Event){0};
}

void survival_fixture_leave_shop(SurvivalFixture *survival)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        survival->inputs[seat] = (Input){.buttons = BUTTON_READY};
    }
    survival_fixture_await(survival, EVENT_SPAWN);
    memset(survival->inputs, 0, sizeof survival->inputs);
}

void survival_fixture_kill_all(SurvivalFixture *survival)
{
    FOR_EACH_BODY (id, survival->scene, BODY_ENEMY) {
        world_doom_enemy(survival->world, id);
    }
    survival_fixture_run(survival, 1);
}

Index survival_fixture_enemy_kind(const SurvivalFixture *survival, const char *name)
{
    for (uint32_t kind = 0; kind < survival->stage.enemy_count; kind++) {
        if (strcmp(survival->stage.enemies[kind].name, name) == 0) {
            return (Index)kind;
        }
    }
    fail_msg("no enemy is called %s", name);
    return NO_INDEX;
}
