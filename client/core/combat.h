/*
 * combat.h: what the crew's weapons and the own hull do to threats in a tick, in the server's
 * order. It is only ever a picture: the server decides.
 */
#pragma once

#include "client/core/replica.h"
#include "client/core/teammates.h"
#include "client/core/threats.h"
#include "shared/gun.h"

enum { THREAT_WORDS = FIRST_PICKUP / 64, STRIKE_MAX = 32, SHOT_HISTORY_TICKS = 256 };

typedef struct FlyingSpecial {
    Body body;
    BodyId id; /* NO_BODY until the server has launched it */
    SpecialOwner owner;
    uint64_t struck[ENEMY_MAX / 64];
} FlyingSpecial;

/* Of the own gun on an enemy. */
typedef struct Strike {
    BodyId enemy;
    Box shot;
} Strike;

/* What happened in the last step. */
typedef struct CombatEvents {
    uint64_t ended[THREAT_WORDS];
    bool fired, launched;
    int strike_count;
    Strike strikes[STRIKE_MAX];
} CombatEvents;

typedef struct Combat {
    uint64_t live[FIRST_SPECIAL / 64]; /* as in a Scene */
    /* Enemies that a ship has probably rammed to death. Shots pass through them. */
    uint64_t rammed[ENEMY_MAX / 64];
    uint32_t health[ENEMY_MAX];
    uint32_t guessed_damage[ENEMY_MAX]; /* by teammates' shots whose pose is in doubt */
    Tick crew_fired_at[ENEMY_MAX];      /* the newest of teammates' weapons that has hurt each */
    uint8_t killers[ENEMY_MAX];         /* a seat, for those that are not live */
    int special_cooldown_ticks;
    uint32_t special_kind, special_charges;
    bool is_ship_lost;
    int special_count;
    FlyingSpecial specials[SPECIAL_MAX]; /* from here on, only the parts in use are copied */
    Shots shots[SEAT_MAX];
} Combat;

/* What all steps share. */
typedef struct CombatContext {
    Replica *replica; /* a step leaves it as it was */
    int own_seat;

    Threats threats;
    BodyId shooters[BULLET_MAX];                  /* or NO_BODY */
    uint8_t doubts[SHOT_HISTORY_TICKS][SEAT_MAX]; /* by tick: of the pose that a shot came from */
    CombatEvents events;
} CombatContext;

typedef struct CombatInput {
    Tick tick;           /* the world's */
    uint8_t known_seats; /* a bit for each of `ships`; other ships do nothing */
    PoseGuess ships[SEAT_MAX];
    Point own_move;
    bool wants_special;
} CombatInput;

static inline bool bit_is_set(const uint64_t *words, unsigned index)
{
    return (words[index / 64] >> (index % 64) & 1) != 0;
}

static inline void bit_set(uint64_t *words, unsigned index, bool value)
{
    uint64_t bit = UINT64_C(1) << (index % 64);
    words[index / 64] = value ? words[index / 64] | bit : words[index / 64] & ~bit;
}

void combat_copy(Combat *to, const Combat *from);
void combat_step(Combat *combat, CombatContext *context, const CombatInput *input);
