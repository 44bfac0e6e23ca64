/* sprints.h: runs that are over in a few seconds, and a tally of those that players saw end. */
#pragma once

#include "tests/support/venue.h"

#define SPRINT_LEVEL "sprint.json"

/* One player in a room of its own, who leaves when the results show. */
typedef struct Sprint {
    char room[NAME_BYTES_MAX + 1];
    Session *session;
    Autopilot autopilot;
    Microseconds ended_at; /* 0 until then */
    uint64_t score;
} Sprint;

enum { SPRINT_MAX = 1024 };

/* Starts as {0}. */
typedef struct Sprints {
    Sprint all[SPRINT_MAX];
    int count, ended_count;
} Sprints;

/* A level's commands for a wall of enemies, so that every ship meets one. */
const char *sprints_wall(Venue *venue, int seconds);
/* Writes SPRINT_LEVEL, which is one wall, for a server's --level. */
Sprints *sprints_prepare(Venue *venue);
Sprint *sprints_start(Sprints *sprints, const Address *server);
/* Plays them all for a moment, and says how many have ended. Made to be awaited. */
int sprints_play(Sprints *sprints);
/* Disconnects those that have not ended. */
void sprints_abandon(Sprints *sprints);
/* A statement that counts the runs with this one's room and score, verified unless off the board.
 */
const char *sprint_query(Venue *venue, const Sprint *sprint);
