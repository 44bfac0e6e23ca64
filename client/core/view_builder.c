#include "client/core/view_builder.h"

#include "shared/ship.h"

#include <string.h>

enum {
    WIND_UP_TICKS_MIN = 8, /* on a slow link little of the lead is left to show it in */
    /* Unpredicted specials are drawn at about the newest snapshot, where their turns are known. */
    SPECIALS_AHEAD_OF_CREW_TICKS = 3,
    CREW_CATCH_UP_TICKS_MAX = 4,
};

void view_builder_reset(ViewBuilder *builder, const Replica *replica, const Teammates *teammates,
                        Tick world_tick)
{
    View *view = &builder->view;

    builder->replica = replica;
    builder->teammates = teammates;
    builder->crew_tick = world_tick;
    view->assets = &replica->current.assets;
    view->scene = &replica->scene;
    view->tick = view->threat_tick = world_tick;
    view->terrain = terrain_at(view->assets, ticks_since(view->scene->run.level_from, world_tick));
    view->figure_count = view->wreck_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        view->ships[seat].shots.count = 0;
    }
    for (int id = 0; id < ENEMY_MAX; id++) {
        builder->looks[id] = (EnemyLook){.flash_until = world_tick, .wind_up_until = world_tick};
    }
    fairness_reset(&builder->fairness, world_tick);
}

static Box ship_box(const View *view, int seat)
{
    return sprite_box(view->assets, view->assets->ship, view->ships[seat].pose.position);
}

static void flash(ViewBuilder *builder, BodyId id, Box where, int seat)
{
    builder->looks[id].flash_until = builder->view.tick + FLASH_TICKS;
    view_add_cue(&builder->view, CUE_HIT, where, seat);
}

static void note_special(ViewBuilder *builder, const Change *change, Box box)
{
    View *view = &builder->view;
    Tick launched = view->scene->bodies[change->body].appears;
    bool is_own = change->seat == builder->own_seat && change->seat != NO_SEAT;
    bool was_shown = is_own && builder->combat != NULL && builder->launched_at == launched;

    if (!was_shown && change->seat != NO_SEAT) {
        view_add_cue(view, CUE_SPECIAL, box, change->seat);
    }
    /* One that a held button sets off as its charge is picked up is no answer to a press. */
    if (is_own && (was_shown || !tick_reached(launched, builder->unarmed_at))) {
        fairness_note_special(&builder->fairness,
                              was_shown ? 0 : ticks_since(launched, view->tick + 1));
    }
}

static bool was_rammed(const ViewBuilder *builder, Tick batch_tick)
{
    bool was_touched = false;

    for (Tick tick = batch_tick; tick != batch_tick + TICKS_PER_PACKET; tick++) {
        const ShownTouch *shown = &builder->fairness.touches[tick % TOUCH_HISTORY_TICKS];
        was_touched = was_touched || (shown->tick == tick && shown->touch.by_rule);
    }
    return was_touched;
}

static void note_body(ViewBuilder *builder, const Change *change, Tick tick)
{
    View *view = &builder->view;
    Box box = body_box(&view->scene->bodies[change->body], view->assets, view->threat_tick);

    bool is_own = change->seat == builder->own_seat && change->seat != NO_SEAT;

    if (is_own &&
        (change->kind == CHANGE_KILL || (change->kind == CHANGE_ENEMY_HIT && change->flag))) {
        fairness_note_damage(&builder->fairness, change->body, tick);
    }
    if (change->kind == CHANGE_KILL) {
        const EnemyLook *look = &builder->looks[change->body];
        if (!look->has_exploded) {
            view_add_cue(view, change->flag ? CUE_BOSS_KILL : CUE_KILL, box, change->seat);
        }
        if (is_own) {
            /* A ram is no weapon's kill, and near a teammate it is left to the server. */
            Tick shown = look->has_exploded ? look->exploded_at : view->tick + 1;
            fairness_note_kill(
                &builder->fairness, was_rammed(builder, tick) ? 0 : ticks_since(tick, shown),
                builder->combat != NULL &&
                    combat_prediction_lacked_news(builder->combat, change->body, tick));
        }
    } else if (change->kind == CHANGE_OWNER) {
        note_special(builder, change, box);
    } else if (change->kind == CHANGE_COLLECT) {
        view_add_cue(view, CUE_PICKUP, box, change->seat);
    } else if (change->kind == CHANGE_WIND_UP) {
        int32_t left_ticks = max_int(ticks_since(view->tick, tick + LEAD_TICKS), WIND_UP_TICKS_MIN);
        builder->looks[change->body].wind_up_until = view->tick + (Tick)left_ticks;
    } else if (builder->combat == NULL && !(is_own && change->flag)) { /* or it has been shown */
        flash(builder, change->body, box, change->seat);
    }
}

