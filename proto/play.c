#include "proto/play.h"

#include <string.h>

static uint8_t wire_aim(Wire *wire, uint8_t aim)
{
    return wire_flag(wire, aim != 0) ? (uint8_t)wire_range(wire, aim, 1, AIM_DIRECTIONS) : 0;
}

Input wire_input(Wire *wire, Input input)
{
    input.buttons = (uint8_t)wire_bits(wire, input.buttons, 8);
    input.crown = (uint8_t)wire_range(wire, input.crown, 0, GRID_HEIGHT);
    input.aim = wire_aim(wire, input.aim);
    input.buy_level = (uint8_t)wire_range(wire, input.buy_level, 0, SHOP_LEVEL_MAX);
    input.buy_item = input.buy_level == 0
                         ? 0
                         : (uint8_t)wire_range(wire, input.buy_item, 0, SHOP_ITEM_COUNT - 1);
    return input;
}

void wire_input_packet(Wire *wire, InputPacket *batch)
{
    Input last = {0};

    batch->next_batch = (uint16_t)wire_bits(wire, batch->next_batch, 16);
    batch->newest_tick = (uint16_t)wire_bits(wire, batch->newest_tick, 16);
    batch->count = wire_range(wire, batch->count, 1, PACKET_INPUT_MAX);
    for (int i = 0; i < batch->count; i++) {
        if (wire_flag(wire, memcmp(&batch->inputs[i], &last, sizeof last) != 0)) {
            last = wire_input(wire, batch->inputs[i]);
        }
        batch->inputs[i] = last;
    }
    if (wire->reading ? wire_rest(wire).size > 0 : batch->is_cut_off) {
        wire_align(wire);
        batch->is_cut_off = wire_bits(wire, 1, 8) == 1;
        wire_require(wire, batch->is_cut_off);
    }
}

/* In one call, as a server writes little else. */
static void wire_pose(Wire *wire, Pose *pose)
{
    enum { Y_AT = 7, WORLD_AT = Y_AT + 6, AIMS_AT, POSE_BITS };
    uint32_t bits =
        wire_bits(wire,
                  (uint32_t)(pose->position.x | pose->position.y << Y_AT |
                             pose->black_world << WORLD_AT | (pose->aim != 0) << AIMS_AT),
                  POSE_BITS);
    Point at = {(int)(bits % (1 << Y_AT)), (int)(bits % (1 << WORLD_AT) >> Y_AT)};

    wire_require(wire, at.x <= GRID_WIDTH && at.y <= GRID_HEIGHT);
    pose->position = wire->failed ? (Point){0, 0} : at;
    pose->black_world = (bits >> WORLD_AT & 1) != 0;
    pose->aim = bits >> AIMS_AT != 0 ? (uint8_t)wire_range(wire, pose->aim, 1, AIM_DIRECTIONS) : 0;
}

static Fix wire_fraction(Wire *wire, Fix exact, int pixel)
{
    Fix whole = pixel * FIX_ONE;
    return whole + (wire_flag(wire, exact != whole)
                        ? wire_range(wire, exact - whole, -FIX_ONE / 2, FIX_ONE / 2 - 1)
                        : 0);
}

/* Only what the pose leaves out. */
static void wire_own_ship(Wire *wire, Ship *ship, const Pose *pose)
{
    ship->x = wire_fraction(wire, ship->x, pose->position.x);
    ship->y = wire_fraction(wire, ship->y, pose->position.y);
    ship->black_world = pose->black_world;
    if (wire_flag(wire, ship->shift_cooldown_ticks != 0)) {
        ship->shift_cooldown_ticks =
            (uint8_t)wire_range(wire, ship->shift_cooldown_ticks, 1, SHIFT_COOLDOWN_TICKS);
    }
}

static bool poses_differ(const Pose *a, const Pose *b)
{
    return a->position.x != b->position.x || a->position.y != b->position.y || a->aim != b->aim ||
           a->black_world != b->black_world;
}

static void wire_firing_poses(Wire *wire, Snapshot *snapshot, int seat)
{
    for (int i = 0; i < SEAT_MAX; i++) {
        Pose *firing = &snapshot->firing_poses[i];
        if (i == seat || !(snapshot->present & 1U << i)) {
            continue;
        }
        if (wire_flag(wire, poses_differ(firing, &snapshot->poses[i]))) {
            wire_pose(wire, firing);
        } else {
            *firing = snapshot->poses[i];
        }
    }
}

void wire_snapshot(Wire *wire, Snapshot *snapshot, int seat, int protocol)
{
    snapshot->tick = (uint16_t)wire_bits(wire, snapshot->tick, 16);
    snapshot->first_batch = (uint16_t)wire_bits(wire, snapshot->first_batch, 16);
    snapshot->has_timing = wire_flag(wire, snapshot->has_timing);
    if (snapshot->has_timing) {
        snapshot->newest_input =
            wire_range(wire, snapshot->newest_input, -TICK_OFFSET_MAX, TICK_OFFSET_MAX);
        snapshot->earliness =
            wire_range(wire, snapshot->earliness, -TICK_OFFSET_MAX, TICK_OFFSET_MAX);
    }
    snapshot->present = (uint8_t)wire_bits(wire, snapshot->present, SEAT_MAX);
    for (int i = 0; i < SEAT_MAX; i++) {
        if (snapshot->present & 1U << i) {
            wire_pose(wire, &snapshot->poses[i]);
        }
    }
    if (snapshot->present & 1U << seat) {
        wire_own_ship(wire, &snapshot->own_ship, &snapshot->poses[seat]);
    }
    if (protocol != PROTOCOL_ENCRYPTED) {
        return;
    }
    snapshot->is_dense = wire_flag(wire, snapshot->is_dense);
    if (seat != NO_SEAT) {
        snapshot->can_spare = wire_flag(wire, snapshot->can_spare);
        wire_firing_poses(wire, snapshot, seat);
    }
}
