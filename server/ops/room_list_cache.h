/* room_list_cache.h: lets askers share a long list of rooms, since it is built between ticks. */
#pragma once

#include "server/ops/call.h"

/* A list is kept one tick for each of this many rooms: a short one never, and 4,000 for 2 s. */
enum { ROOMS_PER_KEPT_TICK = 32 };

/* Starts as {0}. */
typedef struct RoomListCache {
    struct KeptRoomList {
        Response response;
        uint64_t expires_ticks;
        uint64_t fleet_version; /* other servers' rooms change while our ticks sleep */
    } lists[8];                 /* for each kind of asker */
    uint64_t builds;
} RoomListCache;

/* Ends the call with the kept list, or with a new one from `build`. */
void room_list_cache_answer(Call *call, cJSON *(*build)(const Call *call));
void room_list_cache_clear(RoomListCache *cache);
