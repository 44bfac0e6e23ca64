#include "server/app/room_settings.h"

#include "proto/names.h"
#include "server/rooms/room_table.h"
#include "shared/log.h"

#include <stdio.h>
#include <strings.h>

enum { STANDING_ROOM_MAX = 64, ROTATION_MAX = 64 };

static const Shape text = {.kind = SHAPE_TEXT, .max = LEVEL_NAME_BYTES_MAX};

const Shape room_settings_shape = {
    .kind = SHAPE_LIST,
    .item = OBJECT({.name = "name", .shape = &text, REQUIRED}, {.name = "mode", .shape = &text},
                   {.name = "level", .shape = &text},
                   {.name = "rotation", .shape = LIST(&text, 1, ROTATION_MAX)}),
    .max = STANDING_ROOM_MAX,
};

static bool read_mode(const char *name, GameSelection *selection)
{
    *selection = (GameSelection){.mode = MODE_ENDLESS};
    selection->is_daily = strcasecmp(name, DAILY_NAME) == 0;
    return selection->is_daily || mode_from_name(name, &selection->mode);
}

static void read_level(const char *name, GameSelection *selection)
{
    *selection = (GameSelection){.mode = MODE_CAMPAIGN};
    (void)snprintf(selection->level, sizeof selection->level, "%s", name);
}

static void read_rotation(const Value *room, StandingRoomDef *def, Arena *arena, Report *report)
{
    const Value *mode = value_get(room, "mode");
    const Value *level = value_get(room, "level");
    const Value *list = value_get(room, "rotation");
    GameSelection *rotation =
        arena_allocate(arena, list != NULL ? list->count : 1, sizeof *rotation);

    def->rotation = rotation;
    def->rotation_count = list == NULL;
    if (value_has(room, "mode") + value_has(room, "level") + value_has(room, "rotation") != 1) {
        value_error(report, room, "needs exactly one of \"mode\", \"level\" and \"rotation\"");
    } else if (mode != NULL && !read_mode(mode->text, rotation)) {
        value_error(report, mode, "there is no mode \"%s\"", mode->text);
    } else if (level != NULL) {
        read_level(level->text, rotation);
    }
    FOR_EACH_ITEM (item, list) {
        GameSelection *selection = &rotation[def->rotation_count++];
        if (!read_mode(item->text, selection)) {
            read_level(item->text, selection);
        }
    }
}

static void read_name(const Value *name, StandingRoomDef *rooms, int index, Report *report)
{
    char *own = rooms[index].name;

    if (!name_normalise(name->text, own) || own[0] == '\0' || room_table_is_reserved_name(own)) {
        value_error(report, name, "must be 1 to %d visible characters, and not like public-1",
                    NAME_CHARACTERS_MAX);
        return;
    }
    Key digest = name_digest(own);
    for (int i = 0; i < index; i++) {
        Key other = name_digest(rooms[i].name);
        if (key_equal(&digest, &other)) {
            value_error(report, name, "another room has this name");
        }
    }
}

RoomSettings room_settings_read(const Value *list, Arena *arena, Report *report)
{
    StandingRoomDef *rooms = arena_allocate(arena, list == NULL ? 0 : list->count, sizeof *rooms);
    int count = 0;

    FOR_EACH_ITEM (room, list) {
        if (value_get(room, "name") != NULL) {
            read_name(value_get(room, "name"), rooms, count, report);
        }
        read_rotation(room, &rooms[count++], arena, report);
    }
    return (RoomSettings){rooms, count};
}

bool room_settings_check(const RoomSettings *settings, const Content *content)
{
    bool is_sound = true;

    for (int i = 0; i < settings->count; i++) {
        const StandingRoomDef *room = &settings->rooms[i];
        for (const GameSelection *game = room->rotation;
             game < room->rotation + room->rotation_count; game++) {
            if (game_selection_playlist(content, game).count == 0) {
                log_line(LOG_ERROR, "the room %s plays \"%s\", which is no mode or level here",
                         room->name, game->level[0] != '\0' ? game->level : mode_name(game->mode));
                is_sound = false;
            }
        }
    }
    return is_sound;
}
