/* timeline_drag.c: what the mouse does on the timeline. */
#include "tools/editor/model/edits.h"
#include "tools/editor/ui/timeline_panel.h"

#include <math.h>

enum { DRAG_THRESHOLD = 4, EDGE_SCROLL_MS = 30, EDGE_SCROLL_PIXELS_MAX = 40 };

static int row_at(const Chart *chart, double y)
{
    return (int)floor((y - chart_field(chart).y) / chart_row_height(chart));
}

static double clock_at(const TimelinePanel *timeline, double x)
{
    const Editor *editor = timeline->editor;
    return editor_snapped(editor, axis_clock(editor->axis, chart_played(&timeline->chart, x)));
}

static Rect band_of(const TimelinePanel *timeline)
{
    const Drag *drag = &timeline->drag;
    double from_x = chart_x(&timeline->chart, drag->from_played);

    return (Rect){fmin(from_x, drag->x), fmin(drag->from_y, drag->y), fabs(drag->x - from_x),
                  fabs(drag->y - drag->from_y)};
}

static void begin_move(TimelinePanel *timeline, double clock)
{
    Editor *editor = timeline->editor;
    g_autoptr(GHashTable) moved = document_selected_with_held(editor->document);

    timeline->drag.kind = DRAG_MOVE;
    timeline->drag.clock = clock;
    timeline->drag.is_followed = editor_follows_drags(editor);
    /* A wait that is being dragged does not count in the time at which it lands. */
    timeline->drag.axis = axis_create(editor->items, moved);
    editor->holds_waits = true;
}

static void pick_up(TimelinePanel *timeline, const Marker *marker, bool adds)
{
    Editor *editor = timeline->editor;
    Drag *drag = &timeline->drag;
    const TimelineItem *item = chart_item(&timeline->chart, marker);
    Box open = playfield(&editor->analysis->level->stage.assets);
    cJSON *picked = timeline_item_selectable(item);
    bool was_selected = editor_has_selected(editor, item);

    if (!adds && !was_selected) {
        document_select_none(editor->document);
    }
    if (adds || !was_selected) {
        document_select(editor->document, picked, !was_selected);
    }
    if (adds && was_selected) {
        return;
    }
    begin_move(timeline, item->seconds);
    drag->lone_entry = adds ? NULL : picked;
    if (item->position != NULL) {
        int height = marker->sprite != NULL ? marker->sprite->height : 1;
        drag->rows_up = max_int(item->at.y - open.y, 0);
        drag->rows_down = max_int(open.y + open.height - height - item->at.y, 0);
        editor_say(editor,
                   "Drag to move; Shift keeps to one direction. Its path is in the preview.");
    }
}

static void apply_move(TimelinePanel *timeline)
{
    Editor *editor = timeline->editor;

    editor_drag_again(editor);
    edit_move(editor->document, timeline->drag.moved_seconds, timeline->drag.moved_rows);
    editor_changed(editor);
}

static void move(TimelinePanel *timeline)
{
    Editor *editor = timeline->editor;
    Drag *drag = &timeline->drag;
    double across = drag->x - chart_x(&timeline->chart, drag->from_played);
    double down = drag->y - drag->from_y;
    bool keeps_time =
        fabs(across) < DRAG_THRESHOLD ||
        (drag->shifted && fabs(across) < fabs(down) && drag->rows_up + drag->rows_down != 0);
    double played = axis_played(drag->axis, drag->clock) + across / timeline->chart.zoom;
    double seconds =
        keeps_time ? 0 : editor_snapped(editor, axis_clock(drag->axis, played)) - drag->clock;
    int rows =
        drag->shifted && !keeps_time ? 0 : (int)lround(down / chart_row_height(&timeline->chart));

    rows = max_int(-drag->rows_up, min_int(rows, drag->rows_down));
    if (seconds != drag->moved_seconds || rows != drag->moved_rows) {
        drag->moved_seconds = seconds;
        drag->moved_rows = rows;
        if (drag->is_followed) {
            apply_move(timeline);
        }
        editor_say(editor, "At %g s (%+g s). Escape cancels.", drag->clock + seconds, seconds);
    }
}

