#include "server/sim/formation_shape.h"

#include "shared/motion.h"

#include <stdlib.h>

Point formation_offset(const Spawn *spawn, const Sprite *sprite, int member)
{
    int count = (int)spawn->count;
    int rank = (member + 1) / 2;
    int radius = min_int(max_int(count, 4) * (sprite->width + 2) / 6,
                         (PLAYFIELD_HEIGHT - sprite->height) / 2);
    Angle angle = (Angle)(ANGLE_LEFT + member * ANGLE_TURN / count);

    switch (spawn->formation) {
    case FORMATION_COLUMN:
        return (Point){0, (2 * member + 1 - count) * (sprite->height + 1) / 2};
    case FORMATION_V:
        return (Point){rank * (sprite->width + 1),
                       (member % 2 == 0 ? rank : -rank) * (sprite->height / 2 + 1)};
    case FORMATION_RING:
        return (Point){radius + radius * cosine(angle) / SINE_ONE, radius * sine(angle) / SINE_ONE};
    default:
        return (Point){0, 0};
    }
}

int formation_reach(const Spawn *spawn, const Sprite *sprite)
{
    int reach = 0;
    for (int member = 0; spawn->formation >= FORMATION_COLUMN && member < (int)spawn->count;
         member++) {
        reach = max_int(reach, abs(formation_offset(spawn, sprite, member).y));
    }
    return reach;
}

Motion formation_course(const Spawn *spawn, Tick start, Point from)
{
    Motion motion = motion_line(start, from, ANGLE_LEFT, spawn->speed);

    if (spawn->path != NO_INDEX) {
        motion.kind = MOTION_PATH;
        motion.angle = 0;
        motion.shape = (uint32_t)spawn->path;
    } else if (spawn->pattern != NO_PATTERN) {
        motion.kind = MOTION_PATTERN;
        motion.angle = 0;
        motion.shape = (uint8_t)spawn->pattern;
    }
    return motion;
}
