/* beacons.c: whose each beacon is and when it comes, and the words that go with a rescue. */
#include "client/core/beacon_view.h"
#include "client/render/layers.h"

enum {
    WARNING_SECONDS = 3,
    CALL_TICKS = 3 * TICKS_PER_SECOND,
    RING_TICKS = 48,
    RING_RADIUS = 13,
    STEADY_RING_RADIUS = 6,
    CALLED_NAME_LENGTH = 9,
};

/* It leaves out `gap`. */
static void draw_ring(Frame *frame, Point centre, int radius, Box gap, Tone tone)
{
    for (int angle = 0; angle < ANGLE_TURN; angle += 2) {
        int x = centre.x + (int)divide_nearest((int64_t)cosine((Angle)angle) * radius, SINE_ONE);
        int y = centre.y + (int)divide_nearest((int64_t)sine((Angle)angle) * radius, SINE_ONE);
        if (!boxes_overlap((Box){x - 1, y - 1, 3, 3}, gap)) {
            frame_plot(frame, x, y, tone);
        }
    }
}

/* The beacon itself is one of the view's figures. */
static void draw_beacon(const Canvas *canvas, const Body *beacon, int seat)
{
    const View *view = canvas->view;
    int seconds = beacon_seconds_left(view, beacon);
    Box box = body_box(beacon, view->assets, seconds > 0 ? beacon->appears : view->tick);
    Label mark = seat == view->seat && !view->spectating ? label_of("You")
                                                         : label_of("%c", ICON_FIRST_MARK + seat);
    Box beside = {box_centre(box).x + STEADY_RING_RADIUS + 2,
                  box.y + (box.height - GLYPH_HEIGHT) / 2, text_width(mark.text), GLYPH_HEIGHT};

    if (seconds > WARNING_SECONDS) {
        return;
    }
    if (seconds > 0) {
        draw_arrival(canvas->frame, box,
                     stamp_of(view->assets, beacon->sprite, (Point){box.x, box.y}, 0));
    } else {
        int age = (int)((view->tick - beacon->appears) % RING_TICKS);
        draw_ring(canvas->frame, box_centre(box),
                  STEADY_RING_RADIUS + (RING_RADIUS - STEADY_RING_RADIUS) * age / RING_TICKS,
                  beside, age < RING_TICKS * 2 / 3 ? TONE_FAINT : TONE_GHOST);
        /* Without it the sprite is easily taken for a mine. */
        draw_ring(canvas->frame, box_centre(box), STEADY_RING_RADIUS, beside, TONE_FAINT);
    }

    text_draw(canvas->frame, (Point){beside.x, beside.y}, mark.text, TONE_FAINT);
}

void draw_beacons(const Canvas *canvas)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (view_beacon(canvas->view, seat) != NULL) {
            draw_beacon(canvas, view_beacon(canvas->view, seat), seat);
        }
    }
}

static Label waiting_note(const Canvas *canvas)
{
    const Body *beacon = view_beacon(canvas->view, canvas->view->seat);

    if (beacon == NULL) {
        return label_of("You fly again after\n%s",
                        canvas->run->mode == MODE_SURVIVAL   ? "this wave"
                        : canvas->run->mode == MODE_CAMPAIGN ? "this level"
                        : canvas->run->boss_health != 0      ? "this boss"
                                                             : "the next boss");
    }
    int seconds = beacon_seconds_left(canvas->view, beacon);
    return seconds > 0 ? label_of("Your beacon in %d\nA friend can get it", seconds)
                       : label_of("Back when a friend\nreaches your beacon");
}

/* The first whose beacon has just appeared, or NO_SEAT. */
static int calling_seat(const View *view)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const Body *beacon = view_beacon(view, seat);
        if (beacon != NULL && view->tick - beacon->appears < CALL_TICKS) {
            return seat;
        }
    }
    return NO_SEAT;
}

Label rescue_note(const Canvas *canvas)
{
    const View *view = canvas->view;
    int seat = calling_seat(view);

    if (canvas->run->phase != PHASE_PLAYING) {
        return label_of("%s", "");
    }
    if (own_player_is_out(canvas)) {
        return waiting_note(canvas);
    }
    if (seat == NO_SEAT) {
        return label_of("%s", "");
    }
    return canvas->own != NULL && !view->spectating && canvas->own->is_visitor
               ? label_of("Too new to rescue")
               : label_of("Rescue %c %.*s!", ICON_FIRST_MARK + seat, CALLED_NAME_LENGTH,
                          label_of_name(view->ships[seat].name).text);
}

bool noted_beacon_is_low(const Canvas *canvas)
{
    const View *view = canvas->view;
    int seat = own_player_is_out(canvas) ? view->seat : calling_seat(view);
    const Body *beacon = seat != NO_SEAT ? view_beacon(view, seat) : NULL;

    return beacon != NULL && box_centre(body_box(beacon, view->assets, beacon->appears)).y >
                                 box_centre(canvas->field).y;
}
