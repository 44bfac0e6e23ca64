#include "server/sim/rescue.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/equipment.h"
#include "server/sim/pickups.h"

/* Out among the enemies. It drifts left from there, so that the crown alone can reach it. */
enum { BEACON_X = GRID_WIDTH * 2 / 3 };
enum { RESCUER_SHIELD_TICKS = 2 * TICKS_PER_SECOND };

/* Each rescue makes the crew wait longer for the next, so that a run still ends. */
static uint32_t delay_ticks(const World *world)
{
    const RescueRules *rules = &world_mechanics(world)->rescue;
    uint64_t ticks = rules->delay_ticks + (uint64_t)world->rescues * rules->delay_ticks_per_rescue;

    return ticks < rules->delay_ticks_max ? (uint32_t)ticks : rules->delay_ticks_max;
}

static void send_beacon(World *world, int seat, int y, Tick appears)
{
    SpriteId sprite = (SpriteId)world_mechanics(world)->rescue.sprite;
    Point at = bodies_kept_in(world, sprite, (Point){BEACON_X, y});
    BodyId id = bodies_reserve(world, BODY_PICKUP);

    world->scene.seats[seat].beacon = id == NO_BODY ? 0 : id + 1U;
    if (id != NO_BODY) {
        world->pickups[id - FIRST_PICKUP] = PICKUP_BEACON;
        bodies_add(world, (Event){.kind = EVENT_BEACON,
                                  .body = id,
                                  .seat = (uint8_t)seat,
                                  .sprite = sprite,
                                  .motion = pickups_drift(appears, at)});
    }
}

static void update_beacon(World *world, BodyId id)
{
    int seat = scene_beacon_owner(&world->scene, id);

    if (seat == NO_SEAT || world->scene.seats[seat].state != SEAT_OUT) {
        bodies_discard(world, id);
    } else if (!boxes_overlap(bodies_box(world, id, world->tick), GRID_BOX)) {
        /* It comes again on another row, in case a wall was in the way. */
        bodies_discard(world, id);
        send_beacon(world, seat, random_below(&world->random, GRID_HEIGHT), world_horizon(world));
    }
}

void rescue_step(World *world)
{
    if (world_mechanics(world)->rescue.delay_ticks == 0) {
        return;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_PICKUP) {
        if (world->pickups[id - FIRST_PICKUP] == PICKUP_BEACON) {
            update_beacon(world, id);
        }
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        SeatStatus *status = &world->scene.seats[seat];
        if (status->state != SEAT_OUT) {
            status->beacon = 0;
        } else if (status->beacon == 0 && world->scene.run.phase == PHASE_PLAYING) {
            send_beacon(world, seat, ship_position(&world->players[seat].ship).y - 1,
                        world->tick + delay_ticks(world));
        }
    }
}

/* Both leave shielded, and the one who returns with a gun as good as the rescuer's. */
void rescue_attempt(World *world, BodyId beacon, int seat)
{
    SeatStatus *rescuer = &world->scene.seats[seat];
    int owner = scene_beacon_owner(&world->scene, beacon);

    if (rescuer->is_visitor || owner == NO_SEAT || world->scene.seats[owner].state != SEAT_OUT ||
        world->scene.run.phase != PHASE_PLAYING) {
        return;
    }
    bodies_remove(world, (Event){.kind = EVENT_RESCUE,
                                 .body = beacon,
                                 .seat = (uint8_t)seat,
                                 .value = (uint64_t)owner});
    world->scene.seats[owner].beacon = 0;
    world->rescues++;
    rescuer->rescues++;
    crew_shield(world, seat, RESCUER_SHIELD_TICKS);
    while (world->scene.seats[owner].gun_step < rescuer->gun_step) {
        equipment_grow_gun(world, owner);
    }
    crew_revive(world, owner);
}
