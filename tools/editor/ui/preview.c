/* preview.c: the game's frame at the cursor, with the selection's paths on it to drag. */
#include "tools/editor/model/edits.h"
#include "tools/editor/ui/paint.h"
#include "tools/editor/ui/panels.h"

#include <math.h>

enum {
    /* In grid pixels. Enemies begin, and paths end, off the screen. */
    MARGIN_X = 14,
    MARGIN_Y = 6,
    HANDLE_RADIUS = 5,
    PICK_RADIUS = 10,
    ITEMS_SHOWN_MAX = 32,
    TRAIL_TICKS = 20 * TICKS_PER_SECOND,
    TRAIL_STEP_TICKS = 3,
};

/* A point of a selected item's path, drawn at the middle of its sprite. */
typedef struct Handle {
    Waypoint waypoint;
    Point at;
    const Sprite *sprite;
    double x, y;
} Handle;

typedef struct Preview {
    Editor *editor;
    GtkWidget *area;
    PangoLayout *layout;
    bool holds_ship, holds_handle;
    Handle held; /* with the place where it was picked up in `x` and `y` */
    Point held_to;
} Preview;

typedef struct PreviewArea {
    double x, y, scale;
    double width, height; /* of the whole panel */
} PreviewArea;

static PreviewArea screen_of(const Preview *preview)
{
    double width = gtk_widget_get_allocated_width(preview->area);
    double height = gtk_widget_get_allocated_height(preview->area);
    double scale = fmax(
        floor(fmin(width / (GRID_WIDTH + 2 * MARGIN_X), height / (GRID_HEIGHT + 2 * MARGIN_Y))), 1);

    return (PreviewArea){floor((width - GRID_WIDTH * scale) / 2),
                         floor((height - GRID_HEIGHT * scale) / 2), scale, width, height};
}

/* One that lies beyond the panel stays within reach, at its edge. */
static Handle handle_at(PreviewArea screen, Waypoint waypoint, Point at, const Sprite *sprite)
{
    double x = screen.x + (at.x + sprite->width / 2.0) * screen.scale;
    double y = screen.y + (at.y + sprite->height / 2.0) * screen.scale;

    return (Handle){waypoint, at, sprite,
                    fmax(HANDLE_RADIUS, fmin(x, screen.width - HANDLE_RADIUS)),
                    fmax(HANDLE_RADIUS, fmin(y, screen.height - HANDLE_RADIUS))};
}

static GArray *list_handles(const Preview *preview)
{
    const Editor *editor = preview->editor;
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(Handle));
    FileUnits field = level_json_field(editor->document->level);
    PreviewArea screen = screen_of(preview);
    int shown = 0;

    for (guint i = 0; i < editor->items->len && shown < ITEMS_SHOWN_MAX; i++) {
        const TimelineItem *item = &g_array_index(editor->items, TimelineItem, i);
        const Sprite *sprite = !item->is_copy && editor_has_selected(editor, item)
                                   ? analysis_sprite(editor->analysis, item)
                                   : NULL;
        if (sprite == NULL) {
            continue;
        }
        const cJSON *path = member(item->json, "path");
        const cJSON *point = NULL;
        Handle handle = handle_at(screen, (Waypoint){i, 0}, item->at, sprite);

        g_array_append_val(handles, handle);
        cJSON_ArrayForEach (point, path) {
            handle = handle_at(screen, (Waypoint){i, handle.waypoint.index + 1},
                               point_read(point, field), sprite);
            g_array_append_val(handles, handle);
        }
        shown++;
    }
    for (guint i = 0; preview->holds_handle && i < handles->len; i++) {
        Handle *handle = &g_array_index(handles, Handle, i);
        if (handle->waypoint.item == preview->held.waypoint.item &&
            handle->waypoint.index == preview->held.waypoint.index) {
            *handle = handle_at(screen, handle->waypoint, preview->held_to, handle->sprite);
        }
    }
    return handles;
}

static void paint_frame(const Preview *preview, cairo_t *cr, PreviewArea screen)
{
    const Editor *editor = preview->editor;
    Tick tick = (Tick)lround(fmin(editor->cursor, editor_length(editor)) * TICKS_PER_SECOND);

    paint_screen(cr, preview_player_show(editor->analysis->preview_player, tick), screen.x,
                 screen.y, screen.scale);
    if (editor->stand_ins.has_ship) {
        paint_stand_in(cr, &editor->analysis->level->stage.assets, editor->stand_ins.ship, screen.x,
                       screen.y, screen.scale);
    }
}

static const TimelineItem *item_of(const Preview *preview, const Handle *handle)
{
    return &g_array_index(preview->editor->items, TimelineItem, handle->waypoint.item);
}

