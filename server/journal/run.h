/* run.h: a world, and who is in it. It is driven by records alone, so a journal can repeat it. */
#pragma once

#include "server/journal/content_bundle.h"
#include "server/journal/record.h"
#include "server/journal/standing.h"

typedef struct Member {
    PlayerStanding who; /* the score is as of their leaving */
    PlayerId id;
} Member;

/* Starts as {0}. */
typedef struct Run {
    World *world;
    uint32_t ticks;        /* played */
    uint64_t records_hash; /* a hash of every record so far, and its tick */
    Input inputs[SEAT_MAX];
    ContentBundle *bundle;
    RunDef def;
    PlayerId last_id;
    uint8_t encrypted_seats; /* a bit for each that was last joined over protocol 2 */
    int departed_count;
    Member crew[SEAT_MAX];
    Member departed[DEPARTED_MAX]; /* the same people as the world's own list, oldest first */
} Run;

/* Replaces any run that was here. The content bundle is retained, and supplies the def's stages. */
void run_begin(Run *run, RunDef def, ContentBundle *bundle, Events *events);
void run_free(Run *run);

/* False, changing nothing, for a check that differs or a record that cannot apply. */
bool run_apply(Run *run, const Record *record);
void run_step(Run *run);

bool run_has_seat(const Run *run, int seat);
/* True from the moment that the results show. */
bool run_is_over(const Run *run);
uint64_t run_check(const Run *run);
void run_standing(const Run *run, Standing *standing);

/* All that has changed since run_begin(). */
void wire_run_state(Wire *wire, Run *run);
