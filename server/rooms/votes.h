/* votes.h: who wants whom out of a room that has no owner. */
#pragma once

#include "proto/room_commands.h"
#include "server/rooms/ip_address.h"

enum { VOTE_TICKS = 60 * TICKS_PER_SECOND, VOTES_NEEDED_MIN = 2 };

/* Starts as {0}. */
typedef struct Votes {
    int standing_count;
    uint8_t voters;                              /* a bit for each seat whose player is present */
    uint8_t against[SEAT_MAX];                   /* a bit for each seat that has voted */
    IpAddress addresses[SEAT_MAX];               /* as ip_address_subscriber() gives them */
    uint64_t lapse_at_ticks[SEAT_MAX][SEAT_MAX]; /* by target, then voter */
} Votes;

void votes_cast(Votes *votes, int voter, int target, uint64_t now);
void votes_withdraw(Votes *votes, int voter, int target);
/* Those by the seat, and those against it. */
void votes_forget_seat(Votes *votes, int seat);
/* True if any lapsed. */
bool votes_expire(Votes *votes, uint64_t now);
VoteTally votes_tally(const Votes *votes, int target, int viewer);
