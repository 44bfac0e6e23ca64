/* scenery.c: stars, the far background and a map's blocks. */
#include "client/render/layers.h"

enum { STAR_COUNT = 16, STAR_SEED = 12, BACKGROUND_TICKS_PER_PIXEL = 6 };

void draw_stars(Frame *frame, Box box, Tick tick)
{
    Random random = {.seed = STAR_SEED};

    for (int i = 0; i < STAR_COUNT; i++) {
        Tick ticks_per_pixel = 8U << (i % 3);
        Tick travelled = (Tick)random_below(&random, box.width) + tick / ticks_per_pixel;
        frame_plot(frame, box.x + box.width - 1 - (int)(travelled % (Tick)box.width),
                   box.y + random_below(&random, box.height), TONE_GHOST);
    }
}

void draw_background(const Canvas *canvas)
{
    const View *view = canvas->view;
    Stamp tile = stamp_of(view->assets, view->assets->background, (Point){0, 0}, view->tick);
    if (tile.sprite->width == 0) {
        return;
    }
    tile.at.x = -(int)(view->tick / BACKGROUND_TICKS_PER_PIXEL % tile.sprite->width);
    tile.at.y = canvas->field.y + canvas->field.height - tile.sprite->height;
    for (; tile.at.x < GRID_WIDTH; tile.at.x += tile.sprite->width) {
        frame_stamp(canvas->frame, tile, TONE_GHOST);
    }
}

static bool is_edge(const Terrain *terrain, int x, int y, Cell cell)
{
    return terrain_cell(terrain, (Point){x - 1, y}) != cell ||
           terrain_cell(terrain, (Point){x + 1, y}) != cell ||
           terrain_cell(terrain, (Point){x, y - 1}) != cell ||
           terrain_cell(terrain, (Point){x, y + 1}) != cell;
}

void draw_terrain(const Canvas *canvas)
{
    if (canvas->view->assets->map_count == 0) {
        return;
    }
    const Terrain *terrain = &canvas->view->terrain;
    Cell solid = canvas->black_world ? CELL_BLACK : CELL_WHITE;
    Cell open = canvas->black_world ? CELL_WHITE : CELL_BLACK;

    for (int y = canvas->field.y; y < canvas->field.y + canvas->field.height; y++) {
        for (int x = 0; x < GRID_WIDTH; x++) {
            Cell cell = terrain_cell(terrain, (Point){x, y});
            if (cell == solid) {
                frame_plot(canvas->frame, x, y, TONE_INK);
            } else if (cell == open) {
                frame_plot(canvas->frame, x, y,
                           is_edge(terrain, x, y, cell) ? TONE_FAINT : TONE_PAPER);
            }
        }
    }
}