/* Dots at equal times along the courses that the simulation gave. A behaviour may change them. */
static void paint_trails(const Preview *preview, cairo_t *cr, PreviewArea screen,
                         const Handle *start)
{
    const Analysis *analysis = preview->editor->analysis;
    const Assets *assets = &analysis->level->stage.assets;
    g_autoptr(GPtrArray) motions = analysis_motions(analysis, item_of(preview, start));

    for (guint i = 0; i < motions->len; i++) {
        const Motion *motion = motions->pdata[i];
        if (motions->len > 1) {
            paint_colour(cr, COLOUR_PATH, 0.45);
            paint_sprite(cr, start->sprite, screen.x + motion->x * screen.scale,
                         screen.y + motion->y * screen.scale, screen.scale);
        }
        for (Tick age = 0; age < TRAIL_TICKS; age += TRAIL_STEP_TICKS) {
            Point at = motion_at(motion, assets, motion->start + age);
            cairo_rectangle(
                cr, round(screen.x + (at.x + start->sprite->width / 2.0) * screen.scale) - 1,
                round(screen.y + (at.y + start->sprite->height / 2.0) * screen.scale) - 1, 2, 2);
        }
        paint_colour(cr, COLOUR_PATH, i == 0 ? 0.9 : 0.5);
        cairo_fill(cr);
    }
}

static void paint_handles(const Preview *preview, cairo_t *cr, PreviewArea screen,
                          const GArray *handles)
{
    const Handle *all = (const Handle *)(void *)handles->data;

    cairo_set_line_width(cr, 2);
    for (guint i = 0; i < handles->len; i++) {
        paint_colour(cr, COLOUR_PATH, 0.75);
        if (all[i].waypoint.index == 0) {
            paint_sprite(cr, all[i].sprite, screen.x + all[i].at.x * screen.scale,
                         screen.y + all[i].at.y * screen.scale, screen.scale);
            paint_trails(preview, cr, screen, &all[i]);
        } else {
            /* A curve is shown by its trail, and its legs only take clicks. */
            bool is_curved = cJSON_IsTrue(member(item_of(preview, &all[i])->json, "curved"));
            paint_colour(cr, COLOUR_PATH, is_curved ? 0.15 : 0.75);
            cairo_move_to(cr, all[i - 1].x, all[i - 1].y);
            cairo_line_to(cr, all[i].x, all[i].y);
            cairo_stroke(cr);
        }
    }
    for (guint i = 0; i < handles->len; i++) {
        cairo_arc(cr, all[i].x, all[i].y, HANDLE_RADIUS, 0, 2 * G_PI);
        paint_colour(cr, 0xFFFFFF, 1);
        cairo_fill_preserve(cr);
        paint_colour(cr, COLOUR_PATH, 1);
        cairo_stroke(cr);
    }
}

static bool is_on_ship(const Editor *editor, PreviewArea screen, double x, double y)
{
    const Assets *assets = &editor->analysis->level->stage.assets;
    const Sprite *ship = &assets->sprites[assets->ship];

    return editor->stand_ins.has_ship &&
           fabs((x - screen.x) / screen.scale - editor->stand_ins.ship.x) <= ship->width / 2.0 &&
           fabs((y - screen.y) / screen.scale - editor->stand_ins.ship.y) <= ship->height / 2.0;
}

static gboolean on_draw(GtkWidget *area, cairo_t *cr, Preview *preview)
{
    static const char hint[] =
        "Click to add a point to the path, drag to move one, right-click to remove one";
    PreviewArea screen = screen_of(preview);
    g_autoptr(GArray) handles = list_handles(preview);

    paint_fill(cr, (Rect){0, 0, screen.width, screen.height}, COLOUR_BACKDROP, 1);
    paint_frame(preview, cr, screen);
    if (handles->len != 0) {
        paint_colour(cr, COLOUR_TEXT, 0.5);
        paint_text(cr, preview->layout,
                   (screen.width - paint_text_width(preview->layout, hint)) / 2, screen.height - 20,
                   hint);
        paint_handles(preview, cr, screen, handles);
    }
    return GDK_EVENT_STOP;
}

static const Handle *nearest_handle(const GArray *handles, double x, double y, double reach)
{
    const Handle *nearest = NULL;

    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (hypot(handle->x - x, handle->y - y) <= reach) {
            reach = hypot(handle->x - x, handle->y - y);
            nearest = handle;
        }
    }
    return nearest;
}

static bool is_on_leg(const Handle *from, const Handle *to, double x, double y)
{
    double length = hypot(to->x - from->x, to->y - from->y);
    double along = ((x - from->x) * (to->x - from->x) + (y - from->y) * (to->y - from->y)) / length;
    double aside = ((x - from->x) * (to->y - from->y) - (y - from->y) * (to->x - from->x)) / length;
    return along > 0 && along < length && fabs(aside) < HANDLE_RADIUS;
}

