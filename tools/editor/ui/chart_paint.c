/* chart_paint.c: the timeline's layers, from the back to the front. */
#include "tools/editor/ui/chart.h"

#include <math.h>

enum { LABEL_SPACING_MIN = 64, SPRITES_DRAWN_MAX = 3000 };

static Colour colour_of(const Chart *chart, const TimelineItem *item)
{
    if (editor_has_selected(chart->editor, item)) {
        return COLOUR_SELECTED;
    }
    switch (item->kind) {
    case COMMAND_SPAWN_ENEMY:
        return COLOUR_ENEMY;
    case COMMAND_SPAWN_BOSS:
        return COLOUR_BOSS;
    case COMMAND_SPAWN_POWER_UP:
        return COLOUR_POWER_UP;
    default:
        return timeline_item_is_wait(item) ? COLOUR_WAIT : COLOUR_CUE;
    }
}

static void paint_lanes(const Chart *chart, cairo_t *cr)
{
    Box open = playfield(&chart->editor->analysis->level->stage.assets);
    Rect field = chart_field(chart);
    double row = chart_row_height(chart);
    double end = fmax(chart_x(chart, editor_length(chart->editor)), 0);

    paint_fill(cr, (Rect){0, 0, chart->width, chart->height}, COLOUR_BACKDROP, 1);
    paint_fill(cr, field, COLOUR_FIELD, 0.45);
    paint_fill(cr, (Rect){0, field.y + open.y * row, chart->width, open.height * row}, COLOUR_FIELD,
               1);
    paint_fill(cr, (Rect){0, 0, chart->width, RULER_HEIGHT}, COLOUR_RULER, 1);
    if (end < chart->width) {
        paint_fill(cr, (Rect){end, RULER_HEIGHT, chart->width - end, chart->height}, 0, 0.18);
    }
}

/* The ruler reads the clock that timestamps are on, so it has a gap at each wait. */
static void paint_ruler(const Chart *chart, cairo_t *cr)
{
    static const double steps[] = {0.1, 0.5, 1, 2, 5, 10, 30, 60, 300, 600, 3600, 14400};
    static const int parts[] = {2, 2, 4, 4, 5, 5, 3, 4, 5, 5, 4, 4};
    const GArray *axis = chart->editor->axis;
    size_t size = 0;

    while (size + 1 < COUNT_OF(steps) && steps[size] * chart->zoom < LABEL_SPACING_MIN) {
        size++;
    }
    double part = steps[size] / parts[size];
    int first = (int)(axis_clock(axis, fmax(chart->start, 0)) / steps[size]) * parts[size];

    for (int n = first;; n++) {
        double x = chart_x(chart, axis_played(axis, n * part));
        bool major = n % parts[size] == 0;
        if (x > chart->width) {
            break;
        }
        paint_fill(cr, (Rect){x, RULER_HEIGHT, 1, chart->height}, COLOUR_TEXT, major ? 0.1 : 0.035);
        paint_fill(cr, (Rect){x, major ? 6 : RULER_HEIGHT - 4, 1, major ? RULER_HEIGHT - 6 : 4},
                   COLOUR_TEXT, 0.4);
        if (major && x > -LABEL_SPACING_MIN) {
            g_autofree char *label = g_strdup_printf("%g s", n * part);
            paint_colour(cr, COLOUR_TEXT, 0.8);
            paint_text(cr, chart->layout, x + 4, 4, label);
        }
    }
}

/* Each column stands at the time when it comes onto the screen. */
static double paint_map(const Chart *chart, cairo_t *cr, const Map *map, double from)
{
    static const Colour colours[] = {
        [CELL_WHITE] = 0x67725F, [CELL_BLACK] = 0x050605, [CELL_ENEMY] = 0xA8574A};
    Box open = playfield(&chart->editor->analysis->level->stage.assets);
    double seconds = (double)map->cell_size * SPEED_ONE / map->speed;
    double height = map->cell_size * chart_row_height(chart);
    double top = chart_field(chart).y + (open.y + open.height) * chart_row_height(chart) -
                 map->rows * height;

    for (int column = 0; column < map->columns; column++) {
        Rect cell = {chart_x(chart, from + column * seconds), top, seconds * chart->zoom, height};
        bool shows = cell.x < chart->width && cell.x + cell.width > 0 &&
                     round(cell.x) != round(cell.x + cell.width);
        for (int row = 0; shows && row < map->rows; row++) {
            Cell kind = map->cells[row * map->columns + column];
            cell.y = top + row * height;
            if (kind != CELL_EMPTY) {
                paint_fill(cr, cell, colours[kind], 0.8);
            }
        }
    }
    return from + map->columns * seconds;
}

