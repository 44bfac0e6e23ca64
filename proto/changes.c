#include "proto/changes.h"

#include "shared/fields.h"

#include <stdlib.h>

enum { KIND_BITS = 4, FIELD_BITS = 6, LOW_ID_BITS = 5 };
/* A kind only on the wire, in the dense form: barrels often strike one enemy together. */
enum { SAME_HIT_AGAIN = (1 << KIND_BITS) - 1 };
_Static_assert((int)SAME_HIT_AGAIN >= CHANGE_KIND_COUNT, "it is no kind of change");

/* What follows a change's kind, in this order. */
enum Part {
    HAS_BODY = 1 << 0,
    HAS_SPRITE = 1 << 1,
    HAS_MOTION = 1 << 2,
    HAS_SEAT = 1 << 3,
    HAS_FLAG = 1 << 4,
    HAS_FIELD = 1 << 5,
    HAS_VALUE = 1 << 6,
    OFTEN_ENEMY = 1 << 7, /* whose ids are mostly low */
};

static const uint8_t parts_of[CHANGE_KIND_COUNT] = {
    [CHANGE_ADD] = HAS_BODY | HAS_SPRITE | HAS_MOTION,
    [CHANGE_STEER] = HAS_BODY | OFTEN_ENEMY | HAS_MOTION,
    [CHANGE_REMOVE] = HAS_BODY,
    [CHANGE_KILL] = HAS_BODY | OFTEN_ENEMY | HAS_SEAT | HAS_FLAG,
    [CHANGE_COLLECT] = HAS_BODY | HAS_SEAT,
    [CHANGE_ENEMY_HIT] = HAS_BODY | OFTEN_ENEMY | HAS_SEAT | HAS_FLAG,
    [CHANGE_WIND_UP] = HAS_BODY | OFTEN_ENEMY,
    [CHANGE_SHIP_HIT] = HAS_SEAT | HAS_FLAG | HAS_VALUE,
    [CHANGE_RUN_FIELD] = HAS_FIELD | HAS_VALUE,
    [CHANGE_SEAT_FIELD] = HAS_SEAT | HAS_FIELD | HAS_VALUE,
    [CHANGE_PAUSE_FIELD] = HAS_FIELD | HAS_VALUE,
    [CHANGE_CHECKSUM] = HAS_VALUE,
    [CHANGE_HEALTH] = HAS_BODY | OFTEN_ENEMY | HAS_FLAG | HAS_VALUE,
    [CHANGE_OWNER] = HAS_BODY | HAS_SEAT | HAS_FIELD,
};

ChangeCoder change_coder(Tick tick, bool is_dense)
{
    return (ChangeCoder){is_dense, .body = NO_BODY, .motion.start = tick + LEAD_TICKS};
}

/* The shortest way from one value of a field to another. */
static int64_t step_between(const Motion *last, const Motion *motion, Field field)
{
    int unused_bits = 64 - 8 * field.size;
    return (int64_t)((field_get(motion, field) - field_get(last, field)) << unused_bits) >>
           unused_bits;
}

/* All that differs between most bullets. */
static bool is_place_or_angle(Field field)
{
    return field.offset == offsetof(Motion, x) || field.offset == offsetof(Motion, y) ||
           field.offset == offsetof(Motion, angle);
}

static bool has_same_formula(const Motion *a, const Motion *b)
{
    return a->kind == b->kind && a->start == b->start &&
           a->head_start_ticks == b->head_start_ticks && a->dx == b->dx && a->dy == b->dy &&
           a->period_ticks == b->period_ticks && a->speed == b->speed && a->shape == b->shape;
}

/* Each field is a flag, and if that is set its step from the last motion's. */
static void wire_motion(Wire *wire, ChangeCoder *coder, Motion *motion)
{
    Motion *last = &coder->motion;
    bool keeps_formula = coder->is_dense && wire_flag(wire, has_same_formula(last, motion));

    for (size_t i = 0; i < motion_fields.count; i++) {
        Field field = motion_fields.items[i];
        if (keeps_formula && !is_place_or_angle(field)) {
            continue;
        }
        int64_t step = step_between(last, motion, field);
        if (wire_flag(wire, step != 0)) {
            bool is_small = coder->is_dense && !is_place_or_angle(field);
            step = is_small ? wire_short_signed(wire, step) : wire_signed(wire, step);
            field_set(last, field, field_get(last, field) + (uint64_t)step);
        }
    }
    *motion = *last;
}

static void wire_body(Wire *wire, ChangeCoder *coder, Change *change, bool may_be_low)
{
    int body = (coder->body + 1) % (NO_BODY + 1);

    if (may_be_low && wire_flag(wire, change->body < 1 << LOW_ID_BITS)) {
        body = (int)wire_bits(wire, change->body, LOW_ID_BITS);
    } else if (!wire_flag(wire, change->body == body)) {
        body = wire_range(wire, change->body, 0, BODY_MAX - 1);
    }
    wire_require(wire, body < BODY_MAX);
    change->body = coder->body = (BodyId)body;
}

