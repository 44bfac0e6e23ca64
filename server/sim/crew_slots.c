#include "server/sim/crew_slots.h"

#include "server/sim/crew.h"
#include "server/sim/equipment.h"

enum {
    RETURN_SHIELD_TICKS = 3 * TICKS_PER_SECOND / 2,
    TICKS_PER_RETURN_SHIELD = 60 * TICKS_PER_SECOND,
    /* So that brief visits far apart never add up to a larger crew. */
    VACANT_TICKS_PER_FORGOTTEN_TICK = 10,
};

bool crew_slots_is_enough(const World *world, uint32_t played_ticks)
{
    return played_ticks >= world_mechanics(world)->member_ticks ||
           played_ticks >= (world->played_ticks + 1) / 2;
}

static bool slot_counts(const World *world, const CrewSlot *slot)
{
    return crew_slots_is_enough(world, slot->played_ticks);
}

bool crew_slots_counts(const World *world, int seat)
{
    return world->scene.seats[seat].state != SEAT_EMPTY &&
           (world->crew_slot_count == 0 ||
            slot_counts(world, &world->crew_slots[world->players[seat].crew_slot]));
}

static bool has_counted_holder(const World *world)
{
    for (uint32_t i = 0; i < world->crew_slot_count; i++) {
        if (!world->crew_slots[i].is_vacant && slot_counts(world, &world->crew_slots[i])) {
            return true;
        }
    }
    return false;
}

static void count_crew(World *world)
{
    int count = 0;

    for (uint32_t i = 0; i < world->crew_slot_count; i++) {
        count += slot_counts(world, &world->crew_slots[i]);
    }
    world->crew_size = max_int(count, 1);
}

/* A run with nobody in it needs a counted slot filled. Otherwise those are kept for their owners.
 */
static CrewSlot *choose_vacant(World *world, PlayerId player)
{
    bool wants_counted = !has_counted_holder(world);
    CrewSlot *best = NULL;
    int best_merit = -1;

    for (CrewSlot *slot = world->crew_slots; slot < world->crew_slots + world->crew_slot_count;
         slot++) {
        bool counts = slot_counts(world, slot);
        int merit = 4 * (wants_counted && counts) +
                    2 * (slot->holder == player || slot->owner == player) + !counts;
        if (slot->is_vacant && merit > best_merit) {
            best = slot;
            best_merit = merit;
        }
    }
    return best;
}

static void park(World *world, int seat)
{
    CrewSlot *slot = &world->crew_slots[world->players[seat].crew_slot];

    slot->is_vacant = true;
    slot->left_at = world->tick;
    slot->ship = world->players[seat].ship;
    slot->status = world->scene.seats[seat];
}

/* If the world has stood still, the ship is exactly as it was left. */
static void resume(World *world, int seat, CrewSlot *slot)
{
    SeatStatus *status = &world->scene.seats[seat];
    SeatStatus own = *status;

    *status = slot->status;
    status->score = own.score;
    status->rescues = own.rescues;
    status->is_visitor = own.is_visitor;
    status->ready = false;
    status->beacon = 0;
    world->players[seat].ship = slot->ship;
    if (status->state == SEAT_FLYING && slot->left_at != world->tick) {
        bool is_shielded = slot->played_ticks >= slot->shield_due_ticks;
        crew_launch(world, seat, ARRIVAL_TICKS);
        status->shield_ticks = is_shielded ? RETURN_SHIELD_TICKS : 0;
        slot->shield_due_ticks =
            is_shielded ? slot->played_ticks + TICKS_PER_RETURN_SHIELD : slot->shield_due_ticks;
    }
}

static void occupy(World *world, int seat, CrewSlot *slot)
{
    slot->is_vacant = false;
    slot->holder = world->players[seat].id;
    world->players[seat].crew_slot = (uint8_t)(slot - world->crew_slots);
}

static void take_any(World *world, int seat)
{
    CrewSlot *slot = choose_vacant(world, world->players[seat].id);

    if (slot == NULL) {
        slot = &world->crew_slots[world->crew_slot_count++];
        *slot = (CrewSlot){0};
        crew_launch(world, seat, ARRIVAL_TICKS);
    } else {
        uint32_t forgotten_ticks = (world->tick - slot->left_at) / VACANT_TICKS_PER_FORGOTTEN_TICK;
        if (!slot_counts(world, slot) && forgotten_ticks != 0) {
            slot->played_ticks -=
                forgotten_ticks < slot->played_ticks ? forgotten_ticks : slot->played_ticks;
            slot->shield_due_ticks = forgotten_ticks >= world_mechanics(world)->member_ticks /
                                                            VACANT_TICKS_PER_FORGOTTEN_TICK
                                         ? 0
                                         : slot->shield_due_ticks;
        }
        resume(world, seat, slot);
    }
    occupy(world, seat, slot);
    count_crew(world);
}

/* The seat of a visitor who is flying this player's ship, or NO_SEAT. */
static int find_borrower(const World *world, PlayerId owner)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].is_visitor && world->players[seat].id != owner &&
            world->crew_slots[world->players[seat].crew_slot].owner == owner) {
            return seat;
        }
    }
    return NO_SEAT;
}

void crew_slots_take(World *world, int seat)
{
    int borrower = find_borrower(world, world->players[seat].id);
    SeatStatus ship = world->scene.seats[seat];

    if (borrower == NO_SEAT) {
        take_any(world, seat);
        return;
    }
    park(world, borrower);
    take_any(world, seat);
    ship.score = world->scene.seats[borrower].score;
    ship.rescues = world->scene.seats[borrower].rescues;
    ship.is_visitor = true;
    world->scene.seats[borrower] = ship;
    take_any(world, borrower);
    equipment_update(world, borrower);
}

void crew_slots_vacate(World *world, int seat)
{
    CrewSlot *slot = &world->crew_slots[world->players[seat].crew_slot];

    park(world, seat);
    /* A visitor who is left alone flies the leaver's ship, so that the run stays on the same lives.
     */
    for (int other = 0; other < SEAT_MAX && !has_counted_holder(world); other++) {
        if (other != seat && world->scene.seats[other].state != SEAT_EMPTY &&
            slot_counts(world, slot)) {
            park(world, other);
            resume(world, other, slot);
            occupy(world, other, slot);
        }
    }
}

void crew_slots_step(World *world)
{
    world->played_ticks += crew_count(world) > 0;
    if (world->crew_slot_count == 0) {
        return;
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        Player *player = &world->players[seat];
        if (world->scene.seats[seat].state != SEAT_EMPTY) {
            CrewSlot *slot = &world->crew_slots[player->crew_slot];
            bool is_visitor = !crew_slots_is_enough(world, ++player->played_ticks);
            world->scene.seats[seat].is_visitor = is_visitor;
            slot->played_ticks++;
            slot->owner = is_visitor ? slot->owner : player->id;
        }
    }
    count_crew(world);
}