static void paint_curve(const Chart *chart, cairo_t *cr)
{
    const RunSummary *run_summary = &chart->editor->analysis->run_summary;
    double floor_y = chart->height - 2;
    double unit = (CURVE_HEIGHT - 8.0) / MAX(run_summary->peak_live, 4);
    double y = floor_y;

    cairo_move_to(cr, -1, y);
    for (uint32_t i = 0; i < run_summary->sample_count; i++) {
        double x =
            round(chart_x(chart, (double)run_summary->samples[i].from / TICKS_PER_SECOND)) + 0.5;
        double next_y = round(floor_y - run_summary->samples[i].live_enemies * unit) + 0.5;
        if (x > chart->width) {
            break;
        }
        if (x > 0) {
            cairo_line_to(cr, x, y);
        }
        cairo_line_to(cr, fmax(x, -1), next_y);
        y = next_y;
    }
    cairo_line_to(cr, chart->width + 1, y);
    cairo_line_to(cr, chart->width + 1, floor_y);
    paint_colour(cr, COLOUR_ENEMY, 0.16);
    cairo_fill_preserve(cr);
    paint_colour(cr, COLOUR_ENEMY, 0.6);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    g_autofree char *label = g_strdup_printf("live enemies, up to %d", run_summary->peak_live);
    paint_colour(cr, COLOUR_TEXT, 0.6);
    paint_text(cr, chart->layout, chart->width - paint_text_width(chart->layout, label) - 8,
               chart->height - CURVE_HEIGHT + 3, label);
}

static void paint_bar(const Chart *chart, cairo_t *cr, const Marker *marker)
{
    const TimelineItem *item = chart_item(chart, marker);
    Rect field = chart_field(chart);
    double top = marker->rect.y + CHIP_HEIGHT;
    Rect bar = {chart_x(chart, item->played), top, item->wait_length * chart->zoom,
                field.y + field.height - top};

    paint_fill(cr, bar, colour_of(chart, item), 0.11);
    paint_fill(cr, (Rect){bar.x, 0, bar.width, RULER_HEIGHT}, COLOUR_WAIT, 0.2);
    if (item->kind == COMMAND_REPEAT) { /* its chip may be cut short by those that it holds */
        double end = axis_played(chart->editor->axis, item->seconds + item->count * item->interval);
        Rect rounds = {bar.x, field.y, chart_x(chart, end) - bar.x, field.height};
        paint_fill(cr, rounds, colour_of(chart, item), 0.05);
        rounds.height = 3;
        paint_fill(cr, rounds, colour_of(chart, item), 0.5);
    }
    bar.width = 1;
    paint_fill(cr, bar, colour_of(chart, item), 0.45);
}

/* A line through the members of each wave and each group, since they move as one. */
static void paint_group_lines(const Chart *chart, cairo_t *cr)
{
    g_autoptr(GHashTable) previous = g_hash_table_new(NULL, NULL);

    cairo_set_line_width(cr, 1);
    for (guint i = 0; i < chart->markers->len; i++) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        const TimelineItem *item = chart_item(chart, marker);
        const Marker *from = g_hash_table_lookup(previous, item->level_entry);

        /* A Repeat has its bar instead, and a formation its shape. */
        if (from != NULL && (item->is_in_wave || from->item == marker->item) &&
            item->formation <= FORMATION_LINE) {
            paint_colour(cr, colour_of(chart, item), 0.35);
            cairo_move_to(cr, from->rect.x + from->rect.width / 2,
                          floor(from->rect.y + from->rect.height / 2) + 0.5);
            cairo_line_to(cr, marker->rect.x + marker->rect.width / 2,
                          floor(marker->rect.y + marker->rect.height / 2) + 0.5);
            cairo_stroke(cr);
        }
        g_hash_table_insert(previous, item->level_entry, (void *)marker);
    }
}

/* A choice that the preview does not take is faint. */
static double strength_of(const Chart *chart, const Marker *marker)
{
    return chart_item(chart, marker)->is_skipped ? 0.25 : marker->follower ? 0.55 : 1;
}

static void paint_chip(const Chart *chart, cairo_t *cr, const Marker *marker, Colour colour)
{
    paint_fill(cr, marker->rect, COLOUR_BACKDROP, 1);
    paint_fill(cr, marker->rect, colour, 0.25 * strength_of(chart, marker));
    paint_fill(cr, (Rect){marker->rect.x, marker->rect.y, 2, CHIP_HEIGHT}, colour, 1);

    /* A long bar keeps its label in sight. */
    double last = marker->rect.x + marker->rect.width - 2 * CHIP_PADDING -
                  paint_text_width(chart->layout, marker->label);
    double x = fmax(marker->rect.x, fmin(0, last)) + CHIP_PADDING;
    double room = fmin(marker->rect.x + marker->rect.width, chart->width * 2) - x;
    if (room > 2 * CHIP_PADDING) {
        pango_layout_set_width(chart->layout, (int)room * PANGO_SCALE);
        paint_colour(cr, colour == COLOUR_SELECTED ? colour : COLOUR_TEXT,
                     fmax(strength_of(chart, marker), 0.4));
        paint_text(cr, chart->layout, x, marker->rect.y + 2, marker->label);
        pango_layout_set_width(chart->layout, -1);
    }
}

