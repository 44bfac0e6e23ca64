#include "shared/special_flight.h"

enum {
    TURN_TICKS = 6,
    TURN_MAX = 28, /* an Angle */
};

Motion special_launch_motion(const SpecialType *type, const SpecialRules *rules,
                             const Assets *assets, Point ship, Tick tick)
{
    Box box = sprite_box(assets, assets->ship, ship);
    int y = type->spans_field ? playfield(assets).y
                              : box_centre(box).y - assets->sprites[rules->sprite].height / 2;

    return motion_line(tick, (Point){box.x + box.width, y}, ANGLE_RIGHT,
                       type->stands_still ? 0 : rules->speed);
}

bool special_is_spent(const SpecialType *type, const Body *body, const Assets *assets, Tick tick)
{
    return (type->life_ticks != 0 &&
            ticks_since(body->appears, tick) >= (int32_t)type->life_ticks) ||
           motion_has_left(&body->course, assets, tick, body_box(body, assets, tick));
}

bool special_turns(const SpecialType *type, const Body *body, const Scene *scene,
                   const Assets *assets, Tick tick, Motion *course)
{
    if (!type->homes || ticks_since(body->appears, tick) % TURN_TICKS != TURN_TICKS - 1) {
        return false;
    }
    Box box = body_box(body, assets, tick);
    Point from = box_centre(box);
    BodyId target = scene_nearest_enemy(scene, assets, tick, from);
    if (target == NO_BODY) {
        return false;
    }
    Point to = box_centre(body_box(&scene->bodies[target], assets, tick + TURN_TICKS));
    Angle heading = body->course.angle;
    int turn = (Angle)(angle_of(to.x - from.x, to.y - from.y) - heading + ANGLE_LEFT) - ANGLE_LEFT;

    *course =
        motion_line(tick, (Point){box.x, box.y},
                    (Angle)(heading + clamp_int(turn, -TURN_MAX, TURN_MAX)), body->course.speed);
    return turn != 0;
}
