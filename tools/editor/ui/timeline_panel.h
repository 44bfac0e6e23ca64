/* timeline_panel.h: the timeline's own state, which its view and its drag handlers share. */
#pragma once

#include "tools/editor/ui/chart.h"
#include "tools/editor/ui/panels.h"

typedef enum DragKind {
    DRAG_NONE,
    DRAG_SCRUB,
    DRAG_MOVE,
    DRAG_BAND, /* a rectangle that selects */
    DRAG_PAINT,
    DRAG_DROP, /* from the palette */
} DragKind;

/* Times, not pixels, so that the view can scroll under it. */
typedef struct Drag {
    DragKind kind;
    bool has_moved;
    double from_played, from_y;
    double x, y;
    bool shifted;
    guint button;

    /* Of the item that is being moved, when it was picked up. */
    GArray *axis;
    double clock;
    int rows_up, rows_down; /* that it has room for */
    bool is_followed;       /* see editor_follows_drags() */
    double moved_seconds;
    int moved_rows;
    cJSON *lone_entry; /* to select alone if it turns out to be a click */

    const ItemTemplate *item_template;
} Drag;

typedef struct TimelinePanel {
    Editor *editor;
    GtkWidget *area;
    GtkAdjustment *scroll; /* in played seconds */
    Chart chart;
    cairo_surface_t *picture; /* NULL until it is drawn at this size */
    bool picture_is_current;
    bool fits_when_sized;
    Drag drag;
    guint edge_scroller;
    bool has_pointer;
} TimelinePanel;

/* With its markers up to date. */
const Chart *timeline_chart(TimelinePanel *timeline);
void timeline_scroll_by(TimelinePanel *timeline, double pixels);

void timeline_drag_connect(TimelinePanel *timeline);
void timeline_drag_paint(TimelinePanel *timeline, cairo_t *cr);

bool terrain_has_brush(const struct TerrainTools *tools);
/* False, after saying why, if no stroke can begin there. */
bool terrain_begin(struct TerrainTools *tools, const Chart *chart, const GdkEventButton *event);
/* True if it has reached another cell. */
bool terrain_continue(struct TerrainTools *tools, const Chart *chart, double x, double y);
void terrain_end(struct TerrainTools *tools, bool keeps);
/* The outline of the cell under the pointer. */
void terrain_paint_pointer(const struct TerrainTools *tools, const Chart *chart, cairo_t *cr,
                           double x, double y);
