/* sections.h: the parts of a stage, each a shape and its compiler. Private to this folder. */
#pragma once

#include "server/content/units.h"

enum { PHASE_MAX = 100 };

/* In the order in which a stage needs them. */

extern const Shape sprites_shape;
void sprites_compile(Builder *builder);

extern const Shape gun_shape;
/* Adds the volley for the `gun` of an enemy or a node; a single shot if it has none. */
Index guns_compile(Builder *builder, const Value *owner);
/* The same, where only one burst will be fired. */
Index guns_compile_burst(Builder *builder, const Value *owner);

extern const Shape node_shape, charge_shape, spawner_shape;
/* One node, without its children; or the action of a `charge` or a `spawner`. */
Node nodes_compile(Builder *builder, const Value *value);

extern const Shape behavior_shape, behaviors_shape;
void behaviors_compile_named(Builder *builder);
/* The root of a tree's nodes; NO_INDEX for NULL. */
Index behaviors_compile(Builder *builder, const Value *behavior);
/* `base`, which may be NO_INDEX, with the `charge` and `spawner` of `spawn` running beside it. */
Index behaviors_add_shorthands(Builder *builder, Index base, const Value *spawn);

extern const Shape enemies_shape;
void enemy_kinds_compile(Builder *builder);

extern const Shape rules_shape;
void rules_compile(Builder *builder, const Value *rules);
/* Gives a generated mode its title, look and shop. */
void rules_compile_mode(Builder *builder, const Value *rules, Mode mode);

extern const Property mechanics_keys[];
extern const Shape arc_shape;
/* Those that the mode uses. A level's mode is MODE_CAMPAIGN. */
void mechanics_compile(Builder *builder, const Value *rules, Mode mode);

extern const Shape maps_shape;
void maps_compile(Builder *builder, const Value *maps);

/* Adds the way through a list of positions from `start`, and if `mirrored` its mirror image next.
 */
Index paths_compile(Builder *builder, const Value *list, Point start, bool curved, bool mirrored);

extern const Property spawn_keys[];
/* `object` holds the optional spawn_keys. */
Spawn spawns_compile(Builder *builder, const Value *object, const Value *enemy,
                     const Value *position);

extern const Shape command_shape;
Command commands_compile(Builder *builder, const Value *value);

extern const Shape commands_shape, waves_shape;
/* Merges both lists into the stage's timeline, and gives the source of each of its commands. */
const Value **schedule_compile(Builder *builder, const Value *commands, const Value *waves,
                               Arena *scratch);

/* Warns of what is legal but unlikely to be meant. Only for a finished stage with no error. */
void timeline_warn(const Stage *stage, const Value *const *sources, Report *report);
/* Likewise, of long stretches in which nothing happens. */
void idle_warn(const Stage *stage, const Value *const *sources, Report *report);
/* Likewise, of keys that have no effect and things that can never happen. */
void no_effect_warn(const Builder *builder);
