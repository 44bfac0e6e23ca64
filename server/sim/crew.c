#include "server/sim/crew.h"

#include "server/sim/blindness.h"
#include "server/sim/crew_slots.h"
#include "server/sim/equipment.h"
#include "server/sim/shop.h"
#include "server/sim/specials.h"

#include <limits.h>

enum {
    RESPAWN_TICKS = TICKS_PER_SECOND,
    RESPAWN_SHIELD_TICKS = 5 * TICKS_PER_SECOND / 2,
    ARMOUR_SHIELD_TICKS = TICKS_PER_SECOND,
    HOME_X = 4,
    CLEARANCE_PIXELS = 32,
};

void crew_shield(World *world, int seat, uint32_t ticks)
{
    SeatStatus *status = &world->scene.seats[seat];
    Tick until = world->tick + ticks;

    if (!seat_is_shielded(status, until) && seat_is_flying(status, world->tick)) {
        status->shield_from = world->tick;
        status->shield_ticks = ticks;
    }
}

/* Seats fan out from the middle, so that a crew does not start as one heap. */
static Point home_of(const World *world, int seat)
{
    static const int eighths[SEAT_MAX] = {4, 2, 6, 0, 8, 3, 5, 1};
    const Assets *assets = world_assets(world);
    const Sprite *ship = &assets->sprites[assets->ship];
    return (Point){HOME_X + (seat > 4 ? ship->width + 1 : 0),
                   playfield(assets).y + (PLAYFIELD_HEIGHT - ship->height) * eighths[seat] / 8};
}

/* The pixels to the next block ahead of a ship; -1 if it is in one. */
static int clearance(const Terrain *terrain, const Ship *ship)
{
    Box hull = ship_hull(ship_position(ship), terrain->assets);
    int run = -1;

    for (; run < CLEARANCE_PIXELS && !terrain_blocks(terrain, hull, ship->black_world); run++) {
        hull.x++;
    }
    return run;
}

/* Tries every row in both worlds, and then further right, and keeps the one with most room. */
static Ship find_start_position(const World *world, Point home, Tick when)
{
    const Assets *assets = world_assets(world);
    const Sprite *sprite = &assets->sprites[assets->ship];
    Terrain terrain = terrain_at(assets, ticks_since(world->scene.run.level_from, when));
    int top = playfield(assets).y;
    Ship best = ship_at(home);
    int best_clearance = clearance(&terrain, &best);

    for (int x = home.x; best_clearance < CLEARANCE_PIXELS && x + sprite->width <= GRID_WIDTH;
         x++) {
        for (int place = 0; place < 2 * (PLAYFIELD_HEIGHT - sprite->height + 1); place++) {
            Ship ship = ship_at((Point){x, top + place / 2});
            ship.black_world = place % 2 == 1;
            int run = clearance(&terrain, &ship);
            if (run > best_clearance) {
                best_clearance = run;
                best = ship;
            }
        }
        if (best_clearance >= 0) {
            break;
        }
    }
    return best;
}

void crew_launch(World *world, int seat, uint32_t delay_ticks)
{
    SeatStatus *status = &world->scene.seats[seat];
    Player *player = &world->players[seat];

    status->state = SEAT_FLYING;
    status->flying_from = world->tick + delay_ticks;
    status->shield_from = status->flying_from;
    status->shield_ticks = RESPAWN_SHIELD_TICKS;
    player->ship = find_start_position(world, home_of(world, seat), status->flying_from);
    player->moved = (Point){0, 0};
}

static bool is_safe(const World *world, int seat)
{
    return !ship_is_exposed(&world->scene.run, &world->scene.seats[seat], world->tick);
}

static void lose_life(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];

    events_publish(world->events,
                   (Event){.kind = EVENT_SHIP_HIT, .seat = (uint8_t)seat, .value = 1});
    status->lives -= world->def.lives != 0;
    status->armour = shop_level(status, SHOP_ARMOUR);
    equipment_shrink_gun(world, seat);
    if (status->lives == 0) {
        status->state = SEAT_OUT;
    } else {
        crew_launch(world, seat, RESPAWN_TICKS);
    }
}

