#include "tools/editor/ui/chart.h"

#include <math.h>

#include "server/sim/formation_shape.h"

#define TIGHTEST_GROUP 0.75 /* of an icon's width, from one to the next */

enum {
    ZOOM_FOR_DETAIL = 4,
    ZOOM_PER_ICON_PIXEL = 12, /* icons shrink as time does, so that a group stays apart */
    UNKNOWN_SIDE = 7,
    CROWDED_CHIP_WIDTH = 5,
    LABEL_WIDTH_MAX = 180,
    PICK_SLACK = 3,
    UNCROWDED_MARKERS_MAX = 600,
    CROWD_STEP = 4, /* in pixels across, and in rows down */
};

double chart_x(const Chart *chart, double played)
{
    return CHART_MARGIN + (played - chart->start) * chart->zoom;
}

double chart_played(const Chart *chart, double x)
{
    return chart->start + (x - CHART_MARGIN) / chart->zoom;
}

Rect chart_field(const Chart *chart)
{
    double top = RULER_HEIGHT + CHIP_ROWS * (CHIP_HEIGHT + 2) + 4;
    return (Rect){0, top, chart->width, fmax(chart->height - top - CURVE_HEIGHT, GRID_HEIGHT)};
}

double chart_row_height(const Chart *chart)
{
    return chart_field(chart).height / GRID_HEIGHT;
}

Rect chart_icon(const Chart *chart, const Sprite *sprite, double played, int row)
{
    Rect field = chart_field(chart);
    double row_height = chart_row_height(chart);
    double least = chart->zoom < ZOOM_FOR_DETAIL ? 1 : 2;
    double scale = floor(fmin(fmax(chart->zoom / ZOOM_PER_ICON_PIXEL, least), row_height));
    double width = sprite != NULL ? sprite->width : UNKNOWN_SIDE;
    double height = sprite != NULL ? sprite->height : UNKNOWN_SIDE;
    double top = (row + height / 2) * row_height - height * scale / 2;

    /* What enters from above or below the screen stays within reach, at the lane's edge. */
    return (Rect){chart_x(chart, played),
                  field.y + fmax(0, fmin(top, field.height - height * scale)), width * scale,
                  height * scale};
}

/* Each column stands at the time when it comes onto the screen. */
Rect chart_cell(const Chart *chart, const Map *map, double from, Point cell)
{
    Box open = playfield(&chart->editor->analysis->level->stage.assets);
    double seconds = terrain_column_seconds(map);
    int row = open.y + open.height - (map->rows - cell.y) * map->cell_size;

    return (Rect){chart_x(chart, from + cell.x * seconds),
                  chart_field(chart).y + row * chart_row_height(chart), seconds * chart->zoom,
                  map->cell_size * chart_row_height(chart)};
}

static void clear_marker(void *marker)
{
    g_free(((Marker *)marker)->label);
}

/* From the item's position to where this enemy of its group enters. */
static Point offset_in_group(const Chart *chart, const TimelineItem *item, const Sprite *sprite,
                             int enemy)
{
    Box open = playfield(&chart->editor->analysis->level->stage.assets);
    Spawn spawn = {.count = (uint32_t)item->count, .formation = (uint8_t)item->formation};

    if (sprite == NULL || item->formation < FORMATION_MIRRORED) {
        return (Point){0, 0};
    }
    int top = open.y;
    int bottom = open.y + open.height - sprite->height;
    if (item->formation == FORMATION_MIRRORED) {
        return (Point){0, enemy % 2 * (top + bottom - 2 * item->at.y)};
    }
    int reach = formation_reach(&spawn, sprite);
    int middle = 2 * reach > bottom - top ? (top + bottom) / 2
                                          : clamp_int(item->at.y, top + reach, bottom - reach);
    Point offset = formation_offset(&spawn, sprite, enemy);
    return (Point){offset.x, middle - item->at.y + offset.y};
}

