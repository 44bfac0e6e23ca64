#include "proto/control.h"

#include "proto/names.h"

uint32_t wire_message_kind(Wire *wire, MessageKind kind)
{
    return wire_bits(wire, kind, 8);
}

void wire_hello(Wire *wire, Hello *hello)
{
    hello->capabilities = wire_number(wire, hello->capabilities);
    wire_text(wire, hello->name, sizeof hello->name);
    wire_text(wire, hello->room, sizeof hello->room);
    wire_text(wire, hello->mode, sizeof hello->mode);
    wire_text(wire, hello->level, sizeof hello->level);
}

static void wire_name(Wire *wire, char name[NAME_BYTES_MAX + 1])
{
    wire_text(wire, name, NAME_BYTES_MAX + 1);
    wire_require(wire, name_is_valid(name));
}

static int wire_seat(Wire *wire, int seat)
{
    seat = (int)wire_bits(wire, (uint32_t)seat, 8);
    wire_require(wire, seat < SEAT_MAX);
    return wire->failed ? 0 : seat;
}

void wire_welcome(Wire *wire, Welcome *welcome)
{
    welcome->capabilities = wire_number(wire, welcome->capabilities);
    welcome->seat = wire_seat(wire, welcome->seat);
    wire_name(wire, welcome->room);
}

void wire_state_header(Wire *wire, StateHeader *header)
{
    header->room_tick = wire_bits(wire, header->room_tick, 32);
    header->world_tick = wire_bits(wire, header->world_tick, 32);
    header->next_batch = (uint16_t)wire_bits(wire, header->next_batch, 16);
}

void wire_seat_name(Wire *wire, SeatName *name)
{
    name->seat = wire_seat(wire, name->seat);
    wire_name(wire, name->name);
}
