/* view_builder.h: makes the view for each tick. It predicts effects, never damage or score.
 */
#pragma once

#include "client/core/replica.h"
#include "client/core/teammates.h"
#include "client/core/view.h"

enum { TOUCH_HISTORY_TICKS = 256 };

/* What one tick of the view is made from. Ticks are the room's. */
typedef struct ViewTime {
    Tick tick; /* the own ship's */
    Tick threat_tick;
    Tick crew_tick; /* teammates', a little behind the snapshots */
    Pose own_pose;
    bool crushed;
} ViewTime;

typedef struct EnemyLook {
    Tick flash_until, wind_up_until;
} EnemyLook;

typedef struct ViewBuilder {
    const Replica *replica;
    const Teammates *teammates;
    int own_seat;   /* NO_SEAT for a spectator */
    Tick crew_tick; /* the world's, up to which teammates' guns have run */
    Tick touched_at[TOUCH_HISTORY_TICKS];
    EnemyLook looks[ENEMY_MAX];
    View view;
} ViewBuilder;

/* For a state that has just arrived. The view's seat, names and cues are kept. */
void view_builder_reset(ViewBuilder *builder, const Replica *replica, const Teammates *teammates,
                        Tick world_tick);
void view_builder_draw(ViewBuilder *builder, const ViewTime *time);
/* Turns a change, before it is applied, into flashes and cues. */
void view_builder_note(ViewBuilder *builder, const Change *change, Tick tick);
/* Whether the view for a recent world tick showed the own ship touching a threat. */
bool view_builder_showed_touch(const ViewBuilder *builder, Tick tick);