static void place_icons(Chart *chart, const TimelineItem *item, guint index)
{
    const Sprite *sprite = analysis_sprite(chart->editor->analysis, item);
    double width = chart_icon(chart, sprite, 0, 0).width;
    bool has_shape = item->formation >= FORMATION_COLUMN && item->count <= FORMATION_SIZE_MAX;
    bool is_tight = !has_shape && (item->formation >= FORMATION_COLUMN ||
                                   item->interval * chart->zoom < width * TIGHTEST_GROUP);
    int shown =
        is_tight ? MIN(item->count, 1 + (item->formation == FORMATION_MIRRORED)) : item->count;

    int first = 0;

    if (!has_shape && !is_tight) { /* a long group is mostly out of sight */
        double step = item->interval / (1 + (item->formation == FORMATION_MIRRORED));
        first = (int)fmax((chart_played(chart, -width) - item->played) / step - 2, 0);
        shown = (int)fmin((chart_played(chart, chart->width) - item->played) / step + 3, shown);
    }
    for (int i = (chart->is_crowded ? MIN(shown, first + 1) : shown) - 1; i >= first; i--) {
        Point offset = has_shape || item->formation == FORMATION_MIRRORED
                           ? offset_in_group(chart, item, sprite, i)
                           : (Point){0, 0};
        Marker marker = {chart_icon(chart, sprite, item->played + timeline_item_delay(item, i),
                                    item->at.y + offset.y),
                         index, sprite,
                         .stands_for =
                             is_tight && i == 0 && chart->zoom >= ZOOM_FOR_DETAIL ? item->count : 1,
                         .follower = i > 0};
        marker.rect.x += sprite != NULL ? offset.x * width / sprite->width : 0;
        if (marker.rect.x < chart->width && marker.rect.x + width > 0) {
            g_array_append_val(chart->markers, marker);
        }
    }
}

static char *label_of(const TimelineItem *item)
{
    const cJSON *json = item->json;
    const char *text = member_text(json, "text", "");

    switch (item->kind) {
    case COMMAND_WAIT_UNTIL_CLEAR:
        return g_strdup("Until clear");
    case COMMAND_WAIT_TIME:
        return g_strdup_printf("Wait %g s", member_number(json, "duration", 0));
    case COMMAND_WAIT_FOR_KILLS:
        return g_strdup_printf("Kills: %g", member_number(json, "kills", 0));
    case COMMAND_WAIT_FOR_BOSS_PHASE:
        return member(json, "phase") != NULL
                   ? g_strdup_printf("Boss phase %g", member_number(json, "phase", 0))
               : member_number(json, "health", 0) == 0
                   ? g_strdup("Boss dead")
                   : g_strdup_printf("Boss at %g%%", 100 * member_number(json, "health", 0));
    case COMMAND_SHOW_MESSAGE:
        return g_strdup_printf("“%s”", text);
    case COMMAND_CUTSCENE:
        return g_strdup_printf("Cutscene: %s", text);
    case COMMAND_REPEAT:
        return g_strdup_printf("Repeat ×%d, every %g s", item->count, item->interval);
    case COMMAND_RANDOM:
        return g_strdup_printf("One of %d", cJSON_GetArraySize(member(json, "choices")));
    case COMMAND_RETRY_POINT:
        return g_strdup_printf("Checkpoint ×%g", member_number(json, "retries", 1));
    case COMMAND_SET_THEME:
        return g_strdup_printf("Theme: %s", member_text(json, "theme", "?"));
    default:
        return g_strdup(member_text(json, "type", "?"));
    }
}

/* In played seconds. A Repeat's rounds are on the clock that waits stop. */
static double played_length(const Chart *chart, const TimelineItem *item)
{
    if (item->kind == COMMAND_REPEAT) {
        return axis_played(chart->editor->axis, item->seconds + item->count * item->interval) -
               item->played;
    }
    return item->wait_length +
           (item->position != NULL ? timeline_item_delay(item, item->count - 1) : 0);
}

