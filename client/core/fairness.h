/* fairness.h: compares what a player was shown with what the server then decided. */
#pragma once

#include "proto/changes.h"

/* A row for each count. `bot` prints them under these names. */
#define FAIRNESS_COUNTS(ROW)                                                                  \
    ROW(kills)               /* by the own ship */                                            \
    ROW(late_kills)          /* whose explosion began later than the next frame */            \
    ROW(late_crew_kills)     /* of those: a teammate had a part, of which no news had come */ \
    ROW(kill_delay_ticks)    /* summed over the late ones */                                  \
    ROW(predicted_kills)     /* explosions shown ahead of the server, whoever caused them */  \
    ROW(wrong_kills)         /* of those: the enemy was shown alive again */                  \
    ROW(strikes)             /* own shots shown to strike an enemy */                         \
    ROW(void_strikes)        /* of those: they did it no damage */                            \
    ROW(specials)            /* launched by a press, with a charge showing */                 \
    ROW(late_specials)       /* not shown in the tick of the press */                         \
    ROW(special_delay_ticks) /* summed over the late ones */                                  \
    ROW(collisions)          /* shown on the unshielded ship */                               \
    ROW(void_collisions)     /* of those: no hit followed */                                  \
    ROW(hits)                                                                                 \
    ROW(unseen_hits) /* no displayed frame showed a touch */                                  \
    ROW(unlit_hits)  /* one showed a threat's box on the hull, but none of its lit pixels */

#define FAIRNESS_MEMBER(name) uint64_t name;

enum { TOUCH_HISTORY_TICKS = 256, OPEN_STRIKE_MAX = 128 };

typedef struct FairnessCounts {
    FAIRNESS_COUNTS(FAIRNESS_MEMBER)
} FairnessCounts;

/* How a frame showed the own ship. */
typedef struct HullTouch {
    bool by_box, by_pixel;
    bool by_rule;      /* whichever of the two counts in this run, or a wall */
    bool is_collision; /* by the rule, and the ship was exposed */
} HullTouch;

typedef struct ShownTouch {
    Tick tick;
    HullTouch touch;
} ShownTouch;

typedef struct OpenStrike {
    BodyId enemy;
    Tick tick;
} OpenStrike;

/* Starts as {0}. Ticks are the world's. */
typedef struct Fairness {
    FairnessCounts counts;
    Tick displayed_tick, judged_tick, void_collision_tick;
    int open_strike_count;
    OpenStrike open_strikes[OPEN_STRIKE_MAX];
    ShownTouch touches[TOUCH_HISTORY_TICKS];
} Fairness;

/* For a state that has just arrived: what was not yet judged never will be. */
void fairness_reset(Fairness *fairness, Tick tick);

/* Only for a frame that is displayed: several ticks may be played for one. */
void fairness_show_frame(Fairness *fairness, Tick tick, HullTouch touch);
void fairness_show_strike(Fairness *fairness, BodyId enemy, Tick tick);

/* These are for the own seat's changes. A delay runs from the event to its first frame. */
void fairness_note_hit(Fairness *fairness, Tick tick);
void fairness_note_damage(Fairness *fairness, BodyId enemy, Tick batch_tick);
void fairness_note_kill(Fairness *fairness, int delay_ticks, bool lacked_news);
void fairness_note_special(Fairness *fairness, int delay_ticks);
/* Call once every change up to `tick` has been noted. */
void fairness_judge(Fairness *fairness, Tick tick);
