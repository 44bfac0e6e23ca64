/* room_order.h: the order of a menu's rooms. */
#pragma once

#include <cJSON.h>

/*
 * Each server of a fleet lists its own rooms first, and any of them may answer. So a fleet's are
 * sorted: those that anybody can join a crew in, and then the rest, each by name. Takes any JSON.
 */
void room_order_sort(cJSON *rooms);
/* -1 if there is none of that name. */
int room_order_find(const cJSON *rooms, const char *name);
