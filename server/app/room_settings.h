/* room_settings.h: the standing rooms in the config file. */
#pragma once

#include "server/rooms/standing_room_def.h"
#include "shared/json/value.h"
#include "shared/memory.h"

typedef struct RoomSettings {
    const StandingRoomDef *rooms;
    int count;
} RoomSettings;

extern const Shape room_settings_shape;

/* `list` has that shape, or is NULL. */
RoomSettings room_settings_read(const Value *list, Arena *arena, Report *report);
/* False after logging each level or mode that the content lacks. */
bool room_settings_check(const RoomSettings *settings, const Content *content);
