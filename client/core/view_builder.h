/* view_builder.h: makes the view for each tick. It predicts effects, never lives or score. */
#pragma once

#include "client/core/combat_prediction.h"
#include "client/core/fairness.h"
#include "client/core/replica.h"
#include "client/core/teammates.h"
#include "client/core/view.h"

/* What one tick of the view is made from. Ticks are the room's. */
typedef struct ViewTime {
    Tick tick; /* the own ship's */
    Tick threat_tick;
    Tick crew_tick; /* teammates', a little behind the snapshots */
    Pose own_pose;
    bool crushed;
    bool is_spared;    /* as the server will have decided, since the link is silent */
    bool is_displayed; /* false if another tick is played before the next frame */
} ViewTime;

enum { FLASH_TICKS = 5 };

typedef struct EnemyLook {
    Tick flash_until, wind_up_until;
    uint32_t health;   /* as it was last shown */
    bool has_exploded; /* ahead of the server */
    Tick exploded_at;
} EnemyLook;

typedef struct ViewBuilder {
    const Replica *replica;
    const Teammates *teammates;
    int own_seat;                      /* NO_SEAT for a spectator */
    Tick crew_tick;                    /* the world's, up to which teammates' guns have run */
    const CombatPrediction *combat;    /* NULL where what weapons do is left to the server */
    uint64_t just_ended[THREAT_WORDS]; /* threats whose last frame is still to be displayed */
    Tick unarmed_at;  /* the last tick that was shown with no charge for the special */
    Tick launched_at; /* the last own special that was predicted */
    Fairness fairness;
    EnemyLook looks[ENEMY_MAX];
    View view;
} ViewBuilder;

/* For a state that has just arrived. The view's seat, names and cues are kept. */
void view_builder_reset(ViewBuilder *builder, const Replica *replica, const Teammates *teammates,
                        Tick world_tick);
void view_builder_draw(ViewBuilder *builder, const ViewTime *time);
/* Turns a change, before it is applied, into flashes and cues. */
void view_builder_note(ViewBuilder *builder, const Change *change, Tick tick);

/* combat_view.c: the parts of a view that come from `combat`. First, its hits and kills. */
void combat_view_show_events(ViewBuilder *builder);
/* True, having listed any wreck, for a threat that is predicted to have ended. */
bool combat_view_hides(ViewBuilder *builder, const Figure *figure);
/* `crew_tick` is the world's, at which teammates are drawn. */
void combat_view_show_weapons(ViewBuilder *builder, Tick crew_tick);