static void paint_icon(const Chart *chart, cairo_t *cr, const Marker *marker, Colour colour)
{
    Rect rect = marker->rect;

    paint_colour(cr, colour, strength_of(chart, marker));
    if (marker->sprite == NULL) {
        paint_outline(cr, rect);
        paint_text(cr, chart->layout, rect.x + rect.width / 2 - 3, rect.y + rect.height / 2 - 7,
                   "?");
    } else if (chart->markers->len > SPRITES_DRAWN_MAX) {
        paint_fill(cr, (Rect){rect.x, rect.y, 2, rect.height}, colour, 1);
    } else {
        paint_sprite(cr, marker->sprite, rect.x, rect.y, rect.width / marker->sprite->width);
    }
    if (marker->stands_for > 1) {
        g_autofree char *count = g_strdup_printf("×%d", marker->stands_for);
        paint_text(cr, chart->layout, rect.x + rect.width + 3, rect.y + rect.height / 2 - 7, count);
    }
    if (colour == COLOUR_SELECTED && !marker->follower) {
        paint_colour(cr, colour, 0.6 * strength_of(chart, marker));
        paint_outline(cr, (Rect){rect.x - 3, rect.y - 3, rect.width + 6, rect.height + 6});
    }
}

/* For each entry's number, 0 or the colour of its worst problem. */
static GHashTable *list_faults(const Editor *editor)
{
    GHashTable *faults = g_hash_table_new(NULL, NULL);
    const Report *report = &editor->analysis->report;

    for (size_t i = 0; editor->analysis_is_current && i < report->count; i++) {
        const char *rest = NULL;
        void *number = GINT_TO_POINTER(
            level_json_find(editor->document->level, report->problems[i].place, &rest));
        bool is_error = report->problems[i].severity == SEVERITY_ERROR;
        if (is_error || !g_hash_table_contains(faults, number)) {
            g_hash_table_insert(faults, number,
                                GUINT_TO_POINTER(is_error ? COLOUR_ERROR : COLOUR_WARNING));
        }
    }
    return faults;
}

static void paint_markers(const Chart *chart, cairo_t *cr)
{
    g_autoptr(GHashTable) faults = list_faults(chart->editor);

    for (guint i = 0; i < chart->markers->len; i++) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        const TimelineItem *item = chart_item(chart, marker);
        Colour fault =
            GPOINTER_TO_UINT(g_hash_table_lookup(faults, GINT_TO_POINTER(item->entry_number)));

        (item->position != NULL ? paint_icon : paint_chip)(chart, cr, marker,
                                                           colour_of(chart, item));
        if (fault != 0 && !marker->follower) {
            paint_colour(cr, fault, 1);
            cairo_arc(cr, marker->rect.x - 1, marker->rect.y, 4, 0, 2 * G_PI);
            cairo_fill(cr);
        }
    }
}

void chart_paint(const Chart *chart, cairo_t *cr)
{
    static const char hint[] = "Drag enemies, power-ups and commands here from the palette";
    const Assets *assets = &chart->editor->analysis->level->stage.assets;
    Rect field = chart_field(chart);
    double map_from = 0;

    paint_lanes(chart, cr);
    for (uint32_t i = 0; i < assets->map_count; i++) {
        map_from = paint_map(chart, cr, &assets->maps[i], map_from);
    }
    for (guint i = 0; i < chart->markers->len; i++) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        if (chart_item(chart, marker)->position == NULL) {
            paint_bar(chart, cr, marker);
        }
    }
    paint_ruler(chart, cr);
    paint_curve(chart, cr);
    paint_group_lines(chart, cr);
    paint_markers(chart, cr);
    if (chart->editor->items->len == 0) {
        paint_colour(cr, COLOUR_TEXT, 0.6);
        paint_text(cr, chart->layout, (chart->width - paint_text_width(chart->layout, hint)) / 2,
                   field.y + field.height / 2, hint);
    }
}

void chart_paint_cursor(const Chart *chart, cairo_t *cr)
{
    const Editor *editor = chart->editor;
    double x = round(chart_x(chart, editor->cursor));
    g_autofree char *time = g_strdup_printf("%.2f", axis_clock(editor->axis, editor->cursor));
    Rect flag = {x, 3, paint_text_width(chart->layout, time) + 9, RULER_HEIGHT - 8};

    if (x >= 0 && x <= chart->width) {
        flag.x -= x + flag.width > chart->width ? flag.width : 0;
        paint_fill(cr, (Rect){x, flag.y, 1, chart->height}, COLOUR_CURSOR, 1);
        paint_fill(cr, flag, COLOUR_CURSOR, 1);
        paint_colour(cr, COLOUR_BACKDROP, 1);
        paint_text(cr, chart->layout, flag.x + 4, 4, time);
    }
}
