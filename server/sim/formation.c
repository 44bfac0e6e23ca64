#include "server/sim/formation.h"

#include "server/sim/bodies.h"
#include "server/sim/formation_shape.h"

Motion formation_motion(const World *world, const Spawn *spawn, uint32_t member)
{
    SpriteId id = world->stage->enemies[spawn->enemy].sprite;
    const Sprite *sprite = &world_assets(world)->sprites[id];
    int reach = formation_reach(spawn, sprite);
    int top = bodies_kept_in(world, id, (Point){0, -COORDINATE_MAX}).y + reach;
    int bottom = bodies_kept_in(world, id, (Point){0, COORDINATE_MAX}).y - reach;
    int y = reach == 0     ? spawn->y
            : top > bottom ? (top + bottom) / 2
                           : clamp_int(spawn->y, top, bottom);
    /* A pattern swings towards whichever edge of the playfield is further away. */
    int swing = reach != 0 && top > bottom ? 0 : bottom - y >= y - top ? bottom - y : top - y;
    Point offset = formation_offset(spawn, sprite, (int)member);

    bool is_mirrored = spawn->formation == FORMATION_MIRRORED && member % 2 == 1;

    if (is_mirrored) {
        y = top + bottom - y;
        swing = -swing;
    }
    Motion motion =
        formation_course(spawn, world_horizon(world), (Point){spawn->x + offset.x, y + offset.y});
    if (motion.kind == MOTION_PATH) {
        motion.shape += is_mirrored;
    } else if (motion.kind == MOTION_PATTERN) {
        motion.dy = (int16_t)swing;
    }
    return motion;
}

uint8_t formation_open(World *world, const Spawn *spawn)
{
    for (int i = 0; spawn->formation != FORMATION_NONE && i < GROUP_SLOT_MAX; i++) {
        if (world->groups[i].left == 0) {
            world->groups[i] = (Group){spawn->count, spawn->count, .reward = spawn->reward};
            return (uint8_t)(i + 1);
        }
    }
    return 0;
}

const Group *formation_note_loss(World *world, uint8_t group, bool was_killed)
{
    if (group == 0) {
        return NULL;
    }
    Group *state = &world->groups[group - 1];
    state->has_escapee = state->has_escapee || !was_killed;
    return --state->left == 0 && !state->has_escapee ? state : NULL;
}
