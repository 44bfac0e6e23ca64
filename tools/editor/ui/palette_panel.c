/* palette_panel.c: the palette. A template is dragged to the timeline, or clicked to land at the
 * cursor.
 */
#include "tools/editor/ui/paint.h"
#include "tools/editor/ui/panels.h"

#include <math.h>
#include <string.h>

enum { ICON_WIDTH = 32, ICON_HEIGHT = 24 };

static const char *const titles[GROUP_COUNT] = {"THIS LEVEL’S ENEMIES", "ENEMIES", "POWER-UPS",
                                                "COMMANDS"};

typedef struct PalettePanel {
    Editor *editor;
    GtkWidget *headings[GROUP_COUNT], *boxes[GROUP_COUNT];
    Level *level; /* that the templates point into */
    GArray *templates;
} PalettePanel;

static const GtkTargetEntry item_template_target = {"crownfire/item-template", GTK_TARGET_SAME_APP,
                                                    0};

static const ItemTemplate *item_template_of(const GtkWidget *widget)
{
    return widget == NULL ? NULL : g_object_get_data(G_OBJECT(widget), "item-template");
}

void palette_panel_accept_drops(GtkWidget *target)
{
    gtk_drag_dest_set(target, 0, &item_template_target, 1, GDK_ACTION_COPY);
}

const ItemTemplate *palette_panel_dragged(GdkDragContext *drag)
{
    return item_template_of(gtk_drag_get_source_widget(drag));
}

void palette_panel_add(PalettePanel *palette, const ItemTemplate *item_template, double clock,
                       int row)
{
    Editor *editor = palette->editor;

    editor_take_focus(editor);
    const char *refusal = item_template_add(item_template, &editor->analysis->level->stage,
                                            editor->document, clock, row);
    if (refusal != NULL) {
        editor_say(editor, "%s", refusal);
    } else {
        editor_say(editor, "Added %s at %g s.", item_template->name, clock);
    }
    editor_changed(editor);
}

static void on_click(GtkWidget *button, PalettePanel *palette)
{
    const Editor *editor = palette->editor;
    palette_panel_add(palette, item_template_of(button),
                      editor_snapped(editor, axis_clock(editor->axis, editor->cursor)),
                      GRID_HEIGHT / 2);
}

/* The timeline shows where it will land, so the pointer has no drag icon to hide that. */
static void on_drag_begin(GtkWidget *button, GdkDragContext *drag, PalettePanel *palette)
{
    GtkWidget *label = gtk_label_new(item_template_of(button)->name);

    gtk_widget_show(label);
    gtk_drag_set_icon_widget(drag, label, -18, -22);
}

static gboolean on_draw_icon(GtkWidget *icon, cairo_t *cr, const ItemTemplate *item_template)
{
    const Sprite *sprite = item_template->sprite;
    double room = fmin((double)ICON_WIDTH / sprite->width, (double)ICON_HEIGHT / sprite->height);
    double scale = room < 1 ? room : fmin(floor(room), 2);

    paint_colour(cr,
                 item_template->group == GROUP_POWER_UPS     ? COLOUR_POWER_UP
                 : item_template->kind == COMMAND_SPAWN_BOSS ? COLOUR_BOSS
                                                             : COLOUR_ENEMY,
                 1);
    paint_sprite(cr, sprite, (gtk_widget_get_allocated_width(icon) - sprite->width * scale) / 2,
                 (ICON_HEIGHT - sprite->height * scale) / 2, scale);
    return GDK_EVENT_STOP;
}

/* Icons have no labels, so that all fit, and the heading names the one under the pointer at once.
 */
static gboolean on_crossing(GtkWidget *button, GdkEventCrossing *event, PalettePanel *palette)
{
    const ItemTemplate *item_template = item_template_of(button);
    g_autofree char *named =
        g_strdup_printf("%s  ·  %s", titles[item_template->group], item_template->name);

    gtk_label_set_text(GTK_LABEL(palette->headings[item_template->group]),
                       event->type == GDK_ENTER_NOTIFY ? named : titles[item_template->group]);
    return GDK_EVENT_PROPAGATE;
}

