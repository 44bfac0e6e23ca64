/* timeline_panel.h: the timeline's own state, which its view and its drag handlers share. */
#pragma once

#include "tools/editor/ui/chart.h"
#include "tools/editor/ui/panels.h"

typedef enum DragKind {
    DRAG_NONE,
    DRAG_SCRUB,
    DRAG_MOVE,
    DRAG_BAND, /* a rectangle that selects */
    DRAG_DROP, /* from the palette */
} DragKind;

/* Times, not pixels, so that the view can scroll under it. */
typedef struct Drag {
    DragKind kind;
    bool has_moved;
    double from_played, from_y;
    double x, y;
    bool shifted;

    /* Of the item that is being moved, when it was picked up. */
    GArray *axis;
    double clock;
    int rows_up, rows_down; /* that it has room for */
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
    cairo_surface_t *picture; /* NULL when it is out of date */
    bool fits_when_sized;
    Drag drag;
    guint edge_scroller;
} TimelinePanel;

/* With its markers up to date. */
const Chart *timeline_chart(TimelinePanel *timeline);
void timeline_scroll_by(TimelinePanel *timeline, double pixels);

void timeline_drag_connect(TimelinePanel *timeline);
void timeline_drag_paint(TimelinePanel *timeline, cairo_t *cr);
