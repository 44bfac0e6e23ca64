/* results.c: the screen after a run: the crew's figures, and then each player's score. */
#include "client/render/layers.h"

#include <string.h>

enum {
    ROWS_SHOWN = 4,
    PLAYERS_TICKS = 5 * TICKS_PER_SECOND, /* at the end, after the crew's figures */
    PAGE_TICKS = PLAYERS_TICKS / 2,
    SCORE_WIDTH = 31,
    COLUMN_WIDTH = 38,
};

/* Best score first. Returns how many seats are taken. */
static int rank_seats(const View *view, int ranking[SEAT_MAX])
{
    int count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        uint64_t score = view_seat_status(view, seat)->score;
        if (view->scene->seats[seat].state == SEAT_EMPTY && view->ships[seat].name[0] == '\0') {
            continue;
        }
        int place = count++;
        for (; place > 0 && view_seat_status(view, ranking[place - 1])->score < score; place--) {
            ranking[place] = ranking[place - 1];
        }
        ranking[place] = seat;
    }
    return count;
}

static void draw_result_row(const Canvas *canvas, int seat, int y)
{
    const View *view = canvas->view;
    Tone tone = seat == view->seat ? TONE_INK : TONE_FAINT;
    Box row = {2, y, GRID_WIDTH - 4, GLYPH_HEIGHT};
    Label score = label_of_count(view_seat_status(view, seat)->score, SCORE_WIDTH);
    Label name =
        label_of("%c %s", ICON_FIRST_MARK + seat, label_of_name(view->ships[seat].name).text);

    while (text_width(name.text) + text_width(score.text) + 3 > row.width) {
        name.text[strlen(name.text) - 1] = '\0';
    }
    text_draw(canvas->frame, (Point){row.x, y}, name.text, tone);
    text_draw_right(canvas->frame, row, score.text, tone);
}

static Label achievement(const Canvas *canvas)
{
    const RunStatus *run = canvas->run;

    if (canvas->overlay.rank != 0) {
        return label_of("Rank %s!", label_of_count(canvas->overlay.rank, COUNT_WIDTH_MIN).text);
    }
    return !stage_has_number(run) ? label_of("%s", "")
                                  : label_of("%s %s", run->mode == MODE_CAMPAIGN ? "Level" : "Wave",
                                             label_of_count(run->wave, COUNT_WIDTH_MIN).text);
}

static void draw_players(const Canvas *canvas, const int *ranking, int count)
{
    bool second_page = count > ROWS_SHOWN &&
                       (canvas->run->phase_until - canvas->view->tick - 1) / PAGE_TICKS % 2 == 0;
    int first = second_page ? ROWS_SHOWN : 0;
    int shown = min_int(count - first, ROWS_SHOWN);

    if (!any_signal_shows(canvas->view)) {
        text_draw_title(canvas->frame, 2,
                        canvas->run->phase == PHASE_VICTORY ? "Victory!" : "Game over", TONE_INK);
    }
    for (int i = 0; i < shown; i++) {
        int y = 15 + (ROWS_SHOWN - shown + 2 * i) * LINE_HEIGHT / 2;
        draw_result_row(canvas, ranking[first + i], y);
    }
}

/* Two to a row. */
static void draw_figure(const Canvas *canvas, int place, const char *name, Label value)
{
    Box box = {1 + place % 2 * (GRID_WIDTH - 2 - COLUMN_WIDTH), 21 + place / 2 * LINE_HEIGHT,
               COLUMN_WIDTH, GLYPH_HEIGHT};

    text_draw(canvas->frame, (Point){box.x, box.y}, name, TONE_FAINT);
    text_draw_right(canvas->frame, box, value.text, TONE_INK);
}

