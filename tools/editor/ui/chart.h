/* chart.h: the timeline as a picture: where each item stands in it, and how it is drawn. */
#pragma once

#include "tools/editor/model/terrain_stroke.h"
#include "tools/editor/ui/editor.h"
#include "tools/editor/ui/paint.h"

enum {
    CHART_MARGIN = 16, /* left of time 0 */
    RULER_HEIGHT = 24,
    CHIP_HEIGHT = 18,
    CHIP_ROWS = 3,
    CHIP_PADDING = 6,
    CURVE_HEIGHT = 44,
};

/* Something that can be picked: a sprite on the field, or a command's labelled chip above it. */
typedef struct Marker {
    Rect rect;
    guint item;
    const Sprite *sprite; /* NULL for a chip, and for a name that is not known */
    char *label;          /* a chip's */
    int stands_for;       /* above 1 for a group that is too tight to draw apart */
    bool follower;        /* in its group */
} Marker;

typedef struct Chart {
    const Editor *editor;
    PangoLayout *layout;
    double width, height;
    double start; /* the played time at the margin */
    double zoom;  /* pixels a second */
    GArray *markers;
    bool is_crowded; /* so that some items, which others would cover, have no marker */
} Chart;

double chart_x(const Chart *chart, double played);
double chart_played(const Chart *chart, double x);
/* The lane that stands for the grid's 48 rows. */
Rect chart_field(const Chart *chart);
double chart_row_height(const Chart *chart);
/* Where a sprite that enters at this time and row is drawn. It may be NULL. */
Rect chart_icon(const Chart *chart, const Sprite *sprite, double played, int row);
/* A cell of a map that begins at the played time `from`. */
Rect chart_cell(const Chart *chart, const Map *map, double from, Point cell);

/* Makes `markers` anew, for what is in sight. Later ones lie on top. */
void chart_lay_out(Chart *chart);
/* NULL for none. */
const Marker *chart_marker_at(const Chart *chart, double x, double y);
const TimelineItem *chart_item(const Chart *chart, const Marker *marker);

/* The map that a stroke is changing, or NULL. */
const MapPlace *terrain_being_painted(const struct TerrainTools *tools);

/* All but the cursor, which moves too often to draw the rest again. */
void chart_paint(const Chart *chart, cairo_t *cr);
void chart_paint_cursor(const Chart *chart, cairo_t *cr);
