/* roster.c: players dropping in and out of a run. */
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/shop.h"

#include <assert.h>
#include <string.h>

enum {
    ARRIVAL_TICKS = TICKS_PER_SECOND / 2, /* time for the world to reach the client */
    LAST_RANKED_JOIN_WAVE = 5,
};

static void forget_departed(World *world, uint32_t index)
{
    world->departed_count--;
    memmove(&world->departed[index], &world->departed[index + 1],
            (world->departed_count - index) * sizeof(Departed));
}

static bool restore(World *world, PlayerId player, SeatStatus *status)
{
    for (uint32_t i = 0; i < world->departed_count; i++) {
        if (world->departed[i].id == player) {
            *status = world->departed[i].status;
            forget_departed(world, i);
            return true;
        }
    }
    return false;
}

/* Whoever joins during the results has had no part in them. */
static bool ranking_is_open(const RunStatus *run)
{
    return !run->ranking_closed && run->phase != PHASE_DEFEAT && run->phase != PHASE_VICTORY;
}

/* A newcomer's fresh lives would prolong a run for ever, so a late one ends its ranking. */
static void add_newcomer(World *world, SeatStatus *status)
{
    RunStatus *run = &world->scene.run;
    uint64_t last_wave = world->def.mode == MODE_CAMPAIGN ? 1 : LAST_RANKED_JOIN_WAVE;

    *status = (SeatStatus){
        .state = SEAT_FLYING,
        .lives = world->def.lives == 0 ? DEFAULT_LIVES : world->def.lives,
        .special = PICKUP_MISSILE,
        .special_count = world->stage->rules.specials[PICKUP_MISSILE].charges,
    };
    if (ranking_is_open(run) && run->wave > last_wave && world->def.start_wave == 1) {
        run->ranking_closed = true;
    }
}

void world_join(World *world, int seat, PlayerId player)
{
    SeatStatus *status = &world->scene.seats[seat];

    assert(status->state == SEAT_EMPTY);
    world->players[seat] = (Player){.id = player};
    if (!restore(world, player, status)) {
        add_newcomer(world, status);
    }
    if (status->state == SEAT_FLYING) {
        crew_launch(world, seat, ARRIVAL_TICKS);
    }
    shop_equip(world, seat);
    enemies_scale_to_crew(world);
    if (ranking_is_open(&world->scene.run)) {
        world->crew_size = max_int(world->crew_size, crew_count(world));
    }
}

void world_leave(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];

    assert(status->state != SEAT_EMPTY);
    if (world->departed_count == DEPARTED_MAX) {
        forget_departed(world, 0);
    }
    status->ready = false;
    world->departed[world->departed_count++] = (Departed){world->players[seat].id, *status};
    *status = (SeatStatus){0};
    /* Their specials fly on, but must not score for whoever sits here next. */
    FOR_EACH_BODY (id, &world->scene, BODY_SPECIAL) {
        SpecialShot *shot = &world->specials[id - FIRST_SPECIAL];
        shot->seat = shot->seat == seat ? NO_SEAT : shot->seat;
    }
}
