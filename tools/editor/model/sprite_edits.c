#include "tools/editor/model/sprite_edits.h"

#include "tools/editor/model/pixel_line.h"

#include <string.h>

static cJSON *sprite_named(const Document *document, const char *name)
{
    return member(member(document->level, "sprites"), name);
}

static bool read_frame(SpriteSheet *sheet, const cJSON *rows)
{
    const cJSON *row = NULL;
    int y = 0;

    cJSON_ArrayForEach (row, rows) {
        const char *text = cJSON_GetStringValue(row);
        if (text == NULL || y == GRID_HEIGHT || strlen(text) > GRID_WIDTH ||
            text[strspn(text, ".#")] != '\0') {
            return false;
        }
        for (int x = 0; text[x] != '\0'; x++) {
            sheet->pixels[sheet->frame_count][y][x] = text[x] == '#';
        }
        y++;
        sheet->width = max_int(sheet->width, (int)strlen(text));
        sheet->height = max_int(sheet->height, y);
    }
    sheet->frame_count++;
    return cJSON_IsArray(rows);
}

bool sprite_sheet_read(SpriteSheet *sheet, const Document *document, const char *name)
{
    const cJSON *frames = member(sprite_named(document, name), "frames");
    const cJSON *frame = NULL;

    memset(sheet, 0, sizeof *sheet);
    cJSON_ArrayForEach (frame, frames) {
        if (sheet->frame_count == SPRITE_FRAME_MAX || !read_frame(sheet, frame)) {
            return false;
        }
    }
    return sheet->width > 0;
}

bool sprite_sheet_write(const SpriteSheet *sheet, Document *document, const char *name)
{
    cJSON *frames = cJSON_CreateArray();

    for (int frame = 0; frame < sheet->frame_count; frame++) {
        cJSON *rows = cJSON_CreateArray();
        for (int y = 0; y < sheet->height; y++) {
            char row[GRID_WIDTH + 1] = {0};
            for (int x = 0; x < sheet->width; x++) {
                row[x] = sheet->pixels[frame][y][x] ? '#' : '.';
            }
            cJSON_AddItemToArray(rows, cJSON_CreateString(row));
        }
        cJSON_AddItemToArray(frames, rows);
    }
    document_begin(document);
    member_set(sprite_named(document, name), "frames", frames);
    return document_commit(document);
}

void sprite_sheet_draw_line(SpriteSheet *sheet, int frame, Point from, Point to, bool ink)
{
    for (int step = 0; step <= pixel_line_steps(from, to); step++) {
        Point at = pixel_line_at(from, to, step);
        if (at.x >= 0 && at.x < sheet->width && at.y >= 0 && at.y < sheet->height) {
            sheet->pixels[frame][at.y][at.x] = ink;
        }
    }
}

void sprite_sheet_copy_frame(SpriteSheet *sheet, int frame)
{
    if (sheet->frame_count < SPRITE_FRAME_MAX) {
        memmove(sheet->pixels + frame + 1, sheet->pixels + frame,
                (size_t)(sheet->frame_count - frame) * sizeof *sheet->pixels);
        sheet->frame_count++;
    }
}

void sprite_sheet_remove_frame(SpriteSheet *sheet, int frame)
{
    if (sheet->frame_count > 1) {
        sheet->frame_count--;
        memmove(sheet->pixels + frame, sheet->pixels + frame + 1,
                (size_t)(sheet->frame_count - frame) * sizeof *sheet->pixels);
    }
}
