/* actors.c: ships, their shots, and every figure on the field. */
#include "client/render/layers.h"
#include "client/render/text.h"
#include "shared/input.h"

enum { LARGE_AREA = 150, AIM_MARK_DISTANCE = 16, MUZZLE_FLASH_TICKS = 3 };

bool figure_is_threat(const Figure *figure)
{
    return !figure->arriving && (figure->kind == BODY_ENEMY || figure->kind == BODY_BULLET);
}

bool figure_is_large(const Figure *figure)
{
    return figure->box.width * figure->box.height >= LARGE_AREA;
}

static Stamp stamp_in(const Canvas *canvas, SpriteId sprite, Box box)
{
    return stamp_of(canvas->view->assets, sprite, (Point){box.x, box.y}, canvas->view->tick);
}

static Box ship_box(const Canvas *canvas, const ShipView *ship)
{
    return sprite_box(canvas->view->assets, canvas->view->assets->ship, ship->pose.position);
}

static void draw_leg(Frame *frame, Leg leg)
{
    frame_line(frame, leg.hip, leg.knee, TONE_FAINT);
    frame_line(frame, leg.knee, leg.foot, TONE_FAINT);
    frame_fill(frame, (Box){leg.knee.x - 1, leg.knee.y - 1, 2, 2}, TONE_FAINT);
    frame_fill(frame, (Box){leg.foot.x - 1, leg.foot.y, 3, 1}, TONE_FAINT);
}

void draw_legs(const Canvas *canvas, Gait gaits[ENEMY_MAX])
{
    for (int i = 0; i < canvas->view->figure_count; i++) {
        const Figure *figure = &canvas->view->figures[i];
        const Sprite *sprite = stamp_in(canvas, figure->sprite, figure->box).sprite;
        if (sprite->leg_count == 0 || figure->arriving || figure->body >= ENEMY_MAX) {
            continue;
        }
        Walker walker = {
            .body = figure->box,
            .leg_count = min_int(sprite->leg_count, SPRITE_LEG_MAX),
            .bone_length = sprite->leg_length,
            .floor_y = canvas->field.y + canvas->field.height - 1,
        };
        gait_update(&gaits[figure->body], &walker, canvas->view->tick);
        for (int leg = 0; leg < walker.leg_count; leg++) {
            draw_leg(canvas->frame, gait_leg(&gaits[figure->body], &walker, leg));
        }
    }
}

/* Sparks that circle the ship. */
static void draw_shield(const Canvas *canvas, Box ship, Tone tone)
{
    Point centre = box_centre(ship);
    for (Tick step = 0; step < ANGLE_TURN; step += 4) {
        Angle angle = (Angle)(step + 3 * canvas->view->tick);
        int64_t dx = (int64_t)cosine(angle) * (ship.width / 2 + 3);
        int64_t dy = (int64_t)sine(angle) * (ship.height / 2 + 3);
        if (step % ANGLE_DOWN < ANGLE_DOWN * 2 / 3) {
            frame_plot(canvas->frame, centre.x + (int)divide_nearest(dx, SINE_ONE),
                       centre.y + (int)divide_nearest(dy, SINE_ONE), tone);
        }
    }
}

static void draw_own_shots(const Canvas *canvas, const Shots *shots)
{
    for (int i = 0; i < shots->count; i++) {
        const Shot *shot = &shots->live[i];
        Box box = shot->sweep.box;

        frame_stamp(canvas->frame, stamp_in(canvas, shot->sprite, box), TONE_INK);
        /* A thick shot keeps one solid row, since solid blobs are what enemies fire. */
        if (box.height > 1) {
            frame_fill(canvas->frame, (Box){box.x, box.y, box.width, box.height / 2}, TONE_FAINT);
        }
    }
}

/* One pixel thick, or a crew's grown guns would bury the threats. */
static void draw_teammates_shots(Frame *frame, const Shots *shots, Tone tone)
{
    for (int i = 0; i < shots->count; i++) {
        Box box = shots->live[i].sweep.box;
        frame_fill(frame, (Box){box.x, box_centre(box).y, box.width, 1}, tone);
    }
}

