/*
 * combat_prediction.h: the fight, played ahead to the own ship's tick. Each snapshot starts it
 * again from what the server has confirmed, so no mistake outlasts a round trip.
 */
#pragma once

#include "client/core/combat.h"
#include "client/core/prediction.h"
#include "client/core/teammates.h"

/* Starts as {0}. Ticks here are the room's. */
typedef struct CombatPrediction {
    const Prediction *ship;
    Tick confirmed_tick;
    BodyId last_wind_up;
    CombatContext context;
    Combat confirmed;
    Combat present;
} CombatPrediction;

void combat_prediction_free(CombatPrediction *prediction);
/* For a state that has just arrived. The replica and the ship are borrowed. */
void combat_prediction_reset(CombatPrediction *prediction, Replica *replica, const Prediction *ship,
                             int own_seat, Tick tick);

/* A snapshot takes these three in turn. First, while the scene and the ship are as they were: */
void combat_prediction_confirm(CombatPrediction *prediction, const Teammates *teammates, Tick tick);
/* Then each of its changes, before it is applied. */
void combat_prediction_note(CombatPrediction *prediction, const Change *change);
/* Last, once the ship has been corrected. */
void combat_prediction_correct(CombatPrediction *prediction);

/* Plays the ship's newest tick. */
void combat_prediction_step(CombatPrediction *prediction);
