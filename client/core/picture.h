/* picture.h: makes the view for each tick. It may guess at a spark, and never at an outcome. */
#pragma once

#include "client/core/mirror.h"
#include "client/core/teammates.h"
#include "client/core/view.h"

enum { TOUCH_HISTORY_TICKS = 256 };

/* What one tick of the view is made from. Ticks are the room's. */
typedef struct Moment {
    Tick tick; /* the own ship's */
    Tick threat_tick;
    Tick crew_tick; /* teammates', a little behind the snapshots */
    Pose own_pose;
    bool crushed;
} Moment;

typedef struct EnemyLook {
    Tick flash_until, wind_up_until;
} EnemyLook;

typedef struct Picture {
    const Mirror *mirror;
    const Teammates *teammates;
    int own_seat;   /* NO_SEAT for a spectator */
    Tick crew_tick; /* the world's, up to which teammates' guns have run */
    Tick touched_at[TOUCH_HISTORY_TICKS];
    EnemyLook looks[ENEMY_MAX];
    View view;
} Picture;

/* For a state that has just arrived. The view's seat, names and cues are kept. */
void picture_reset(Picture *picture, const Mirror *mirror, const Teammates *teammates,
                   Tick world_tick);
void picture_draw(Picture *picture, const Moment *moment);
/* Turns a change, before it is applied, into flashes and cues. */
void picture_note(Picture *picture, const Change *change, Tick tick);
/* Whether the view for a recent world tick showed the own ship touching a threat. */
bool picture_showed_touch(const Picture *picture, Tick tick);
