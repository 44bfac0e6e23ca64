/* events.h: what happened in one tick, in order. Scoring, snapshots and traces all read this. */
#pragma once

#include "server/sim/definitions.h"
#include "shared/scene.h"

typedef enum EventKind {
    EVENT_SPAWN,     /* an enemy is announced: body, enemy, boss, minion, sprite, motion */
    EVENT_BULLET,    /* body, sprite, motion */
    EVENT_PICKUP,    /* body, sprite, motion; value is the PickupKind */
    EVENT_SPECIAL,   /* body, seat, sprite, motion; value is the PickupKind */
    EVENT_COURSE,    /* body, motion */
    EVENT_WIND_UP,   /* body is about to fire, charge or teleport */
    EVENT_ENEMY_HIT, /* and lives: body, seat; value is 1 if by the basic gun */
    EVENT_KILL,   /* body, enemy, boss, minion, seat (or NO_SEAT), at; value is 1 if with its parent
                   */
    EVENT_ESCAPE, /* an enemy left the field: body, enemy */
    EVENT_STUCK,  /* an enemy was removed after too long off screen: body, enemy, at */
    EVENT_GONE,   /* a body ended without a trace: body */
    EVENT_COLLECT,    /* body, seat; value is the PickupKind */
    EVENT_SHIP_HIT,   /* seat; value is 1 if it cost a life */
    EVENT_PURCHASE,   /* seat; value is the ShopItem */
    EVENT_BOSS_PHASE, /* body, enemy; value is the phase */
    EVENT_LIMIT,      /* a pool was full: value is the BodyKind */
    EVENT_WAVE_START, /* value is the wave */
    EVENT_WAIT_START, /* the timeline stands still: value is the CommandKind */
    EVENT_WAIT_END,   /* value is 1 if it timed out */
    EVENT_MESSAGE,    /* value is the text's index */
    EVENT_TIMELINE_DONE,
    EVENT_LEVEL_DONE,
    EVENT_LEVEL_START, /* a later level of a campaign: new assets, and an empty field */
    EVENT_RUN_OVER,    /* results begin: value is 1 for a victory */
    EVENT_BEACON,      /* body, seat, sprite, motion */
    EVENT_RESCUE,      /* body is the beacon, seat the rescuer, and value the seat that returns */
    EVENT_RETRY_POINT, /* a Checkpoint command was passed: value is its place in the timeline */
    EVENT_KIND_COUNT,
} EventKind;

typedef struct Event {
    EventKind kind;
    BodyId body;
    SpriteId sprite;
    uint8_t seat;
    bool boss, minion;
    Index enemy;
    Point at;
    uint64_t value;
    Motion motion;
} Event;

/* More than a tick can publish with every pool filled and emptied, and every node acting. */
enum { EVENT_MAX = 1 << 16 };

/* Large, and needed only during and just after a step, so many worlds can share one. */
typedef struct Events {
    int count;
    Event items[EVENT_MAX];
} Events;

void events_publish(Events *events, Event event);
/* "spawn", "wave_start" and so on. */
const char *event_name(EventKind kind);