static void follow_pointer(TimelinePanel *timeline)
{
    Drag *drag = &timeline->drag;
    double across = drag->x - chart_x(&timeline->chart, drag->from_played);

    drag->has_moved |= hypot(across, drag->y - drag->from_y) >= DRAG_THRESHOLD;
    if (drag->kind == DRAG_SCRUB) {
        editor_seek(timeline->editor, chart_played(&timeline->chart, drag->x));
    } else if (drag->kind == DRAG_MOVE && drag->has_moved) {
        move(timeline);
    } else if (drag->kind == DRAG_PAINT &&
               terrain_continue(timeline->editor->terrain, &timeline->chart, drag->x, drag->y)) {
        timeline_refresh(timeline);
    }
    gtk_widget_queue_draw(timeline->area);
}

static gboolean scroll_at_edge(void *data)
{
    TimelinePanel *timeline = data;
    double x = timeline->drag.x;
    double past = x - fmax(CHART_MARGIN, fmin(x, timeline->chart.width - CHART_MARGIN));

    if (past != 0 && timeline->drag.has_moved) {
        timeline_scroll_by(timeline,
                           fmax(-EDGE_SCROLL_PIXELS_MAX, fmin(past, EDGE_SCROLL_PIXELS_MAX)));
        follow_pointer(timeline);
    }
    return G_SOURCE_CONTINUE;
}

static void end_drag(TimelinePanel *timeline)
{
    if (timeline->drag.axis != NULL) {
        g_array_unref(timeline->drag.axis);
    }
    if (timeline->edge_scroller != 0) {
        g_source_remove(timeline->edge_scroller);
    }
    timeline->edge_scroller = 0;
    timeline->drag = (Drag){.x = timeline->drag.x, .y = timeline->drag.y};
    editor_drag_end(timeline->editor);
}