/* Within the leg that was clicked, or else at the end of the nearest item's path. */
static Waypoint place_for_new(const GArray *handles, const Handle *nearest, double x, double y)
{
    const Handle *all = (const Handle *)(void *)handles->data;
    Waypoint end = {nearest->waypoint.item, 1};

    for (guint i = 1; i < handles->len; i++) {
        if (all[i].waypoint.index > 0 && is_on_leg(&all[i - 1], &all[i], x, y)) {
            return all[i].waypoint;
        }
        end.index += all[i].waypoint.item == end.item && all[i].waypoint.index > 0;
    }
    return end;
}

static Point point_under(PreviewArea screen, const Sprite *sprite, double x, double y)
{
    return (Point){(int)lround((x - screen.x) / screen.scale - sprite->width / 2.0),
                   (int)lround((y - screen.y) / screen.scale - sprite->height / 2.0)};
}

static gboolean on_press(GtkWidget *area, GdkEventButton *event, Preview *preview)
{
    Editor *editor = preview->editor;

    if (event->type != GDK_BUTTON_PRESS || editor->dragging) {
        return GDK_EVENT_STOP;
    }
    editor_take_focus(editor);
    g_autoptr(GArray) handles = list_handles(preview);
    const Handle *picked = nearest_handle(handles, event->x, event->y, PICK_RADIUS);
    const Handle *nearest = nearest_handle(handles, event->x, event->y, INFINITY);

    if (picked != NULL && event->button == GDK_BUTTON_SECONDARY) {
        edit_remove_waypoint(editor->document, picked->waypoint);
    } else if (picked != NULL && event->button == GDK_BUTTON_PRIMARY) {
        preview->held = *picked;
        preview->holds_handle = editor->dragging = true;
    } else if (event->button == GDK_BUTTON_PRIMARY &&
               is_on_ship(editor, screen_of(preview), event->x, event->y)) {
        preview->held.at = editor->stand_ins.ship;
        preview->holds_ship = true;
    } else if (nearest != NULL && event->button == GDK_BUTTON_PRIMARY) {
        preview->held = *nearest;
        preview->held.waypoint = place_for_new(handles, nearest, event->x, event->y);
        preview->held.at = point_under(screen_of(preview), nearest->sprite, event->x, event->y);
        preview->holds_handle = editor->dragging =
            edit_add_waypoint(editor->document, preview->held.waypoint, preview->held.at);
    }
    preview->held_to = preview->held.at;
    preview->held.x = event->x;
    preview->held.y = event->y;
    editor_changed(editor);
    return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *area, GdkEventMotion *event, Preview *preview)
{
    Editor *editor = preview->editor;
    const Handle *held = &preview->held;
    double scale = screen_of(preview).scale;
    Point to = {held->at.x + (int)lround((event->x - held->x) / scale),
                held->at.y + (int)lround((event->y - held->y) / scale)};

    if (to.x == preview->held_to.x && to.y == preview->held_to.y) {
        return GDK_EVENT_STOP;
    }
    preview->held_to = to;
    gtk_widget_queue_draw(area);
    if (preview->holds_handle && editor_follows_drags(editor)) {
        editor_drag_again(editor);
        edit_move_waypoint(editor->document, held->waypoint, to);
        editor_changed(editor);
    } else if (preview->holds_ship) {
        editor->stand_ins.ship =
            (Point){clamp_int(to.x, 0, GRID_WIDTH - 1), clamp_int(to.y, 0, GRID_HEIGHT - 1)};
        editor_reanalyse(editor);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *area, GdkEvent *event, Preview *preview)
{
    preview->holds_ship = false;
    if (preview->holds_handle) {
        preview->holds_handle = false;
        /* If the level has followed the drag, this changes nothing. */
        edit_move_waypoint(preview->editor->document, preview->held.waypoint, preview->held_to);
        editor_drag_end(preview->editor);
    }
    return GDK_EVENT_STOP;
}

void preview_refresh(Preview *preview)
{
    gtk_widget_queue_draw(preview->area);
}

static void destroy(void *preview)
{
    g_object_unref(((Preview *)preview)->layout);
    g_free(preview);
}

GtkWidget *preview_create(Editor *editor)
{
    Preview *preview = editor->preview = g_new(Preview, 1);
    GtkWidget *area = gtk_drawing_area_new();

    *preview = (Preview){editor, area, .layout = paint_layout(gtk_widget_get_pango_context(area))};
    gtk_widget_set_size_request(area, 2 * (GRID_WIDTH + 2 * MARGIN_X),
                                2 * (GRID_HEIGHT + 2 * MARGIN_Y));
    gtk_widget_add_events(area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                    GDK_BUTTON1_MOTION_MASK);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), preview);
    g_signal_connect(area, "button-press-event", G_CALLBACK(on_press), preview);
    g_signal_connect(area, "motion-notify-event", G_CALLBACK(on_motion), preview);
    g_signal_connect(area, "button-release-event", G_CALLBACK(on_release), preview);
    g_signal_connect(area, "grab-broken-event", G_CALLBACK(on_release), preview);
    widget_own(area, preview, destroy);
    return area;
}
