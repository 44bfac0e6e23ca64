/* special_flight.h: how special weapons fly. The server runs this to decide, and a client to
 * predict. */
#pragma once

#include "shared/scene.h"

enum { SPECIAL_COOLDOWN_TICKS = TICKS_PER_SECOND / 2 };

typedef struct SpecialRules {
    SpriteId sprite;
    Speed speed; /* of the line and the missile; at least SPEED_ONE */
    uint32_t damage;
    uint32_t charges; /* that one power-up gives; 1 to 99 */
} SpecialRules;

Motion special_launch_motion(const SpecialType *type, const SpecialRules *rules,
                             const Assets *assets, Point ship, Tick tick);
bool special_is_spent(const SpecialType *type, const Body *body, const Assets *assets, Tick tick);
/* True, with its new course, if it homes in on one of the scene's enemies in this tick. */
bool special_turns(const SpecialType *type, const Body *body, const Scene *scene,
                   const Assets *assets, Tick tick, Motion *course);
