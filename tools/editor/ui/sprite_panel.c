/* sprite_panel.c: a canvas for the level's own sprites, with their frames in a strip below. */
#include "tools/editor/model/sprite_edits.h"
#include "tools/editor/ui/paint.h"
#include "tools/editor/ui/panels.h"

#include <math.h>
#include <string.h>

enum { STRIP_HEIGHT = 52, GAP = 6, GRID_SCALE_MIN = 5, NAMES_WIDTH = 170 };

typedef struct SpritePanel {
    Editor *editor;
    GtkWidget *names, *tools, *width, *height, *area;
    PangoLayout *layout;
    char *name; /* "" for none */
    SpriteSheet sheet;
    bool has_sheet;
    int frame;
    bool filling;
    bool drawing, ink;
    Point pen;
} SpritePanel;

/* The largest rectangle of whole pixels, in the middle of `room`. */
static Rect fit(const SpriteSheet *sheet, Rect room)
{
    double scale = fmin(room.width / sheet->width, room.height / sheet->height);

    scale = scale < 1 ? scale : floor(scale);
    return (Rect){floor(room.x + (room.width - sheet->width * scale) / 2),
                  floor(room.y + (room.height - sheet->height * scale) / 2), sheet->width * scale,
                  sheet->height * scale};
}

static Rect canvas_of(const SpritePanel *panel)
{
    return fit(&panel->sheet,
               (Rect){GAP, GAP, gtk_widget_get_allocated_width(panel->area) - 2 * GAP,
                      gtk_widget_get_allocated_height(panel->area) - STRIP_HEIGHT - 3 * GAP});
}

static Rect thumbnail_of(const SpritePanel *panel, int frame)
{
    double step = fmin(STRIP_HEIGHT + GAP, (gtk_widget_get_allocated_width(panel->area) - GAP) /
                                               (double)SPRITE_FRAME_MAX);
    return (Rect){GAP + frame * step,
                  gtk_widget_get_allocated_height(panel->area) - STRIP_HEIGHT - GAP, step - GAP,
                  STRIP_HEIGHT};
}

static void paint_pixels(cairo_t *cr, const SpriteSheet *sheet, int frame, Rect rect, double alpha)
{
    double scale = rect.width / sheet->width;
    double side = scale - (scale >= GRID_SCALE_MIN);

    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            if (frame < 0 || sheet->pixels[frame][y][x]) {
                cairo_rectangle(cr, rect.x + x * scale, rect.y + y * scale, side, side);
            }
        }
    }
    paint_colour(cr, frame < 0 ? COLOUR_RULER : COLOUR_ENEMY, alpha);
    cairo_fill(cr);
}

static gboolean on_draw(GtkWidget *area, cairo_t *cr, SpritePanel *panel)
{
    const SpriteSheet *sheet = &panel->sheet;
    Rect all = {0, 0, gtk_widget_get_allocated_width(area), gtk_widget_get_allocated_height(area)};

    paint_fill(cr, all, COLOUR_BACKDROP, 1);
    if (!panel->has_sheet) {
        const char *hint = panel->name[0] != '\0'
                               ? "Its frames have errors. See the problems."
                               : "This level has no sprites of its own yet. To start from a "
                                 "shipped one, give the new one its name.";
        paint_colour(cr, COLOUR_TEXT, 0.6);
        paint_text(cr, panel->layout, (all.width - paint_text_width(panel->layout, hint)) / 2,
                   all.height / 2, hint);
        return GDK_EVENT_STOP;
    }
    paint_pixels(cr, sheet, -1, canvas_of(panel), 1); /* every cell */
    if (panel->frame > 0) {
        paint_pixels(cr, sheet, panel->frame - 1, canvas_of(panel), 0.15);
    }
    paint_pixels(cr, sheet, panel->frame, canvas_of(panel), 1);
    for (int frame = 0; frame < sheet->frame_count; frame++) {
        Rect box = thumbnail_of(panel, frame);
        paint_pixels(cr, sheet, frame,
                     fit(sheet, (Rect){box.x + 4, box.y + 4, box.width - 8, box.height - 8}), 1);
        paint_colour(cr, frame == panel->frame ? COLOUR_SELECTED : COLOUR_BEZEL, 1);
        paint_outline(cr, box);
    }
    return GDK_EVENT_STOP;
}

