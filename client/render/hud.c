/* hud.c: the five rows of counters and gauges beside the playfield. */
#include "client/render/layers.h"
#include "client/render/text.h"

enum {
    GAP = 2,
    ICON_PITCH = 6,
    ARMOUR_PIP_MAX = 6,
    WAVE_WIDTH = 15,
    SCORE_WIDTH = 19,
    METER_WIDTH = 5,
    BOSS_BAR_WIDTH_MAX = 32
};

/* Moves `at` past what it draws. */
static void draw_count(Frame *frame, Point *at, int icon, uint64_t count, int width)
{
    Label label = label_of("%c%s", icon, label_of_count(count, width).text);
    at->x = text_draw(frame, *at, label.text, TONE_INK);
}

static void draw_lives(const Canvas *canvas, Point *at)
{
    if (canvas->run->unlimited_lives) {
        Label label = label_of("%c%c", ICON_HEART, ICON_INFINITY);
        at->x = text_draw(canvas->frame, *at, label.text, TONE_INK);
    } else {
        draw_count(canvas->frame, at, ICON_HEART, (uint64_t)count_up_to(canvas->own->lives, 99),
                   COUNT_WIDTH_MIN);
    }

    int pips = count_up_to(canvas->own->armour, ARMOUR_PIP_MAX);
    for (int i = 0; i < pips; i++) {
        frame_plot(canvas->frame, at->x + i / 3 * 2, at->y + 4 - i % 3 * 2, TONE_INK);
    }
    at->x += (pips + 2) / 3 * 2 + GAP;
}

static void draw_special(const Canvas *canvas, Point *at)
{

    const SeatStatus *own = canvas->own;
    const SpecialType *type = special_type(own->special);

    if (own->special_count != 0 && type != NULL) {
        Label count =
            label_of_count((uint64_t)count_up_to(own->special_count, 99), COUNT_WIDTH_MIN);
        frame_draw_art(canvas->frame, *at, type->icon, TONE_INK);
        at->x = text_draw(canvas->frame, (Point){at->x + ICON_PITCH, at->y}, count.text, TONE_INK) +
                GAP;
    }
}

static void draw_progress(const Canvas *canvas, Point *at)
{
    const RunStatus *run = canvas->run;
    bool survival = run->mode == MODE_SURVIVAL;

    draw_count(canvas->frame, at, run->mode == MODE_CAMPAIGN ? 'L' : 'W', run->wave,
               survival ? COUNT_WIDTH_MIN : WAVE_WIDTH);
    at->x += GAP;
    if (survival) {
        draw_count(canvas->frame, at, ICON_SKULL, run->kills_left, COUNT_WIDTH_MIN);
    }
}

/* A skull, and a bar that ends at `right` at the latest. */
static void draw_boss_health(const Canvas *canvas, Point at, int right)
{
    int x = text_draw(canvas->frame, at, label_of("%c", ICON_SKULL).text, TONE_INK);
    Box bar = {x, at.y + 1, clamp_int(right - x, 1, BOSS_BAR_WIDTH_MAX), 3};
    int health = count_up_to(canvas->run->boss_health, BOSS_HEALTH_FULL);

    frame_fill(canvas->frame, bar, TONE_PAPER);
    frame_fill(canvas->frame, (Box){bar.x, bar.y + 1, bar.width, 1}, TONE_FAINT);
    bar.width = (bar.width * health + BOSS_HEALTH_FULL - 1) / BOSS_HEALTH_FULL;
    frame_fill(canvas->frame, bar, TONE_INK);
}

static Label multiplier_label(const RunStatus *run)
{
    return label_of("%c%d", ICON_TIMES, count_up_to(run->multiplier, 99));
}

static int chain_width(const RunStatus *run)
{
    return run->multiplier == 0 ? 0
                                : text_width(multiplier_label(run).text) + 1 + METER_WIDTH + GAP;
}

