#include "tools/editor/ui/widgets.h"

GtkWidget *widget_styled(GtkWidget *widget, const char *style)
{
    gtk_style_context_add_class(gtk_widget_get_style_context(widget), style);
    return widget;
}

GtkWidget *widget_heading(const char *text)
{
    return widget_styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL),
                         "heading");
}

void widget_set_label(GtkWidget *label, const char *text)
{
    if (g_strcmp0(gtk_label_get_text(GTK_LABEL(label)), text) != 0) {
        gtk_label_set_text(GTK_LABEL(label), text);
    }
}

void widget_clear(GtkWidget *container)
{
    g_list_free_full(gtk_container_get_children(GTK_CONTAINER(container)),
                     (GDestroyNotify)gtk_widget_destroy);
}

void widget_set_choices(GtkWidget *combo, const char *blank, const GPtrArray *names)
{
    GString *listed = g_string_new(NULL);

    for (guint i = 0; i < names->len; i++) {
        g_string_append_printf(listed, "%s\n", (const char *)names->pdata[i]);
    }
    if (g_strcmp0(listed->str, g_object_get_data(G_OBJECT(combo), "listed")) != 0) {
        /* A model that is in use would have the menu laid out again for each row. */
        g_autoptr(GtkListStore) store = gtk_list_store_new(2, G_TYPE_STRING, G_TYPE_STRING);
        if (blank != NULL) {
            gtk_list_store_insert_with_values(store, NULL, -1, 0, blank, 1, "", -1);
        }
        for (guint i = 0; i < names->len; i++) {
            gtk_list_store_insert_with_values(store, NULL, -1, 0, names->pdata[i], 1,
                                              names->pdata[i], -1);
        }
        gtk_combo_box_set_model(GTK_COMBO_BOX(combo), GTK_TREE_MODEL(store));
    }
    g_object_set_data_full(G_OBJECT(combo), "listed", g_string_free(listed, FALSE), g_free);
}

GtkWidget *widget_scrolled(GtkWidget *child)
{
    GtkWidget *scrolled = gtk_scrolled_window_new(NULL, NULL);

    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scrolled), GTK_POLICY_NEVER,
                                   GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_overlay_scrolling(GTK_SCROLLED_WINDOW(scrolled), FALSE);
    gtk_container_add(GTK_CONTAINER(scrolled), child);
    gtk_widget_set_vexpand(scrolled, TRUE);
    return scrolled;
}

GtkTreeView *widget_markup_view(GtkTreeModel *model)
{
    GtkTreeView *view = g_object_new(GTK_TYPE_TREE_VIEW, "model", model, "headers-visible", FALSE,
                                     "enable-search", FALSE, NULL);

    gtk_tree_view_insert_column_with_attributes(view, -1, "",
                                                g_object_new(GTK_TYPE_CELL_RENDERER_TEXT,
                                                             "ellipsize", PANGO_ELLIPSIZE_END,
                                                             "ypad", 0, "xpad", 4, NULL),
                                                "markup", 0, NULL);
    return view;
}

void widget_own(GtkWidget *widget, void *panel, GDestroyNotify destroy)
{
    g_object_set_data_full(G_OBJECT(widget), "panel", panel, destroy);
}