static void draw_best(const Canvas *canvas)
{
    static const char *const names[STAT_COUNT] = {[STAT_SCORE] = "score",
                                                  [STAT_WAVE] = "wave",
                                                  [STAT_KILLS] = "kills",
                                                  [STAT_CHAIN] = "chain",
                                                  [STAT_TICKS] = "time"};
    const BestsResult *bests = canvas->overlay.bests;
    int y = 22 + 2 * LINE_HEIGHT;

    /* The large number is then not the one that is meant. */
    if (bests != NULL && (bests->beaten >> STAT_SCORE & 1) != 0 &&
        bests->run.values[STAT_SCORE] < canvas->run->crew_score) {
        Label own = label_of_count(bests->run.values[STAT_SCORE], SCORE_WIDTH);
        text_draw_centred(canvas->frame, y, label_of("New best: %s!", own.text).text, TONE_INK);
        return;
    }
    for (RunStat stat = 0; bests != NULL && stat < STAT_COUNT; stat++) {
        if ((bests->beaten >> stat & 1) != 0) {
            text_draw_centred(canvas->frame, y, label_of("New best %s!", names[stat]).text,
                              TONE_INK);
            return;
        }
    }
    if (bests != NULL && bests->best.values[STAT_SCORE] != 0) {
        Label best = label_of_count(bests->best.values[STAT_SCORE], SCORE_WIDTH);
        text_draw_centred(canvas->frame, y, label_of("Your best %s", best.text).text, TONE_FAINT);
    }
}

/* The countdown takes turns with the way to cut it short. */
static Label next_run_label(const Canvas *canvas)
{
    const View *view = canvas->view;
    int seconds = phase_seconds_left(canvas);

    if (canvas->own != NULL && view->ships[view->seat].wants_again) {
        return label_of("%c Next in %d", ICON_TICK, seconds);
    }
    bool can_skip = canvas->own != NULL && !view->spectating && view->can_signal;
    return can_skip && seconds / 2 % 2 == 0 ? label_of("Fire: again")
                                            : label_of("Again in %d", seconds);
}

static void draw_crew(const Canvas *canvas, int count)
{
    enum { FIGURE_WIDTH = 15 };
    const RunStatus *run = canvas->run;
    uint64_t rescues = 0;
    /* Those who have left keep their share in it. */
    bool is_shared = count > 1 || (canvas->own != NULL && canvas->own->score < run->crew_score);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        rescues += view_seat_status(canvas->view, seat)->rescues;
    }
    text_draw_centred(canvas->frame, 1,
                      label_of("%s%s", run->phase == PHASE_VICTORY ? "Victory!" : "Game over",
                               is_shared ? "  Crew:" : "")
                          .text,
                      TONE_FAINT);
    text_draw_title(canvas->frame, 8, label_of_count(run->crew_score, GRID_WIDTH / 2).text,
                    TONE_INK);
    draw_figure(canvas, 0, "Kills", label_of_count(run->kills, FIGURE_WIDTH));
    draw_figure(canvas, 1, "Time", label_of_duration(run->played_ticks));
    if (run->multiplier != 0) {
        draw_figure(canvas, 2, "Chain", label_of_count(run->best_chain, FIGURE_WIDTH));
    }
    if (rescues != 0 || (count > 1 && run->multiplier != 0)) {
        draw_figure(canvas, 3, "Rescues", label_of("%d", count_up_to(rescues, 99)));
    }
}

void draw_results(const Canvas *canvas)
{
    int ranking[SEAT_MAX];
    int count = rank_seats(canvas->view, ranking);
    bool has_figures = canvas->run->played_ticks != 0; /* 0.1.0 sends none */
    Box footer = {1, GRID_HEIGHT - LINE_HEIGHT, GRID_WIDTH - 2, GLYPH_HEIGHT};

    if (has_figures &&
        (count <= 1 || canvas->run->phase_until - canvas->view->tick > PLAYERS_TICKS)) {
        draw_stars(canvas->frame, (Box){0, 7, GRID_WIDTH, 12}, canvas->view->tick);
        draw_crew(canvas, count);
        draw_best(canvas);
    } else {
        draw_stars(canvas->frame, GRID_BOX, canvas->view->tick);
        draw_players(canvas, ranking, count);
    }
    frame_fill(canvas->frame, (Box){0, footer.y - 1, GRID_WIDTH, BAR_HEIGHT}, TONE_INK);
    text_draw(canvas->frame, (Point){footer.x, footer.y}, achievement(canvas).text, TONE_PAPER);
    text_draw_right(canvas->frame, footer, next_run_label(canvas).text, TONE_PAPER);
}
