#include "tools/authoring/plot.h"

#include "server/content/level.h"
#include "tools/authoring/svg.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* In the picture's pixels, from top to bottom. */
enum {
    MARGIN = 48,
    TITLE_Y = 32,
    NOTES_Y = 62, /* messages and wave numbers */
    WAITS_Y = 80,
    FIELD_TOP = 88,
    FIELD_SCALE = 6,
    FIELD_BOTTOM = FIELD_TOP + GRID_HEIGHT * FIELD_SCALE,
    CURVE_TOP = FIELD_BOTTOM + 30,
    CURVE_BOTTOM = CURVE_TOP + 100,
    HEIGHT = CURVE_BOTTOM + 40,

    SPRITE_SCALE = 2,
    LETTER_WIDTH = 7,
    LABEL_GAP = 3,
    PIXELS_PER_SECOND = 20,
    SPAN_MIN = 800,
    SPAN_MAX = 6000,
    AXIS_GAP_MIN = 60,
};

typedef struct Plot {
    FILE *out;
    const RunSummary *run_summary;
    int span; /* the width of the time axis */
} Plot;

static const char style[] =
    "text{font:12px sans-serif;fill:#5b665e}.title{font-size:20px;font-weight:bold;fill:#26302a}"
    ".middle{text-anchor:middle}.end{text-anchor:end}.note{font-style:italic;fill:#26302a}"
    ".paper{fill:#fbfcf8}.field{fill:#d5f0de}.rule{stroke:#43523d;stroke-opacity:.15}"
    ".wait{fill:#e0a030;fill-opacity:.18;stroke:#e0a030}.waiting{fill:#8a5a00}"
    ".enemy{fill:#26302a}.minion{fill:#26302a;fill-opacity:.4}.pickup{fill:#1565c0}"
    ".boss{fill:#b3261e;font-weight:bold}.halo{fill:#fff;stroke:#1565c0}"
    "use{stroke:#eef8f0;stroke-width:1.2;paint-order:stroke}"
    ".white{fill:#fff}.black{fill:#7d8c80}"
    ".crowd{fill:#43523d;fill-opacity:.25;stroke:#43523d;stroke-width:1.5;stroke-linejoin:round}";

static double x_of(const Plot *plot, Tick tick)
{
    return MARGIN + (double)tick * plot->span / plot->run_summary->length_ticks;
}

static void draw_rule(const Plot *plot, double x1, double y1, double x2, double y2)
{
    fprintf(plot->out, "<path class='rule' d='M%.1f %.1fL%.1f %.1f'/>\n", x1, y1, x2, y2);
}

static void draw_time_axis(const Plot *plot)
{
    static const Tick steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200};
    size_t step = 0;

    while (step + 1 < COUNT_OF(steps) &&
           x_of(plot, steps[step] * TICKS_PER_SECOND) - MARGIN < AXIS_GAP_MIN) {
        step++;
    }
    for (Tick second = 0; second * TICKS_PER_SECOND <= plot->run_summary->length_ticks;
         second += steps[step]) {
        double x = x_of(plot, second * TICKS_PER_SECOND);
        char label[32];
        snprintf(label, sizeof label, "%u s", second);
        draw_rule(plot, x, FIELD_TOP, x, CURVE_BOTTOM + 4);
        svg_label(plot->out, "middle", x, CURVE_BOTTOM + 20, label);
    }
}

static void draw_field(const Plot *plot)
{
    fprintf(plot->out, "<rect class='field' x='%d' y='%d' width='%d' height='%d'/>\n", MARGIN,
            FIELD_TOP, plot->span, FIELD_BOTTOM - FIELD_TOP);
    for (int y = 0; y <= GRID_HEIGHT; y += GRID_HEIGHT / 4) {
        char label[16];
        snprintf(label, sizeof label, "%d", y);
        svg_label(plot->out, "end", MARGIN - 14, FIELD_TOP + y * FIELD_SCALE + 4, label);
    }
}