static void note_addition(ViewBuilder *builder, const Change *change)
{
    View *view = &builder->view;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        shots_forget(&view->ships[seat].shots, change->body);
    }
    if (body_kind(change->body) == BODY_ENEMY) {
        builder->looks[change->body] =
            (EnemyLook){.flash_until = view->tick, .wind_up_until = view->tick};
    } else if (body_kind(change->body) == BODY_SPECIAL && !builder->replica->current.has_weapons) {
        view_add_cue(
            view, CUE_SPECIAL,
            sprite_box(view->assets, change->sprite, (Point){change->motion.x, change->motion.y}),
            NO_SEAT);
    }
}

void view_builder_note(ViewBuilder *builder, const Change *change, Tick tick)
{
    View *view = &builder->view;

    switch (change->kind) {
    case CHANGE_ADD:
        note_addition(builder, change);
        break;
    case CHANGE_KILL:
    case CHANGE_COLLECT:
    case CHANGE_ENEMY_HIT:
    case CHANGE_WIND_UP:
    case CHANGE_OWNER:
        if (scene_has(view->scene, change->body) &&
            (change->kind != CHANGE_OWNER || change->body >= FIRST_SPECIAL)) {
            note_body(builder, change, tick);
        }
        break;
    case CHANGE_SHIP_HIT:
        if (change->seat == builder->own_seat) {
            fairness_note_hit(&builder->fairness, (Tick)change->value);
        }
        view_add_cue(view, change->flag ? CUE_SHIP_LOST : CUE_SHIP_HIT,
                     ship_box(view, change->seat), change->seat);
        break;
    default:
        break;
    }
}

static void show(View *view, Figure figure)
{
    if (boxes_overlap(figure.box, GRID_BOX)) {
        view->figures[view->figure_count++] = figure;
    }
}

/* Marks where the enemy's newest course begins, if it spawns or teleports there. */
static void show_arrival(View *view, BodyId id, Tick tick)
{
    const Body *body = &view->scene->bodies[id];
    Point to = motion_at(&body->course, view->assets, body->course.start);
    Point from = motion_at(&body->previous, view->assets, body->course.start);

    if (!tick_reached(body->appears, tick) || to.x != from.x || to.y != from.y) {
        show(view, (Figure){sprite_box(view->assets, body->sprite, to), id, body->sprite,
                            BODY_ENEMY, .arriving = true});
    }
}

static void show_bodies(ViewBuilder *builder, BodyKind kind, Tick tick)
{
    View *view = &builder->view;

    FOR_EACH_BODY (id, view->scene, kind) {
        const Body *body = &view->scene->bodies[id];
        Figure figure = {body_box(body, view->assets, tick), id, body->sprite, (uint8_t)kind,
                         .arriving = false};

        if (combat_view_hides(builder, &figure)) {
            continue;
        }
        if (kind == BODY_ENEMY) {
            figure.entering = enemy_is_entering(view->scene, id, figure.box, tick);
            figure.flashing = !tick_reached(builder->looks[id].flash_until, view->tick);
            figure.winding_up = !tick_reached(builder->looks[id].wind_up_until, view->tick);
            if (!tick_reached(body->course.start, tick)) {
                show_arrival(view, id, tick);
            }
        }
        if (kind == BODY_SPECIAL || tick_reached(body->appears, tick)) {
            show(view, figure);
        }
    }
}

static bool is_threat(const Figure *figure)
{
    return !figure->arriving && (figure->kind == BODY_ENEMY || figure->kind == BODY_BULLET);
}

/* With nothing to predict from, a shot ends where it is seen to strike, and kills nothing. */
static void end_shots_that_hit(ViewBuilder *builder, int seat)
{
    View *view = &builder->view;
    Shots *shots = &view->ships[seat].shots;

    for (int i = shots->count - 1; i >= 0; i--) {
        Shot *shot = &shots->live[i];
        for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
             figure++) {
            if (boxes_overlap(shot->sweep.box, figure->box) && is_threat(figure) &&
                !figure->entering &&
                shot_strikes(shot, figure->body, &(Sweep){.box = figure->box}) &&
                seat == builder->own_seat && figure->kind == BODY_ENEMY) {
                flash(builder, figure->body, shot->sweep.box, seat);
                fairness_show_strike(&builder->fairness, figure->body, view->tick);
            }
        }
        if (shot_is_spent(shot)) {
            shots_remove(shots, i);
        }
    }
}

static void run_gun(ViewBuilder *builder, int seat, Tick tick)
{
    View *view = &builder->view;
    ShipView *ship = &view->ships[seat];

    if (builder->combat != NULL) {
        return;
    }
    shots_advance(&ship->shots, &view->terrain, tick);
    if (ship->visible && !seat_is_blind(&view->scene->seats[seat], tick) &&
        gun_step(&ship->shots, view->scene, view->assets, seat, ship->pose, tick) &&
        seat == view->seat) {
        view_add_cue(view, CUE_SHOT, ship_box(view, seat), seat);
    }
    end_shots_that_hit(builder, seat);
}

