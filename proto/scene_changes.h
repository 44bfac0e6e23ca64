/* scene_changes.h: finds the changes that describe a scene, or what is new in its statuses. */
#pragma once

#include "proto/combat_facts.h"

/* The statuses that changes keep up to date. All zero before the first. */
typedef struct Statuses {
    RunStatus run;
    SeatStatus seats[SEAT_MAX];
    Pause pause;
} Statuses;

typedef struct ChangeSink {
    void *context;
    void (*take)(void *context, Change change);
} ChangeSink;

/* Gives a change for each field that differs from `known`, and brings `known` up to date. */
void changes_of_statuses(Statuses *known, const Scene *scene, const Pause *pause, ChangeSink sink);
/* Writes the list that builds a scene from nothing, with its end. */
void changes_write_state(Wire *wire, const Scene *scene, const Pause *pause,
                         const CombatFacts *facts, Tick tick);