/* Each block stands at the time when it comes in over the right edge. */
static void draw_terrain(const Plot *plot, const Assets *assets, Tick from, Cell kind)
{
    fprintf(plot->out, "<path class='%s' shape-rendering='crispEdges' d='",
            kind == CELL_WHITE ? "white" : "black");
    for (int y = 0; y < GRID_HEIGHT; y++) {
        int run = 0;
        for (int x = 0; x <= plot->span; x++) {
            Tick tick =
                (Tick)((uint64_t)plot->run_summary->length_ticks * (Tick)x / (Tick)plot->span);
            Terrain terrain = terrain_at(assets, ticks_since(from, tick));
            if (x < plot->span && terrain_cell(&terrain, (Point){GRID_WIDTH - 1, y}) == kind) {
                run++;
            } else if (run != 0) {
                fprintf(plot->out, "M%d %dv%dh-%dv-%dz", MARGIN + x, FIELD_TOP + y * FIELD_SCALE,
                        FIELD_SCALE, run, FIELD_SCALE);
                run = 0;
            }
        }
    }
    fputs("'/>\n", plot->out);
}

static void draw_maps(const Plot *plot, const Stage *stage, Tick from)
{
    if (stage->assets.map_count != 0) {
        draw_terrain(plot, &stage->assets, from, CELL_WHITE);
        draw_terrain(plot, &stage->assets, from, CELL_BLACK);
    }
}

/* `free_from` is where the row's last label ended. One that would overlap it is left out. */
static void label_if_room(const Plot *plot, double *free_from, const char *look, double x, int y,
                          const char *text)
{
    double width = (double)strlen(text) * LETTER_WIDTH;
    double overhang = x + width - (plot->span + 2 * MARGIN);

    x -= overhang > 0 && overhang < x ? overhang : 0;
    if (x >= *free_from) {
        svg_label(plot->out, look, x, y, text);
        *free_from = x + width + LABEL_GAP;
    }
}

static void draw_backdrop(const Plot *plot)
{
    double notes_free = 0;
    double waits_free = 0;

    draw_maps(plot, plot->run_summary->stages, 0);
    for (uint32_t i = 0; i < plot->run_summary->event_count; i++) {
        const SummaryEvent *summary_event = &plot->run_summary->events[i];
        double x = x_of(plot, summary_event->tick);
        char number[32];

        if (summary_event->kind == EVENT_WAIT_START) {
            fprintf(plot->out, "<rect class='wait' x='%.1f' y='%d' width='%.1f' height='%d'/>\n", x,
                    FIELD_TOP, x_of(plot, summary_event->until) - x, CURVE_BOTTOM - FIELD_TOP);
            label_if_room(plot, &waits_free, "waiting", x, WAITS_Y,
                          command_name((CommandKind)summary_event->value));
        } else if (summary_event->kind == EVENT_MESSAGE) {
            label_if_room(plot, &notes_free, "note", x, NOTES_Y,
                          summary_event->stage->assets.texts[summary_event->value]);
        } else if (summary_event->kind == EVENT_WAVE_START) {
            snprintf(number, sizeof number, "%s%" PRIu64, notes_free == 0 ? "wave " : "",
                     summary_event->value);
            label_if_room(plot, &notes_free, "wave", x, NOTES_Y, number);
        } else if (summary_event->kind == EVENT_LEVEL_START) {
            draw_maps(plot, summary_event->stage, summary_event->tick);
            label_if_room(plot, &notes_free, "note", x, NOTES_Y,
                          summary_event->stage->assets.title);
        }
    }
}

