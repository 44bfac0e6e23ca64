#include "shared/fields.h"

#include "shared/motion.h"
#include "shared/pause.h"
#include "shared/status.h"

static const Field run_status_items[] = {
    FIELD(RunStatus, wave),
    FIELD(RunStatus, kills_left),
    FIELD(RunStatus, mode),
    FIELD(RunStatus, phase),
    FIELD(RunStatus, phase_until),
    FIELD(RunStatus, wave_from),
    FIELD(RunStatus, level_from),
    FIELD(RunStatus, dark),
    FIELD(RunStatus, unlimited_lives),
    FIELD(RunStatus, ranking_closed),
    FIELD(RunStatus, boss_health),
    FIELD(RunStatus, message),
    FIELD(RunStatus, cutscene),
    FIELD(RunStatus, message_from),
    FIELD(RunStatus, message_until),
    FIELD(RunStatus, classic),
    FIELD(RunStatus, crew_score),
    FIELD(RunStatus, kills),
    FIELD(RunStatus, played_ticks),
    FIELD(RunStatus, beat),
    FIELD(RunStatus, entry_margin),
    FIELD(RunStatus, chain),
    FIELD(RunStatus, best_chain),
    FIELD(RunStatus, chain_meter),
    FIELD(RunStatus, multiplier),
    FIELD(RunStatus, bonus),
    FIELD(RunStatus, bonus_score),
    FIELD(RunStatus, bonus_at),
    FIELD(RunStatus, pixel_hits),
    FIELD(RunStatus, pass_on_reach),
};
const Fields run_status_fields = {run_status_items, COUNT_OF(run_status_items)};
const Fields run_status_fields_1 = {run_status_items, 15};

static const Field seat_status_items[] = {
    FIELD(SeatStatus, score),
    FIELD(SeatStatus, points),
    FIELD(SeatStatus, state),
    FIELD(SeatStatus, lives),
    FIELD(SeatStatus, armour),
    FIELD(SeatStatus, ready),
    FIELD(SeatStatus, special),
    FIELD(SeatStatus, special_count),
    FIELD(SeatStatus, flying_from),
    FIELD(SeatStatus, shield_ticks),
    FIELD(SeatStatus, shield_from),
    FIELD(SeatStatus, speed),
    FIELD(SeatStatus, gun_interval_ticks),
    FIELD(SeatStatus, gun_damage),
    FIELD(SeatStatus, gun_barrels),
    FIELD(SeatStatus, gun_piercing),
    FIELD(SeatStatus, magnet_reach),
    FIELD(SeatStatus, shop_levels),
    FIELD(SeatStatus, gun_step),
    FIELD(SeatStatus, beacon),
    FIELD(SeatStatus, rescues),
    FIELD(SeatStatus, is_visitor),
    FIELD(SeatStatus, blind_ticks),
    FIELD(SeatStatus, blind_from),
};
const Fields seat_status_fields = {seat_status_items, COUNT_OF(seat_status_items)};
const Fields seat_status_fields_1 = {seat_status_items, 18};

static const Field pause_items[] = {
    FIELD(Pause, skipped_ticks),
    FIELD(Pause, planned),
    FIELD(Pause, from),
    FIELD(Pause, length_ticks),
};
const Fields pause_fields = {pause_items, COUNT_OF(pause_items)};

static const Field motion_items[] = {
    FIELD(Motion, kind),
    FIELD(Motion, start),
    FIELD(Motion, head_start_ticks),
    FIELD(Motion, x),
    FIELD(Motion, y),
    FIELD(Motion, dx),
    FIELD(Motion, dy),
    FIELD(Motion, period_ticks),
    FIELD(Motion, speed),
    FIELD(Motion, angle),
    FIELD(Motion, shape),
};
const Fields motion_fields = {motion_items, COUNT_OF(motion_items)};

uint64_t field_get(const void *object, Field field)
{
    const void *place = (const char *)object + field.offset;

    switch (field.size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)place;
    case sizeof(uint16_t):
        return *(const uint16_t *)place;
    case sizeof(uint32_t):
        return *(const uint32_t *)place;
    default:
        return *(const uint64_t *)place;
    }
}

void field_set(void *object, Field field, uint64_t value)
{
    void *place = (char *)object + field.offset;

    switch (field.size) {
    case sizeof(uint8_t):
        *(uint8_t *)place = (uint8_t)value;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)place = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)place = (uint32_t)value;
        break;
    default:
        *(uint64_t *)place = value;
    }
}

uint64_t fields_hash(uint64_t hash, const void *object, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        hash = hash_add(hash, field_get(object, fields.items[i]));
    }
    return hash;
}
