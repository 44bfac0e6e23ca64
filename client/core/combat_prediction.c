#include "client/core/combat_prediction.h"

#include <string.h>

enum {
    /* Further past the snapshots, the server has probably stopped this ship's gun. */
    AHEAD_TICKS_MAX = LEAD_TICKS + 4,
    /* When a link fails both ways, the server has inputs for about this long past its snapshots. */
    DELIVERED_TICKS = 11,
    GAP_TICKS_MAX = THREAT_HISTORY_TICKS, /* between snapshots; past it, shots are forgotten */
};

void combat_prediction_free(CombatPrediction *prediction)
{
    threats_free(&prediction->context.threats);
}

static void forget_shots(Combat *combat)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        combat->shots[seat].count = 0;
    }
}

void combat_prediction_reset(CombatPrediction *prediction, Replica *replica, const Prediction *ship,
                             const Teammates *teammates, int own_seat, Tick tick)
{
    prediction->ship = ship;
    prediction->teammates = teammates;
    prediction->confirmed_tick = tick;
    prediction->last_wind_up = NO_BODY;
    prediction->supplied_at = pause_world_tick(&replica->pause, tick) - SHOT_HISTORY_TICKS;
    for (int id = 0; id < ENEMY_MAX; id++) {
        prediction->confirmed.crew_fired_at[id] = prediction->supplied_at;
    }
    prediction->context.replica = replica;
    prediction->context.own_seat = own_seat;
    threats_forget_all(&prediction->context.threats);
    for (int i = 0; i < BULLET_MAX; i++) {
        prediction->context.shooters[i] = NO_BODY;
    }
    forget_shots(&prediction->confirmed);
    prediction->confirmed.special_count = 0;
    combat_prediction_correct(prediction);
}

static CombatInput guess_input(const CombatPrediction *prediction, Tick tick)
{
    int own_seat = prediction->context.own_seat;
    Pose pose = prediction_pose(prediction->ship, tick);
    Point before = prediction_pose(prediction->ship, tick - 1).position;
    CombatInput input = {
        .tick = pause_world_tick(&prediction->context.replica->pause, tick),
        .known_seats = (uint8_t)(1U << own_seat),
        .own_move = {pose.position.x - before.x, pose.position.y - before.y},
        .wants_special = (prediction_input(prediction->ship, tick).buttons & BUTTON_SPECIAL) != 0,
    };

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (seat != own_seat &&
            teammates_guess_pose(prediction->teammates, seat, tick, &input.ships[seat])) {
            input.known_seats |= (uint8_t)(1U << seat);
        }
    }
    input.ships[own_seat].pose = pose;
    return input;
}

static bool was_ship_right(const CombatPrediction *prediction, Tick tick)
{
    Point predicted = prediction_pose(prediction->ship, tick).position;
    Pose told;

    return tick_reached(tick, prediction->ship->ship_tick) &&
           teammates_pose(prediction->teammates, prediction->context.own_seat, tick, &told) &&
           told.position.x == predicted.x && told.position.y == predicted.y;
}

void combat_prediction_confirm(CombatPrediction *prediction, Tick tick)
{
    CombatContext *context = &prediction->context;
    int seat = context->own_seat;
    bool is_own_exact = was_ship_right(prediction, tick);

    if (ticks_since(prediction->confirmed_tick, tick) > GAP_TICKS_MAX) {
        forget_shots(&prediction->confirmed);
        prediction->confirmed_tick = tick;
    }
    while (!tick_reached(tick, prediction->confirmed_tick)) {
        Tick next = ++prediction->confirmed_tick;
        if (pause_holds(&context->replica->pause, next)) {
            continue;
        }
        CombatInput input = guess_input(prediction, next);
        if (!is_own_exact &&
            !teammates_pose(prediction->teammates, seat, next, &input.ships[seat].pose)) {
            input.known_seats &= (uint8_t) ~(1U << seat);
        }
        combat_step(&prediction->confirmed, context, &input);
    }
}

