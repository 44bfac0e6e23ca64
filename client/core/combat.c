#include "client/core/combat.h"

#include "client/core/combat_step.h"
#include "shared/ship.h"

#include <string.h>

/* No guessed kill is shown this near the own hull: if wrong, it would hit before it was back. */
enum { GUESS_CLEARANCE = 4 };
/* A ship that turns is further from its guess than most: up to this many times the doubt. */
enum { WORST_DOUBT_FACTOR = 5 };

typedef struct Blow {
    uint32_t damage;
    int seat;
    Tick fired_at;
    bool is_guess;
} Blow;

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

static const EnemyFacts *facts_of(const Step *step, BodyId id)
{
    return &step->context->replica->facts.enemies[id];
}

static bool is_near_ship(const Step *step, BodyId id)
{
    return boxes_overlap(box_grown(step->hull, GUESS_CLEARANCE),
                         body_box(&step->scene->bodies[id], step->assets, step->tick));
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

/* As on the server, parts outlast their carrier until the end of the tick. */
static void kill_loose_parts(const Step *step)
{
    for (bool again = true; again;) {
        again = false;
        FOR_EACH_BODY (id, step->scene, BODY_ENEMY) {
            BodyId carrier = facts_of(step, id)->carrier;
            if (carrier != NO_BODY && bit_is_set(step->context->events.ended, carrier) &&
                bit_is_set(step->combat->live, id)) {
                kill_enemy(step, id, NO_SEAT);
                again = true;
            }
        }
    }
}

/*
 * Gives the enemy that took the damage, or NO_BODY. A guess kills nothing by itself, but the own
 * weapons' kills, which are the ones that must show at once, count on it.
 */
static BodyId harm(const Step *step, BodyId id, Blow blow)
{
    uint32_t damage = blow.damage;
    int seat = blow.seat;

    if (id >= ENEMY_MAX) {
        end_threat(step, id);
        return NO_BODY;
    }
    if (facts_of(step, id)->is_weak_point) {
        id = facts_of(step, id)->carrier;
        damage *= 2;
    }
    if (id == NO_BODY || !bit_is_set(step->combat->live, id) || step->combat->health[id] == 0) {
        return NO_BODY;
    }
    uint32_t *health = &step->combat->health[id], *guessed = &step->combat->guessed_damage[id];

    if (seat != step->context->own_seat &&
        ticks_since(step->combat->crew_fired_at[id], blow.fired_at) > 0) {
        step->combat->crew_fired_at[id] = blow.fired_at;
    }
    if (blow.is_guess) {
        *guessed += damage < *health - *guessed ? damage : *health - *guessed;
    } else if (damage >= *health || (damage >= *health - *guessed &&
                                     seat == step->context->own_seat && !is_near_ship(step, id))) {
        kill_enemy(step, id, seat);
    } else {
        *health -= damage;
        *guessed = *guessed < *health ? *guessed : *health;
    }
    return id;
}

static bool may_pass_on(const Step *step, const CombatInput *input, int seat, Box threat,
                        int doubt_factor)
{
    const RunStatus *run = &step->scene->run;

    for (int other = 0; run->pass_on_reach != 0 && other < SEAT_MAX; other++) {
        const SeatStatus *status = &step->scene->seats[other];
        PoseGuess ship = input->ships[other];
        Box near =
            box_grown(threat, (int)(run->pass_on_reach % GRID_WIDTH) + doubt_factor * ship.doubt);

        if (other != seat && seat_is_flying(status, step->tick) &&
            ship_is_exposed(run, status, step->tick) &&
            boxes_overlap(near, sprite_box(step->assets, step->assets->ship, ship.pose.position))) {
            return true;
        }
    }
    return false;
}

static bool can_be_rammed(const Step *step, BodyId id)
{
    return !facts_of(step, id)->is_boss && facts_of(step, id)->carrier == NO_BODY;
}

static void guess_rams(const Step *step, const CombatInput *input, int seat, ThreatRange enemies)
{
    Sweep hull = {.box = ship_hull(input->ships[seat].pose.position, step->assets)};

    for (const Threat *enemy = enemies.first; enemy < enemies.end; enemy++) {
        if (touches(step, &hull, hull.box, enemy) && can_be_rammed(step, enemy->id) &&
            !may_pass_on(step, input, seat, enemy->sweep.box, 0)) {
            bit_set(step->combat->rammed, enemy->id, true);
        }
    }
}

static void collide_ship(const Step *step, const CombatInput *input, ThreatRange threats)
{
    int seat = step->context->own_seat;
    const RunStatus *run = &step->scene->run;
    const SeatStatus *status = &step->scene->seats[seat];
    Sweep hull = {step->hull, input->own_move};
    Box trail = sweep_trail(&hull);

    for (const Threat *threat = threats.first; threat < threats.end; threat++) {
        BodyId id = threat->id;
        if (!touches(step, &hull, trail, threat) || step->combat->is_ship_lost ||
            !hull_is_hit(&hull, &threat->sweep,
                         &step->assets->sprites[step->scene->bodies[id].sprite], run, step->tick)) {
            continue;
        }
        step->combat->is_ship_lost =
            status->armour == 0 && ship_is_exposed(run, status, step->tick);
        if (id < ENEMY_MAX && !can_be_rammed(step, id)) {
            continue;
        }
        if (may_pass_on(step, input, seat, threat->sweep.box, WORST_DOUBT_FACTOR)) {
            if (id < ENEMY_MAX && !may_pass_on(step, input, seat, threat->sweep.box, 0)) {
                bit_set(step->combat->rammed, id, true);
            }
        } else if (id < ENEMY_MAX) {
            kill_enemy(step, id, seat);
        } else {
            end_threat(step, id);
        }
    }
}

/* Itself, or whatever carries it. */
static bool is_rammed(const Step *step, BodyId id)
{
    for (int depth = 0; id < ENEMY_MAX && depth < ENEMY_MAX; depth++) {
        if (bit_is_set(step->combat->rammed, id)) {
            return true;
        }
        id = facts_of(step, id)->carrier;
    }
    return false;
}

/* A guessed shot that only grazes may as well have missed, and none is trusted with a bullet. */
static bool is_doubtful(const Step *step, const Shot *shot, const Threat *threat, int doubt)
{
    Box box = shot->sweep.box;
    Box target = threat->sweep.box;
    int margin = step->assets->free_aim ? 0 : doubt - 1;

    return (doubt != 0 && threat->id >= ENEMY_MAX) ||
           (margin > 0 && (box.y + box.height - margin <= target.y ||
                           box.y >= target.y + target.height - margin));
}

/* False once the shot is spent. */
static bool collide_shot(const Step *step, int seat, Shot *shot, ThreatRange threats)
{
    CombatEvents *events = &step->context->events;
    int doubt = step->context->doubts[shot->fired % SHOT_HISTORY_TICKS][seat];
    Box trail = sweep_trail(&shot->sweep);

    for (const Threat *threat = threats.first; threat < threats.end; threat++) {
        if (!touches(step, &shot->sweep, trail, threat) || threat->is_entering ||
            is_rammed(step, threat->id) || !shot_strikes(shot, threat->id, &threat->sweep) ||
            is_doubtful(step, shot, threat, doubt)) {
            continue;
        }
        BodyId hurt =
            harm(step, threat->id,
                 (Blow){step->scene->seats[seat].gun_damage, seat, shot->fired, doubt != 0});
        if (seat == step->context->own_seat && hurt != NO_BODY &&
            events->strike_count < STRIKE_MAX) {
            events->strikes[events->strike_count++] = (Strike){hurt, shot->sweep.box};
        }
    }
    return !shot_is_spent(shot);
}

/* False once the special is spent. */
static bool collide_special(const Step *step, FlyingSpecial *special, ThreatRange threats)
{
    const SpecialRules *weapon = step_weapon(step, special->owner.kind);
    const SpecialType *type = special_type(special->owner.kind);
    Sweep sweep = body_sweep(&special->body, step->assets, step->tick);
    Box trail = sweep_trail(&sweep);

    for (const Threat *threat = threats.first; weapon != NULL && threat < threats.end; threat++) {
        bool is_enemy = threat->id < ENEMY_MAX;
        if (!touches(step, &sweep, trail, threat) || threat->is_entering ||
            (is_enemy ? bit_is_set(special->struck, threat->id) : !type->stops_bullets)) {
            continue;
        }
        harm(step, threat->id,
             (Blow){weapon->damage, special->owner.seat, special->body.appears, false});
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
            combat_remove_special(combat, i--);
        }
    }
}

void combat_step(Combat *combat, CombatContext *context, const CombatInput *input)
{
    Step step = {combat, context, &context->replica->scene, &context->replica->current.assets,
                 .tick = input->tick};
    const ThreatList *list = threats_at(&context->threats, step.scene, step.assets, step.tick);

    step.hull = ship_hull(input->ships[context->own_seat].pose.position, step.assets);
    memset(&context->events, 0, offsetof(CombatEvents, strikes));
    step_move_weapons(&step, input);
    if (list->count == 0) {
        return;
    }
    const Threat *bullets = list->items + list->enemy_count;
    const Threat *end = list->items + list->count;

    if (step_is_armed(&step, input, context->own_seat)) {
        collide_ship(&step, input, (ThreatRange){list->items, end});
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (input->ships[seat].doubt != 0 && step_is_armed(&step, input, seat)) {
            guess_rams(&step, input, seat, (ThreatRange){list->items, bullets});
        }
    }
    collide_weapons(&step, (ThreatRange){list->items, bullets});
    collide_weapons(&step, (ThreatRange){bullets, end});
    kill_loose_parts(&step);
}