static Point pixel_under(const SpritePanel *panel, double x, double y)
{
    Rect canvas = canvas_of(panel);
    double scale = canvas.width / panel->sheet.width;
    return (Point){(int)floor((x - canvas.x) / scale), (int)floor((y - canvas.y) / scale)};
}

/* A stroke is one step: it stays in the sheet until it ends. */
static void draw_to(SpritePanel *panel, Point to)
{
    sprite_sheet_draw_line(&panel->sheet, panel->frame, panel->pen, to, panel->ink);
    panel->pen = to;
    gtk_widget_queue_draw(panel->area);
}

static gboolean on_press(GtkWidget *area, GdkEventButton *event, SpritePanel *panel)
{
    Rect pointer = {event->x, event->y, 1, 1};

    editor_take_focus(panel->editor);
    if (event->type != GDK_BUTTON_PRESS || panel->editor->dragging || !panel->has_sheet) {
        return GDK_EVENT_STOP;
    }
    for (int frame = 0; frame < panel->sheet.frame_count; frame++) {
        panel->frame = rects_overlap(thumbnail_of(panel, frame), pointer) ? frame : panel->frame;
    }
    if (rects_overlap(canvas_of(panel), pointer)) {
        editor_say(panel->editor, "The left button draws, and the right one erases.");
        panel->drawing = panel->editor->dragging = true;
        panel->ink = event->button == GDK_BUTTON_PRIMARY;
        panel->pen = pixel_under(panel, event->x, event->y);
        draw_to(panel, panel->pen);
    }
    gtk_widget_queue_draw(area);
    return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *area, GdkEventMotion *event, SpritePanel *panel)
{
    Point to = panel->drawing ? pixel_under(panel, event->x, event->y) : panel->pen;

    if (to.x != panel->pen.x || to.y != panel->pen.y) {
        draw_to(panel, to);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *area, GdkEvent *event, SpritePanel *panel)
{
    if (panel->drawing) {
        panel->drawing = false;
        sprite_sheet_write(&panel->sheet, panel->editor->document, panel->name);
        editor_drag_end(panel->editor);
    }
    return GDK_EVENT_STOP;
}

static void write_sheet(SpritePanel *panel)
{
    sprite_sheet_write(&panel->sheet, panel->editor->document, panel->name);
    editor_changed(panel->editor);
}

static void on_resized(GtkSpinButton *spin, SpritePanel *panel)
{
    if (!panel->filling && panel->has_sheet) {
        int *side = GTK_WIDGET(spin) == panel->width ? &panel->sheet.width : &panel->sheet.height;
        *side = gtk_spin_button_get_value_as_int(spin);
        write_sheet(panel);
    }
}

static void on_add_frame(GtkWidget *button, SpritePanel *panel)
{
    editor_take_focus(panel->editor);
    sprite_sheet_copy_frame(&panel->sheet, panel->frame++);
    write_sheet(panel);
}

static void on_remove_frame(GtkWidget *button, SpritePanel *panel)
{
    editor_take_focus(panel->editor);
    sprite_sheet_remove_frame(&panel->sheet, panel->frame);
    write_sheet(panel);
}

void sprite_panel_choose(SpritePanel *panel, const char *name)
{
    g_free(panel->name);
    panel->name = g_strdup(name != NULL ? name : "");
    panel->frame = 0;
}

static void on_chosen(GtkComboBox *names, SpritePanel *panel)
{
    if (!panel->filling) {
        sprite_panel_choose(panel, gtk_combo_box_get_active_id(names));
        sprite_panel_refresh(panel);
    }
}

static void list_names(SpritePanel *panel)
{
    const cJSON *sprites = member(panel->editor->document->level, "sprites");
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const cJSON *sprite = cJSON_IsObject(sprites) ? sprites->child : NULL; sprite != NULL;
         sprite = sprite->next) {
        if (cJSON_IsObject(sprite)) {
            g_ptr_array_add(names, sprite->string);
        }
    }
    widget_set_choices(panel->names, NULL, names);
    if (member(sprites, panel->name) == NULL) {
        sprite_panel_choose(panel, names->len != 0 ? names->pdata[0] : NULL);
    }
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(panel->names), panel->name);
}