/* `defined` has a flag for each sprite of each stage. */
static void draw_arrival(const Plot *plot, const SummaryEvent *summary_event, bool *defined)
{
    const Sprite *sprite = &summary_event->stage->assets.sprites[summary_event->sprite];
    ptrdiff_t id =
        (summary_event->stage - plot->run_summary->stages) * SPRITE_MAX + summary_event->sprite;
    bool pickup = summary_event->kind == EVENT_PICKUP;
    double x = x_of(plot, summary_event->tick);
    int middle = clamp_int(2 * summary_event->at.y + sprite->height, 0, 2 * GRID_HEIGHT);
    int y = FIELD_TOP + middle * FIELD_SCALE / 2;
    int top = y - sprite->height * SPRITE_SCALE / 2;
    const char *name = pickup ? pickup_name((PickupKind)summary_event->value)
                              : summary_event->stage->enemies[summary_event->enemy].name;

    if (!defined[id]) {
        defined[id] = true;
        fprintf(plot->out, "<defs><path id='s%td' transform='scale(%d)' d='", id, SPRITE_SCALE);
        svg_sprite_path(plot->out, sprite);
        fputs("'/></defs>\n", plot->out);
    }
    if (pickup) {
        fprintf(plot->out, "<circle class='halo' cx='%.0f' cy='%d' r='13'/>\n", x, y);
    }
    fprintf(plot->out, "<use class='%s' xlink:href='#s%td' x='%.0f' y='%d'><title>",
            pickup                  ? "pickup"
            : summary_event->boss   ? "boss"
            : summary_event->minion ? "minion"
                                    : "enemy",
            id, x - sprite->width * SPRITE_SCALE / 2.0, top);
    svg_text(plot->out, name);
    fprintf(plot->out, ", %.2f s</title></use>\n", (double)summary_event->tick / TICKS_PER_SECOND);
    if (summary_event->boss) {
        svg_label(plot->out, "boss middle", x, top - 6, name);
    }
}

static void draw_arrivals(const Plot *plot)
{
    bool *defined = allocate(plot->run_summary->stage_count, SPRITE_MAX * sizeof *defined);

    for (uint32_t i = 0; i < plot->run_summary->event_count; i++) {
        const SummaryEvent *summary_event = &plot->run_summary->events[i];
        if (summary_event->kind == EVENT_SPAWN || summary_event->kind == EVENT_PICKUP) {
            draw_arrival(plot, summary_event, defined);
        }
    }
    free(defined);
}

static void draw_enemy_count(const Plot *plot)
{
    const RunSummary *run_summary = plot->run_summary;
    int peak = max_int(run_summary->peak_live, 1);
    char label[16];

    snprintf(label, sizeof label, "%d", peak);
    svg_label(plot->out, "end", MARGIN - 14, CURVE_TOP + 4, label);
    svg_label(plot->out, "end", MARGIN - 14, CURVE_BOTTOM + 4, "0");
    svg_label(plot->out, "legend", MARGIN + 4, CURVE_TOP - 7, "live enemies");
    draw_rule(plot, MARGIN, CURVE_TOP, MARGIN + plot->span, CURVE_TOP);
    fprintf(plot->out, "<path class='crowd' d='M%d %d", MARGIN, CURVE_BOTTOM);
    for (uint32_t i = 0; i < run_summary->sample_count; i++) {
        const EnemySample *sample = &run_summary->samples[i];
        fprintf(plot->out, "H%.1fV%.1f\n", x_of(plot, sample->from),
                CURVE_BOTTOM - (double)(CURVE_BOTTOM - CURVE_TOP) * sample->live_enemies / peak);
    }
    fprintf(plot->out, "H%dV%dz'/>\n", MARGIN + plot->span, CURVE_BOTTOM);
}

void plot_write(FILE *out, const RunSummary *run_summary, const char *title)
{
    int natural = (int)(run_summary->length_ticks / (TICKS_PER_SECOND / PIXELS_PER_SECOND));
    Plot plot = {out, run_summary, clamp_int(natural, SPAN_MIN, SPAN_MAX)};
    int width = plot.span + 2 * MARGIN;
    char totals[96];

    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
            "width='%d' height='%d' viewBox='0 0 %d %d'>\n<style>%s</style>\n"
            "<rect class='paper' width='100%%' height='100%%'/>\n",
            width, HEIGHT, width, HEIGHT, style);
    snprintf(totals, sizeof totals, "%.0f s, %" PRIu64 " enemies, at most %d on screen",
             (double)run_summary->length_ticks / TICKS_PER_SECOND, run_summary->enemies,
             run_summary->peak_on_screen);
    svg_label(out, "title", MARGIN, TITLE_Y, title);
    svg_label(out, "end", width - MARGIN, TITLE_Y, totals);
    draw_field(&plot);
    draw_backdrop(&plot);
    draw_time_axis(&plot);
    draw_arrivals(&plot);
    draw_enemy_count(&plot);
    fputs("</svg>\n", out);
}
