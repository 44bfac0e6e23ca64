/* directory.h: the open rooms, and where every guest is. */
#pragma once

#include "server/rooms/room.h"

/* Starts with only its house set. */
typedef struct Directory {
    House *house;
    Room **rooms; /* oldest first */
    int count;
    GuestList hallway; /* guests who are yet to say hello, or who only ask a question */
    int people;        /* in rooms */
    uint32_t public_rooms_opened;
} Directory;

/* Each of these gives NULL if there is none. */
Room *directory_find(const Directory *directory, const char *name);
Room *directory_find_holder(const Directory *directory, const Key *identity);
Room *directory_find_public_seat(const Directory *directory, const Programme *programme);
Room *directory_find_busiest_public(const Directory *directory);

/* True for the names that public rooms are given. */
bool directory_reserves(const char *name);
/* The house's content must have the programme. A public room is given its name here. */
Room *directory_open(Directory *directory, Charter charter);
/* False, leaving it the caller's, if its name is taken or there are too many rooms. */
bool directory_adopt(Directory *directory, Room *room);
/* Drops its guests, and closes its run. */
void directory_close(Directory *directory, Room *room);

/* From the hallway. */
void directory_show_in(Directory *directory, Guest *guest, Room *room, bool as_spectator);
/* Frees the guest. The second also ends its connection. */
void directory_forget(Directory *directory, Guest *guest);
void directory_drop(Directory *directory, Guest *guest, Farewell farewell);

/* Once a second: ends whatever has waited too long. */
void directory_sweep(Directory *directory);
/* Drops everyone, and leaves the runs open for the next start. */
void directory_free(Directory *directory);

bool programme_equal(const Programme *a, const Programme *b);
