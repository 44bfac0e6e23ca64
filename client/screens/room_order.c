#include "client/screens/room_order.h"

#include "client/screens/request.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_inviting(const cJSON *room)
{
    return cJSON_GetArrayItem(json_list(room, "players"), 0) != NULL &&
           json_count(room, "free_seats") > 0 && !json_flag(room, "locked");
}

static int compare_rooms(const void *first, const void *second)
{
    const cJSON *a = *(cJSON *const *)first, *b = *(cJSON *const *)second;
    int order = is_inviting(b) - is_inviting(a);

    return order != 0 ? order : strcasecmp(json_text(a, "name"), json_text(b, "name"));
}

void room_order_sort(cJSON *rooms)
{
    if (json_text(cJSON_GetArrayItem(json_list(rooms, NULL), 0), "server")[0] == '\0') {
        return;
    }
    size_t count = (size_t)cJSON_GetArraySize(rooms);
    cJSON **sorted = allocate(count, sizeof(cJSON *));

    for (size_t i = 0; i < count; i++) {
        sorted[i] = cJSON_DetachItemFromArray(rooms, 0);
    }
    qsort(sorted, count, sizeof(cJSON *), compare_rooms);
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(rooms, sorted[i]);
    }
    free(sorted);
}

int room_order_find(const cJSON *rooms, const char *name)
{
    const cJSON *room = NULL;
    int index = 0;

    cJSON_ArrayForEach (room, json_list(rooms, NULL)) {
        if (strcmp(json_text(room, "name"), name) == 0) {
            return index;
        }
        index++;
    }
    return -1;
}
