/* changes.h: the steps that turn one scene into the next, and their form on the wire. */
#pragma once

#include "proto/wire.h"
#include "shared/pause.h"
#include "shared/scene.h"

/* A reader stops at a kind that it does not know, so later cosmetic kinds go last in a batch. */
typedef enum ChangeKind {
    CHANGE_END,
    CHANGE_ADD,         /* body, sprite, motion */
    CHANGE_STEER,       /* body, motion */
    CHANGE_REMOVE,      /* body */
    CHANGE_KILL,        /* removes too: body, seat; flag for a boss */
    CHANGE_COLLECT,     /* removes too: body, seat */
    CHANGE_ENEMY_HIT,   /* body, seat; flag if by the basic gun */
    CHANGE_WIND_UP,     /* body */
    CHANGE_SHIP_HIT,    /* seat, value is the tick; flag if it cost a life */
    CHANGE_RUN_FIELD,   /* field, value */
    CHANGE_SEAT_FIELD,  /* seat, field, value */
    CHANGE_PAUSE_FIELD, /* field, value */
    CHANGE_CHECKSUM,    /* value is scene_checksum() at this point */
    CHANGE_HEALTH,      /* body, value; flag for a boss. 0.1.0 knows no kind from here on */
    CHANGE_OWNER, /* of a special: body, seat, field is the PickupKind. Of a part: body, value is
                     its carrier; flag for a weak point */
    CHANGE_KIND_COUNT,
} ChangeKind;

typedef struct Change {
    ChangeKind kind;
    BodyId body;
    SpriteId sprite;
    uint8_t seat; /* NO_SEAT where nobody did it */
    uint8_t field;
    bool flag;
    uint64_t value;
    Motion motion;
} Change;

/* A change is coded against the ones before it, so the bullets of a ring take three bytes each. */
typedef struct ChangeCoder {
    bool is_dense; /* a shorter form, which only protocol 2 reads */
    BodyId body;
    SpriteId sprite;
    Motion motion;
    uint8_t gunner; /* 1 + the seat, if the last change was a hit by its basic gun; otherwise 0 */
} ChangeCoder;

enum { CHANGE_BYTES_MAX = 48 };

/* For changes that happened at or just after a world tick. */
ChangeCoder change_coder(Tick tick, bool is_dense);
/* False at the end of the list, or if the stream has failed. */
bool wire_change(Wire *wire, ChangeCoder *coder, Change *change);

/* Whether a change that was read refers only to what the assets hold. */
bool change_is_valid(const Change *change, const Assets *assets);
/* The change must be valid. Fields that only a later server knows are skipped. */
void change_apply(const Change *change, Scene *scene, Pause *pause);
