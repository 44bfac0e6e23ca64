/* signals.c: the crew's signals, and the list from which the player chooses one. */
#include "client/render/layers.h"
#include "client/render/text.h"

#include <string.h>

enum {
    PLATE_HEIGHT = GLYPH_HEIGHT + 2,
    CAPTION_MAX = 3,
    CAPTION_TURN_TICKS = TICKS_PER_SECOND * 2 / 3,
    LIST_WIDTH = 29,
    LIST_HEIGHT = (SIGNAL_COUNT - SIGNAL_HELP) * LINE_HEIGHT + 1,
};

static Box plate_for(const char *text)
{
    return (Box){0, 0, text_width(text) + 2, PLATE_HEIGHT};
}

static void draw_plate(Frame *frame, Box plate, const char *text, Tone tone)
{
    frame_fill(frame, (Box){plate.x - 1, plate.y, plate.width + 2, plate.height}, TONE_PAPER);
    frame_fill(frame, plate, tone);
    text_draw(frame, (Point){plate.x + 1, plate.y + 1}, text, TONE_PAPER);
}

/* Their ship, or else their beacon. False if neither is on the field. */
static bool find_sender(const View *view, int seat, Box *box)
{
    const SeatStatus *status = &view->scene->seats[seat];

    if (view->ships[seat].visible) {
        *box = sprite_box(view->assets, view->assets->ship, view->ships[seat].pose.position);
        return true;
    }
    for (int i = 0; status->state == SEAT_OUT && i < view->figure_count; i++) {
        if (view->figures[i].kind == BODY_PICKUP && view->figures[i].body + 1U == status->beacon) {
            *box = view->figures[i].box;
            return true;
        }
    }
    return false;
}

/* Above the sender or below, so that it never lies in their line of fire. */
static void draw_bubble(const Canvas *canvas, Box sender, const char *word)
{
    Box plate = plate_for(word);
    bool is_above = sender.y - plate.height - 2 >= canvas->field.y;
    int tail_x = clamp_int(sender.x + sender.width - 3, 0, GRID_WIDTH - 2);

    plate.x = clamp_int(tail_x - 1, 0, GRID_WIDTH - plate.width);
    plate.y = is_above ? sender.y - plate.height - 2 : sender.y + sender.height + 2;
    draw_plate(canvas->frame, plate, word, TONE_FAINT);
    int tail_y = is_above ? plate.y + plate.height : plate.y - 1;
    frame_fill(canvas->frame, (Box){tail_x, tail_y, 2, 1}, TONE_FAINT);
    frame_plot(canvas->frame, tail_x, tail_y + (is_above ? 1 : -1), TONE_FAINT);
}

static Label caption_of(const View *view, int seat)
{
    const ShipView *ship = &view->ships[seat];
    Label name = label_of_name(ship->name);

    for (int length = (int)strlen(name.text);; length--) {
        Label text = label_of("%c %.*s: %s", ICON_FIRST_MARK + seat, length, name.text,
                              signal_word(ship->signal));
        if (length == 0 || plate_for(text.text).width <= GRID_WIDTH) {
            return text;
        }
    }
}

static void draw_caption(const Canvas *canvas, int seat, int y)
{
    Label text = caption_of(canvas->view, seat);
    Box plate = plate_for(text.text);

    plate.y = y;
    draw_plate(canvas->frame, plate, text.text, TONE_FAINT);
}

static int list_senders(const View *view, int seats[static SEAT_MAX])
{
    int count = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        seats[count] = seat;
        count += view->ships[seat].signal != SIGNAL_NONE;
    }
    return count;
}

bool any_signal_shows(const View *view)
{
    int seats[SEAT_MAX];
    return list_senders(view, seats) != 0;
}

/* A panel has only its top line to spare, so the senders take turns there. */
static void draw_top_line(const Canvas *canvas, const int *seats, int count)
{
    int seat = seats[canvas->view->tick / CAPTION_TURN_TICKS % (Tick)count];

    frame_fill(canvas->frame, (Box){0, 0, GRID_WIDTH, PLATE_HEIGHT}, TONE_FAINT);
    text_draw_centred(canvas->frame, 1, caption_of(canvas->view, seat).text, TONE_PAPER);
}

void draw_signal_list(const Canvas *canvas)
{
    Box list = {GRID_WIDTH - LIST_WIDTH - 1, (GRID_HEIGHT - LIST_HEIGHT) / 2, LIST_WIDTH,
                LIST_HEIGHT};

    if (!canvas->overlay.lists_signals) {
        return;
    }
    frame_fill(canvas->frame, (Box){list.x - 1, list.y - 1, list.width + 2, list.height + 2},
               TONE_FAINT);
    frame_fill(canvas->frame, list, TONE_PAPER);
    for (Signal signal = SIGNAL_HELP; signal < SIGNAL_COUNT; signal++) {
        Box row = {list.x, list.y + (int)(signal - SIGNAL_HELP) * LINE_HEIGHT, list.width,
                   PLATE_HEIGHT};
        bool is_chosen = signal == canvas->overlay.signal_choice;

        if (is_chosen) {
            frame_fill(canvas->frame, row, TONE_FAINT);
        }
        text_draw(canvas->frame, (Point){row.x + 2, row.y + 1}, signal_word(signal),
                  is_chosen ? TONE_PAPER : TONE_FAINT);
    }
}

void draw_signals(const Canvas *canvas, bool field_shows)
{
    int seats[SEAT_MAX];
    int count = list_senders(canvas->view, seats);
    int captions = 0;
    /* The words of a rescue take the top when its beacon is low. */
    int step = noted_beacon_is_low(canvas) ? 1 - PLATE_HEIGHT : PLATE_HEIGHT - 1;
    int first_y = canvas->field.y + (step > 0 ? 1 : canvas->field.height - PLATE_HEIGHT);

    if (!field_shows && count != 0) {
        draw_top_line(canvas, seats, count);
        return;
    }
    for (const int *seat = seats; seat < seats + count; seat++) {
        Box sender;

        if (find_sender(canvas->view, *seat, &sender)) {
            draw_bubble(canvas, sender, signal_word(canvas->view->ships[*seat].signal));
        } else if (captions < CAPTION_MAX) {
            draw_caption(canvas, *seat, first_y + captions++ * step);
        }
    }
}
