/* sprites.c: pictures drawn as rows of text. */
#include "server/content/sections.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_FPS = 4 };

_Static_assert((int)NAME_COUNT_MAX <= (int)SPRITE_MAX, "every name needs a SpriteId");

static const Shape row_shape = {.kind = SHAPE_TEXT, .max = GRID_WIDTH};

static const Property sprite_keys[] = {
    {"frames", LIST(LIST(&row_shape, 1, GRID_HEIGHT), 1, SPRITE_FRAME_MAX),
     "Each a list of rows, with # for a pixel and . for none.", REQUIRED},
    {"fps", NUMBER(0.25, TICKS_PER_SECOND), "Frames a second; 4 if not given."},
    {"legs",
     OBJECT({"count", WHOLE(1, SPRITE_LEG_MAX), "How many.", REQUIRED},
            {"length", WHOLE(2, GRID_HEIGHT), "In pixels.", REQUIRED}),
     "Harmless legs that walk under the sprite."},
    {0},
};

const Shape sprites_shape = {
    .kind = SHAPE_DICTIONARY, .item = &(const Shape){.keys = sprite_keys}, .max = NAME_COUNT_MAX};

static void draw_frame(Report *report, const Sprite *sprite, const Value *frame, uint8_t *pixels)
{
    if (frame->count != sprite->height) {
        value_error(report, frame, "this frame has %u rows, and the first has %u", frame->count,
                    sprite->height);
        return;
    }
    FOR_EACH_ITEM (row, frame) {
        if (row->text[strspn(row->text, ".#")] != '\0') {
            value_error(report, row, "a row may hold only # and .");
        } else if (strlen(row->text) != sprite->width) {
            value_error(report, row, "this row is %zu wide, and the first is %u", strlen(row->text),
                        sprite->width);
        } else {
            for (int x = 0; x < sprite->width; x++) {
                *pixels++ = row->text[x] == '#';
            }
        }
    }
}

static Sprite compile_sprite(Builder *builder, const Value *value)
{
    const Value *frames = value_get(value, "frames");
    const Value *first_frame = value_next(frames, NULL);
    const Value *first_row = value_next(first_frame, NULL);
    if (first_row == NULL) {
        return (Sprite){0};
    }
    Sprite sprite = {
        .width = (uint8_t)strlen(first_row->text),
        .height = (uint8_t)first_frame->count,
        .frame_count = (uint8_t)frames->count,
        .frame_ticks = (uint8_t)lround(TICKS_PER_SECOND / value_number(value, "fps", DEFAULT_FPS)),
        .leg_count = (uint8_t)value_whole(value_get(value, "legs"), "count", 0),
        .leg_length = (uint8_t)value_whole(value_get(value, "legs"), "length", 0),
    };
    size_t area = (size_t)sprite.width * sprite.height;
    uint8_t *pixels = arena_allocate(builder->arena, sprite.frame_count, area);

    sprite.pixels = pixels;
    FOR_EACH_ITEM (frame, frames) {
        draw_frame(builder->report, &sprite, frame, pixels);
        pixels += area;
    }
    return sprite;
}

void sprites_compile(Builder *builder)
{
    Sprite *sprites = arena_allocate(builder->arena, builder->sprites.count, sizeof *sprites);

    for (uint32_t i = 0; i < builder->sprites.count; i++) {
        sprites[i] = compile_sprite(builder, builder->sprites.definitions[i]);
    }
    builder->stage->assets.sprites = sprites;
    builder->stage->assets.sprite_count = builder->sprites.count;
}