static void note_addition(CombatPrediction *prediction, BodyId id, Tick tick)
{
    Combat *combat = &prediction->confirmed;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        shots_forget(&combat->shots[seat], id);
    }
    for (FlyingSpecial *special = combat->specials;
         special < combat->specials + combat->special_count; special++) {
        special->id = special->id == id ? NO_BODY : special->id;
        if (id < ENEMY_MAX) {
            bit_set(special->struck, id, false);
        }
    }
    if (id < ENEMY_MAX) {
        combat->crew_fired_at[id] = tick - SHOT_HISTORY_TICKS; /* as good as never */
    } else if (body_kind(id) == BODY_BULLET) {
        prediction->context.shooters[id - FIRST_BULLET] = prediction->last_wind_up;
    }
}

/* What no step has played: a special that this snapshot brings, and a weapon for the whole crew. */
static void note_teammate(CombatPrediction *prediction, const Change *change, Tick tick)
{
    const Replica *replica = prediction->context.replica;

    if (change->kind == CHANGE_ENEMY_HIT && !change->flag) {
        FOR_EACH_BODY (id, &replica->scene, BODY_SPECIAL) {
            if (replica->facts.owners[id - FIRST_SPECIAL].seat == NO_SEAT) {
                prediction->confirmed.crew_fired_at[change->body] =
                    replica->scene.bodies[id].appears;
            }
        }
    } else if (change->kind == CHANGE_COLLECT &&
               weapons_find_pickup(&replica->current.weapons,
                                   replica->scene.bodies[change->body].sprite) !=
                   PICKUP_KIND_COUNT) {
        prediction->supplied_at = tick;
    }
}

void combat_prediction_note(CombatPrediction *prediction, const Change *change, Tick tick)
{
    const Replica *replica = prediction->context.replica;
    bool is_added = change->kind == CHANGE_ADD;

    if ((is_added || change->kind == CHANGE_STEER) && change->body < FIRST_PICKUP) {
        threats_forget_from(&prediction->context.threats, change->motion.start);
    }
    if (is_added) {
        note_addition(prediction, change->body, tick);
    } else { /* a volley's bullets come straight after its wind-up */
        prediction->last_wind_up = change->kind == CHANGE_WIND_UP ? change->body : NO_BODY;
    }
    if (change->seat != prediction->context.own_seat) {
        note_teammate(prediction, change, tick);
    } else if (change->kind == CHANGE_OWNER && change->body >= FIRST_SPECIAL &&
               scene_has(&replica->scene, change->body)) {
        Tick now = pause_world_tick(&replica->pause, prediction->confirmed_tick);
        int age_ticks = ticks_since(replica->scene.bodies[change->body].appears, now);
        prediction->confirmed.special_cooldown_ticks =
            SPECIAL_COOLDOWN_TICKS - clamp_int(age_ticks, 0, SPECIAL_COOLDOWN_TICKS);
    }
}

/* Whatever a special overlaps it has struck. For earlier strikes there is only the prediction. */
static FlyingSpecial told_special(CombatPrediction *prediction, BodyId id, Tick tick)
{
    const Replica *replica = prediction->context.replica;
    const Combat *combat = &prediction->confirmed;
    const Assets *assets = &replica->current.assets;
    const ThreatList *list =
        threats_at(&prediction->context.threats, &replica->scene, assets, tick);
    FlyingSpecial special = {
        replica->scene.bodies[id], id, replica->facts.owners[id - FIRST_SPECIAL], {0}};
    Box box = body_box(&special.body, assets, tick);

    for (int i = 0; i < combat->special_count; i++) {
        if (combat->specials[i].id == id) {
            memcpy(special.struck, combat->specials[i].struck, sizeof special.struck);
        }
    }
    for (int i = 0; i < list->enemy_count; i++) {
        const Threat *enemy = &list->items[i];
        if (!enemy->is_entering && boxes_overlap(box, enemy->sweep.box) &&
            tick_reached(replica->scene.bodies[enemy->id].appears, tick)) {
            bit_set(special.struck, enemy->id, true);
        }
    }
    return special;
}