static void show_ship(View *view, int seat, Tick tick, bool has_pose)
{
    view->ships[seat].visible = has_pose && seat_is_flying(&view->scene->seats[seat], tick);
    view->ships[seat].shielded = seat_is_shielded(&view->scene->seats[seat], tick) ||
                                 seat_is_blind(&view->scene->seats[seat], tick);
}

static void show_teammates(ViewBuilder *builder, Tick room_tick)
{
    View *view = &builder->view;
    Tick tick = pause_world_tick(&builder->replica->pause, room_tick);
    int32_t elapsed_ticks = ticks_since(builder->crew_tick, tick);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        ShipView *ship = &view->ships[seat];
        if (seat == builder->own_seat) {
            continue;
        }
        if (view->scene->seats[seat].state == SEAT_EMPTY) {
            ship->visible = false;
            ship->shots.count = 0;
            continue;
        }
        show_ship(view, seat, tick,
                  teammates_pose(builder->teammates, seat, room_tick, &ship->pose));
        for (int back = min_int(elapsed_ticks, CREW_CATCH_UP_TICKS_MAX) - 1; back >= 0; back--) {
            run_gun(builder, seat, tick - (Tick)back);
        }
    }
    builder->crew_tick = elapsed_ticks > 0 ? tick : builder->crew_tick;
}

static HullTouch touch_of(const View *view, bool crushed)
{
    const RunStatus *run = &view->scene->run;
    Box hull = ship_hull(view->ships[view->seat].pose.position, view->assets);
    HullTouch touch = {0};

    for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
         figure++) {
        if (boxes_overlap(hull, figure->box) && is_threat(figure)) {
            touch.by_box = true;
            touch.by_pixel = touch.by_pixel ||
                             hull_has_lit_pixel(hull, &view->assets->sprites[figure->sprite],
                                                (Point){figure->box.x, figure->box.y}, view->tick);
        }
    }
    touch.by_rule = crushed || (run->pixel_hits ? touch.by_pixel : touch.by_box);
    touch.is_collision = touch.by_rule && !view->ships[view->seat].shielded &&
                         ship_is_exposed(run, &view->scene->seats[view->seat], view->tick);
    return touch;
}

static void show_own_ship(ViewBuilder *builder, const ViewTime *time)
{
    View *view = &builder->view;

    show_ship(view, view->seat, view->tick, true);
    view->ships[view->seat].shielded |= time->is_spared;
    if (!view->paused) {
        run_gun(builder, view->seat, view->tick);
    }
    if (view->scene->seats[view->seat].special_count == 0) {
        builder->unarmed_at = view->tick;
    }
    if (time->is_displayed) {
        fairness_show_frame(&builder->fairness, view->tick,
                            view->ships[view->seat].visible ? touch_of(view, time->crushed)
                                                            : (HullTouch){0});
        memset(builder->just_ended, 0, sizeof builder->just_ended);
    }
}

/* A spectator stays with one ship until it is out. */
static void follow_a_ship(View *view)
{
    const SeatStatus *seats = view->scene->seats;

    for (int seat = 0; seat < SEAT_MAX && seats[view->seat].state != SEAT_FLYING; seat++) {
        if (seats[seat].state == SEAT_FLYING ||
            (seats[seat].state == SEAT_OUT && seats[view->seat].state == SEAT_EMPTY)) {
            view->seat = seat;
        }
    }
}

void view_builder_draw(ViewBuilder *builder, const ViewTime *time)
{
    const Pause *pause = &builder->replica->pause;
    View *view = &builder->view;

    view->paused = pause_holds(pause, time->tick);
    view->resume_ticks = view->paused && pause->length_ticks != 0
                             ? ticks_since(time->tick - 1, pause->from + pause->length_ticks)
                             : 0;
    view->tick = pause_world_tick(pause, time->tick);
    view->threat_tick = pause_world_tick(pause, time->threat_tick);
    view->terrain = terrain_at(view->assets, ticks_since(view->scene->run.level_from, view->tick));
    view->figure_count = view->wreck_count = 0;
    if (!view->spectating) {
        view->ships[view->seat].pose = time->own_pose;
    }
    if (builder->combat != NULL) {
        combat_view_show_events(builder);
    }
    show_bodies(builder, BODY_PICKUP, view->tick);
    show_bodies(builder, BODY_ENEMY, view->threat_tick);
    show_bodies(builder, BODY_BULLET, view->threat_tick);
    if (builder->combat != NULL) {
        combat_view_show_weapons(
            builder, pause_world_tick(pause, time->crew_tick + SPECIALS_AHEAD_OF_CREW_TICKS));
    } else {
        show_bodies(builder, BODY_SPECIAL,
                    pause_world_tick(pause, time->crew_tick + SPECIALS_AHEAD_OF_CREW_TICKS));
    }
    show_teammates(builder, time->crew_tick);
    if (view->spectating) {
        follow_a_ship(view);
    } else {
        show_own_ship(builder, time);
    }
}
