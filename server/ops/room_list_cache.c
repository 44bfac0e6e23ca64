#include "server/ops/room_list_cache.h"

#include "server/ops/api.h"

#include <string.h>

void room_list_cache_answer(Call *call, cJSON *(*build)(const Call *call))
{
    RoomListCache *cache = &call->api->room_lists;
    struct KeptRoomList *list = &cache->lists[(call->port == API_PORT_HTTP) << 2 |
                                              call->lacks_classic << 1 | call->stays_here];
    uint64_t now = lobby_ticks(call->api->lobby);
    const Directory *directory = call->api->directory;
    uint64_t fleet_version = directory == NULL ? 0 : directory_status(directory).rooms_version;

    if (now >= list->expires_ticks || fleet_version != list->fleet_version) {
        cJSON *rooms = build(call);
        int count = cJSON_GetArraySize(rooms);

        response_free(list->response);
        list->response = json_response(HTTP_OK, rooms);
        list->expires_ticks = now + (uint64_t)count / ROOMS_PER_KEPT_TICK;
        list->fleet_version = fleet_version;
        cache->builds++;
    }
    Response copy = list->response;
    copy.body.data = memcpy(reallocate(NULL, copy.body.size, 1), copy.body.data, copy.body.size);
    if (now >= list->expires_ticks) {
        response_free(list->response);
        list->response = (Response){0};
    }
    call_respond(call, copy);
}

void room_list_cache_clear(RoomListCache *cache)
{
    for (size_t i = 0; i < COUNT_OF(cache->lists); i++) {
        response_free(cache->lists[i].response);
        cache->lists[i] = (struct KeptRoomList){0};
    }
}
