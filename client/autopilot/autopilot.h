/* autopilot.h: pilots for bots. They see the client's view and nothing else. */
#pragma once

#include "client/autopilot/novice.h"
#include "client/core/client.h"

typedef enum Skill {
    SKILL_RANDOM,  /* wanders, and costs next to nothing */
    SKILL_DODGE,   /* aims and evades */
    SKILL_IDLE,    /* never steers */
    SKILL_NOVICE,  /* has the crown alone, reacts in 250 to 400 ms, and aims loosely */
    SKILL_SURVIVE, /* evades, and neither aims nor collects */
} Skill;

/* Ends with NULL. */
extern const char *const skill_names[];

typedef struct Autopilot {
    Skill skill;
    Random random;
    uint32_t shunned_items;  /* a bit for each ShopItem that it never buys */
    uint32_t favoured_items; /* and for each that it saves up for first */
    bool avoids_beacons;
    Novice novice;
    Input held;
    int hold_ticks; /* until it thinks again */
    int move_ticks; /* until it lets go of a direction */
} Autopilot;

Autopilot autopilot_make(Skill skill, uint64_t seed);
/* Borrows the autopilot. */
Pilot autopilot_pilot(Autopilot *autopilot);
