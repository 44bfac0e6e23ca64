/* combat_weapons.c: how the crew's weapons set off and fly in the predicted fight. */
#include "client/core/combat_step.h"

#include <string.h>

bool step_is_armed(const Step *step, const CombatInput *input, int seat)
{
    const SeatStatus *status = &step->scene->seats[seat];

    return (input->known_seats & 1U << seat) && seat_is_flying(status, step->tick) &&
           !seat_is_blind(status, step->tick) &&
           !(seat == step->context->own_seat && step->combat->is_ship_lost);
}

const SpecialRules *step_weapon(const Step *step, uint32_t kind)
{
    const SpecialRules *weapons = step->context->replica->current.weapons.specials;
    return special_type(kind) != NULL && weapons[kind].damage != 0 ? &weapons[kind] : NULL;
}

static void use_special(const Step *step, const CombatInput *input)
{
    Combat *combat = step->combat;
    int seat = step->context->own_seat;
    uint32_t kind = combat->special_kind;
    const SpecialRules *weapon = step_weapon(step, kind);

    combat->special_cooldown_ticks -= combat->special_cooldown_ticks > 0;
    if (!input->wants_special || combat->special_cooldown_ticks > 0 || weapon == NULL ||
        combat->special_charges == 0 || step->scene->run.phase != PHASE_PLAYING ||
        combat->special_count == SPECIAL_MAX) {
        return;
    }
    Motion motion = special_launch_motion(special_type(kind), weapon, step->assets,
                                          input->ships[seat].pose.position, step->tick);
    combat->specials[combat->special_count++] = (FlyingSpecial){
        .body = {motion, motion, step->tick, weapon->sprite},
        .id = NO_BODY,
        .owner = {(uint8_t)kind, (uint8_t)seat},
    };
    combat->special_charges--;
    combat->special_cooldown_ticks = SPECIAL_COOLDOWN_TICKS;
    step->context->events.launched = true;
}

/* Whether a gun that aims by itself would choose the same enemy if its ship were a little off. */
static bool has_sure_target(const Step *step, PoseGuess ship)
{
    Point centre = box_centre(sprite_box(step->assets, step->assets->ship, ship.pose.position));
    BodyId target = scene_nearest_enemy(step->scene, step->assets, step->tick, centre);
    int off = ship.doubt + 1;

    for (int corner = 0; corner < 4; corner++) {
        Point from = {centre.x + (corner % 2 == 0 ? off : -off),
                      centre.y + (corner / 2 == 0 ? off : -off)};
        if (scene_nearest_enemy(step->scene, step->assets, step->tick, from) != target) {
            return false;
        }
    }
    return true;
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
        if (!step_is_armed(step, input, seat)) {
            continue;
        }
        if (step->assets->free_aim && input->ships[seat].doubt != 0 &&
            gun_is_due(&step->scene->seats[seat], step->tick) &&
            !has_sure_target(step, input->ships[seat])) {
            continue;
        }
        bool fired =
            gun_step(shots, step->scene, step->assets, seat, input->ships[seat].pose, step->tick);
        step->context->doubts[step->tick % SHOT_HISTORY_TICKS][seat] =
            (uint8_t)input->ships[seat].doubt;
        if (seat == step->context->own_seat) {
            step->context->events.fired = fired;
            use_special(step, input);
        }
    }
}

void combat_remove_special(Combat *combat, int index)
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
            combat_remove_special(step->combat, i);
        } else if (special_turns(type, body, step->scene, step->assets, step->tick, &course)) {
            body->previous = body->course;
            body->course = course;
        }
    }
}

/* Only weapons, so that a button which is already held sets one off at once. */
static void collect_weapons(const Step *step)
{
    Combat *combat = step->combat;
    const OwnedAssets *current = &step->context->replica->current;

    FOR_EACH_BODY (id, step->scene, BODY_PICKUP) {
        const Body *body = &step->scene->bodies[id];
        PickupKind kind = weapons_find_pickup(&current->weapons, body->sprite);

        if (kind != PICKUP_KIND_COUNT && bit_is_set(combat->live, id) &&
            tick_reached(body->appears, step->tick) &&
            boxes_overlap(box_grown(step->hull, 1), body_box(body, step->assets, step->tick))) {
            bit_set(combat->live, id, false);
            combat->special_charges = current->weapons.specials[kind].charges +
                                      (combat->special_kind == kind ? combat->special_charges : 0);
            combat->special_kind = kind;
        }
    }
}

/* Guns and missiles aim at the scene's live enemies, so for a moment those are the predicted. */
void step_move_weapons(const Step *step, const CombatInput *input)
{
    uint64_t *live = step->context->replica->scene.live;
    uint64_t told[ENEMY_MAX / 64];

    memcpy(told, live, sizeof told);
    memcpy(live, step->combat->live, sizeof told);
    fire_guns(step, input);
    steer_specials(step);
    memcpy(live, told, sizeof told);
    if (step_is_armed(step, input, step->context->own_seat)) {
        collect_weapons(step);
    }
}
