#include "proto/room_commands.h"

void wire_room_command(Wire *wire, RoomCommand *command)
{
    command->kind = wire_bits(wire, command->kind, 8);
    wire_name(wire, command->player);
}

void wire_room_news(Wire *wire, RoomNews *news)
{
    news->owner_seat = wire_range(wire, news->owner_seat, 0, NO_SEAT);
    news->is_locked = wire_flag(wire, news->is_locked);
    news->has_password = wire_flag(wire, news->has_password);
    news->shares_runs = wire_flag(wire, news->shares_runs);
    for (VoteTally *tally = news->votes; tally < news->votes + SEAT_MAX; tally++) {
        tally->count = wire_range(wire, tally->count, 0, SEAT_MAX);
        tally->needed = wire_range(wire, tally->needed, 0, SEAT_MAX);
        tally->has_own_vote = wire_flag(wire, tally->has_own_vote);
    }
}

DisconnectReason disconnect_reason_for(DisconnectReason reason, uint64_t capabilities)
{
    if ((capabilities & CAPABILITY_MODERATION) != 0) {
        return reason;
    }
    switch (reason) {
    case DISCONNECT_KICKED_BY_OWNER:
    case DISCONNECT_VOTED_OUT:
        return DISCONNECT_KICKED;
    case DISCONNECT_BLOCKED_WORD:
        return DISCONNECT_BAD_NAME;
    case DISCONNECT_ROOM_LOCKED:
        return DISCONNECT_ROOM_FULL;
    case DISCONNECT_ROOM_IS_OPEN:
        return DISCONNECT_ROOM_PASSWORD;
    default:
        return reason;
    }
}
