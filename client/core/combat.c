#include "client/core/combat.h"

#include "client/core/teammates.h"
#include "shared/ship.h"

#include <string.h>

typedef struct Step {
    Combat *combat;
    CombatContext *context;
    const Scene *scene;
    const Assets *assets;
    Tick tick;
} Step;

typedef struct ThreatRange {
    const Threat *first, *end;
} ThreatRange;

void combat_copy(Combat *to, const Combat *from)
{
    memcpy(to, from,
           offsetof(Combat, specials) + (size_t)from->special_count * sizeof(FlyingSpecial));
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        memcpy(&to->shots[seat], &from->shots[seat],
               offsetof(Shots, live) + (size_t)from->shots[seat].count * sizeof(Shot));
    }
}

static bool is_armed(const Step *step, const CombatInput *input, int seat)
{
    const SeatStatus *status = &step->scene->seats[seat];

    return (input->known_seats & 1U << seat) && seat_is_flying(status, step->tick) &&
           !seat_is_blind(status, step->tick) &&
           !(seat == step->context->own_seat && step->combat->is_ship_lost);
}

/* NULL for a kind that this client cannot predict. */
static const SpecialRules *weapon_of(const Step *step, uint32_t kind)
{
    const SpecialRules *weapons = step->context->replica->current.weapons;
    return special_type(kind) != NULL && weapons[kind].damage != 0 ? &weapons[kind] : NULL;
}

static void use_special(const Step *step, const CombatInput *input)
{
    Combat *combat = step->combat;
    int seat = step->context->own_seat;
    uint32_t kind = step->scene->seats[seat].special;
    const SpecialRules *weapon = weapon_of(step, kind);

    combat->special_cooldown_ticks -= combat->special_cooldown_ticks > 0;
    if (!input->wants_special || combat->special_cooldown_ticks > 0 || weapon == NULL ||
        combat->special_charges == 0 || step->scene->run.phase != PHASE_PLAYING ||
        combat->special_count == SPECIAL_MAX) {
        return;
    }
    Motion motion = special_launch_motion(special_type(kind), weapon, step->assets,
                                          input->poses[seat].position, step->tick);
    combat->specials[combat->special_count++] = (FlyingSpecial){
        .body = {motion, motion, step->tick, weapon->sprite},
        .id = NO_BODY,
        .owner = {(uint8_t)kind, (uint8_t)seat},
    };
    combat->special_charges--;
    combat->special_cooldown_ticks = SPECIAL_COOLDOWN_TICKS;
    step->context->events.launched = true;
}

static void fire_guns(const Step *step, const CombatInput *input)
{
    Terrain terrain =
        terrain_at(step->assets, ticks_since(step->scene->run.level_from, step->tick));

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        Shots *shots = &step->combat->shots[seat];
        if (shots->count > 0) {
            shots_advance(shots, &terrain, step->tick);
        }
        if (!is_armed(step, input, seat)) {
            continue;
        }
        bool fired =
            gun_step(shots, step->scene, step->assets, seat, input->poses[seat], step->tick);
        if (seat == step->context->own_seat) {
            step->context->events.fired = fired;
            use_special(step, input);
        }
    }
}

static void remove_special(Combat *combat, int index)
{
    memmove(&combat->specials[index], &combat->specials[index + 1],
            (size_t)(--combat->special_count - index) * sizeof(FlyingSpecial));
}

static void steer_specials(const Step *step)
{
    for (int i = step->combat->special_count - 1; i >= 0; i--) {
        Body *body = &step->combat->specials[i].body;
        const SpecialType *type = special_type(step->combat->specials[i].owner.kind);
        Motion course;

        if (type == NULL) {
            continue;
        }
        if (special_is_spent(type, body, step->assets, step->tick)) {
            remove_special(step->combat, i);
        } else if (special_turns(type, body, step->scene, step->assets, step->tick, &course)) {
            body->previous = body->course;
            body->course = course;
        }
    }
}

/* Guns and missiles aim at the scene's live enemies, so for a moment those are the predicted. */
static void move_weapons(const Step *step, const CombatInput *input)
{
    uint64_t *live = step->context->replica->scene.live;
    uint64_t told[ENEMY_MAX / 64];

    memcpy(told, live, sizeof told);
    memcpy(live, step->combat->live, sizeof told);
    fire_guns(step, input);
    steer_specials(step);
    memcpy(live, told, sizeof told);
}

/* An id in an older list may since have gone to a body that is still to appear. */
static bool touches(const Step *step, const Sweep *sweep, Box trail, const Threat *threat)
{
    return boxes_overlap(trail, threat->trail) && bit_is_set(step->combat->live, threat->id) &&
           tick_reached(step->scene->bodies[threat->id].appears, step->tick) &&
           sweeps_meet(sweep, &threat->sweep);
}

static void end_threat(const Step *step, BodyId id)
{
    bit_set(step->combat->live, id, false);
    bit_set(step->context->events.ended, id, true);
}

static void kill_enemy(const Step *step, BodyId id, int seat)
{
    end_threat(step, id);
    step->combat->killers[id] = (uint8_t)seat;
    FOR_EACH_BODY (bullet, step->scene, BODY_BULLET) {
        if (step->context->shooters[bullet - FIRST_BULLET] == id &&
            !tick_reached(step->scene->bodies[bullet].appears, step->tick)) {
            bit_set(step->combat->live, bullet, false);
        }
    }
}

