/*
 * combat_prediction.h: the fight, played ahead to the own ship's tick. Each snapshot starts it
 * again from what the server has confirmed, so no mistake outlasts a round trip.
 */
#pragma once

#include "client/core/combat.h"
#include "client/core/prediction.h"
#include "client/core/teammates.h"

/* This far past the newest snapshot, the link is taken to have failed. */
enum { CUT_OFF_TICKS = LEAD_TICKS + 8 };

/* Starts as {0}. Ticks here are the room's. */
typedef struct CombatPrediction {
    const Prediction *ship;
    const Teammates *teammates;
    Tick confirmed_tick;
    BodyId last_wind_up;
    /* These two are the world's. */
    Tick supplied_at;                      /* when a teammate last collected a weapon */
    Tick known_ticks[INPUT_HISTORY_TICKS]; /* the newest snapshot's, when each tick was played */
    CombatContext context;
    Combat confirmed;
    Combat present;
} CombatPrediction;

void combat_prediction_free(CombatPrediction *prediction);
/* For a state that has just arrived. The replica, the ship and the teammates are borrowed. */
void combat_prediction_reset(CombatPrediction *prediction, Replica *replica, const Prediction *ship,
                             const Teammates *teammates, int own_seat, Tick tick);

/* A snapshot takes these three in turn. First, while the scene and the ship are as they were: */
void combat_prediction_confirm(CombatPrediction *prediction, Tick tick);
/* Then each of its changes, before it is applied, with its batch's world tick. */
void combat_prediction_note(CombatPrediction *prediction, const Change *change, Tick tick);
/* Last, once the ship has been corrected. */
void combat_prediction_correct(CombatPrediction *prediction);

/* Plays the ship's newest tick. */
void combat_prediction_step(CombatPrediction *prediction);
/*
 * For a kill at a world tick, as it is noted. True if a teammate had a part in it, by a shot or a
 * pickup that no snapshot had yet told of when the next frame was due.
 */
bool combat_prediction_lacked_news(const CombatPrediction *prediction, BodyId enemy, Tick tick);