static void draw_teammate(const Canvas *canvas, const ShipView *ship, int seat)
{
    Box box = ship_box(canvas, ship);
    Stamp stamp = stamp_in(canvas, canvas->view->assets->ship, box);
    bool room_above = box.y - GLYPH_HEIGHT + 1 >= canvas->field.y;
    Point mark = {box.x + 1, room_above ? box.y - GLYPH_HEIGHT : box.y + box.height};

    if (ship->shielded) {
        draw_shield(canvas, box, TONE_GHOST);
    }
    /* Hollow in the other world, as its blocks are. */
    if (ship->pose.black_world == canvas->black_world) {
        frame_stamp(canvas->frame, stamp, TONE_FAINT);
    } else {
        frame_halo(canvas->frame, stamp, TONE_FAINT);
        frame_stamp(canvas->frame, stamp, TONE_PAPER);
    }
    text_draw(canvas->frame, mark, label_of("%c", ICON_FIRST_MARK + seat).text, TONE_FAINT);
}

static int teammates_flying(const View *view)
{
    int count = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        count += seat != view->seat && view->scene->seats[seat].state == SEAT_FLYING;
    }
    return count;
}

void draw_teammates(const Canvas *canvas)
{

    Tone shot_tone = teammates_flying(canvas->view) > 1 ? TONE_GHOST : TONE_FAINT;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (seat != canvas->view->seat) {
            draw_teammates_shots(canvas->frame, &canvas->view->ships[seat].shots, shot_tone);
        }
    }

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const ShipView *ship = &canvas->view->ships[seat];
        if (seat != canvas->view->seat && ship->visible) {
            draw_teammate(canvas, ship, seat);
        }
    }
}

static void draw_aim_mark(Frame *frame, Point from, uint8_t aim)
{
    Angle angle = (Angle)((aim - 1) * (ANGLE_TURN / AIM_DIRECTIONS));
    int x = from.x + cosine(angle) * AIM_MARK_DISTANCE / SINE_ONE;
    int y = from.y + sine(angle) * AIM_MARK_DISTANCE / SINE_ONE;

    for (int side = -2; side <= 2; side += 4) {
        frame_line(frame, (Point){x + side, y}, (Point){x + side / 2, y}, TONE_FAINT);
        frame_line(frame, (Point){x, y + side}, (Point){x, y + side / 2}, TONE_FAINT);
    }
}

/* Only the own ship has them, so the eye can follow them to it from anywhere. */
void draw_sight_lines(const Canvas *canvas)
{
    const View *view = canvas->view;
    Box field = canvas->field;

    if (canvas->own == NULL || canvas->own->state != SEAT_FLYING) {
        return;
    }
    Point centre = box_centre(ship_box(canvas, &view->ships[view->seat]));
    if (view->assets->free_aim || teammates_flying(view) > 0) {
        frame_fill(canvas->frame, (Box){0, centre.y, GRID_WIDTH, 1}, TONE_GHOST);
    }
    if (view->assets->free_aim) {
        frame_fill(canvas->frame, (Box){centre.x, field.y, 1, field.height}, TONE_GHOST);
    }
}

/* Wipes teammates, their shots and words from round the ship. Walls and pickups stay. */
static void clear_space(Frame *frame, Box ship, Tone tone)
{
    enum { MARGIN = 2 };

    for (int y = max_int(ship.y - MARGIN, 0);
         y < min_int(ship.y + ship.height + MARGIN, GRID_HEIGHT); y++) {
        int inset = max_int(max_int(ship.y - y, y + 1 - ship.y - ship.height), 0);
        int end = min_int(ship.x + ship.width + MARGIN - inset, GRID_WIDTH);
        for (int x = max_int(ship.x - MARGIN + inset, 0); x < end; x++) {
            frame->tones[y][x] = (uint8_t)(frame->tones[y][x] == TONE_INK ? TONE_INK : tone);
        }
    }
}

/* It grows with the gun. */
static void draw_muzzle_flash(const Canvas *canvas, Box ship)
{
    const View *view = canvas->view;
    int reach = count_up_to(canvas->own->gun_step, 4);
    Point nose = {ship.x + ship.width + 1, box_centre(ship).y};

    for (int i = 0; reach > 0 && i < count_up_to(view->cue_total, CUE_MAX); i++) {
        if (view->cues[i].kind == CUE_SHOT &&
            view->tick - view->cues[i].tick < MUZZLE_FLASH_TICKS) {
            frame_line(canvas->frame, nose, (Point){nose.x + reach, nose.y - reach}, TONE_FAINT);
            frame_line(canvas->frame, nose, (Point){nose.x + reach, nose.y + reach}, TONE_FAINT);
        }
    }
}

