/* hud.c: the five rows of counters beside the playfield, and a boss's health. */
#include "client/render/layers.h"
#include "client/render/text.h"

enum { GAP = 2, ICON_PITCH = 6, ARMOUR_PIP_MAX = 6, WAVE_WIDTH = 15 };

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

void draw_hud(const Canvas *canvas)
{
    Box row = {0, canvas->field.y == 0 ? PLAYFIELD_HEIGHT : 0, GRID_WIDTH, HUD_HEIGHT};
    Point at = {0, row.y};

    frame_fill(canvas->frame, row, TONE_PAPER);
    if (canvas->own == NULL) {
        draw_progress(canvas, &at);
        return;
    }
    draw_lives(canvas, &at);
    draw_special(canvas, &at);
    if (stage_has_number(canvas->run)) {
        draw_progress(canvas, &at);
    }

    /* If the numbers do not all fit, the score has priority. */
    Label score =
        label_of_count(canvas->own->score, max_int(GRID_WIDTH - at.x - 1, COUNT_WIDTH_MIN));
    row.width = text_width(score.text) + GAP;
    row.x = GRID_WIDTH - row.width;
    frame_fill(canvas->frame, row, TONE_PAPER);
    text_draw_right(canvas->frame, row, score.text,
                    canvas->run->ranking_closed ? TONE_FAINT : TONE_INK);
}

void draw_boss_health(const Canvas *canvas)
{
    Box field = canvas->field;
    Box bar = {(GRID_WIDTH - BOSS_HEALTH_FULL) / 2, field.y == 0 ? field.height - 3 : field.y + 1,
               BOSS_HEALTH_FULL, 2};

    if (canvas->run->boss_health != 0) {
        frame_fill(canvas->frame, bar, TONE_GHOST);
        bar.width = count_up_to(canvas->run->boss_health, BOSS_HEALTH_FULL);
        frame_fill(canvas->frame, bar, TONE_FAINT);
    }
}
