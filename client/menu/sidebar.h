/* sidebar.h: the words beside the grid, in any script. The window draws them in a system font. */
#pragma once

#include <stdbool.h>

enum { SIDEBAR_LINE_MAX = 40, SIDEBAR_TEXT_SIZE = 512, SIDEBAR_VALUE_SIZE = 48 };

typedef enum LineStyle {
    LINE_HEADING,
    LINE_PLAIN,
    LINE_STRONG,
    LINE_DETAIL, /* small, under the line that it belongs to */
    LINE_NOTE,   /* wrapped */
    LINE_LOUD,   /* wrapped, and bright */
} LineStyle;

/* Its texts are valid UTF-8 with no control characters, and padded with zeros. */
typedef struct SidebarLine {
    LineStyle style;
    int icon; /* an Icon in front, or 0 */
    char text[SIDEBAR_TEXT_SIZE];
    char value[SIDEBAR_VALUE_SIZE]; /* at the right edge */
} SidebarLine;

/* The most important first: what the window has no room for is left out. */
typedef struct Sidebar {
    int count;
    SidebarLine lines[SIDEBAR_LINE_MAX];
} Sidebar;

/* Takes any bytes. Past the limit, the last line is replaced. */
SidebarLine *sidebar_add(Sidebar *sidebar, LineStyle style, const char *text, const char *value);
/* A heading, and a note under it. */
void sidebar_explain(Sidebar *sidebar, const char *heading, const char *note);
/* As many of its lines as fit. */
void sidebar_append(Sidebar *sidebar, const Sidebar *more);
