/* terrain_tools.c: the brushes in the toolbar, and painting with them on the timeline. */
#include "tools/editor/ui/timeline_panel.h"

#include <math.h>

enum { NO_BRUSH = CELL_ENEMY + 1, TOOL_COUNT };

typedef struct TerrainTools {
    Editor *editor;
    GtkWidget *buttons[TOOL_COUNT], *kinds;
    int tool; /* a Cell, or NO_BRUSH */

    TerrainStroke *stroke; /* or NULL. It is kept in sight until the analysis has it too. */
    guint stroke_revision;
    bool is_box;
    Point first, last;
} TerrainTools;

bool terrain_has_brush(const TerrainTools *tools)
{
    return tools->tool != NO_BRUSH;
}

static MapPlace place_at(const TerrainTools *tools, const Chart *chart, double x)
{
    return terrain_place_at(tools->editor->document->level,
                            &tools->editor->analysis->level->stage.assets, chart_played(chart, x));
}

static Point cell_at(const Chart *chart, const MapPlace *place, double x, double y)
{
    Rect first = chart_cell(chart, &place->map, place->start, (Point){0, 0});

    return (Point){(int)fmin(floor((x - first.x) / first.width), MAP_COLUMN_MAX),
                   (int)floor((y - first.y) / first.height)};
}

bool terrain_begin(TerrainTools *tools, const Chart *chart, const GdkEventButton *event)
{
    Editor *editor = tools->editor;
    MapPlace place = place_at(tools, chart, event->x);
    Cell cell = event->button == GDK_BUTTON_PRIMARY ? (Cell)tools->tool : CELL_EMPTY;
    const char *kind = gtk_combo_box_get_active_id(GTK_COMBO_BOX(tools->kinds));
    g_autoptr(GPtrArray) maps = level_json_maps(editor->document->level);
    const char *refusal = "Mend the maps' problems first.";

    g_clear_pointer(&tools->stroke, terrain_stroke_destroy);
    /* One that has errors is left out of the analysis, which puts the others out of place. */
    if (maps->len <= 1 || maps->len == editor->analysis->level->stage.assets.map_count) {
        tools->stroke = terrain_stroke_begin(
            editor->document, &editor->file, place,
            (Brush){cell, cell == CELL_ENEMY && kind != NULL ? kind : ""}, &refusal);
    }
    if (refusal != NULL) {
        editor_say(editor, "%s", refusal);
    }
    tools->stroke_revision = editor->document->revision;
    tools->is_box = (event->state & GDK_SHIFT_MASK) != 0;
    tools->first = tools->last = cell_at(chart, &place, event->x, event->y);
    return tools->stroke != NULL;
}

bool terrain_continue(TerrainTools *tools, const Chart *chart, double x, double y)
{
    Point cell = cell_at(chart, terrain_stroke_place(tools->stroke), x, y);
    bool has_moved = cell.x != tools->last.x || cell.y != tools->last.y;

    if (tools->is_box) {
        terrain_stroke_box(tools->stroke, tools->first, cell);
    } else {
        terrain_stroke_line(tools->stroke, tools->last, cell);
    }
    tools->last = cell;
    return has_moved;
}

void terrain_end(TerrainTools *tools, bool keeps)
{
    if (keeps && terrain_stroke_commit(tools->stroke)) {
        tools->stroke_revision = tools->editor->document->revision;
    } else {
        g_clear_pointer(&tools->stroke, terrain_stroke_destroy);
    }
}

const MapPlace *terrain_being_painted(const TerrainTools *tools)
{
    return tools->stroke != NULL ? terrain_stroke_place(tools->stroke) : NULL;
}

void terrain_paint_pointer(const TerrainTools *tools, const Chart *chart, cairo_t *cr, double x,
                           double y)
{
    MapPlace place = place_at(tools, chart, x);
    Point cell = cell_at(chart, &place, x, y);

    if (cell.x >= 0 && cell.x < place.map.columns && cell.y >= 0 && cell.y < place.map.rows) {
        paint_colour(cr, COLOUR_TEXT, 0.9);
        paint_outline(cr, chart_cell(chart, &place.map, place.start, cell));
    }
}