/* In the first row with room. With none, it cuts short the chip that began the earliest. */
static void place_chip(Chart *chart, const TimelineItem *item, guint index, int lasts[CHIP_ROWS])
{
    Marker marker = {
        {chart_x(chart, item->played), 0, 0, CHIP_HEIGHT}, index, .label = label_of(item)};
    double wanted =
        fmin(paint_text_width(chart->layout, marker.label), LABEL_WIDTH_MAX) + 2 * CHIP_PADDING;
    Marker *markers = (Marker *)(void *)chart->markers->data;
    int row = 0;

    while (row < CHIP_ROWS && lasts[row] >= 0 &&
           markers[lasts[row]].rect.x + markers[lasts[row]].rect.width > marker.rect.x + 0.5) {
        row++;
    }
    if (row == CHIP_ROWS) {
        row = 0;
        for (int other = 1; other < CHIP_ROWS; other++) {
            row = lasts[other] < lasts[row] ? other : row;
        }
        Rect *earlier = &markers[lasts[row]].rect;
        earlier->width = fmax(marker.rect.x - earlier->x, CROWDED_CHIP_WIDTH);
        marker.rect.x = fmin(earlier->x + earlier->width, marker.rect.x + CHIP_HEIGHT);
    }
    marker.rect.y = RULER_HEIGHT + 3 + row * (CHIP_HEIGHT + 2);
    marker.rect.width = fmax(wanted, played_length(chart, item) * chart->zoom);
    lasts[row] = (int)chart->markers->len;
    g_array_append_val(chart->markers, marker);
}

/* `taken` has, for each strip of the chart, a bit for each band of rows, and again if selected. */
static bool takes_a_free_spot(const Chart *chart, const TimelineItem *item, uint64_t *taken)
{
    int bands = GRID_HEIGHT / CROWD_STEP + 1; /* the last is for chips */
    int band =
        item->position != NULL ? clamp_int(item->at.y, 0, GRID_HEIGHT - 1) / CROWD_STEP : bands - 1;
    uint64_t bit = UINT64_C(1) << (band + bands * editor_has_selected(chart->editor, item));
    uint64_t *strip = &taken[(int)fmax(chart_x(chart, item->played), 0) / CROWD_STEP];
    bool is_free = (*strip & bit) == 0;

    *strip |= bit;
    return is_free;
}

void chart_lay_out(Chart *chart)
{
    const GArray *items = chart->editor->items;
    int lasts[CHIP_ROWS] = {-1, -1, -1}; /* the newest marker in each row */
    uint64_t *taken = g_new0(uint64_t, (gsize)chart->width / CROWD_STEP + 1);

    chart->is_crowded = false;
    g_array_set_clear_func(chart->markers, clear_marker);
    g_array_set_size(chart->markers, 0);
    for (guint i = 0; i < items->len; i++) {
        const TimelineItem *item = &g_array_index(items, TimelineItem, i);

        if (chart_x(chart, item->played) > chart->width) {
            break;
        }
        if (chart_x(chart, item->played + played_length(chart, item)) < -LABEL_WIDTH_MAX * 2) {
            continue;
        }
        chart->is_crowded = chart->markers->len > UNCROWDED_MARKERS_MAX;
        if (!takes_a_free_spot(chart, item, taken) && chart->is_crowded) {
            continue;
        }
        if (item->position != NULL) {
            place_icons(chart, item, i);
        } else {
            place_chip(chart, item, i, lasts);
        }
    }
    g_free(taken);
}

const Marker *chart_marker_at(const Chart *chart, double x, double y)
{
    Rect near = {x - PICK_SLACK, y - PICK_SLACK, 2 * PICK_SLACK, 2 * PICK_SLACK};
    const Marker *found = NULL;

    for (guint i = chart->markers->len; i-- > 0;) {
        const Marker *marker = &g_array_index(chart->markers, Marker, i);
        if (rects_overlap(marker->rect, (Rect){x, y, 1, 1})) {
            return marker;
        }
        found = found == NULL && rects_overlap(marker->rect, near) ? marker : found;
    }
    return found;
}

const TimelineItem *chart_item(const Chart *chart, const Marker *marker)
{
    return &g_array_index(chart->editor->items, TimelineItem, marker->item);
}
