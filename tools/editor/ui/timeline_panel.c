/* timeline_panel.c: the view onto the chart: its zoom and scroll, and the keys. */
#include "tools/editor/ui/timeline_panel.h"

#include "tools/editor/model/edits.h"

#include <math.h>

#define ZOOM_MIN 0.005
#define WHEEL_ZOOM 1.25

enum { ZOOM_MAX = 800, SHORTEST_FIT_SECONDS = 20, WHEEL_PIXELS = 80, LEAST_HEIGHT = 220 };

static double seconds_in_sight(const Chart *chart)
{
    return fmax(chart->width - CHART_MARGIN, 1) / chart->zoom;
}

static double extent(const Editor *editor)
{
    const GArray *items = editor->items;
    return fmax(editor_length(editor),
                items->len == 0 ? 0 : g_array_index(items, TimelineItem, items->len - 1).played);
}

static void discard_picture(TimelinePanel *timeline)
{
    timeline->picture_is_current = false;
    gtk_widget_queue_draw(timeline->area);
}

static void set_start(TimelinePanel *timeline, double start)
{
    double page = seconds_in_sight(&timeline->chart);

    timeline->chart.start = start = fmax(start, 0);
    gtk_adjustment_configure(timeline->scroll, start, 0,
                             fmax(extent(timeline->editor) + page / 2, start + page), page / 10,
                             page * 0.9, page);
    discard_picture(timeline);
}

void timeline_refresh(TimelinePanel *timeline)
{
    set_start(timeline, timeline->chart.start);
}

const Chart *timeline_chart(TimelinePanel *timeline)
{
    if (!timeline->picture_is_current) {
        chart_lay_out(&timeline->chart);
    }
    return &timeline->chart;
}

void timeline_focus(TimelinePanel *timeline)
{
    gtk_widget_grab_focus(timeline->area);
}

void timeline_scroll_by(TimelinePanel *timeline, double pixels)
{
    set_start(timeline, timeline->chart.start + pixels / timeline->chart.zoom);
}

void timeline_show_cursor(TimelinePanel *timeline)
{
    const Chart *chart = &timeline->chart;
    double x = chart_x(chart, timeline->editor->cursor);

    if (timeline->drag.kind == DRAG_NONE && (x < CHART_MARGIN || x > chart->width)) {
        set_start(timeline, timeline->editor->cursor - seconds_in_sight(chart) / 8);
    }
    gtk_widget_queue_draw(timeline->area);
}

static void zoom_about(TimelinePanel *timeline, double x, double factor)
{
    Chart *chart = &timeline->chart;
    double held = chart_played(chart, x);

    chart->zoom = fmax(ZOOM_MIN, fmin(chart->zoom * factor, ZOOM_MAX));
    set_start(timeline, held - (x - CHART_MARGIN) / chart->zoom);
}

void timeline_zoom(TimelinePanel *timeline, double factor)
{
    double x = chart_x(&timeline->chart, timeline->editor->cursor);
    zoom_about(timeline, x >= 0 && x <= timeline->chart.width ? x : timeline->chart.width / 2,
               factor);
}

void timeline_fit(TimelinePanel *timeline)
{
    Chart *chart = &timeline->chart;
    double seconds = fmax(extent(timeline->editor) * 1.04, SHORTEST_FIT_SECONDS);

    timeline->fits_when_sized = !gtk_widget_get_mapped(timeline->area);
    chart->zoom = fmax((chart->width - CHART_MARGIN) / seconds, ZOOM_MIN);
    set_start(timeline, 0);
}

static void on_size(GtkWidget *area, GdkRectangle *size, TimelinePanel *timeline)
{
    if (size->width == timeline->chart.width && size->height == timeline->chart.height) {
        return;
    }
    g_clear_pointer(&timeline->picture, cairo_surface_destroy);
    timeline->chart.width = size->width;
    timeline->chart.height = size->height;
    (timeline->fits_when_sized ? timeline_fit : timeline_refresh)(timeline);
}