/* The statuses that came with the snapshot may show that a ship did not fire after all. */
static void drop_unfired_shots(Shots *shots, const SeatStatus *status, Tick tick)
{
    for (int i = shots->count - 1; i >= 0; i--) {
        Tick fired = shots->live[i].fired;
        if (status->state == SEAT_EMPTY || seat_is_blind(status, fired) ||
            (fired == tick && status->state == SEAT_FLYING && !seat_is_flying(status, tick))) {
            shots_remove(shots, i);
        }
    }
}

static void take_scene(CombatPrediction *prediction)
{
    const Replica *replica = prediction->context.replica;
    Combat *combat = &prediction->confirmed;
    Tick tick = pause_world_tick(&replica->pause, prediction->confirmed_tick);
    FlyingSpecial specials[SPECIAL_MAX];
    int count = 0;

    FOR_EACH_BODY (id, &replica->scene, BODY_SPECIAL) {
        specials[count++] = told_special(prediction, id, tick);
    }
    memcpy(combat->specials, specials, (size_t)count * sizeof *specials);
    combat->special_count = count;
    memcpy(combat->live, replica->scene.live, sizeof combat->live);
    FOR_EACH_BODY (id, &replica->scene, BODY_ENEMY) {
        combat->health[id] = replica->facts.enemies[id].health;
        combat->guessed_damage[id] = 0;
    }
    combat->special_kind = replica->scene.seats[prediction->context.own_seat].special;
    combat->special_charges = replica->scene.seats[prediction->context.own_seat].special_count;
    memset(combat->rammed, 0, sizeof combat->rammed);
    combat->is_ship_lost = false;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        drop_unfired_shots(&combat->shots[seat], &replica->scene.seats[seat], tick);
    }
}

static void drop_late_shots(Shots *shots, Tick last)
{
    for (int i = shots->count - 1; i >= 0; i--) {
        if (!tick_reached(shots->live[i].fired, last)) {
            shots_remove(shots, i);
        }
    }
}

static void play_ahead(CombatPrediction *prediction, Tick tick)
{
    CombatContext *context = &prediction->context;
    CombatInput input = guess_input(prediction, tick);
    int ahead_ticks = ticks_since(prediction->confirmed_tick, tick);

    if (ahead_ticks <= 0 || pause_holds(&context->replica->pause, tick)) {
        memset(&context->events, 0, offsetof(CombatEvents, strikes));
        return;
    }
    if (ahead_ticks > AHEAD_TICKS_MAX) {
        input.known_seats = 0;
    }
    if (ahead_ticks == CUT_OFF_TICKS) {
        drop_late_shots(&prediction->present.shots[context->own_seat],
                        input.tick - (Tick)(ahead_ticks - DELIVERED_TICKS));
    }
    combat_step(&prediction->present, context, &input);
}

void combat_prediction_correct(CombatPrediction *prediction)
{
    int ahead_ticks = ticks_since(prediction->confirmed_tick, prediction->ship->ship_tick);

    take_scene(prediction);
    combat_copy(&prediction->present, &prediction->confirmed);
    for (int i = 1; i <= ahead_ticks && ahead_ticks < INPUT_HISTORY_TICKS; i++) {
        play_ahead(prediction, prediction->confirmed_tick + (Tick)i);
    }
}

void combat_prediction_step(CombatPrediction *prediction)
{
    const Pause *pause = &prediction->context.replica->pause;
    Tick tick = prediction->ship->ship_tick;

    play_ahead(prediction, tick);
    prediction->known_ticks[pause_world_tick(pause, tick) % INPUT_HISTORY_TICKS] =
        pause_world_tick(pause, prediction->confirmed_tick);
}

bool combat_prediction_lacked_news(const CombatPrediction *prediction, BodyId enemy, Tick tick)
{
    Tick known = prediction->known_ticks[(tick + 1) % INPUT_HISTORY_TICKS];

    return ticks_since(known, prediction->confirmed.crew_fired_at[enemy]) > 0 ||
           ticks_since(known, prediction->supplied_at) > 0;
}
