#include "server/journal/record.h"

#include "proto/control.h"
#include "proto/play.h"
#include "server/sim/checkpoint.h"

enum { START_AT_TICKS_MAX = 24 * 60 * 60 * TICKS_PER_SECOND };

uint32_t wire_rules_version(Wire *wire)
{
    uint64_t version = wire_number(wire, RULES_VERSION);

    wire_require(wire, version >= 1 && version <= RULES_VERSION);
    return wire->failed ? 0 : (uint32_t)version;
}

void wire_run_def(Wire *wire, RunDef *def, Key *content_hash)
{
    wire_key(wire, content_hash);
    def->seed = wire_number(wire, def->seed);
    def->start_wave = wire_number(wire, def->start_wave);
    def->lives = wire_bits(wire, def->lives, 32);
    def->first_tick = wire_bits(wire, def->first_tick, 32);
    def->start_at_ticks =
        (uint32_t)wire_range(wire, (int)def->start_at_ticks, 0, START_AT_TICKS_MAX);
    /* Rules 1 had two bits for the mode, and padding where the rest are. */
    uint32_t mode = wire_bits(wire, def->mode % 4, 2);
    def->wait_until_ready = wire_flag(wire, def->wait_until_ready);
    mode += 4 * wire_bits(wire, def->mode / 4, 2);
    wire_require(wire, mode < MODE_COUNT);
    def->mode = mode < MODE_COUNT ? (Mode)mode : MODE_ENDLESS;
    wire_require(wire, def->start_wave >= 1 && def->start_wave <= WAVE_MAX);
    wire_align(wire);
}

void wire_record(Wire *wire, Record *record)
{
    record->wait_ticks = (uint32_t)wire_range(wire, (int)record->wait_ticks, 0, UINT8_MAX);
    /* Rules 1 had two bits for the kind. Later kinds are a leave, with a number in its padding. */
    int later = max_int((int)record->kind - RECORD_CHECK, 0);
    record->kind = (RecordKind)wire_range(wire, later != 0 ? RECORD_LEAVE : (int)record->kind, 0,
                                          RECORD_CHECK);
    record->seat = wire_range(wire, record->seat, 0, SEAT_MAX - 1);
    if (record->kind == RECORD_LEAVE) {
        later = wire_range(wire, later, 0, RECORD_SIGHTED - RECORD_CHECK);
        record->kind = later == 0 ? RECORD_LEAVE : (RecordKind)(RECORD_CHECK + later);
    }
    if (record->kind == RECORD_INPUT) {
        record->input = wire_input(wire, record->input);
    } else if (record->kind == RECORD_JOIN) {
        record->is_encrypted = wire_flag(wire, record->is_encrypted); /* padding in rules 1 */
        wire_align(wire);
        wire_key(wire, &record->identity);
        wire_name(wire, record->name);
    } else if (record->kind == RECORD_CHECK) {
        record->check = wire_number(wire, record->check);
    }
    wire_align(wire);
}