static GtkWidget *create_button(PalettePanel *palette, ItemTemplate *item_template)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "focus-on-click", FALSE, NULL);
    g_autofree char *tip = g_strdup_printf("%s: %s", item_template->name, item_template->help);

    if (item_template->sprite != NULL) {
        GtkWidget *icon = gtk_drawing_area_new();
        gtk_widget_set_size_request(icon, ICON_WIDTH, ICON_HEIGHT);
        g_signal_connect(icon, "draw", G_CALLBACK(on_draw_icon), item_template);
        gtk_container_add(GTK_CONTAINER(button), icon);
        gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
        g_signal_connect(button, "enter-notify-event", G_CALLBACK(on_crossing), palette);
        g_signal_connect(button, "leave-notify-event", G_CALLBACK(on_crossing), palette);
    } else {
        gtk_button_set_label(GTK_BUTTON(button), item_template->name);
    }
    gtk_widget_set_tooltip_text(button, tip);
    gtk_drag_source_set(button, GDK_BUTTON1_MASK, &item_template_target, 1, GDK_ACTION_COPY);
    g_object_set_data(G_OBJECT(button), "item-template", item_template);
    g_signal_connect(button, "clicked", G_CALLBACK(on_click), palette);
    g_signal_connect(button, "drag-begin", G_CALLBACK(on_drag_begin), palette);
    return button;
}

static bool templates_look_alike(const ItemTemplate *a, const ItemTemplate *b)
{
    const Sprite *first = a->sprite;
    const Sprite *second = b->sprite;

    if (strcmp(a->name, b->name) != 0 || a->kind != b->kind || a->group != b->group ||
        first == NULL || second == NULL) {
        return a->name == b->name;
    }
    return first->width == second->width && first->height == second->height &&
           memcmp(first->pixels, second->pixels, (size_t)first->width * first->height) == 0;
}

static bool offers(const PalettePanel *palette, const GArray *templates)
{
    bool same = palette->templates->len == templates->len;

    for (guint i = 0; same && i < templates->len; i++) {
        same = templates_look_alike(&g_array_index(palette->templates, ItemTemplate, i),
                                    &g_array_index(templates, ItemTemplate, i));
    }
    return same;
}

void palette_panel_refresh(PalettePanel *palette)
{
    Level *level = palette->editor->analysis->level;
    g_autoptr(GArray) templates =
        item_templates_list(&level->stage, palette->editor->document->level);

    if (offers(palette, templates)) {
        return;
    }
    for (PaletteGroup group = 0; group < GROUP_COUNT; group++) {
        widget_clear(palette->boxes[group]);
        gtk_widget_hide(palette->headings[group]);
    }
    g_array_unref(palette->templates);
    level_release(palette->level);
    palette->templates = g_array_ref(templates);
    palette->level = level_retain(level);
    for (guint i = 0; i < templates->len; i++) {
        ItemTemplate *item_template = &g_array_index(templates, ItemTemplate, i);
        GtkWidget *button = create_button(palette, item_template);
        gtk_container_add(GTK_CONTAINER(palette->boxes[item_template->group]), button);
        gtk_widget_set_can_focus(gtk_widget_get_parent(button), FALSE);
        gtk_widget_show_all(gtk_widget_get_parent(button));
        gtk_widget_show(palette->headings[item_template->group]);
    }
}

static void destroy(void *data)
{
    PalettePanel *palette = data;

    g_array_unref(palette->templates);
    level_release(palette->level);
    g_free(palette);
}

GtkWidget *palette_panel_create(Editor *editor)
{
    PalettePanel *palette = editor->palette = g_new(PalettePanel, 1);
    GtkWidget *column = widget_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "palette");

    *palette = (PalettePanel){editor, .templates = g_array_new(FALSE, FALSE, sizeof(ItemTemplate))};
    for (PaletteGroup group = 0; group < GROUP_COUNT; group++) {
        palette->boxes[group] = g_object_new(
            GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
            "max-children-per-line", 20, "min-children-per-line", 2, "row-spacing", 2,
            "column-spacing", 2, "margin-start", 6, "margin-end", 6, NULL);
        palette->headings[group] = widget_heading(titles[group]);
        g_object_set(palette->headings[group], "no-show-all", TRUE, "ellipsize",
                     PANGO_ELLIPSIZE_END, NULL);
        gtk_widget_set_halign(palette->boxes[group],
                              group == GROUP_COMMANDS ? GTK_ALIGN_FILL : GTK_ALIGN_START);
        gtk_container_add(GTK_CONTAINER(column), palette->headings[group]);
        gtk_container_add(GTK_CONTAINER(column), palette->boxes[group]);
    }
    widget_own(column, palette, destroy);
    return widget_scrolled(column);
}
