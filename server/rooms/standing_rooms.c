#include "server/rooms/standing_rooms.h"

#include "server/rooms/seats.h"
#include "shared/log.h"

#include <string.h>

static GameSelection selection_at(const LobbyContext *context, const StandingRoomDef *def,
                                  int index)
{
    GameSelection selection = def->rotation[index];

    selection.is_daily |= context->def.daily_seeds;
    return selection;
}

/* The first from `start` on that the content has, since a reload may take a level away; or -1. */
static int find_playable(LobbyContext *context, const StandingRoomDef *def, int start)
{
    for (int i = 0; i < def->rotation_count; i++) {
        int index = (start + i) % def->rotation_count;
        if (content_cache_find(&context->content_cache, context->def.content,
                               &def->rotation[index]) != NULL) {
            return index;
        }
    }
    return -1;
}

static bool was_played(const Room *room)
{
    return room->run.ticks > 0 && room->run.last_id != 0;
}

void standing_room_choose_game(Room *room)
{
    if (room->standing == NULL) {
        return;
    }
    int index =
        find_playable(room->context, room->standing, room->rotation_index + was_played(room));
    if (index >= 0) {
        room->rotation_index = index;
        room->config.selection = selection_at(room->context, room->standing, index);
    }
}

/* The run that an empty room shows is not stored: nobody will play it. */
static void begin_placeholder_run(Room *room)
{
    room_begin_run(room);
    recorder_close(room);
}

static bool is_deserted(const Room *room)
{
    return room->standing != NULL && seats_free_count(room) == room->context->def.room_size;
}

bool standing_room_is_placeholder(const Room *room)
{
    return is_deserted(room) && room->recorder.id == 0;
}

void standing_room_end_abandoned_run(Room *room)
{
    if (is_deserted(room) && was_played(room)) {
        begin_placeholder_run(room);
    }
}

void standing_room_prepare(Room *room)
{
    if (is_deserted(room)) {
        room_begin_run(room);
    }
}

static void take_over(Room *room, const StandingRoomDef *def)
{
    room->standing = def;
    room->config.is_public = true;
    for (int i = def->rotation_count - 1; i >= 0; i--) {
        GameSelection selection = selection_at(room->context, def, i);
        if (game_selection_equal(&selection, &room->config.selection)) {
            room->rotation_index = i;
        }
    }
}

static void open_one(RoomTable *table, const StandingRoomDef *def)
{
    Room *room = room_table_find(table, def->name);
    RoomConfig config = {.is_public = true};

    if (room != NULL && room->standing == NULL && key_is_set(&room->config.password)) {
        room_table_close(table, room);
    } else if (room != NULL) {
        if (room->standing == NULL) {
            take_over(room, def);
        }
        return;
    }
    if (find_playable(table->context, def, 0) < 0) {
        log_line(LOG_ERROR, "the room %s has nothing left to play, and stays closed", def->name);
        return;
    }
    memcpy(config.name, def->name, sizeof config.name);
    room = room_create(table->context, &config);
    room->standing = def;
    begin_placeholder_run(room);
    room_table_add(table, room);
}

void standing_rooms_open(RoomTable *table)
{
    const LobbyDef *def = &table->context->def;

    for (int i = 0; i < def->standing_room_count; i++) {
        open_one(table, &def->standing_rooms[i]);
    }
}
