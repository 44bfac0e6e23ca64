/* stage_values.h: the kinds of number in a stored stage. Each fails the stream outside its range.
 */
#pragma once

#include "proto/wire.h"
#include "server/sim/definitions.h"

enum { ITEM_MAX = 1 << 24, AMOUNT_MAX = 1 << 30 };

static inline uint32_t wire_whole(Wire *wire, uint32_t value, int low, int high)
{
    return (uint32_t)wire_range(wire, (int)value, low, high);
}

static inline uint32_t wire_amount(Wire *wire, uint32_t value)
{
    uint64_t amount = wire_number(wire, value);
    wire_require(wire, amount <= AMOUNT_MAX);
    return (uint32_t)amount;
}

static inline int16_t wire_coordinate(Wire *wire, int16_t value)
{
    return (int16_t)wire_range(wire, value, -COORDINATE_MAX, COORDINATE_MAX);
}

static inline Speed wire_speed(Wire *wire, Speed speed, int least)
{
    return (Speed)wire_range(wire, speed, least, SPEED_MAX);
}

static inline Index wire_optional_index(Wire *wire, Index index, uint32_t count)
{
    return wire_range(wire, index, NO_INDEX, (int)count - 1);
}

static inline Index wire_index(Wire *wire, Index index, uint32_t count)
{
    index = wire_optional_index(wire, index, count);
    wire_require(wire, index != NO_INDEX);
    return index;
}

/* In a byte, which leaves room for later kinds. */
static inline PickupKind wire_pickup(Wire *wire, uint32_t kind)
{
    kind = wire_bits(wire, kind, 8);
    wire_require(wire, kind < PICKUP_KIND_COUNT);
    return kind < PICKUP_KIND_COUNT ? (PickupKind)kind : PICKUP_LINE;
}
