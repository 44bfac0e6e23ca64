#include "server/content/builder.h"

#include "shared/json/spelling.h"

static SpriteId sprite_id(Index index)
{
    return index == NO_INDEX ? NO_SPRITE : (SpriteId)index;
}

SpriteId builder_stock_sprite(Builder *builder, const char *name, const Value *place)
{
    return sprite_id(name_table_require(&builder->sprites, name, place, builder->report));
}

SpriteId builder_sprite(Builder *builder, const Value *object, const char *key,
                        const char *otherwise)
{
    if (otherwise != NULL && !value_has(object, key)) {
        return builder_stock_sprite(builder, otherwise, object);
    }
    return sprite_id(
        name_table_resolve(&builder->sprites, value_get(object, key), builder->report));
}

Index builder_enemy(Builder *builder, const Value *object, const char *key)
{
    return name_table_resolve(&builder->enemies, value_get(object, key), builder->report);
}

Roster builder_roster(Builder *builder, const Value *list)
{
    Roster roster = {0};
    FOR_EACH_ITEM (name, list) {
        roster.kinds[roster.count++] = name_table_resolve(&builder->enemies, name, builder->report);
    }
    return roster;
}

const char *builder_text(Builder *builder, const Value *text)
{
    if (text == NULL) {
        return "";
    }
    if (!text_is_ascii(text->text)) {
        value_warn(builder->report, text,
                   "the game's font is ASCII only, and cannot show some of these characters");
    }
    return arena_copy_text(builder->arena, text->text);
}
