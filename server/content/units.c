#include "server/content/units.h"

#include "shared/json/spelling.h"

#include <math.h>
#include <stdlib.h>

enum { MICROSECONDS_PER_SECOND = 1000000, UNITS_MAX = 1000000000 };

const Shape version_shape = {.kind = SHAPE_WHOLE, .min = 1, .max = 1};
const Shape name_shape = {.kind = SHAPE_TEXT, .name = "name", .max = WORD_BYTES_MAX};
const Shape text_shape = {.kind = SHAPE_TEXT, .name = "text", .max = TEXT_BYTES_MAX};
const Shape theme_shape = {
    .kind = SHAPE_CHOICE, .name = "theme", .choices = (const char *const[]){"light", "dark", NULL}};
const Shape time_shape = {
    .kind = SHAPE_NUMBER, .name = "time", .unit = " seconds (24 h)", .max = SECONDS_MAX};
const Shape period_shape = {.kind = SHAPE_NUMBER,
                            .name = "period",
                            .unit = " seconds (24 h)",
                            .min = 0.01,
                            .max = SECONDS_MAX};
const Shape coordinate_shape = {.kind = SHAPE_NUMBER,
                                .name = "coordinate",
                                .has_later_range = true,
                                .min = -UNITS_MAX,
                                .max = UNITS_MAX};
const Shape length_shape = {
    .kind = SHAPE_NUMBER, .name = "length", .has_later_range = true, .max = UNITS_MAX};
const Shape speed_shape = {
    .kind = SHAPE_NUMBER, .name = "speed", .has_later_range = true, .max = UNITS_MAX};
const Shape degrees_shape = {
    .kind = SHAPE_NUMBER, .name = "degrees", .unit = " degrees", .min = -360, .max = 360};

const Shape point_shape = {
    .name = "point",
    .keys = PROPERTIES(
        {"x", &coordinate_shape, "Across the field.", REQUIRED},
        {"y", &coordinate_shape, "Down the field; up, with a centre origin.", REQUIRED}, {0}),
};

const Shape pickup_shape = {.kind = SHAPE_CHOICE, .choices = pickup_names};
const Shape roster_shape = {.kind = SHAPE_LIST, .item = &name_shape, .min = 1, .max = ROSTER_MAX};
const Shape field_shape = {
    .keys =
        PROPERTIES({"width", NUMBER(0.001, UNITS_MAX), "Of the screen, in your units.", REQUIRED},
                   {"height", NUMBER(0.001, UNITS_MAX), "Of the screen, in your units.", REQUIRED},
                   {"origin", CHOICE("top-left", "center"), "Where 0, 0 is."}, {0}),
};

FileUnits units_field(const Value *level)
{
    const Value *field = value_get(level, "field");

    if (!value_has(level, "field")) {
        return (FileUnits){GRID_WIDTH, GRID_HEIGHT, false};
    }
    if (value_get(field, "width") == NULL || value_get(field, "height") == NULL) {
        return (FileUnits){0};
    }
    return (FileUnits){value_number(field, "width", 0), value_number(field, "height", 0),
                       value_flag(field, "origin")};
}

static FileUnits field_of(const Builder *builder, const Value *value)
{
    return value_root(value) == builder->level ? builder->field : units_field(NULL);
}

int64_t units_microseconds(double seconds)
{
    return llround(seconds * MICROSECONDS_PER_SECOND);
}

/* By way of microseconds, so that a sum's binary error cannot tip a half tick. */
uint32_t units_ticks_of(double seconds)
{
    return (uint32_t)divide_nearest(units_microseconds(seconds) * TICKS_PER_SECOND,
                                    MICROSECONDS_PER_SECOND);
}

uint32_t units_ticks(const Value *object, const char *key, double otherwise_seconds)
{
    return units_ticks_of(value_number(object, key, otherwise_seconds));
}

uint32_t units_fraction(const Value *object, const char *key)
{
    return (uint32_t)lround(value_number(object, key, 0) * FRACTION_ONE);
}

int32_t units_fine_angle(double degrees)
{
    return (int32_t)lround(degrees * FINE_ANGLE_TURN / 360);
}

Angle units_angle(const Value *object, const char *key, double otherwise_degrees)
{
    return (Angle)lround(value_number(object, key, otherwise_degrees) * ANGLE_TURN / 360);
}

/* `anchored` is for a position, which unlike an offset depends on the origin. */
static Point to_grid(Builder *builder, const Value *point, bool anchored)
{
    if (point == NULL || field_of(builder, point).width == 0) {
        return (Point){0, 0};
    }
    FileUnits field = field_of(builder, point);
    double given_x = value_number(point, "x", 0);
    double given_y = value_number(point, "y", 0);
    double shift = anchored && field.centred ? 0.5 : 0;
    double x = given_x + field.width * shift;
    double y = (field.centred ? -given_y : given_y) + field.height * shift;
    double least = anchored ? -1 : -2;

    if (x < least * field.width || x > 2 * field.width || y < least * field.height ||
        y > 2 * field.height) {
        value_error(builder->report, point,
                    "(%.10g, %.10g) is more than a whole field off a field of %.10g by %.10g; "
                    "if these are other units, give their size in \"field\"",
                    given_x, given_y, field.width, field.height);
        return (Point){0, 0};
    }
    return (Point){(int)lround(x * GRID_WIDTH / field.width),
                   (int)lround(y * GRID_HEIGHT / field.height)};
}

Point units_position(Builder *builder, const Value *point)
{
    return to_grid(builder, point, true);
}

Point units_offset(Builder *builder, const Value *point)
{
    return to_grid(builder, point, false);
}

uint32_t units_length(Builder *builder, const Value *length, bool vertical)
{
    if (length == NULL || field_of(builder, length).width == 0) {
        return 0;
    }
    FileUnits field = field_of(builder, length);
    double side = vertical ? field.height : field.width;

    if (length->number < 0 || length->number > 2 * side) {
        value_error(builder->report, length, "%.10g is out of range: it must be from 0 to %.10g",
                    length->number, 2 * side);
        return 0;
    }
    return (uint32_t)lround(length->number * (vertical ? GRID_HEIGHT : GRID_WIDTH) / side);
}

Speed units_speed(Builder *builder, const Value *speed, Speed least, Speed otherwise)
{
    if (speed == NULL || field_of(builder, speed).width == 0) {
        return otherwise;
    }
    double scale = GRID_WIDTH * SPEED_ONE / field_of(builder, speed).width;
    double scaled = round(speed->number * scale);

    if (speed->number < 0 || scaled < least || scaled > SPEED_MAX) {
        value_error(builder->report, speed,
                    "%.10g is out of range: it must be from %.6g to %.6g a second", speed->number,
                    least / scale, SPEED_MAX / scale);
        return otherwise;
    }
    /* However slow, what was told to move moves. */
    return scaled == 0 && speed->number > 0 ? 1 : (Speed)scaled;
}
