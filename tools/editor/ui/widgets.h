/* widgets.h: small things that several panels do with GTK. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *widget_styled(GtkWidget *widget, const char *style);
GtkWidget *widget_heading(const char *text);
/* Only if it differs, since GTK would lay the window out again. */
void widget_set_label(GtkWidget *label, const char *text);
void widget_clear(GtkWidget *container);
/*
 * Gives a GtkComboBoxText these choices, unless it has them already. Each is its own id. `blank` is
 * the text of a first one whose id is "", or NULL.
 */
void widget_set_choices(GtkWidget *combo, const char *blank, const GPtrArray *names);
GtkWidget *widget_scrolled(GtkWidget *child);
/* One column, of the markup in the first of the model's. */
GtkTreeView *widget_markup_view(GtkTreeModel *model);
/* Frees a panel's struct along with its widget. */
void widget_own(GtkWidget *widget, void *panel, GDestroyNotify destroy);