static gboolean on_draw(GtkWidget *area, cairo_t *cr, TimelinePanel *timeline)
{
    const Chart *chart = timeline_chart(timeline);

    timeline->fits_when_sized = false;
    if (timeline->picture == NULL) {
        int scale = gtk_widget_get_scale_factor(area);
        timeline->picture = gdk_window_create_similar_image_surface(
            gtk_widget_get_window(area), CAIRO_FORMAT_RGB24, (int)chart->width * scale,
            (int)chart->height * scale, scale);
    }
    if (!timeline->picture_is_current) {
        timeline->picture_is_current = true;
        cairo_t *painter = cairo_create(timeline->picture);
        chart_paint(chart, painter);
        cairo_destroy(painter);
    }
    cairo_set_source_surface(cr, timeline->picture, 0, 0);
    cairo_paint(cr);
    timeline_drag_paint(timeline, cr);
    chart_paint_cursor(chart, cr);
    return GDK_EVENT_STOP;
}

static void on_scrollbar(GtkAdjustment *scroll, TimelinePanel *timeline)
{
    timeline->chart.start = gtk_adjustment_get_value(scroll);
    discard_picture(timeline);
}

static gboolean on_wheel(GtkWidget *area, GdkEventScroll *event, TimelinePanel *timeline)
{
    bool back = event->direction == GDK_SCROLL_UP || event->direction == GDK_SCROLL_LEFT;
    double notches = event->direction == GDK_SCROLL_SMOOTH ? event->delta_x + event->delta_y
                     : back                                ? -1
                                                           : 1;
    if (event->state & GDK_CONTROL_MASK) {
        zoom_about(timeline, event->x, pow(WHEEL_ZOOM, -notches));
    } else {
        timeline_scroll_by(timeline, notches * WHEEL_PIXELS);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_key(GtkWidget *area, GdkEventKey *event, TimelinePanel *timeline)
{
    Editor *editor = timeline->editor;
    guint key = event->keyval;
    int later = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int lower = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    int ticks = (key == GDK_KEY_period) - (key == GDK_KEY_comma);

    if (later == 0 && lower == 0 && ticks == 0 && key != GDK_KEY_Escape) {
        return GDK_EVENT_PROPAGATE;
    }
    if (editor->dragging) {
        return GDK_EVENT_STOP;
    }
    if (key == GDK_KEY_Escape) {
        terrain_action_select(editor);
        document_select_none(editor->document);
    } else if (ticks == 0 && g_hash_table_size(editor->document->selection) != 0) {
        edit_move(editor->document, later * editor->snap, lower);
    } else {
        editor_seek(editor,
                    editor->cursor + later * editor->snap + (double)ticks / TICKS_PER_SECOND);
        return GDK_EVENT_STOP;
    }
    editor_changed(editor);
    return GDK_EVENT_STOP;
}

static void destroy(void *data)
{
    TimelinePanel *timeline = data;

    cairo_surface_destroy(timeline->picture);
    g_array_unref(timeline->chart.markers);
    g_object_unref(timeline->chart.layout);
    g_free(timeline);
}

GtkWidget *timeline_create(Editor *editor)
{
    TimelinePanel *timeline = editor->timeline = g_new0(TimelinePanel, 1);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "can-focus", TRUE, "expand", TRUE,
                                   "height-request", LEAST_HEIGHT, NULL);

    timeline->editor = editor;
    timeline->area = area;
    timeline->scroll = gtk_adjustment_new(0, 0, 1, 1, 1, 1);
    timeline->chart = (Chart){editor, paint_layout(gtk_widget_get_pango_context(area)), .zoom = 1,
                              .markers = g_array_new(FALSE, FALSE, sizeof(Marker))};
    gtk_widget_add_events(area, GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
    timeline_drag_connect(timeline);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), timeline);
    g_signal_connect(area, "size-allocate", G_CALLBACK(on_size), timeline);
    g_signal_connect(area, "scroll-event", G_CALLBACK(on_wheel), timeline);
    g_signal_connect(area, "key-press-event", G_CALLBACK(on_key), timeline);
    g_signal_connect(timeline->scroll, "value-changed", G_CALLBACK(on_scrollbar), timeline);
    gtk_container_add(GTK_CONTAINER(column), area);
    gtk_container_add(GTK_CONTAINER(column),
                      gtk_scrollbar_new(GTK_ORIENTATION_HORIZONTAL, timeline->scroll));
    widget_own(column, timeline, destroy);
    return column;
}
