/* standing_room_def.h: a room that the host keeps open. */
#pragma once

#include "proto/protocol.h"
#include "server/rooms/content_cache.h"

typedef struct StandingRoomDef {
    char name[NAME_BYTES_MAX + 1];
    const GameSelection *rotation; /* a run of each, in turn */
    int rotation_count;
} StandingRoomDef;
