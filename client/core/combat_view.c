/* combat_view.c: shows the predicted fight: sparks, explosions, shots and specials. */
#include "client/core/view_builder.h"

enum {
    /* About as far as a ship and a threat close in while a kill is being confirmed. */
    WRECK_REACH = 20,
    /* A teammate's shot is learnt of late, and flies this many times as fast until it is on time.
     */
    CATCH_UP_FACTOR = 3,
};

static void show_fate(ViewBuilder *builder, BodyId id)
{
    View *view = &builder->view;
    const Combat *combat = &builder->combat->present;
    EnemyLook *look = &builder->looks[id];
    Tick confirmed = pause_world_tick(&builder->replica->pause, builder->combat->confirmed_tick);
    /* Guesses come and go, so only the server's word brings an enemy back. */
    bool is_dead = !bit_is_set(combat->live, id) ||
                   (look->has_exploded && !tick_reached(look->exploded_at, confirmed));
    bool is_hurt = combat->health[id] < look->health;

    if (is_dead && !look->has_exploded) {
        view_add_cue(view, builder->replica->facts.enemies[id].is_boss ? CUE_BOSS_KILL : CUE_KILL,
                     body_box(&view->scene->bodies[id], view->assets, view->tick),
                     combat->killers[id]);
        look->exploded_at = view->tick;
        builder->fairness.counts.predicted_kills++;
    } else if (is_hurt && !is_dead && look->flash_until != view->tick + FLASH_TICKS) {
        view_add_cue(view, CUE_HIT, body_box(&view->scene->bodies[id], view->assets, view->tick),
                     NO_SEAT);
        look->flash_until = view->tick + FLASH_TICKS;
    }
    builder->fairness.counts.wrong_kills += look->has_exploded && !is_dead;
    look->has_exploded = is_dead;
    look->health = combat->health[id];
}

void combat_view_show_events(ViewBuilder *builder)
{
    View *view = &builder->view;
    const CombatEvents *events = &builder->combat->context.events;

    for (int word = 0; word < THREAT_WORDS; word++) {
        builder->just_ended[word] |= events->ended[word];
    }
    for (const Strike *strike = events->strikes; strike < events->strikes + events->strike_count;
         strike++) {
        if (builder->looks[strike->enemy].has_exploded) {
            continue;
        }
        builder->looks[strike->enemy].flash_until = view->tick + FLASH_TICKS;
        view_add_cue(view, CUE_HIT, strike->shot, view->seat);
        fairness_show_strike(&builder->fairness, strike->enemy, view->tick);
    }
    FOR_EACH_BODY (id, view->scene, BODY_ENEMY) {
        show_fate(builder, id);
    }
    Box ship = sprite_box(view->assets, view->assets->ship, view->ships[view->seat].pose.position);
    if (events->fired) {
        view_add_cue(view, CUE_SHOT, ship, view->seat);
    }
    if (events->launched) {
        view_add_cue(view, CUE_SPECIAL, ship, view->seat);
        builder->launched_at = view->tick;
    }
}

bool combat_view_hides(ViewBuilder *builder, const Figure *figure)
{
    View *view = &builder->view;

    if (builder->combat == NULL || figure->body >= FIRST_PICKUP ||
        (figure->body < ENEMY_MAX ? !builder->looks[figure->body].has_exploded
                                  : bit_is_set(builder->combat->present.live, figure->body)) ||
        bit_is_set(builder->just_ended, figure->body)) {
        return false;
    }
    Box ship = ship_hull(view->ships[view->seat].pose.position, view->assets);
    Box near = box_grown(ship, WRECK_REACH);

    if (boxes_overlap(near, figure->box) && view->wreck_count < WRECK_MAX &&
        tick_reached(view->scene->bodies[figure->body].appears, view->tick)) {
        view->wrecks[view->wreck_count++] = *figure;
    }
    return true;
}

/* A teammate is drawn `lag_ticks` behind the enemies. Its shots leave it, and meet them on time. */
static void show_shots(Shots *shown, const Shots *shots, Tick tick, int lag_ticks)
{
    shown->count = 0;
    for (int i = 0; i < shots->count; i++) {
        Shot shot = shots->live[i];
        int age = clamp_int(ticks_since(shot.fired, tick), 0, SHOT_HISTORY_TICKS);
        int shown_age = (age - lag_ticks) * CATCH_UP_FACTOR;

        if (shown_age < 0) {
            continue;
        }
        if (shown_age < age) {
            shot.sweep.box.x = shot.muzzle.x + (shot.sweep.box.x - shot.muzzle.x) * shown_age / age;
            shot.sweep.box.y = shot.muzzle.y + (shot.sweep.box.y - shot.muzzle.y) * shown_age / age;
        }
        shown->live[shown->count++] = shot;
    }
}

void combat_view_show_weapons(ViewBuilder *builder, Tick crew_tick)
{
    View *view = &builder->view;
    const Combat *combat = &builder->combat->present;
    int lag_ticks = clamp_int(ticks_since(crew_tick, view->tick), 0, INPUT_HISTORY_TICKS);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        show_shots(&view->ships[seat].shots, &combat->shots[seat], view->tick,
                   seat == view->seat ? 0 : lag_ticks);
    }
    for (int i = 0; i < combat->special_count; i++) {
        const Body *body = &combat->specials[i].body;
        Figure figure = {.box = body_box(body, view->assets, view->tick),
                         .body = (BodyId)(FIRST_SPECIAL + i),
                         .sprite = body->sprite,
                         .kind = BODY_SPECIAL};

        if (boxes_overlap(figure.box, GRID_BOX)) {
            view->figures[view->figure_count++] = figure;
        }
    }
}
