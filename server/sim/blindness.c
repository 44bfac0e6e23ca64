#include "server/sim/blindness.h"

enum {
    /* For the news to reach the player, and for them to find their ship again. */
    RECOVERY_TICKS_MAX = 2 * LEAD_TICKS,
    UNLIMITED_TICKS = INT32_MAX,
};

void world_set_blind(World *world, int seat, bool is_blind)
{
    world->players[seat].is_blind = is_blind;
}

bool world_is_blind(const World *world, int seat)
{
    return world->players[seat].is_blind;
}

/* It goes with the ship, so that coming back as somebody else renews nothing. */
static int debtor_of(const World *world, int seat)
{
    return world->crew_slot_count == 0 ? seat : world->players[seat].crew_slot;
}

static uint32_t ticks_left(const World *world, int seat)
{
    BlindnessRules rules = world_mechanics(world)->blindness;

    if (!run_def_is_standard(&world->def)) {
        return UNLIMITED_TICKS;
    }
    uint64_t debt = world->blind_debts[debtor_of(world, seat)];
    uint64_t spent = debt == 0 ? 0 : (debt + rules.refill_ticks - 1) / rules.refill_ticks;

    return spent < rules.budget_ticks ? rules.budget_ticks - (uint32_t)spent : 0;
}

bool world_can_spare(const World *world, int seat)
{
    return world_mechanics(world)->blindness.budget_ticks != 0 &&
           ticks_left(world, seat) >= TICKS_PER_SECOND;
}

/* A short gap needs little recovery, and should not silence the gun for long. */
static void plan_end(SeatStatus *status, Tick now)
{
    uint32_t so_far = now - status->blind_from;
    uint32_t length = so_far + (so_far < RECOVERY_TICKS_MAX ? so_far : RECOVERY_TICKS_MAX);

    status->blind_ticks = length < status->blind_ticks ? length : status->blind_ticks;
}

void blindness_step(World *world, int seat)
{
    BlindnessRules rules = world_mechanics(world)->blindness;
    SeatStatus *status = &world->scene.seats[seat];
    Player *player = &world->players[seat];

    if (rules.budget_ticks == 0) {
        return;
    }
    if (player->is_blind && !player->was_blind) {
        status->blind_from = world->tick;
        status->blind_ticks = ticks_left(world, seat);
    } else if (!player->is_blind && seat_is_blind(status, world->tick)) {
        plan_end(status, world->tick); /* the first time is the earliest, and holds */
    }
    player->was_blind = player->is_blind;

    /* In these units, `refill_ticks` of sight pay for `budget_ticks` of protection. */
    uint64_t *debt = &world->blind_debts[debtor_of(world, seat)];
    if (seat_is_blind(status, world->tick)) {
        bool is_at_risk =
            seat_is_flying(status, world->tick) && world->scene.run.phase == PHASE_PLAYING;
        *debt += is_at_risk ? rules.refill_ticks : 0;
    } else if (!player->is_blind) {
        *debt -= *debt < rules.budget_ticks ? *debt : rules.budget_ticks;
    }
}
