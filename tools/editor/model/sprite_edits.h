/* sprite_edits.h: drawing in a level's own sprites. Each edit is one step of history. */
#pragma once

#include "tools/editor/model/document.h"

/* A sprite's pixels. Rows that are ragged in the file are padded. */
typedef struct SpriteSheet {
    int width, height, frame_count;
    bool pixels[SPRITE_FRAME_MAX][GRID_HEIGHT][GRID_WIDTH];
} SpriteSheet;

/* False if there is no such sprite, or writing it back would lose part of what the file has. */
bool sprite_sheet_read(SpriteSheet *sheet, const Document *document, const char *name);
/* Its other keys stay. False if nothing changed. */
bool sprite_sheet_write(const SpriteSheet *sheet, Document *document, const char *name);

/* What lies outside the sprite is left out. */
void sprite_sheet_draw_line(SpriteSheet *sheet, int frame, Point from, Point to, bool ink);
/* The copy follows the frame. Both do nothing at the limit of frames. */
void sprite_sheet_copy_frame(SpriteSheet *sheet, int frame);
void sprite_sheet_remove_frame(SpriteSheet *sheet, int frame);
