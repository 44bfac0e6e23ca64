/* room_index.h: finds a room by a key, such as its name's digest or a seat holder's identity. */
#pragma once

#include "proto/identity.h"

typedef struct Room Room;

/* Starts as {0}, and holds no memory while it is empty. A tree, since players choose the keys. */
typedef struct RoomIndex {
    void *root;
} RoomIndex;

/* A key may lead to several rooms. Adding a pair again, or removing an absent one, does nothing. */
void room_index_add(RoomIndex *index, const Key *key, Room *room);
void room_index_remove(RoomIndex *index, const Key *key, Room *room);
/* Any of the key's rooms, or NULL. */
Room *room_index_find(const RoomIndex *index, const Key *key);
