/* guns.c: the five bullet patterns, as settings of a Volley. */
#include "server/content/sections.h"

#include "shared/scene.h"

enum {
    BULLET_SPEED = 30 * SPEED_ONE,
    BURSTS_MAX = 1000,
    DEGREES_LEFT = 180,
    STEER_SECONDS_MAX = 10
};

static const Property aimed_keys[] = {
    {"speed", &speed_shape, "Of the bullets; 30 pixels a second if not given."},
    {"sprite", &name_shape, "Of the bullets; \"bullet\" if not given."},
    {"bursts", WHOLE(1, BURSTS_MAX), "How many times it fires; 1 if not given, 12 in a spiral."},
    {"interval", &period_shape, "Seconds between bursts; 0.2 if not given."},
    {"muzzle", &point_shape, "An offset from the shooter's centre."},
    {"finalSpeed", &speed_shape, "That bullets reach over \"steerFor\"."},
    {"curve", &degrees_shape, "Degrees a second by which bullets turn clockwise."},
    {"homing", NUMBER(0, 360), "Degrees a second by which they may turn towards a ship."},
    {"steerFor", NUMBER(0.34, STEER_SECONDS_MAX),
     "Seconds for which those three act; 2 if not given."},
    {"split",
     OBJECT({"after", NUMBER(0.34, STEER_SECONDS_MAX), "Seconds.", REQUIRED},
            {"gun", &gun_shape, "One burst, from where the bullet is.", REQUIRED}),
     "Each bullet bursts into others."},
    {0},
};

static const Property single_keys[] = {
    {"angle", &degrees_shape, "Degrees clockwise from due right; 180, left, if not given."},
    {.more = aimed_keys},
};

static const Property ring_keys[] = {
    {"count", WHOLE(1, BULLET_MAX), "Bullets in a burst: 3 in a fan, 8 in a ring, 2 in a spiral."},
    {"aimed", FLAG, "Points at the nearest ship, in place of an angle."},
    {.more = single_keys},
};

static void compile_aimed(Builder *builder, const Value *gun, void *result)
{
    (void)builder;
    (void)gun;
    ((Volley *)result)->aimed = true;
}

static void compile_fan(Builder *builder, const Value *gun, void *result)
{
    Volley *volley = result;

    (void)builder;
    volley->count = (uint16_t)value_whole(gun, "count", 3);
    volley->gap = units_fine_angle(value_number(gun, "spread", 40) / max_int(volley->count - 1, 1));
}

/* A volley is centred on its heading, but a ring has a bullet on it. */
static void spread_round(Volley *volley, uint32_t count)
{
    volley->count = (uint16_t)count;
    volley->gap = (int32_t)divide_nearest(FINE_ANGLE_TURN, count);
    if (!volley->aimed && count % 2 == 0) {
        volley->heading += volley->gap / 2;
    }
}

static void compile_ring(Builder *builder, const Value *gun, void *result)
{
    (void)builder;
    spread_round(result, value_whole(gun, "count", 8));
}

static void compile_spiral(Builder *builder, const Value *gun, void *result)
{
    Volley *volley = result;

    (void)builder;
    spread_round(volley, value_whole(gun, "count", 2));
    volley->bursts = (uint16_t)value_whole(gun, "bursts", 12);
    volley->turn = units_fine_angle(value_number(gun, "turn", 15));
}

static const Shape patterns[] = {
    {.name = "single", .help = "One bullet.", .keys = single_keys},
    {.name = "aimed",
     .help = "One bullet at the nearest ship.",
     .keys = aimed_keys,
     .compile = compile_aimed},
    {.name = "fan",
     .help = "Bullets spread over an arc.",
     .keys = PROPERTIES({"spread", NUMBER(0, 360), "Degrees from edge to edge; 40 if not given."},
                        {.more = ring_keys}),
     .compile = compile_fan},
    {.name = "ring", .help = "Bullets all round.", .keys = ring_keys, .compile = compile_ring},
    {.name = "spiral",
     .help = "A ring that turns from burst to burst.",
     .keys = PROPERTIES({"turn", &degrees_shape, "Degrees clockwise a burst; 15 if not given."},
                        {.more = ring_keys}),
     .compile = compile_spiral},
    {0},
};

const Shape gun_shape = {.kind = SHAPE_VARIANT, .name = "gun", .variants = patterns};

static void compile_flight(Builder *builder, const Value *gun, Volley *volley)
{
    const Value *split = value_get(gun, "split");
    Point muzzle = units_offset(builder, value_get(gun, "muzzle"));
    int final_speed = units_speed(builder, value_get(gun, "finalSpeed"), SPEED_ONE, volley->speed);
    int steer_ticks = (int)units_ticks(gun, "steerFor", 2);

    volley->muzzle_x = (int16_t)muzzle.x;
    volley->muzzle_y = (int16_t)muzzle.y;
    volley->speed_gain = (final_speed - volley->speed) * TICKS_PER_SECOND / steer_ticks;
    volley->curve = units_fine_angle(value_number(gun, "curve", 0));
    volley->homing = units_fine_angle(value_number(gun, "homing", 0));
    if (volley->speed_gain != 0 || volley->curve != 0 || volley->homing != 0) {
        volley->steer_ticks = (uint32_t)steer_ticks;
    }
    if (split != NULL) {
        volley->split_ticks = units_ticks(split, "after", 1);
        volley->split = guns_compile_burst(builder, split);
    }
    if (volley->steer_ticks == 0 &&
        (int64_t)volley->speed * volley->split_ticks / SPEED_ONE / TICKS_PER_SECOND >
            GRID_WIDTH + GRID_HEIGHT) {
        value_warn(builder->report, split, "this never happens: the bullet has left by then");
    }
}

Index guns_compile_burst(Builder *builder, const Value *owner)
{
    const Value *gun = value_get(owner, "gun");

    if (value_has(gun, "bursts") || value_has(gun, "interval")) {
        value_error(builder->report, gun,
                    "this gun fires a single burst, and takes no \"bursts\" or \"interval\"");
    }
    return guns_compile(builder, owner);
}

Index guns_compile(Builder *builder, const Value *owner)
{
    const Value *gun = value_get(owner, "gun");
    Volley volley = {
        .count = 1,
        .bursts = (uint16_t)value_whole(gun, "bursts", 1),
        .interval_ticks = units_ticks(gun, "interval", 0.2),
        .heading = units_fine_angle(value_number(gun, "angle", DEGREES_LEFT)),
        .aimed = value_flag(gun, "aimed"),
        .speed = units_speed(builder, value_get(gun, "speed"), SPEED_ONE, BULLET_SPEED),
        .sprite = gun != NULL ? builder_sprite(builder, gun, "sprite", "bullet")
                              : builder_stock_sprite(builder, "bullet", owner),
    };

    if (volley.aimed && value_has(gun, "angle")) {
        value_error(builder->report, gun, "an aimed gun takes no \"angle\"");
    }
    if (gun != NULL && gun->shape->compile != NULL) {
        gun->shape->compile(builder, gun, &volley);
    }
    compile_flight(builder, gun, &volley);
    return dynamic_array_add(&builder->volleys, &volley, 1, sizeof volley);
}