/* Setting an equal value would take back what is being typed. */
static void show_side(GtkWidget *spin, int side)
{
    if (gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(spin)) != side) {
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), side);
    }
}

void sprite_panel_refresh(SpritePanel *panel)
{
    if (!window_shows(panel->editor, TAB_SPRITES) || panel->drawing) {
        return;
    }
    panel->filling = true;
    list_names(panel);
    panel->has_sheet = sprite_sheet_read(&panel->sheet, panel->editor->document, panel->name);
    panel->frame = max_int(min_int(panel->frame, panel->sheet.frame_count - 1), 0);
    show_side(panel->width, panel->sheet.width);
    show_side(panel->height, panel->sheet.height);
    gtk_widget_set_sensitive(panel->tools, panel->has_sheet);
    gtk_widget_queue_draw(panel->area);
    panel->filling = false;
}

static void add_button(SpritePanel *panel, GtkWidget *box, const char *label, const char *tip,
                       GCallback callback)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tip,
                                     "can-focus", FALSE, NULL);

    g_signal_connect(button, "clicked", callback, panel);
    gtk_container_add(GTK_CONTAINER(box), button);
}

static GtkWidget *add_side(SpritePanel *panel, const char *tip, int most)
{
    GtkWidget *spin = gtk_spin_button_new_with_range(1, most, 1);

    gtk_widget_set_tooltip_text(spin, tip);
    g_signal_connect(spin, "value-changed", G_CALLBACK(on_resized), panel);
    gtk_container_add(GTK_CONTAINER(panel->tools), spin);
    return spin;
}

static void destroy(void *data)
{
    SpritePanel *panel = data;

    g_object_unref(panel->layout);
    g_free(panel->name);
    g_free(panel);
}

GtkWidget *sprite_panel_create(Editor *editor)
{
    SpritePanel *panel = editor->sprites = g_new0(SpritePanel, 1);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *bar = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4), "inspector");
    GtkWidget *area = panel->area = gtk_drawing_area_new();

    panel->editor = editor;
    panel->layout = paint_layout(gtk_widget_get_pango_context(area));
    panel->names = g_object_new(GTK_TYPE_COMBO_BOX_TEXT, "width-request", NAMES_WIDTH,
                                "focus-on-click", FALSE, NULL);
    panel->tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    sprite_panel_choose(panel, NULL);
    gtk_container_add(GTK_CONTAINER(bar),
                      actions_create_button(editor, definitions_new_sprite, NULL));
    gtk_container_add(GTK_CONTAINER(bar), panel->names);
    panel->width = add_side(panel, "Width", GRID_WIDTH);
    gtk_container_add(GTK_CONTAINER(panel->tools), gtk_label_new("×"));
    panel->height = add_side(panel, "Height", GRID_HEIGHT);
    add_button(panel, panel->tools, "+ Frame", "Add a copy of this frame",
               G_CALLBACK(on_add_frame));
    add_button(panel, panel->tools, "− Frame", "Remove this frame", G_CALLBACK(on_remove_frame));
    gtk_container_add(GTK_CONTAINER(bar), panel->tools);
    gtk_container_add(GTK_CONTAINER(column), bar);
    gtk_box_pack_end(GTK_BOX(column), area, TRUE, TRUE, 0);
    gtk_widget_set_size_request(area, -1, 2 * STRIP_HEIGHT + 3 * GAP);
    gtk_widget_add_events(area,
                          GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON_MOTION_MASK);
    g_signal_connect(panel->names, "changed", G_CALLBACK(on_chosen), panel);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), panel);
    g_signal_connect(area, "button-press-event", G_CALLBACK(on_press), panel);
    g_signal_connect(area, "motion-notify-event", G_CALLBACK(on_motion), panel);
    g_signal_connect(area, "button-release-event", G_CALLBACK(on_release), panel);
    g_signal_connect(area, "grab-broken-event", G_CALLBACK(on_release), panel);
    widget_own(column, panel, destroy);
    return column;
}
