/* combat_step.h: one tick of a Combat, shared by combat.c and combat_weapons.c. */
#pragma once

#include "client/core/combat.h"

typedef struct Step {
    Combat *combat;
    CombatContext *context;
    const Scene *scene;
    const Assets *assets;
    Tick tick;
    Box hull; /* the own ship's */
} Step;

/* Whether the seat's ship flies, fires and can be touched. */
bool step_is_armed(const Step *step, const CombatInput *input, int seat);
/* NULL for a kind that this client cannot predict. */
const SpecialRules *step_weapon(const Step *step, uint32_t kind);
/* Fires, launches, moves and steers. Then the own ship collects any weapon that it touches. */
void step_move_weapons(const Step *step, const CombatInput *input);
void combat_remove_special(Combat *combat, int index);