static void list_kinds(TerrainTools *tools)
{
    const Stage *stage = &tools->editor->analysis->level->stage;
    GtkComboBox *kinds = GTK_COMBO_BOX(tools->kinds);
    g_autofree char *chosen = g_strdup(gtk_combo_box_get_active_id(kinds));
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (uint32_t i = 0; i < stage->enemy_count; i++) {
        g_ptr_array_add(names, (void *)stage->enemies[i].name);
    }
    widget_set_choices(tools->kinds, "map’s own", names);
    if (chosen == NULL || !gtk_combo_box_set_active_id(kinds, chosen)) {
        gtk_combo_box_set_active(kinds, 0);
    }
}

void terrain_tools_refresh(TerrainTools *tools)
{
    const Editor *editor = tools->editor;

    if (!editor->dragging && (editor->analysis_is_current || editor->is_opening ||
                              tools->stroke_revision != editor->document->revision)) {
        g_clear_pointer(&tools->stroke, terrain_stroke_destroy);
    }
    if (tools->tool == CELL_ENEMY) {
        list_kinds(tools);
    }
    gtk_widget_set_visible(tools->kinds, tools->tool == CELL_ENEMY);
}

static void on_tool(GtkToggleButton *button, TerrainTools *tools)
{
    for (int tool = 0; tool < TOOL_COUNT && gtk_toggle_button_get_active(button); tool++) {
        if (tools->buttons[tool] == GTK_WIDGET(button)) {
            tools->tool = tool;
            editor_say_refusal(tools->editor,
                               tool == NO_BRUSH
                                   ? NULL
                                   : "Drag on the timeline to paint, with Shift for a box. "
                                     "The right button erases. Esc puts the brush down.");
            editor_take_focus(tools->editor);
            editor_changed(tools->editor);
        }
    }
}

static void take_tool(Editor *editor, int tool)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->terrain->buttons[tool]), TRUE);
}

void terrain_action_select(Editor *editor)
{
    take_tool(editor, NO_BRUSH);
}

void terrain_action_white(Editor *editor)
{
    take_tool(editor, CELL_WHITE);
}

void terrain_action_black(Editor *editor)
{
    take_tool(editor, CELL_BLACK);
}

void terrain_action_enemy(Editor *editor)
{
    take_tool(editor, CELL_ENEMY);
}

void terrain_action_erase(Editor *editor)
{
    take_tool(editor, CELL_EMPTY);
}

static void destroy(void *data)
{
    TerrainTools *tools = data;

    g_clear_pointer(&tools->stroke, terrain_stroke_destroy);
    g_free(tools);
}

GtkWidget *terrain_tools_create(Editor *editor)
{
    static const struct {
        int tool;
        const char *label, *tip;
    } faces[TOOL_COUNT] = {
        {NO_BRUSH, "Select", "Select and move things on the timeline (1)"},
        {CELL_WHITE, "White", "Paint blocks that stop ships of the white world (2)"},
        {CELL_BLACK, "Black", "Paint blocks that stop ships of the black world (3)"},
        {CELL_ENEMY, "Enemy", "Paint enemies that move with the terrain (4)"},
        {CELL_EMPTY, "Erase", "Erase terrain (5)"},
    };
    TerrainTools *tools = editor->terrain = g_new(TerrainTools, 1);
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkWidget *group = widget_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked");

    *tools = (TerrainTools){editor, .tool = NO_BRUSH};
    for (int i = 0; i < TOOL_COUNT; i++) {
        GtkWidget *button = g_object_new(
            GTK_TYPE_RADIO_BUTTON, "label", faces[i].label, "tooltip-text", faces[i].tip,
            "draw-indicator", FALSE, "can-focus", FALSE, "group", tools->buttons[NO_BRUSH], NULL);
        tools->buttons[faces[i].tool] = button;
        g_signal_connect(button, "toggled", G_CALLBACK(on_tool), tools);
        gtk_container_add(GTK_CONTAINER(group), button);
    }
    tools->kinds = g_object_new(GTK_TYPE_COMBO_BOX_TEXT, "focus-on-click", FALSE, "no-show-all",
                                TRUE, "tooltip-text", "The kind of enemy that it paints", NULL);
    gtk_container_add(GTK_CONTAINER(bar), group);
    gtk_container_add(GTK_CONTAINER(bar), tools->kinds);
    widget_own(bar, tools, destroy);
    return bar;
}