/* The multiplier, and a bar that drains as the chain's time runs out. */
static void draw_chain(const Canvas *canvas, Point at)
{
    const RunStatus *run = canvas->run;
    int change = canvas->rewards->multiplier_change;
    Label label = multiplier_label(run);
    Box meter = {at.x + text_width(label.text) + 1, at.y, METER_WIDTH, HUD_HEIGHT};
    int left = count_up_to(run->chain_meter, CHAIN_METER_FULL);

    text_draw(canvas->frame, at, label.text, run->chain == 0 || change < 0 ? TONE_FAINT : TONE_INK);
    frame_fill(canvas->frame, meter, TONE_PAPER);
    if (change != 0) {
        frame_draw_art(canvas->frame, (Point){meter.x, meter.y},
                       change > 0 ? "..#.. .###. ##### .###. .###."
                                  : ".###. .###. ##### .###. ..#..",
                       TONE_INK);
        return;
    }
    for (int half = 0; half < (left * 2 * METER_WIDTH + CHAIN_METER_FULL - 1) / CHAIN_METER_FULL;
         half++) {
        frame_fill(canvas->frame, (Box){meter.x + half / 2, meter.y + 1, 1, 3},
                   half % 2 == 0 ? TONE_FAINT : TONE_INK);
    }
}

/* 0.1.0 sends no score for the crew. */
static uint64_t shown_score(const Canvas *canvas)
{
    return canvas->run->crew_score != 0 || canvas->own == NULL ? canvas->run->crew_score
                                                               : canvas->own->score;
}

/* From the right. Returns the x up to which the row is still free. */
static int draw_score_and_chain(const Canvas *canvas, Box row, int taken)
{
    const RunStatus *run = canvas->run;
    int room = GRID_WIDTH - taken - chain_width(run);
    Label score = label_of_count(shown_score(canvas), max_int(room, COUNT_WIDTH_MIN));
    /* Room for five digits is kept, so that the chain seldom moves, but not from the gap before it.
     */
    int width = max_int(text_width(score.text), min_int(room - 2 * GAP, SCORE_WIDTH));
    int left = GRID_WIDTH - width - chain_width(run);

    frame_fill(canvas->frame, (Box){left - 1, row.y, GRID_WIDTH, row.height}, TONE_GHOST);
    text_draw_right(canvas->frame, row, score.text, run->ranking_closed ? TONE_FAINT : TONE_INK);
    if (run->multiplier != 0) {
        draw_chain(canvas, (Point){left, row.y});
    }
    return left - GAP;
}

/* There is no row to spare for a gap, so the HUD fades wherever something solid touches it. */
static void fade_where_touched(Frame *frame, Box row)
{
    enum { REACH = 2 };
    const uint8_t *beside = frame->tones[row.y == 0 ? row.height : row.y - 1];

    for (int touch = 0; touch < GRID_WIDTH; touch++) {
        for (int x = max_int(touch - REACH, 0);
             beside[touch] == TONE_INK && x <= min_int(touch + REACH, GRID_WIDTH - 1); x++) {
            for (int y = row.y; y < row.y + row.height; y++) {
                frame->tones[y][x] =
                    frame->tones[y][x] == TONE_INK ? TONE_FAINT : frame->tones[y][x];
            }
        }
    }
}

void draw_hud(const Canvas *canvas)
{
    enum { BOSS_WIDTH_MIN = 24, CHAIN_GAP = 1 };
    const RunStatus *run = canvas->run;
    Box row = {0, canvas->field.y == 0 ? PLAYFIELD_HEIGHT : 0, GRID_WIDTH, HUD_HEIGHT};
    Point at = {0, row.y};

    frame_fill(canvas->frame, row, TONE_GHOST);
    if (own_player_is_out(canvas) && canvas->overlay.signal_choice != SIGNAL_NONE) {
        /* With no life and no weapon to count, it shows what a press would send. */
        Label choice = label_of("%c%s", ICON_PLAY, signal_word(canvas->overlay.signal_choice));
        at.x = text_draw(canvas->frame, at, choice.text, TONE_INK) + GAP;
    } else if (canvas->own != NULL) {
        draw_lives(canvas, &at);
        draw_special(canvas, &at);
    }
    if (run->boss_health != 0) {
        draw_boss_health(canvas, at, draw_score_and_chain(canvas, row, at.x + BOSS_WIDTH_MIN));
    } else {
        if (stage_has_number(run) || canvas->own == NULL) {
            draw_progress(canvas, &at);
        }
        Label chain = label_of_count(run->chain, COUNT_WIDTH_MIN);
        row.width = draw_score_and_chain(canvas, row, at.x) + CHAIN_GAP;
        if (run->chain != 0 && at.x + CHAIN_GAP + text_width(chain.text) <= row.width) {
            text_draw_right(canvas->frame, row, chain.text, TONE_FAINT);
        }
    }
    fade_where_touched(canvas->frame, row);
}
