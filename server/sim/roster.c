/* roster.c: players dropping in and out of a run. */
#include "server/sim/crew.h"
#include "server/sim/crew_slots.h"
#include "server/sim/enemies.h"
#include "server/sim/equipment.h"

#include <assert.h>
#include <string.h>

enum {

    LAST_RANKED_JOIN_WAVE = 5,
};

static void forget_departed(World *world, uint32_t index)
{
    world->departed_count--;
    memmove(&world->departed[index], &world->departed[index + 1],
            (world->departed_count - index) * sizeof(Departed));
}

static bool restore(World *world, int seat)
{
    for (uint32_t i = 0; i < world->departed_count; i++) {
        if (world->departed[i].id == world->players[seat].id) {
            world->scene.seats[seat] = world->departed[i].status;
            world->players[seat].played_ticks = world->departed[i].played_ticks;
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

static SeatStatus new_ship(const World *world)
{
    return (SeatStatus){
        .state = SEAT_FLYING,
        .lives = world->def.lives == 0 ? DEFAULT_LIVES : world->def.lives,
        .special = PICKUP_MISSILE,
        .special_count = world->stage->rules.specials[PICKUP_MISSILE].charges,
    };
}

/* Each player has lives of their own. Those would prolong a run for ever, so a late one ends its
 * ranking. */
static void join_without_drop_in(World *world, int seat)
{
    RunStatus *run = &world->scene.run;
    uint64_t last_wave = world->def.mode == MODE_CAMPAIGN ? 1 : LAST_RANKED_JOIN_WAVE;

    if (!restore(world, seat)) {
        world->scene.seats[seat] = new_ship(world);
        run->ranking_closed |=
            ranking_is_open(run) && run->wave > last_wave && world->def.start_wave == 1;
    }
    if (world->scene.seats[seat].state == SEAT_FLYING) {
        crew_launch(world, seat, ARRIVAL_TICKS);
    }
    if (ranking_is_open(run)) {
        world->crew_size = max_int(world->crew_size, crew_count(world));
    }
}

static void join_with_drop_in(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];
    SeatStatus ship = new_ship(world);

    restore(world, seat);
    ship.score = status->score;
    ship.rescues = status->rescues;
    ship.is_visitor = !crew_slots_is_enough(world, world->players[seat].played_ticks);
    *status = ship;
    crew_slots_take(world, seat);
}

void world_join(World *world, int seat, PlayerId player)
{
    assert(world->scene.seats[seat].state == SEAT_EMPTY);
    world->players[seat] = (Player){.id = player};
    if (world_mechanics(world)->member_ticks == 0) {
        join_without_drop_in(world, seat);
    } else {
        join_with_drop_in(world, seat);
    }
    equipment_update(world, seat);
    enemies_scale_to_crew(world);
}

/* The earliest, but visitors first: a stream of them must not push a player out of the result. */
static PlayerId forget_somebody(World *world)
{
    uint32_t index = 0;

    while (index < DEPARTED_MAX &&
           crew_slots_is_enough(world, world->departed[index].played_ticks)) {
        index++;
    }
    PlayerId forgotten = world->departed[index % DEPARTED_MAX].id;
    forget_departed(world, index % DEPARTED_MAX);
    return forgotten;
}

PlayerId world_leave(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];

    assert(status->state != SEAT_EMPTY);
    PlayerId forgotten = world->departed_count == DEPARTED_MAX ? forget_somebody(world) : 0;
    if (world->crew_slot_count != 0) {
        crew_slots_vacate(world, seat);
    }
    status->ready = false;
    status->beacon = 0;
    world->departed[world->departed_count++] =
        (Departed){world->players[seat].id, world->players[seat].played_ticks, *status};
    *status = (SeatStatus){0};
    /* Their specials fly on, but must not score for whoever sits here next. */
    FOR_EACH_BODY (id, &world->scene, BODY_SPECIAL) {
        SpecialShot *shot = &world->specials[id - FIRST_SPECIAL];
        shot->seat = shot->seat == seat ? NO_SEAT : shot->seat;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        world->enemies[id].attackers &= (uint8_t) ~(1U << seat);
    }
    return forgotten;
}

bool world_ranks_player(const World *world, PlayerId player)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state != SEAT_EMPTY && world->players[seat].id == player) {
            return !world->scene.seats[seat].is_visitor;
        }
    }
    for (uint32_t i = 0; i < world->departed_count; i++) {
        if (world->departed[i].id == player) {
            return crew_slots_is_enough(world, world->departed[i].played_ticks);
        }
    }
    return false;
}