void draw_own_ship(const Canvas *canvas)
{
    if (canvas->own == NULL) {
        return;
    }
    const View *view = canvas->view;
    const ShipView *ship = &view->ships[view->seat];
    Box box = ship_box(canvas, ship);
    Stamp stamp = stamp_in(canvas, view->assets->ship, box);

    if (ship->visible) {
        if (view->assets->free_aim && ship->pose.aim != 0) {
            draw_aim_mark(canvas->frame, box_centre(box), ship->pose.aim);
        }
        if (view->assets->free_aim || teammates_flying(view) > 0) {
            clear_space(canvas->frame, box, TONE_GHOST);
        }
        if (!view->assets->free_aim && !canvas->overlay.reduced_flashing) {
            draw_muzzle_flash(canvas, box);
        }
        frame_halo(canvas->frame, stamp, TONE_PAPER);
        frame_stamp(canvas->frame, stamp, TONE_INK);
        if (ship->shielded) {
            draw_shield(canvas, box, TONE_FAINT);
        }
    } else if (canvas->own->state == SEAT_FLYING && !view->spectating) {
        draw_arrival(canvas->frame, box, stamp);
    }
    draw_own_shots(canvas, &ship->shots);
}

void draw_arrival(Frame *frame, Box box, Stamp stamp)
{
    frame_stamp(frame, stamp, TONE_GHOST);
    for (int corner = 0; corner < 4; corner++) {
        Point inward = {corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1};
        Point at = {inward.x > 0 ? box.x - 1 : box.x + box.width,
                    inward.y > 0 ? box.y - 1 : box.y + box.height};
        frame_line(frame, (Point){at.x + inward.x, at.y}, at, TONE_FAINT);
        frame_plot(frame, at.x, at.y + inward.y, TONE_FAINT);
    }
}

void draw_harmless_figures(const Canvas *canvas)
{
    for (int i = 0; i < canvas->view->wreck_count; i++) {
        const Figure *wreck = &canvas->view->wrecks[i];
        frame_stamp(canvas->frame, stamp_in(canvas, wreck->sprite, wreck->box), TONE_GHOST);
    }
    for (int i = 0; i < canvas->view->figure_count; i++) {
        const Figure *figure = &canvas->view->figures[i];
        Stamp stamp = stamp_in(canvas, figure->sprite, figure->box);
        if (figure->arriving) {
            draw_arrival(canvas->frame, figure->box, stamp);
        } else if (!figure_is_threat(figure)) {
            frame_halo(canvas->frame, stamp, TONE_PAPER);
            frame_stamp(canvas->frame, stamp, TONE_INK);
        }
    }
}

/* Every other row of it is solid. */
static void draw_entering(Frame *frame, Stamp stamp)
{
    for (int y = 0; y < stamp.sprite->height; y++) {
        for (int x = 0; x < stamp.sprite->width; x++) {
            if (sprite_pixel(stamp.sprite, stamp.frame, x, y)) {
                frame_plot(frame, stamp.at.x + x, stamp.at.y + y,
                           y % 2 == 0 ? TONE_INK : TONE_FAINT);
            }
        }
    }
}

static void draw_threat(const Canvas *canvas, const Figure *figure)
{
    Stamp stamp = stamp_in(canvas, figure->sprite, figure->box);

    if (figure->entering) {
        draw_entering(canvas->frame, stamp);
    } else if (figure->flashing && canvas->overlay.reduced_flashing) {
        frame_stamp(canvas->frame, stamp, TONE_INK);
        frame_outline(canvas->frame, stamp, TONE_FAINT);
    } else if (figure->flashing && (canvas->large_hits_show || !figure_is_large(figure))) {
        frame_stamp(canvas->frame, stamp, TONE_GHOST);
        frame_outline(canvas->frame, stamp, TONE_FAINT);
    } else {
        frame_stamp(canvas->frame, stamp, TONE_INK);
    }
}

void draw_threats(const Canvas *canvas)
{
    const View *view = canvas->view;

    /* A rim sets each one off from walls and words. Rims go first, so that none covers a threat. */
    for (int i = 0; i < view->figure_count; i++) {
        const Figure *figure = &view->figures[i];
        if (figure_is_threat(figure)) {
            frame_halo(canvas->frame, stamp_in(canvas, figure->sprite, figure->box),
                       figure->winding_up ? TONE_FAINT : TONE_PAPER);
        }
    }
    for (int i = 0; i < view->figure_count; i++) {
        if (figure_is_threat(&view->figures[i])) {
            draw_threat(canvas, &view->figures[i]);
        }
    }
}