static gboolean on_press(GtkWidget *area, GdkEventButton *event, TimelinePanel *timeline)
{
    Editor *editor = timeline->editor;
    Drag *drag = &timeline->drag;
    bool adds = (event->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
    bool scrubs = event->y < RULER_HEIGHT || event->y > timeline->chart.height - CURVE_HEIGHT;
    bool paints = terrain_has_brush(editor->terrain) &&
                  event->y >= chart_field(&timeline->chart).y && !scrubs;

    if (event->button != GDK_BUTTON_PRIMARY && !(paints && event->button == GDK_BUTTON_SECONDARY)) {
        return GDK_EVENT_PROPAGATE;
    }
    editor_take_focus(editor);
    const Marker *marker = chart_marker_at(timeline_chart(timeline), event->x, event->y);
    /* A double click is reported after its second press. */
    if (event->type != GDK_BUTTON_PRESS || editor->dragging) {
        if (event->type != GDK_BUTTON_PRESS && marker != NULL && !paints) {
            editor_seek(editor, chart_item(&timeline->chart, marker)->played);
        }
        return GDK_EVENT_STOP;
    }
    *drag = (Drag){.from_played = chart_played(&timeline->chart, event->x),
                   .from_y = event->y,
                   .x = event->x,
                   .y = event->y,
                   .shifted = adds,
                   .button = event->button};
    if (event->y < RULER_HEIGHT && (event->state & GDK_SHIFT_MASK)) {
        editor_select_from(editor, drag->from_played);
        begin_move(timeline, clock_at(timeline, event->x));
    } else if (paints) {
        drag->kind =
            terrain_begin(editor->terrain, &timeline->chart, event) ? DRAG_PAINT : DRAG_NONE;
        follow_pointer(timeline);
    } else if (scrubs) {
        drag->kind = DRAG_SCRUB;
        editor_play(editor, false);
        follow_pointer(timeline);
    } else if (marker != NULL) {
        pick_up(timeline, marker, adds);
    } else {
        drag->kind = DRAG_BAND;
    }
    /* A stroke needs every motion, and a move only the last of each frame. */
    gdk_window_set_event_compression(gtk_widget_get_window(area), drag->kind != DRAG_PAINT);
    if (drag->kind != DRAG_NONE) {
        editor->dragging = true;
        timeline->edge_scroller = g_timeout_add(EDGE_SCROLL_MS, scroll_at_edge, timeline);
    }
    editor_changed(editor);
    return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *area, GdkEventMotion *event, TimelinePanel *timeline)
{
    timeline->drag.x = event->x;
    timeline->drag.y = event->y;
    if (timeline->drag.kind == DRAG_MOVE) {
        timeline->drag.shifted = (event->state & GDK_SHIFT_MASK) != 0;
    }
    timeline->has_pointer = true;
    if (timeline->drag.kind != DRAG_NONE || terrain_has_brush(timeline->editor->terrain)) {
        follow_pointer(timeline);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_leave(GtkWidget *area, GdkEvent *event, TimelinePanel *timeline)
{
    timeline->has_pointer = false;
    gtk_widget_queue_draw(area);
    return GDK_EVENT_PROPAGATE;
}

static void select_in_band(TimelinePanel *timeline)
{
    Editor *editor = timeline->editor;
    const Chart *chart = timeline_chart(timeline);
    Rect band = band_of(timeline);

    for (guint i = 0; i < chart->markers->len; i++) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        if (rects_overlap(band, marker->rect)) {
            document_select(editor->document, chart_item(chart, marker)->level_entry, true);
        }
    }
    /* Those that have scrolled out of sight have no marker, nor have all in a crowd. */
    FOR_EACH_TIMELINE_ITEM (item, editor->items) {
        Rect rect = chart_icon(chart, NULL, item->played, item->at.y);
        rect.y = item->position != NULL ? rect.y : RULER_HEIGHT + CHIP_HEIGHT;
        if ((rect.x < 0 || rect.x > chart->width || chart->is_crowded) &&
            rects_overlap(band, rect)) {
            document_select(editor->document, item->level_entry, true);
        }
    }
}

static gboolean on_release(GtkWidget *area, GdkEventButton *event, TimelinePanel *timeline)
{
    Editor *editor = timeline->editor;
    Drag *drag = &timeline->drag;

    if (event->button != drag->button || drag->kind == DRAG_NONE) {
        return GDK_EVENT_PROPAGATE;
    }
    if (drag->kind == DRAG_PAINT) {
        terrain_end(editor->terrain, true);
    } else if (drag->kind == DRAG_MOVE && drag->has_moved && !drag->is_followed) {
        edit_move(editor->document, drag->moved_seconds, drag->moved_rows);
    }
    if (drag->kind == DRAG_BAND && !drag->shifted) {
        document_select_none(editor->document);
    }
    if (drag->kind == DRAG_BAND && drag->has_moved) {
        select_in_band(timeline);
    } else if (drag->kind == DRAG_BAND) {
        editor_seek(editor, drag->from_played);
    } else if (!drag->has_moved && drag->lone_entry != NULL) {
        document_select_none(editor->document);
        document_select(editor->document, drag->lone_entry, true);
    }
    end_drag(timeline);
    return GDK_EVENT_STOP;
}

/* Escape, or another program taking the pointer. */
static gboolean on_interruption(GtkWidget *area, GdkEvent *event, TimelinePanel *timeline)
{
    bool cancels = event->type != GDK_KEY_PRESS || event->key.keyval == GDK_KEY_Escape;

    if (!cancels || timeline->drag.kind == DRAG_NONE) {
        return GDK_EVENT_PROPAGATE;
    }
    if (timeline->drag.kind == DRAG_PAINT) {
        terrain_end(timeline->editor->terrain, false);
    } else if (timeline->editor->drag_origin != NULL) {
        editor_drag_again(timeline->editor);
    }
    end_drag(timeline);
    return GDK_EVENT_STOP;
}

static gboolean on_drag_over(GtkWidget *area, GdkDragContext *context, int x, int y, guint time,
                             TimelinePanel *timeline)
{
    const ItemTemplate *item_template = palette_panel_dragged(context);

    if (item_template != NULL) {
        timeline->drag = (Drag){DRAG_DROP, .x = x, .y = y, .item_template = item_template};
        editor_say(timeline->editor, "%s at %g s", item_template->name, clock_at(timeline, x));
        gdk_drag_status(context, GDK_ACTION_COPY, time);
        gtk_widget_queue_draw(area);
    }
    return item_template != NULL;
}

static void on_drag_away(GtkWidget *area, GdkDragContext *context, guint time,
                         TimelinePanel *timeline)
{
    timeline->drag = (Drag){0};
    gtk_widget_queue_draw(area);
}

static gboolean on_drop(GtkWidget *area, GdkDragContext *context, int x, int y, guint time,
                        TimelinePanel *timeline)
{
    const ItemTemplate *item_template = palette_panel_dragged(context);

    if (item_template != NULL) {
        Editor *editor = timeline->editor;
        double clock = clock_at(timeline, x);
        editor_seek(editor, axis_played(editor->axis,
                                        clock)); /* so that playing the preview shows it arrive */
        palette_panel_add(editor->palette, item_template, clock, row_at(&timeline->chart, y));
    }
    gtk_drag_finish(context, item_template != NULL, FALSE, time);
    return TRUE;
}

static gboolean on_tooltip(GtkWidget *area, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                           TimelinePanel *timeline)
{
    const Marker *marker = by_keyboard || timeline->drag.kind != DRAG_NONE
                               ? NULL
                               : chart_marker_at(timeline_chart(timeline), x, y);

    if (marker == NULL) {
        return FALSE;
    }
    const TimelineItem *item = chart_item(&timeline->chart, marker);
    const char *comment = member_text(item->level_entry, "comment", "");
    g_autofree char *text = g_strdup_printf(
        "%s at %g s%s%s", item->name[0] != '\0' ? item->name : member_text(item->json, "type", "?"),
        item->seconds, comment[0] != '\0' ? "\n" : "", comment);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

/* Where the selection will land, in a level that does not follow the drag. */
static void paint_landing(const TimelinePanel *timeline, cairo_t *cr)
{
    const Drag *drag = &timeline->drag;
    const Chart *chart = &timeline->chart;
    double seconds = axis_played(drag->axis, drag->clock + drag->moved_seconds) -
                     axis_played(drag->axis, drag->clock);

    paint_colour(cr, COLOUR_SELECTED, 0.8);
    for (guint i = 0; i < chart->markers->len; i++) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        if (editor_has_selected(timeline->editor, chart_item(chart, marker))) {
            Rect rect = marker->rect;
            rect.x += seconds * chart->zoom;
            rect.y += marker->label == NULL ? drag->moved_rows * chart_row_height(chart) : 0;
            paint_outline(cr, rect);
        }
    }
}

void timeline_drag_paint(TimelinePanel *timeline, cairo_t *cr)
{
    const Drag *drag = &timeline->drag;
    const Chart *chart = &timeline->chart;

    if (terrain_has_brush(timeline->editor->terrain) && timeline->has_pointer) {
        terrain_paint_pointer(timeline->editor->terrain, chart, cr, drag->x, drag->y);
    }
    if (drag->kind == DRAG_MOVE && drag->has_moved && !drag->is_followed) {
        paint_landing(timeline, cr);
    } else if (drag->kind == DRAG_BAND && drag->has_moved) {
        paint_fill(cr, band_of(timeline), COLOUR_SELECTED, 0.1);
        paint_colour(cr, COLOUR_SELECTED, 0.7);
        paint_outline(cr, band_of(timeline));
    } else if (drag->kind == DRAG_DROP) {
        const Sprite *sprite = drag->item_template->sprite;
        double played = axis_played(timeline->editor->axis, clock_at(timeline, drag->x));
        paint_fill(cr, (Rect){chart_x(chart, played), 0, 1, chart->height}, COLOUR_SELECTED, 0.6);
        if (sprite != NULL) {
            Rect rect =
                chart_icon(chart, sprite, played, row_at(chart, drag->y) - sprite->height / 2);
            paint_colour(cr, COLOUR_SELECTED, 1);
            paint_sprite(cr, sprite, rect.x, rect.y, rect.width / sprite->width);
        }
    }
}

void timeline_drag_connect(TimelinePanel *timeline)
{
    GtkWidget *area = timeline->area;

    gtk_widget_add_events(area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                    GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
    gtk_widget_set_has_tooltip(area, TRUE);
    palette_panel_accept_drops(area);
    g_signal_connect(area, "button-press-event", G_CALLBACK(on_press), timeline);
    g_signal_connect(area, "motion-notify-event", G_CALLBACK(on_motion), timeline);
    g_signal_connect(area, "button-release-event", G_CALLBACK(on_release), timeline);
    g_signal_connect(area, "leave-notify-event", G_CALLBACK(on_leave), timeline);
    g_signal_connect(area, "key-press-event", G_CALLBACK(on_interruption), timeline);
    g_signal_connect(area, "grab-broken-event", G_CALLBACK(on_interruption), timeline);
    g_signal_connect(area, "drag-motion", G_CALLBACK(on_drag_over), timeline);
    g_signal_connect(area, "drag-leave", G_CALLBACK(on_drag_away), timeline);
    g_signal_connect(area, "drag-drop", G_CALLBACK(on_drop), timeline);
    g_signal_connect(area, "query-tooltip", G_CALLBACK(on_tooltip), timeline);
}
