/* world.h: one run of the game. A step reads no clock, socket or file, and allocates nothing. */
#pragma once

#include "server/sim/events.h"
#include "shared/gun.h"
#include "shared/ship.h"

#define WAVE_MAX UINT64_C(1000000000000)

enum { DEFAULT_LIVES = 3, DEPARTED_MAX = 32 };

typedef struct World World;
typedef uint32_t PlayerId; /* the caller's own number for a person, from 1 */

typedef struct RunDef {
    Mode mode;
    /* A campaign's levels in order, or a generated mode's one stage. They outlive the run. */
    const Stage *stages;
    uint32_t stage_count;
    uint64_t seed;
    uint64_t start_wave; /* 1 to WAVE_MAX; in a campaign the level, and no further than the last */
    uint32_t start_at_ticks; /* into the first level's timeline */
    uint32_t lives;          /* 0 for unlimited */
    bool wait_until_ready;
    int least_crew;  /* for tools: enemies come as for this many ships. Journals do not hold it */
    Tick first_tick; /* the tick before the first step */
} RunDef;

/* False with settings that make a run easier or shorter, which keep it off the boards. */
static inline bool run_def_is_standard(const RunDef *def)
{
    return def->lives == DEFAULT_LIVES && def->start_wave == 1 && def->start_at_ticks == 0;
}

/* `events` is borrowed for the world's life. Each step empties and refills it. */
World *world_create(const RunDef *def, Events *events);
void world_destroy(World *world);
/* Begins another run in the same memory, with every seat empty. */
void world_restart(World *world, const RunDef *def);

/* The seat must be empty. One of the last DEPARTED_MAX who left gets back what they had. */
void world_join(World *world, int seat, PlayerId player);
/* Gives the player whom it has forgotten to make room, or 0. */
PlayerId world_leave(World *world, int seat);
/* Whether a seated player's link keeps them from seeing. Only the blindness mechanic heeds it. */
void world_set_blind(World *world, int seat, bool is_blind);
bool world_is_blind(const World *world, int seat);
/* Whether that would now spare the ship for a second or more. */
bool world_can_spare(const World *world, int seat);
/* `inputs` has one for each seat. With no player in it a run goes on, and cannot be lost. */
void world_step(World *world, const Input inputs[SEAT_MAX]);
/* Starts fetching what a step will touch. It reads nothing, as that would mean waiting. */
void world_prefetch(const World *world, int seats);
/* The rest, which it finds through what that has fetched. */
void world_prefetch_bodies(const World *world);
/* For tools: kills a live enemy at the end of the next step, to nobody's credit. */
void world_doom_enemy(World *world, BodyId id);
/* For tools: brings a live enemy down to a fraction of FRACTION_ONE of its health, but not to 0. */
void world_wound_enemy(World *world, BodyId id, uint32_t fraction);
/* For tools: while no ship flies, enemies act as if one had its centre here. Nothing hits it. */
void world_set_stand_in(World *world, Point centre);
/* For tools: roughly what the last step cost, where moving one body is 1. */
uint32_t world_step_cost(const World *world);

Tick world_tick(const World *world);
const Stage *world_stage(const World *world);
const Scene *world_scene(const World *world);
const Ship *world_ship(const World *world, int seat);
Pose world_pose(const World *world, int seat);
/* Where the ship was when its gun last fired, if that was in the last `ticks`. Else where it is. */
Pose world_firing_pose(const World *world, int seat, uint32_t ticks);
/* Of a live enemy. */
EnemyFacts world_enemy_facts(const World *world, BodyId id);
bool world_enemy_is_boss(const World *world, BodyId id);
/* Whether its tree steers by, or waits for, a ship. */
bool world_enemy_heeds_ships(const World *world, BodyId id);
/* Of a live special: its PickupKind, and its owner's seat or NO_SEAT. */
PickupKind world_special_kind(const World *world, BodyId id);
int world_special_seat(const World *world, BodyId id);
/* Queued, announced and on the field. */
uint64_t world_enemies_left(const World *world);
/* True once the results have been shown. */
bool world_is_finished(const World *world);
/* The whole crew's. Without drop-in, it stops when a newcomer closes the ranking. */
uint64_t world_ranked_score(const World *world);
/* For the run's board. */
int world_crew_size(const World *world);
/* False for somebody, seated or departed, who stayed too briefly to be in the result. */
bool world_ranks_player(const World *world, PlayerId player);
/* Of the state's fields, not its bytes: equal on every compiler and machine. */
uint64_t world_hash(const World *world);