static uint8_t gunner_of(const Change *change)
{
    return change->kind == CHANGE_ENEMY_HIT && change->flag ? change->seat + 1 : 0;
}

bool wire_change(Wire *wire, ChangeCoder *coder, Change *change)
{
    if (wire->reading) {
        *change = (Change){0};
    }
    bool may_repeat = coder->is_dense && coder->gunner != 0;
    bool repeats = may_repeat && gunner_of(change) == coder->gunner && change->body == coder->body;

    change->kind = wire_bits(wire, repeats ? SAME_HIT_AGAIN : change->kind, KIND_BITS);
    if (may_repeat && (int)change->kind == SAME_HIT_AGAIN) {
        *change = (Change){CHANGE_ENEMY_HIT, coder->body, .seat = coder->gunner - 1, .flag = true};
        return !wire->failed;
    }
    if (change->kind == CHANGE_END || change->kind >= CHANGE_KIND_COUNT) {
        return false;
    }
    unsigned parts = parts_of[change->kind];
    if (parts & HAS_BODY) {
        wire_body(wire, coder, change, coder->is_dense && (parts & OFTEN_ENEMY));
    }
    if (change->kind == CHANGE_OWNER && change->body < ENEMY_MAX) {
        parts = HAS_FLAG | HAS_VALUE;
    }
    if (parts & HAS_SPRITE) {
        if (wire_flag(wire, change->sprite != coder->sprite)) {
            coder->sprite = (SpriteId)wire_range(wire, change->sprite, 0, SPRITE_MAX - 1);
        }
        change->sprite = coder->sprite;
    }
    if (parts & HAS_MOTION) {
        wire_motion(wire, coder, &change->motion);
    }
    if (parts & HAS_SEAT) {
        change->seat = (uint8_t)wire_range(wire, change->seat, 0, NO_SEAT);
    }
    if (parts & HAS_FLAG) {
        change->flag = wire_flag(wire, change->flag);
    }
    if (parts & HAS_FIELD) {
        change->field = (uint8_t)wire_bits(wire, change->field, FIELD_BITS);
    }
    if (parts & HAS_VALUE) {
        change->value = wire_number(wire, change->value);
    }
    coder->gunner = gunner_of(change);
    return !wire->failed;
}

static bool motion_is_valid(const Motion *motion, const Assets *assets)
{
    int reach =
        max_int(max_int(abs(motion->x), abs(motion->y)), max_int(abs(motion->dx), abs(motion->dy)));

    return motion->kind < MOTION_KIND_COUNT && reach <= COORDINATE_MAX &&
           motion->speed <= SPEED_MAX &&
           (motion->kind != MOTION_PATTERN || motion->shape < PATTERN_COUNT) &&
           (motion->kind != MOTION_PATH || motion->shape < assets->path_count) &&
           (motion->kind != MOTION_ORBIT || motion->period_ticks > 0);
}

bool change_is_valid(const Change *change, const Assets *assets)
{
    switch (change->kind) {
    case CHANGE_ADD:
    case CHANGE_STEER:
        return change->sprite < assets->sprite_count && motion_is_valid(&change->motion, assets);
    case CHANGE_KILL:
    case CHANGE_ENEMY_HIT:
    case CHANGE_WIND_UP:
    case CHANGE_HEALTH:
        return body_kind(change->body) == BODY_ENEMY;
    case CHANGE_OWNER:
        return body_kind(change->body) == BODY_SPECIAL ||
               (change->body < ENEMY_MAX &&
                (change->value < ENEMY_MAX || change->value == NO_BODY));
    case CHANGE_SHIP_HIT:
    case CHANGE_SEAT_FIELD:
        return change->seat < SEAT_MAX;
    default:
        return true;
    }
}

static void set_field(void *status, Fields fields, const Change *change)
{
    if (change->field < fields.count) {
        field_set(status, fields.items[change->field], change->value);
    }
}

void change_apply(const Change *change, Scene *scene, Pause *pause)
{
    switch (change->kind) {
    case CHANGE_ADD:
        scene_add(scene, change->body, change->sprite, &change->motion);
        break;
    case CHANGE_STEER:
        scene_steer(scene, change->body, &change->motion);
        break;
    case CHANGE_REMOVE:
    case CHANGE_KILL:
    case CHANGE_COLLECT:
        scene_remove(scene, change->body);
        break;
    case CHANGE_RUN_FIELD:
        set_field(&scene->run, run_status_fields, change);
        break;
    case CHANGE_SEAT_FIELD:
        set_field(&scene->seats[change->seat], seat_status_fields, change);
        break;
    case CHANGE_PAUSE_FIELD:
        set_field(pause, pause_fields, change);
        break;
    default:
        break;
    }
}
