#include "shared/gun.h"

#include "shared/input.h"

enum { BARREL_GAP = 7 }; /* an Angle */

/* Leads the target by the time that a shot needs to reach it, as far as its course is known. */
static Angle aim_at_nearest(const Scene *scene, const Assets *assets, Point from, Tick tick)
{
    BodyId id = scene_nearest_enemy(scene, assets, tick, from);
    if (id == NO_BODY) {
        return ANGLE_RIGHT;
    }
    const Body *enemy = &scene->bodies[id];
    const Motion *motion = body_motion(enemy, tick);
    Point target = box_centre(body_box(enemy, assets, tick));
    Tick arrival = tick + motion_leg(tick, from, target, assets->shot_speed).period_ticks;

    target = box_centre(sprite_box(assets, enemy->sprite, motion_at(motion, assets, arrival)));
    return angle_of(target.x - from.x, target.y - from.y);
}

static Angle gun_heading(const Scene *scene, const Assets *assets, Point from, uint8_t aim,
                         Tick tick)
{
    if (!assets->free_aim) {
        return ANGLE_RIGHT;
    }
    return aim == 0 ? aim_at_nearest(scene, assets, from, tick)
                    : (Angle)((aim - 1) * (ANGLE_TURN / AIM_DIRECTIONS));
}

/* The first barrel always fires true; the others fan out on alternate sides. */
static Angle barrel_heading(Angle heading, int barrel, bool mirrored)
{
    int side = (barrel % 2 == 1) == mirrored ? 1 : -1;
    return (Angle)(heading + side * ((barrel + 1) / 2) * BARREL_GAP);
}

bool gun_step(Shots *shots, const Scene *scene, const Assets *assets, int seat, Pose pose,
              Tick tick)
{
    const SeatStatus *status = &scene->seats[seat];
    uint32_t flown_ticks = tick - status->flying_from;
    if (status->gun_interval_ticks == 0 || flown_ticks % status->gun_interval_ticks != 0) {
        return false;
    }

    Box ship = sprite_box(assets, assets->ship, pose.position);
    Point centre = box_centre(ship);
    SpriteId sprite = status->gun_damage > 1 ? assets->heavy_shot : assets->shot;
    Point half = box_centre(sprite_box(assets, sprite, (Point){0, 0}));
    Angle heading = gun_heading(scene, assets, centre, pose.aim, tick);
    Point muzzle = {centre.x - half.x + cosine(heading) * (ship.width / 2) / SINE_ONE,
                    centre.y - half.y + sine(heading) * (ship.height / 2) / SINE_ONE};
    bool mirrored = flown_ticks / status->gun_interval_ticks % 2 == 1;

    for (uint32_t barrel = 0; barrel < status->gun_barrels && shots->count < SHOT_MAX; barrel++) {
        Angle angle = barrel_heading(heading, (int)barrel, mirrored);
        shots->live[shots->count++] = (Shot){
            .motion = motion_line(tick, muzzle, angle, assets->shot_speed),
            .sweep.box = sprite_box(assets, sprite, muzzle),
            .sprite = sprite,
            .black_world = pose.black_world,
            .piercing = (uint8_t)(status->gun_piercing < GUN_PIERCING_MAX ? status->gun_piercing
                                                                          : GUN_PIERCING_MAX),
        };
    }
    return true;
}

/* Looks along the shot's way through the moving terrain, so that no thin wall is jumped. */
static bool meets_block(const Shot *shot, const Terrain *terrain)
{
    Sweep through = shot->sweep;

    through.moved.x += terrain->moved;
    return terrain->assets->map_count != 0 &&
           terrain_blocks(terrain, sweep_trail(&through), shot->black_world);
}

void shots_advance(Shots *shots, const Terrain *terrain, Tick tick)
{
    for (int i = shots->count - 1; i >= 0; i--) {
        Shot *shot = &shots->live[i];
        Box *box = &shot->sweep.box;
        Point at = motion_at(&shot->motion, terrain->assets, tick);

        shot->sweep.moved = (Point){at.x - box->x, at.y - box->y};
        box->x = at.x;
        box->y = at.y;
        if (!boxes_overlap(sweep_trail(&shot->sweep), GRID_BOX) || meets_block(shot, terrain)) {
            shots_remove(shots, i);
        }
    }
}

bool shot_strikes(Shot *shot, BodyId id, const Sweep *body)
{
    if (shot_is_spent(shot) || !sweeps_meet(&shot->sweep, body)) {
        return false;
    }
    for (int i = 0; i < shot->hit_count; i++) {
        if (shot->hit[i] == id) {
            return false;
        }
    }
    shot->hit[shot->hit_count++] = id;
    return true;
}

bool shot_is_spent(const Shot *shot)
{
    return shot->hit_count > shot->piercing;
}

void shots_forget(Shots *shots, BodyId id)
{
    for (Shot *shot = shots->live; shot < shots->live + shots->count; shot++) {
        for (int i = 0; i < shot->hit_count; i++) {
            shot->hit[i] = shot->hit[i] == id ? NO_BODY : shot->hit[i];
        }
    }
}

void shots_remove(Shots *shots, int index)
{
    shots->live[index] = shots->live[--shots->count];
}
