#include "server/ops/room_list_cache.h"

#include "server/ops/api.h"

#include <string.h>

void room_list_cache_answer(Call *call, cJSON *(*build)(const Call *call))
{
    RoomListCache *cache = &call->api->room_lists;
    struct KeptRoomList *list = &cache->lists[call->port == API_PORT_HTTP][call->lacks_classic];
    uint64_t now = lobby_ticks(call->api->lobby);

    if (now >= list->expires_ticks) {
        response_free(list->response);
        list->response = json_response(HTTP_OK, build(call));
        list->expires_ticks =
            now + (uint64_t)lobby_status(call->api->lobby).rooms / ROOMS_PER_KEPT_TICK;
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
    for (size_t host = 0; host < COUNT_OF(cache->lists); host++) {
        for (size_t old = 0; old < COUNT_OF(cache->lists[0]); old++) {
            response_free(cache->lists[host][old].response);
            cache->lists[host][old] = (struct KeptRoomList){0};
        }
    }
}