void crew_hit(World *world, int seat, uint32_t damage)
{
    SeatStatus *status = &world->scene.seats[seat];

    if (damage == 0 || is_safe(world, seat)) {
        return;
    }
    if (damage > status->armour) {
        lose_life(world, seat);
        return;
    }
    status->armour -= damage;
    crew_shield(world, seat, ARMOUR_SHIELD_TICKS);
    events_publish(world->events, (Event){.kind = EVENT_SHIP_HIT, .seat = (uint8_t)seat});
}

static void use_special(World *world, int seat, const Input *input)
{
    Player *player = &world->players[seat];

    if (player->special_cooldown_ticks > 0) {
        player->special_cooldown_ticks--;
    }
    if ((input->buttons & BUTTON_SPECIAL) && player->special_cooldown_ticks == 0 &&
        world->scene.run.phase == PHASE_PLAYING && specials_launch(world, seat)) {
        player->special_cooldown_ticks = SPECIAL_COOLDOWN_TICKS;
    }
}

static void fly(World *world, int seat, const Input *input)
{
    Player *player = &world->players[seat];
    Point before = ship_position(&player->ship);

    if (!ship_step(&player->ship, *input, (Speed)world->scene.seats[seat].speed, &world->terrain)) {
        /* Pushed off the edge. A shield saves the life, but the ship cannot stay in the wall. */
        if (is_safe(world, seat)) {
            crew_launch(world, seat, RESPAWN_TICKS);
        } else {
            lose_life(world, seat);
        }
        return;
    }
    Pose pose = {ship_position(&player->ship), input->aim, player->ship.black_world};
    player->aim = input->aim;
    player->moved = (Point){pose.position.x - before.x, pose.position.y - before.y};
    if (!seat_is_blind(&world->scene.seats[seat], world->tick)) {
        if (gun_step(&player->shots, &world->scene, world_assets(world), seat, pose, world->tick)) {
            player->fired_at = world->tick;
            player->fired_from = pose;
        }
        use_special(world, seat, input);
    }
}

void crew_step(World *world, const Input inputs[SEAT_MAX])
{
    Phase phase = world->scene.run.phase;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        SeatStatus *status = &world->scene.seats[seat];
        if (status->state == SEAT_EMPTY) {
            continue;
        }
        status->ready = (phase == PHASE_WAITING || phase == PHASE_SHOP) &&
                        (inputs[seat].buttons & BUTTON_READY);
        if (phase == PHASE_SHOP) {
            shop_serve(world, seat, inputs[seat]);
        }
        blindness_step(world, seat);
        shots_advance(&world->players[seat].shots, &world->terrain, world->tick);
        if (seat_is_flying(status, world->tick)) {
            fly(world, seat, &inputs[seat]);
        }
    }
}

void crew_revive(World *world, int seat)
{
    world->scene.seats[seat].lives = 1;
    crew_launch(world, seat, RESPAWN_TICKS);
}

void crew_restore(World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        SeatStatus *status = &world->scene.seats[seat];
        status->armour = shop_level(status, SHOP_ARMOUR);
        if (status->state == SEAT_OUT) {
            crew_revive(world, seat);
        }
    }
}

int crew_count(const World *world)
{
    int count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        count += world->scene.seats[seat].state != SEAT_EMPTY;
    }
    return count;
}

int crew_strength(const World *world)
{
    int count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        count += crew_slots_counts(world, seat);
    }
    return max_int(max_int(count, world->def.least_crew), 1);
}

bool crew_is_ready(const World *world)
{
    int ready = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        ready += world->scene.seats[seat].ready != 0;
    }
    return ready > 0 && ready == crew_count(world);
}

bool crew_is_out(const World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state == SEAT_FLYING && crew_slots_counts(world, seat)) {
            return false;
        }
    }
    return crew_count(world) > 0;
}

Box crew_ship_box(const World *world, int seat)
{
    const Assets *assets = world_assets(world);
    return sprite_box(assets, assets->ship, ship_position(&world->players[seat].ship));
}

bool crew_nearest_ship(const World *world, Point from, Point *centre)
{
    int least = INT_MAX;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state != SEAT_FLYING) {
            continue;
        }
        Point ship = box_centre(crew_ship_box(world, seat));
        if (distance_squared(from, ship) < least) {
            least = distance_squared(from, ship);
            *centre = ship;
        }
    }
    if (least == INT_MAX && world->has_stand_in) {
        *centre = world->stand_in;
    }
    return least != INT_MAX || world->has_stand_in;
}
