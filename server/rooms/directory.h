/* directory.h: the open rooms, and which of them a newcomer belongs in. */
#pragma once

#include "server/rooms/room.h"

/* Starts with only its house set. */
typedef struct Directory {
    House *house;
    Room **rooms; /* oldest first */
    int count;
    uint32_t public_rooms_opened;
} Directory;

/* A room with a free seat, opened if need be. NULL, with the reason in `refusal`, if there is none.
 */
Room *directory_admit(Directory *directory, const Hello *hello, Farewell *refusal);
/* Closes the rooms that have been empty since before this time. */
void directory_close_abandoned(Directory *directory, uint64_t before_ticks);
/* Every room must be empty. */
void directory_free(Directory *directory);
