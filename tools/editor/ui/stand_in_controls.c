/* stand_in_controls.c: a switch for the preview's stand-in ship, and a slider for bosses' health.
 */
#include "tools/editor/ui/panels.h"

#include <math.h>

enum { SHIP_X = 10, SLIDER_WIDTH = 140 };

static void on_ship(GtkToggleButton *button, Editor *editor)
{
    editor->stand_ins.has_ship = gtk_toggle_button_get_active(button);
    editor_reanalyse(editor);
}

static void on_health(GtkRange *slider, Editor *editor)
{
    double percent = gtk_range_get_value(slider);

    editor->stand_ins.boss_health =
        percent >= 100 ? 0 : (uint32_t)floor(percent / 100 * FRACTION_ONE);
    editor_reanalyse(editor);
}

GtkWidget *stand_in_controls_create(Editor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *ship = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "Ship", "can-focus", FALSE,
                                   "margin-end", 14, "tooltip-text",
                                   "A stand-in that enemies aim at. Drag it in the preview.", NULL);
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 1, 100, 1);

    editor->stand_ins.ship = (Point){SHIP_X, GRID_HEIGHT / 2};
    g_object_set(slider, "value-pos", GTK_POS_RIGHT, "can-focus", FALSE, "width-request",
                 SLIDER_WIDTH, "margin-end", 10, NULL);
    gtk_range_set_value(GTK_RANGE(slider), 100);
    g_signal_connect(ship, "toggled", G_CALLBACK(on_ship), editor);
    g_signal_connect(slider, "value-changed", G_CALLBACK(on_health), editor);
    gtk_container_add(GTK_CONTAINER(box), ship);
    gtk_container_add(GTK_CONTAINER(box), gtk_label_new("Boss health %"));
    gtk_container_add(GTK_CONTAINER(box), slider);
    gtk_widget_show_all(box);
    return box;
}
