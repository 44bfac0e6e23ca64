#include "server/store/standing_codec.h"

#include "proto/wire.h"

static void wire_standing(Wire *wire, Standing *standing)
{
    standing->score = wire_number(wire, standing->score);
    standing->wave = wire_number(wire, standing->wave);
    standing->ticks = (uint32_t)wire_number(wire, standing->ticks);
    standing->crew_size = wire_range(wire, standing->crew_size, 0, UINT8_MAX);
    standing->is_victory = wire_bits(wire, standing->is_victory, 8) != 0;
    standing->player_count = wire_range(wire, standing->player_count, 0, UINT8_MAX);
    wire_require(wire, standing->player_count <= STANDING_PLAYER_MAX);
    for (int i = 0; !wire->failed && i < standing->player_count; i++) {
        PlayerStanding *player = &standing->players[i];
        wire_key(wire, &player->identity);
        wire_text(wire, player->name, sizeof player->name);
        player->score = wire_number(wire, player->score);
    }
    /* 0.1.0 ends here, and its reader ignores the rest. */
    wire_align(wire);
    if (!wire->reading || wire_rest(wire).size > 0) {
        standing->unranked_reasons = (uint8_t)wire_bits(wire, standing->unranked_reasons, 8);
        standing->has_bots = wire_flag(wire, standing->has_bots);
        standing->is_private = wire_flag(wire, standing->is_private);
        wire_align(wire);
    }
    if (wire->reading ? wire_rest(wire).size > 0 : standing->generation > 0) {
        standing->generation = (uint32_t)wire_number(wire, standing->generation);
    }
}

Bytes standing_encode(const Standing *standing, uint8_t buffer[static STANDING_BYTES_MAX])
{
    Wire wire = wire_writer(buffer, STANDING_BYTES_MAX);
    Standing copy = *standing;

    wire_standing(&wire, &copy);
    return wire_written(&wire);
}

Standing standing_decode(Bytes bytes)
{
    Wire wire = wire_reader(bytes);
    Standing standing = {0};

    wire_standing(&wire, &standing);
    return wire.failed ? (Standing){0} : standing;
}
