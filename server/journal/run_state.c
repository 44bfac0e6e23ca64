/* run_state.c: a run part-way through, as bytes. */
#include "server/journal/run.h"

#include "proto/control.h"
#include "proto/play.h"
#include "server/sim/checkpoint.h"

static void write_number(void *wire, uint64_t value)
{
    wire_number(wire, value);
}

static uint64_t read_number(void *wire)
{
    return wire_number(wire, 0);
}

static void wire_member(Wire *wire, Member *member)
{
    wire_key(wire, &member->who.identity);
    wire_name(wire, member->who.name);
    member->who.score = wire_number(wire, member->who.score);
    member->id = wire_bits(wire, member->id, 32);
}

void wire_run_state(Wire *wire, Run *run)
{
    if (wire->reading) {
        wire_require(wire, world_load(run->world, read_number, wire));
    } else {
        world_save(run->world, write_number, wire);
    }
    run->ticks = wire_bits(wire, run->ticks, 32);
    run->records_hash = wire_number(wire, run->records_hash);
    run->last_id = wire_bits(wire, run->last_id, 32);
    run->departed_count = wire_range(wire, run->departed_count, 0, DEPARTED_MAX);
    for (int i = 0; i < run->departed_count; i++) {
        wire_member(wire, &run->departed[i]);
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (run_has_seat(run, seat)) {
            wire_member(wire, &run->crew[seat]);
            run->inputs[seat] = wire_input(wire, run->inputs[seat]);
        }
    }
}
