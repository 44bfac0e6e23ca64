/* units.h: a file's seconds, degrees, positions and speeds, as the simulation's integers. */
#pragma once

#include "server/content/builder.h"

enum { SECONDS_MAX = 24 * 60 * 60 };

extern const Shape version_shape, name_shape, text_shape, theme_shape;
extern const Shape time_shape;   /* seconds, from 0 */
extern const Shape period_shape; /* seconds, at least a tick */
extern const Shape coordinate_shape, point_shape, length_shape, speed_shape, degrees_shape;
extern const Shape field_shape, pickup_shape, roster_shape;

/* The grid's own units for NULL. */
FileUnits units_field(const Value *level);

int64_t units_microseconds(double seconds);
uint32_t units_ticks_of(double seconds);
uint32_t units_ticks(const Value *object, const char *key, double otherwise_seconds);
uint32_t units_fraction(const Value *object, const char *key);
/* In 1/FINE_ANGLE_TURN of a turn. */
int32_t units_fine_angle(double degrees);
Angle units_angle(const Value *object, const char *key, double otherwise_degrees);

/* These are in the units of the file that the value is from. Each reports what is out of range. */
Point units_position(Builder *builder, const Value *point);
Point units_offset(Builder *builder, const Value *point);
uint32_t units_length(Builder *builder, const Value *length, bool vertical);
Speed units_speed(Builder *builder, const Value *speed, Speed least, Speed otherwise);
