/* banners.c: words over the field. They lie under all that can hurt the player, and are faint. */
#include "client/render/layers.h"
#include "client/render/text.h"

enum {
    WAVE_BANNER_TICKS = 2 * TICKS_PER_SECOND,
    ENDLESS_BANNER_EVERY = 10, /* its waves come seconds apart */
};

void draw_message(const Canvas *canvas, Box box, Tone tone)
{
    const RunStatus *run = canvas->run;
    const Assets *assets = canvas->view->assets;
    if (run->message == 0 || run->message > assets->text_count) {
        return;
    }
    Paragraph paragraph = {
        .text = assets->texts[run->message - 1],
        .box = box,
        .elapsed_ticks = (uint32_t)max_int(ticks_since(run->message_from, canvas->view->tick), 0),
        .total_ticks = run->message_until - run->message_from,
    };
    text_draw_paragraph(canvas->frame, &paragraph, tone);
}

static void draw_banner(const Canvas *canvas, const char *title, const char *detail)
{
    int top = canvas->field.y + 7;
    Box box = {1, top + 2 * LINE_HEIGHT, GRID_WIDTH - 2, 2 * LINE_HEIGHT};

    text_draw_title(canvas->frame, top, title, TONE_FAINT);
    text_draw_paragraph(canvas->frame, &(Paragraph){detail, box, 0, 1}, TONE_FAINT);
}

static void draw_waiting(const Canvas *canvas)
{
    int crew = 0;
    int ready = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const SeatStatus *status = &canvas->view->scene->seats[seat];
        crew += status->state != SEAT_EMPTY;
        ready += status->state != SEAT_EMPTY && status->ready != 0;
    }
    bool asked = canvas->own != NULL && !canvas->own->ready && !canvas->view->spectating;
    Label detail = label_of("%s\n%d of %d ready", asked ? "Press fire" : "Waiting", ready, crew);
    draw_banner(canvas, asked ? "Ready?" : "Get set", detail.text);
}

static bool wave_banner_shows(const RunStatus *run, Tick tick)
{
    bool every_wave = run->mode == MODE_SURVIVAL || run->mode == MODE_CAMPAIGN;
    return run->wave != 0 && tick - run->wave_from < WAVE_BANNER_TICKS &&
           (every_wave || run->wave == 1 || run->wave % ENDLESS_BANNER_EVERY == 0);
}

static void draw_wave_banner(const Canvas *canvas)
{
    bool campaign = canvas->run->mode == MODE_CAMPAIGN;
    const char *name = canvas->view->assets->title;
    Label title = label_of("%s %s", campaign ? "Level" : "Wave",
                           label_of_count(canvas->run->wave, GRID_WIDTH / 2).text);

    draw_banner(canvas, stage_has_number(canvas->run) ? title.text : "Go!",
                campaign && name != NULL ? name : "");
}

static Presence own_presence(const Canvas *canvas)
{
    const View *view = canvas->view;
    return canvas->own == NULL || view->spectating ? PRESENCE_HERE
                                                   : view->ships[view->seat].presence;
}

/* The one thing that the player most needs to know. */
static void draw_headline(const Canvas *canvas)
{
    const RunStatus *run = canvas->run;

    if (canvas->overlay.reconnecting) {
        draw_banner(canvas, "No signal", "Reconnecting...");
    } else if (canvas->view->stalled) {
        draw_banner(canvas, "No signal", "Waiting for the server");
    } else if (canvas->view->resume_ticks > 0) {
        int seconds = (canvas->view->resume_ticks - 1) / TICKS_PER_SECOND + 1;
        draw_banner(canvas, label_of("%d", seconds).text, "Get ready");
    } else if (own_presence(canvas) == PRESENCE_BENCHED) {
        draw_banner(canvas, "Benched", "Move to rejoin");
    } else if (own_presence(canvas) == PRESENCE_IDLE) {
        draw_banner(canvas, "Hello?", "Move, or you will be benched");
    } else if (canvas->view->paused) {
        draw_banner(canvas, "Paused", "");
    } else if (run->phase == PHASE_WAITING) {
        draw_waiting(canvas);
    } else if (run->phase == PHASE_LEVEL_CLEAR) {
        draw_banner(canvas, "Clear!", "Level complete");
    } else if (run->message != 0) {
        Box box = {1, canvas->field.y + 4, GRID_WIDTH - 2, 4 * LINE_HEIGHT};
        draw_message(canvas, box, TONE_FAINT);
    } else if (wave_banner_shows(run, canvas->view->tick)) {
        draw_wave_banner(canvas);
    }
}

static void draw_footnote(const Canvas *canvas)
{
    Label rescue = rescue_note(canvas);
    const char *text =
        canvas->overlay.hint != NULL && !boss_bonus_shows(canvas) ? canvas->overlay.hint : "";
    bool is_at_top = false;

    if (rescue.text[0] != '\0' && own_presence(canvas) != PRESENCE_BENCHED) {
        text = rescue.text;
        is_at_top = noted_beacon_is_low(canvas);
    } else if (canvas->ranking_just_closed) {
        text = "Late join: unranked";
    }
    int height = text_block_box(text).height;
    Box box = {0, canvas->field.y + (is_at_top ? 2 : canvas->field.height - 4 - height), GRID_WIDTH,
               height};
    text_draw_paragraph(canvas->frame, &(Paragraph){text, box, 0, 1}, TONE_FAINT);
}

/* Clears the pixels round one of a word's. */
static void clear_around(Frame *frame, int x, int y, bool keeps_walls)
{
    for (int row = max_int(y - 1, 0); row < min_int(y + 2, GRID_HEIGHT); row++) {
        for (int column = max_int(x - 1, 0); column < min_int(x + 2, GRID_WIDTH); column++) {
            if (!keeps_walls || frame->tones[row][column] != TONE_INK) {
                frame->tones[row][column] = TONE_PAPER;
            }
        }
    }
}

static void draw_words(const Canvas *canvas)
{
    draw_headline(canvas);
    draw_footnote(canvas);
    draw_popups(canvas);
}

void draw_banners(const Canvas *canvas)
{
    Frame words = {0};
    Canvas blank = *canvas;

    if (canvas->overlay.hides_banners) {
        return;
    }
    blank.frame = &words;
    draw_words(&blank);
    for (int y = 0; y < GRID_HEIGHT; y++) {
        for (int x = 0; x < GRID_WIDTH; x++) {
            if (words.tones[y][x] != TONE_PAPER) {
                clear_around(canvas->frame, x, y, !own_player_is_out(canvas));
            }
        }
    }
    draw_words(canvas);
}
