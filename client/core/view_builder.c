#include "client/core/view_builder.h"

#include "shared/ship.h"

enum {
    FLASH_TICKS = 5,
    WIND_UP_TICKS_MIN = 8, /* on a slow link little of the lead is left to show it in */
    /* The crew's specials are drawn at about the newest snapshot, where their turns are known. */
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
    view->figure_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        view->ships[seat].shots.count = 0;
    }
    for (int id = 0; id < ENEMY_MAX; id++) {
        builder->looks[id] = (EnemyLook){world_tick, world_tick};
    }
}

static void cue(View *view, CueKind kind, Box box, int seat)
{
    view->cues[view->cue_total++ % CUE_MAX] = (Cue){kind, view->tick, box, seat};
}

static Box ship_box(const View *view, int seat)
{
    return sprite_box(view->assets, view->assets->ship, view->ships[seat].pose.position);
}

static void flash(ViewBuilder *builder, BodyId id, Box where, int seat)
{
    builder->looks[id].flash_until = builder->view.tick + FLASH_TICKS;
    cue(&builder->view, CUE_HIT, where, seat);
}

static void note_body(ViewBuilder *builder, const Change *change, Tick tick)
{
    View *view = &builder->view;
    Box box = body_box(&view->scene->bodies[change->body], view->assets, view->threat_tick);

    if (change->kind == CHANGE_KILL) {
        cue(view, change->flag ? CUE_BOSS_KILL : CUE_KILL, box, change->seat);
    } else if (change->kind == CHANGE_COLLECT) {
        cue(view, CUE_PICKUP, box, change->seat);
    } else if (change->kind == CHANGE_WIND_UP) {
        int32_t left_ticks = max_int(ticks_since(view->tick, tick + LEAD_TICKS), WIND_UP_TICKS_MIN);
        builder->looks[change->body].wind_up_until = view->tick + (Tick)left_ticks;
    } else if (!change->flag ||
               change->seat != builder->own_seat) { /* the own gun's hit has been shown */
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
        builder->looks[change->body] = (EnemyLook){view->tick, view->tick};
    } else if (body_kind(change->body) == BODY_SPECIAL) {
        cue(view, CUE_SPECIAL,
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
        if (scene_has(view->scene, change->body)) {
            note_body(builder, change, tick);
        }
        break;
    case CHANGE_SHIP_HIT:
        cue(view, change->flag ? CUE_SHIP_LOST : CUE_SHIP_HIT, ship_box(view, change->seat),
            change->seat);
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

/* A shot ends where it is seen to strike. Whether its target dies is for the server to say. */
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

    shots_advance(&ship->shots, &view->terrain, tick);
    if (ship->visible &&
        gun_step(&ship->shots, view->scene, view->assets, seat, ship->pose, tick) &&
        seat == view->seat) {
        cue(view, CUE_SHOT, ship_box(view, seat), seat);
    }
    end_shots_that_hit(builder, seat);
}

static void show_ship(View *view, int seat, Tick tick, bool has_pose)
{
    view->ships[seat].visible = has_pose && seat_is_flying(&view->scene->seats[seat], tick);
    view->ships[seat].shielded = seat_is_shielded(&view->scene->seats[seat], tick);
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

static bool touches_threat(const View *view)
{
    Box hull = ship_hull(view->ships[view->seat].pose.position, view->assets);

    for (int i = 0; i < view->figure_count; i++) {
        const Figure *figure = &view->figures[i];
        if (boxes_overlap(hull, figure->box) && is_threat(figure) &&
            hull_is_hit(&(Sweep){.box = hull}, &(Sweep){.box = figure->box},
                        &view->assets->sprites[figure->sprite], &view->scene->run, view->tick)) {
            return true;
        }
    }
    return false;
}

static void show_own_ship(ViewBuilder *builder, const ViewTime *time)
{
    View *view = &builder->view;

    view->ships[view->seat].pose = time->own_pose;
    show_ship(view, view->seat, view->tick, true);
    if (!view->paused) {
        run_gun(builder, view->seat, view->tick);
    }
    if (view->ships[view->seat].visible && (time->crushed || touches_threat(view))) {
        builder->touched_at[view->tick % TOUCH_HISTORY_TICKS] = view->tick;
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
    view->figure_count = 0;
    show_bodies(builder, BODY_PICKUP, view->tick);
    show_bodies(builder, BODY_ENEMY, view->threat_tick);
    show_bodies(builder, BODY_BULLET, view->threat_tick);
    show_bodies(builder, BODY_SPECIAL,
                pause_world_tick(pause, time->crew_tick + SPECIALS_AHEAD_OF_CREW_TICKS));
    show_teammates(builder, time->crew_tick);
    if (view->spectating) {
        follow_a_ship(view);
    } else {
        show_own_ship(builder, time);
    }
}

bool view_builder_showed_touch(const ViewBuilder *builder, Tick tick)
{
    return builder->touched_at[tick % TOUCH_HISTORY_TICKS] == tick;
}
