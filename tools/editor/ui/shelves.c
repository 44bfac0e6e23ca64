/* shelves.c: the palette. A stencil is dragged to the timeline, or clicked to land at the cursor.
 */
#include "tools/editor/ui/paint.h"
#include "tools/editor/ui/panels.h"

#include <math.h>
#include <string.h>

enum { ICON_WIDTH = 44, ICON_HEIGHT = 22 };

typedef struct Shelves {
    Editor *editor;
    GtkWidget *boxes[SHELF_COUNT];
    Level *level; /* that the stencils point into */
    GArray *stencils;
} Shelves;

static const GtkTargetEntry stencil_target = {"crownfire/stencil", GTK_TARGET_SAME_APP, 0};

static const Stencil *stencil_of(const GtkWidget *widget)
{
    return widget == NULL ? NULL : g_object_get_data(G_OBJECT(widget), "stencil");
}

void shelves_accept_drops(GtkWidget *target)
{
    gtk_drag_dest_set(target, 0, &stencil_target, 1, GDK_ACTION_COPY);
}

const Stencil *shelves_dragged(GdkDragContext *drag)
{
    return stencil_of(gtk_drag_get_source_widget(drag));
}

void shelves_stamp(Shelves *shelves, const Stencil *stencil, double clock, int row)
{
    Editor *editor = shelves->editor;

    editor_take_focus(editor);
    const char *refusal =
        stencil_stamp(stencil, &editor->study->level->stage, editor->document, clock, row);
    if (refusal != NULL) {
        editor_say(editor, "%s", refusal);
    } else {
        editor_say(editor, "Added %s at %g s.", stencil->name, clock);
    }
    editor_changed(editor);
}

static void on_click(GtkWidget *button, Shelves *shelves)
{
    const Editor *editor = shelves->editor;
    shelves_stamp(shelves, stencil_of(button),
                  editor_snapped(editor, axis_clock(editor->axis, editor->cursor)),
                  GRID_HEIGHT / 2);
}

/* The timeline shows where it will land, so the pointer carries nothing in the way of that. */
static void on_drag_begin(GtkWidget *button, GdkDragContext *drag, Shelves *shelves)
{
    GtkWidget *label = gtk_label_new(stencil_of(button)->name);

    gtk_widget_show(label);
    gtk_drag_set_icon_widget(drag, label, -18, -22);
}

static gboolean on_draw_icon(GtkWidget *icon, cairo_t *cr, const Stencil *stencil)
{
    const Sprite *sprite = stencil->sprite;
    double room = fmin((double)ICON_WIDTH / sprite->width, (double)ICON_HEIGHT / sprite->height);
    double scale = room < 1 ? room : fmin(floor(room), 3);

    paint_colour(cr,
                 stencil->shelf == SHELF_POWER_UPS     ? COLOUR_POWER_UP
                 : stencil->kind == COMMAND_SPAWN_BOSS ? COLOUR_BOSS
                                                       : COLOUR_ENEMY,
                 1);
    paint_sprite(cr, sprite, (gtk_widget_get_allocated_width(icon) - sprite->width * scale) / 2,
                 (ICON_HEIGHT - sprite->height * scale) / 2, scale);
    return GDK_EVENT_STOP;
}

static GtkWidget *create_button(Shelves *shelves, Stencil *stencil)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "focus-on-click", FALSE, NULL);
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *label = gtk_label_new(stencil->name);
    g_autofree char *tip = g_strdup_printf("%s: %s", stencil->name, stencil->help);

    if (stencil->sprite != NULL) {
        GtkWidget *icon = gtk_drawing_area_new();
        gtk_widget_set_size_request(icon, ICON_WIDTH, ICON_HEIGHT);
        g_signal_connect(icon, "draw", G_CALLBACK(on_draw_icon), stencil);
        gtk_container_add(GTK_CONTAINER(face), icon);
        gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
        g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 7, NULL);
    }
    gtk_box_pack_end(GTK_BOX(face), label, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(button), face);
    gtk_widget_set_tooltip_text(button, tip);
    gtk_drag_source_set(button, GDK_BUTTON1_MASK, &stencil_target, 1, GDK_ACTION_COPY);
    g_object_set_data(G_OBJECT(button), "stencil", stencil);
    g_signal_connect(button, "clicked", G_CALLBACK(on_click), shelves);
    g_signal_connect(button, "drag-begin", G_CALLBACK(on_drag_begin), shelves);
    return button;
}

static bool look_alike(const Stencil *a, const Stencil *b)
{
    const Sprite *first = a->sprite;
    const Sprite *second = b->sprite;

    if (strcmp(a->name, b->name) != 0 || a->kind != b->kind || first == NULL || second == NULL) {
        return a->name == b->name;
    }
    return first->width == second->width && first->height == second->height &&
           memcmp(first->pixels, second->pixels, (size_t)first->width * first->height) == 0;
}

static bool offers(const Shelves *shelves, const GArray *stencils)
{
    bool same = shelves->stencils->len == stencils->len;

    for (guint i = 0; same && i < stencils->len; i++) {
        same = look_alike(&g_array_index(shelves->stencils, Stencil, i),
                          &g_array_index(stencils, Stencil, i));
    }
    return same;
}

void shelves_refresh(Shelves *shelves)
{
    Level *level = shelves->editor->study->level;
    g_autoptr(GArray) stencils = stencils_list(&level->stage);

    if (offers(shelves, stencils)) {
        return;
    }
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        window_clear(shelves->boxes[shelf]);
    }
    g_array_unref(shelves->stencils);
    level_release(shelves->level);
    shelves->stencils = g_array_ref(stencils);
    shelves->level = level_retain(level);
    for (guint i = 0; i < stencils->len; i++) {
        Stencil *stencil = &g_array_index(stencils, Stencil, i);
        GtkWidget *button = create_button(shelves, stencil);
        gtk_container_add(GTK_CONTAINER(shelves->boxes[stencil->shelf]), button);
        gtk_widget_set_can_focus(gtk_widget_get_parent(button), FALSE);
        gtk_widget_show_all(gtk_widget_get_parent(button));
    }
}

static void destroy(void *data)
{
    Shelves *shelves = data;

    g_array_unref(shelves->stencils);
    level_release(shelves->level);
    g_free(shelves);
}

GtkWidget *shelves_create(Editor *editor)
{
    static const char *const titles[SHELF_COUNT] = {"ENEMIES", "POWER-UPS", "COMMANDS"};
    Shelves *shelves = editor->shelves = g_new(Shelves, 1);
    GtkWidget *column = window_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "shelves");

    *shelves = (Shelves){editor, .stencils = g_array_new(FALSE, FALSE, sizeof(Stencil))};
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        shelves->boxes[shelf] = g_object_new(
            GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
            "max-children-per-line", 12, "min-children-per-line", 2, "row-spacing", 2,
            "column-spacing", 2, "margin-start", 6, "margin-end", 6, NULL);
        gtk_container_add(GTK_CONTAINER(column), window_heading(titles[shelf]));
        gtk_container_add(GTK_CONTAINER(column), shelves->boxes[shelf]);
    }
    window_own(column, shelves, destroy);
    return window_scrolled(column);
}