static void harm(const Step *step, BodyId id, uint32_t damage, int seat)
{
    if (id >= ENEMY_MAX) {
        end_threat(step, id);
    } else if (damage < step->combat->health[id]) {
        step->combat->health[id] -= damage;
    } else if (step->combat->health[id] != 0) { /* 0 is for one whose death is not to be guessed */
        kill_enemy(step, id, seat);
    }
}

/* Where teammates are by now is not known, so any that is exposed may be near enough. */
static bool may_pass_on(const Step *step)
{
    for (int seat = 0; step->scene->run.pass_on_reach != 0 && seat < SEAT_MAX; seat++) {
        const SeatStatus *status = &step->scene->seats[seat];
        if (seat != step->context->own_seat && seat_is_flying(status, step->tick) &&
            ship_is_exposed(&step->scene->run, status, step->tick)) {
            return true;
        }
    }
    return false;
}

static void collide_ship(const Step *step, const CombatInput *input, ThreatRange threats)
{
    int seat = step->context->own_seat;
    const RunStatus *run = &step->scene->run;
    const SeatStatus *status = &step->scene->seats[seat];
    Sweep hull = {ship_hull(input->poses[seat].position, step->assets), input->own_move};
    Box trail = sweep_trail(&hull);

    for (const Threat *threat = threats.first; threat < threats.end; threat++) {
        if (!touches(step, &hull, trail, threat) || step->combat->is_ship_lost ||
            !hull_is_hit(&hull, &threat->sweep,
                         &step->assets->sprites[step->scene->bodies[threat->id].sprite], run,
                         step->tick)) {
            continue;
        }
        step->combat->is_ship_lost =
            status->armour == 0 && ship_is_exposed(run, status, step->tick);
        bool is_boss = threat->id < ENEMY_MAX && step->context->replica->facts.is_boss[threat->id];
        if (!is_boss && !may_pass_on(step)) {
            harm(step, threat->id, UINT32_MAX, seat);
        }
    }
}

/* From a pose that may be a pixel out, a shot at the very edge may as well have missed. */
static bool is_doubtful(const Step *step, int seat, const Shot *shot, const Threat *threat)
{
    Box box = shot->sweep.box;
    Box target = threat->sweep.box;
    unsigned doubt = step->context->doubts[shot->fired % SHOT_HISTORY_TICKS][seat];

    return ((doubt & MAY_BE_HIGHER) && box.y + box.height - 1 <= target.y) ||
           ((doubt & MAY_BE_LOWER) && box.y >= target.y + target.height - 1);
}

/* False once the shot is spent. */
static bool collide_shot(const Step *step, int seat, Shot *shot, ThreatRange threats)
{
    CombatEvents *events = &step->context->events;
    Box trail = sweep_trail(&shot->sweep);

    for (const Threat *threat = threats.first; threat < threats.end; threat++) {
        if (!touches(step, &shot->sweep, trail, threat) || threat->is_entering ||
            !shot_strikes(shot, threat->id, &threat->sweep) ||
            is_doubtful(step, seat, shot, threat)) {
            continue;
        }
        if (seat == step->context->own_seat && threat->id < ENEMY_MAX &&
            events->strike_count < STRIKE_MAX) {
            events->strikes[events->strike_count++] = (Strike){threat->id, shot->sweep.box};
        }
        harm(step, threat->id, step->scene->seats[seat].gun_damage, seat);
    }
    return !shot_is_spent(shot);
}

/* False once the special is spent. */
static bool collide_special(const Step *step, FlyingSpecial *special, ThreatRange threats)
{
    const SpecialRules *weapon = weapon_of(step, special->owner.kind);
    const SpecialType *type = special_type(special->owner.kind);
    Sweep sweep = body_sweep(&special->body, step->assets, step->tick);
    Box trail = sweep_trail(&sweep);

    for (const Threat *threat = threats.first; weapon != NULL && threat < threats.end; threat++) {
        bool is_enemy = threat->id < ENEMY_MAX;
        if (!touches(step, &sweep, trail, threat) || threat->is_entering ||
            (is_enemy ? bit_is_set(special->struck, threat->id) : !type->stops_bullets)) {
            continue;
        }
        harm(step, threat->id, weapon->damage, special->owner.seat);
        if (is_enemy && type->ends_on_hit) {
            return false;
        }
        if (is_enemy) {
            bit_set(special->struck, threat->id, true);
        }
    }
    return true;
}

static void collide_weapons(const Step *step, ThreatRange threats)
{
    Combat *combat = step->combat;

    if (threats.first == threats.end) {
        return;
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        for (int i = combat->shots[seat].count - 1; i >= 0; i--) {
            if (!collide_shot(step, seat, &combat->shots[seat].live[i], threats)) {
                shots_remove(&combat->shots[seat], i);
            }
        }
    }
    for (int i = 0; i < combat->special_count; i++) {
        if (!collide_special(step, &combat->specials[i], threats)) {
            remove_special(combat, i--);
        }
    }
}

void combat_step(Combat *combat, CombatContext *context, const CombatInput *input)
{
    Step step = {combat, context, &context->replica->scene, &context->replica->current.assets,
                 input->tick};
    const ThreatList *list = threats_at(&context->threats, step.scene, step.assets, step.tick);

    memset(&context->events, 0, offsetof(CombatEvents, strikes));
    move_weapons(&step, input);
    if (list->count == 0) {
        return;
    }
    const Threat *bullets = list->items + list->enemy_count;
    const Threat *end = list->items + list->count;

    if (is_armed(&step, input, context->own_seat)) {
        collide_ship(&step, input, (ThreatRange){list->items, end});
    }
    collide_weapons(&step, (ThreatRange){list->items, bullets});
    collide_weapons(&step, (ThreatRange){bullets, end});
}
