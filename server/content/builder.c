#include "server/content/builder.h"

#include "server/content/words.h"

static SpriteId sprite_id(Index index)
{
    return index == NO_INDEX ? NO_SPRITE : (SpriteId)index;
}

SpriteId builder_stock_sprite(Builder *builder, const char *name, const Value *place)
{
    return sprite_id(names_require(&builder->sprites, name, place, builder->report));
}

SpriteId builder_sprite(Builder *builder, const Value *record, const char *key,
                        const char *otherwise)
{
    if (otherwise != NULL && !value_has(record, key)) {
        return builder_stock_sprite(builder, otherwise, record);
    }
    return sprite_id(names_resolve(&builder->sprites, value_get(record, key), builder->report));
}

Index builder_enemy(Builder *builder, const Value *record, const char *key)
{
    return names_resolve(&builder->enemies, value_get(record, key), builder->report);
}

const char *builder_text(Builder *builder, const Value *text)
{
    if (text == NULL) {
        return "";
    }
    if (!words_are_ascii(text->text)) {
        value_warn(builder->report, text,
                   "the game's font is ASCII only, and cannot show some of these characters");
    }
    return arena_copy_text(builder->arena, text->text);
}
