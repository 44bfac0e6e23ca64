#include "server/sim/equipment.h"

enum {
    GUN_TICKS = 24,
    LATE_GUN_TICKS = 18,
    LATE_GUN_LEVEL = 4,
    LATE_GUN_WAVE = 91,
    GUN_TICKS_PER_RATE = 4,
    GUN_TICKS_MIN = 4,
    SPEED_PERCENT_PER_LEVEL = 15,
    SHIP_SPEED_MAX = 120 * SPEED_ONE,
    MAGNET_REACH_BASE = 10,
    MAGNET_REACH_PER_LEVEL = 16,
};

/* Before the shop's upgrades. A gun that does not grow from pickups speeds up once, late in a run.
 */
static GunStep base_gun(const World *world, const SeatStatus *status)
{
    const GunRules *rules = &world_mechanics(world)->gun;
    uint64_t late = world->def.mode == MODE_CAMPAIGN ? LATE_GUN_LEVEL : LATE_GUN_WAVE;
    bool is_late = world->def.mode != MODE_SURVIVAL && world->scene.run.wave >= late;

    return status->gun_step < rules->step_count
               ? rules->steps[status->gun_step]
               : (GunStep){is_late ? LATE_GUN_TICKS : GUN_TICKS, 1, 1};
}

void equipment_update(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];
    GunStep gun = base_gun(world, status);
    int rate = (int)shop_level(status, SHOP_RATE);
    int speed_percent = 100 + SPEED_PERCENT_PER_LEVEL * (int)shop_level(status, SHOP_SPEED);
    uint32_t magnet = shop_level(status, SHOP_MAGNET);

    status->speed =
        (uint32_t)min_int(world->stage->rules.ship_speed * speed_percent / 100, SHIP_SPEED_MAX);
    status->gun_interval_ticks =
        (uint32_t)max_int((int)gun.interval_ticks - rate * GUN_TICKS_PER_RATE, GUN_TICKS_MIN);
    status->gun_damage = gun.damage + shop_level(status, SHOP_DAMAGE);
    status->gun_barrels =
        (uint32_t)min_int((int)(gun.barrels + shop_level(status, SHOP_SPREAD)), GUN_BARREL_MAX);
    status->gun_piercing =
        (uint32_t)min_int((int)shop_level(status, SHOP_PIERCING), GUN_PIERCING_MAX);
    status->magnet_reach = magnet == 0 ? 0 : MAGNET_REACH_BASE + magnet * MAGNET_REACH_PER_LEVEL;
}

void equipment_grow_gun(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];

    status->gun_step += status->gun_step + 1 < world_mechanics(world)->gun.step_count;
    equipment_update(world, seat);
}

void equipment_shrink_gun(World *world, int seat)
{
    if (world->scene.seats[seat].gun_step > 0) {
        world->scene.seats[seat].gun_step--;
        equipment_update(world, seat);
    }
}
