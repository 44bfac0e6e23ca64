#include "client/menu/sidebar.h"

#include "shared/printable.h"

#include <stdio.h>

SidebarLine *sidebar_add(Sidebar *sidebar, LineStyle style, const char *text, const char *value)
{
    sidebar->count += sidebar->count < SIDEBAR_LINE_MAX;
    SidebarLine *line = &sidebar->lines[sidebar->count - 1];

    *line = (SidebarLine){.style = style};
    (void)snprintf(line->text, sizeof line->text, "%s", text);
    (void)snprintf(line->value, sizeof line->value, "%s", value);
    make_printable(line->text);
    make_printable(line->value);
    return line;
}

void sidebar_explain(Sidebar *sidebar, const char *heading, const char *note)
{
    sidebar_add(sidebar, LINE_HEADING, heading, "");
    sidebar_add(sidebar, LINE_NOTE, note, "");
}

void sidebar_append(Sidebar *sidebar, const Sidebar *more)
{
    for (int i = 0; i < more->count && sidebar->count < SIDEBAR_LINE_MAX; i++) {
        sidebar->lines[sidebar->count++] = more->lines[i];
    }
}
