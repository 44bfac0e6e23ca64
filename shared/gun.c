#include "shared/gun.h"

#include "shared/input.h"

enum {
    BARREL_GAP = 7, /* an Angle */
    VELOCITY_BITS = 16,
};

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

/* The first barrel always fires straight; the others fan out on alternate sides. */
static Angle barrel_heading(Angle heading, int barrel, bool mirrored)
{
    int side = (barrel % 2 == 1) == mirrored ? 1 : -1;
    return (Angle)(heading + side * ((barrel + 1) / 2) * BARREL_GAP);
}

static int velocity_along(Speed speed, int share)
{
    return (int)divide_nearest((int64_t)speed * share * (1 << VELOCITY_BITS),
                               (int64_t)SPEED_ONE * SINE_ONE * TICKS_PER_SECOND);
}

void gun_fire(Shots *shots, const Scene *scene, const Assets *assets, int seat, Pose pose,
              Tick tick)
{
    const SeatStatus *status = &scene->seats[seat];
    uint32_t flown_ticks = tick - status->flying_from;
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
            .muzzle = muzzle,
            .velocity = {velocity_along(assets->shot_speed, cosine(angle)),
                         velocity_along(assets->shot_speed, sine(angle))},
            .fired = tick,
            .sweep.box = sprite_box(assets, sprite, muzzle),
            .sprite = sprite,
            .black_world = pose.black_world,
            .piercing = (uint8_t)(status->gun_piercing < GUN_PIERCING_MAX ? status->gun_piercing
                                                                          : GUN_PIERCING_MAX),
        };
    }
}

/* Looks along the shot's way through the moving terrain, so that it cannot tunnel. */
static bool meets_block(const Shot *shot, const Terrain *terrain)
{
    Sweep through = shot->sweep;

    through.moved.x += terrain->moved;
    return terrain_blocks(terrain, sweep_trail(&through), shot->black_world);
}

static int pixels_flown(int velocity, int64_t ticks)
{
    return (int)((velocity * ticks + (1 << (VELOCITY_BITS - 1))) >> VELOCITY_BITS);
}

void shots_advance(Shots *shots, const Terrain *terrain, Tick tick)
{
    for (int i = shots->count - 1; i >= 0; i--) {
        Shot *shot = &shots->live[i];
        Box *box = &shot->sweep.box;
        int64_t age = max_int(ticks_since(shot->fired, tick), 0);
        Point at = {shot->muzzle.x + pixels_flown(shot->velocity.x, age),
                    shot->muzzle.y + pixels_flown(shot->velocity.y, age)};

        /* Its step off the grid may still have struck something, so it ends a tick later. */
        if (!boxes_overlap(*box, GRID_BOX)) {
            shots_remove(shots, i);
            continue;
        }
        shot->sweep.moved = (Point){at.x - box->x, at.y - box->y};
        box->x = at.x;
        box->y = at.y;
    }
    for (int i = terrain->assets->map_count == 0 ? 0 : shots->count; i-- > 0;) {
        if (meets_block(&shots->live[i], terrain)) {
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
