#include "server/rooms/votes.h"

static bool has_seat(unsigned seats, int seat)
{
    return (seats & 1U << seat) != 0;
}

void votes_cast(Votes *votes, int voter, int target, uint64_t now)
{
    votes->standing_count += !has_seat(votes->against[target], voter);
    votes->against[target] |= (uint8_t)(1U << voter);
    votes->lapse_at_ticks[target][voter] = now + VOTE_TICKS;
}

void votes_withdraw(Votes *votes, int voter, int target)
{
    votes->standing_count -= has_seat(votes->against[target], voter);
    votes->against[target] &= (uint8_t) ~(1U << voter);
}

void votes_forget_seat(Votes *votes, int seat)
{
    for (int other = 0; other < SEAT_MAX; other++) {
        votes_withdraw(votes, seat, other);
        votes_withdraw(votes, other, seat);
    }
}

bool votes_expire(Votes *votes, uint64_t now)
{
    int count_before = votes->standing_count;

    for (int target = 0; target < SEAT_MAX; target++) {
        for (int voter = 0; voter < SEAT_MAX; voter++) {
            if (now >= votes->lapse_at_ticks[target][voter]) {
                votes_withdraw(votes, voter, target);
            }
        }
    }
    return votes->standing_count != count_before;
}

/*
 * Identities are free, so seats on one address count once. Those on the target's own address each
 * count, since behind Docker or at a LAN party that is everybody.
 */
static int count_voices(const Votes *votes, unsigned seats, int target)
{
    const IpAddress *addresses = votes->addresses;
    int count = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        bool is_repeat = false;
        for (int earlier = 0; earlier < seat; earlier++) {
            is_repeat |=
                has_seat(seats, earlier) && ip_address_equal(addresses[earlier], addresses[seat]);
        }
        count += has_seat(seats, seat) &&
                 (!is_repeat || ip_address_equal(addresses[seat], addresses[target]));
    }
    return count;
}

VoteTally votes_tally(const Votes *votes, int target, int viewer)
{
    unsigned voters = votes->voters & ~(1U << target);
    int possible = count_voices(votes, voters, target);
    int majority = (possible + 1) / 2 + 1; /* of the voters and the target */

    return (VoteTally){
        .count = count_voices(votes, votes->against[target] & voters, target),
        .needed = possible < VOTES_NEEDED_MIN ? 0 : majority,
        .has_own_vote = has_seat(votes->against[target], viewer),
    };
}
