/* chart_paint.c: the timeline's layers, from the back to the front. */
#include "tools/editor/ui/chart.h"

#include <math.h>

enum { LABEL_SPACING_MIN = 64, SPRITES_DRAWN_MAX = 1200 };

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

/* Neighbours in a row are one rectangle. Of columns within one pixel, one stands for all. */
static void add_cells(const Chart *chart, cairo_t *cr, const Map *map, double from, Cell kind)
{
    Rect origin = chart_cell(chart, map, from, (Point){0, 0});
    int first = (int)fmin(fmax(-origin.x / origin.width, 0), map->columns);
    int end = (int)fmin(fmax((chart->width - origin.x) / origin.width + 1, 0), map->columns);
    int step = (int)fmin(ceil(1 / origin.width), MAP_COLUMN_MAX);

    for (int row = 0; row < map->rows; row++) {
        const uint8_t *cells = map->cells + row * map->columns;
        double top = round(origin.y + row * origin.height);
        for (int column = first; column < end; column += step) {
            double left = round(origin.x + column * origin.width);
            if (cells[column] != kind) {
                continue;
            }
            while (column + step < end && cells[column + step] == kind) {
                column += step;
            }
            cairo_rectangle(cr, left, top, round(origin.x + (column + step) * origin.width) - left,
                            round(origin.y + (row + 1) * origin.height) - top);
        }
    }
}

static void paint_map(const Chart *chart, cairo_t *cr, const Map *map, double from)
{
    static const Colour colours[] = {[CELL_WHITE] = COLOUR_WHITE_BLOCK,
                                     [CELL_BLACK] = COLOUR_BLACK_BLOCK,
                                     [CELL_ENEMY] = COLOUR_ENEMY_CELL};

    for (Cell kind = CELL_WHITE; kind <= CELL_ENEMY; kind++) {
        add_cells(chart, cr, map, from, kind);
        paint_colour(cr, colours[kind], 1);
        cairo_fill(cr);
    }
}

static void paint_maps(const Chart *chart, cairo_t *cr)
{
    const Assets *assets = &chart->editor->analysis->level->stage.assets;
    const MapPlace *painted = terrain_being_painted(chart->editor->terrain);
    double from = 0;

    for (uint32_t i = 0; i < assets->map_count; i++) {
        if (painted == NULL || painted->index != i) {
            paint_map(chart, cr, &assets->maps[i], from);
        }
        from += assets->maps[i].columns * terrain_column_seconds(&assets->maps[i]);
    }
    if (painted != NULL) {
        paint_map(chart, cr, &painted->map, painted->start);
    }
}

static void paint_curve(const Chart *chart, cairo_t *cr)
{
    const RunSummary *run_summary = &chart->editor->analysis->run_summary;
    double floor_y = chart->height - 2;
    double unit = (CURVE_HEIGHT - 8.0) / MAX(run_summary->peak_live, 4);
    double y = floor_y;
    uint32_t next = 0;

    /* Each column of pixels shows the most of its time. */
    cairo_move_to(cr, -1, y);
    for (int x = -1, live = 0; x <= (int)chart->width; x++) {
        double until = chart_played(chart, x + 0.5) * TICKS_PER_SECOND;
        int most = -1;
        for (; next < run_summary->sample_count && run_summary->samples[next].from < until;
             next++) {
            live = run_summary->samples[next].live_enemies;
            most = max_int(most, live);
        }
        double next_y = round(floor_y - (most < 0 ? live : most) * unit) + 0.5;
        if (next_y != y) {
            cairo_line_to(cr, x + 0.5, y);
            cairo_line_to(cr, x + 0.5, y = next_y);
        }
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
    if (marker->rect.width <= 3 * CHIP_PADDING) {
        return;
    }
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

static void paint_markers(const Chart *chart, cairo_t *cr)
{
    const Editor *editor = chart->editor;

    for (guint i = 0; i < chart->markers->len; i++) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        const TimelineItem *item = chart_item(chart, marker);
        const Problem *fault =
            g_hash_table_lookup(editor->analysis->faults, GINT_TO_POINTER(item->entry_number));

        (item->position != NULL ? paint_icon : paint_chip)(chart, cr, marker,
                                                           colour_of(chart, item));
        if (fault != NULL && editor->analysis_is_current && !marker->follower) {
            paint_colour(cr, fault->severity == SEVERITY_ERROR ? COLOUR_ERROR : COLOUR_WARNING, 1);
            cairo_arc(cr, marker->rect.x - 1, marker->rect.y, 4, 0, 2 * G_PI);
            cairo_fill(cr);
        }
    }
}

void chart_paint(const Chart *chart, cairo_t *cr)
{
    static const char hint[] = "Drag enemies, power-ups and commands here from the palette";
    Rect field = chart_field(chart);

    paint_lanes(chart, cr);
    paint_maps(chart, cr);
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
    if (chart->editor->items->len == 0 && terrain_being_painted(chart->editor->terrain) == NULL &&
        member(chart->editor->document->level, "map") == NULL) {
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
