#include "server/rooms/directory.h"

#include "proto/names.h"
#include "server/rooms/seats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PUBLIC_PREFIX "public-"

enum {
    PUBLIC_NUMBER_LIMIT = 1000000000, /* keeps "public-N" within a name's length */
    EMPTY_ROOM_TICKS = 5 * 60 * TICKS_PER_SECOND,
};

bool programme_equal(const Programme *a, const Programme *b)
{
    return a->mode == b->mode && strcasecmp(a->level, b->level) == 0;
}

Room *directory_find(const Directory *directory, const char *name)
{
    Key digest = name_digest(name);

    for (int i = 0; i < directory->count; i++) {
        if (key_equal(&directory->rooms[i]->name_digest, &digest)) {
            return directory->rooms[i];
        }
    }
    return NULL;
}

Room *directory_find_holder(const Directory *directory, const Key *identity)
{
    for (int i = 0; i < directory->count; i++) {
        if (seats_find(directory->rooms[i], identity) != NO_SEAT) {
            return directory->rooms[i];
        }
    }
    return NULL;
}

/* Never an empty room: a stranger should get a fresh run, not the end of somebody else's. */
Room *directory_find_public_seat(const Directory *directory, const Programme *programme)
{
    for (int i = 0; i < directory->count; i++) {
        Room *room = directory->rooms[i];
        if (room->player_count > 0 && room->charter.is_public && seats_free_count(room) > 0 &&
            programme_equal(&room->charter.programme, programme)) {
            return room;
        }
    }
    return NULL;
}

Room *directory_find_busiest_public(const Directory *directory)
{
    Room *busiest = NULL;

    for (int i = 0; i < directory->count; i++) {
        Room *room = directory->rooms[i];
        if (room->charter.is_public && room->spectator_count < SPECTATOR_MAX &&
            room->player_count > (busiest == NULL ? 0 : busiest->player_count)) {
            busiest = room;
        }
    }
    return busiest;
}

bool directory_reserves(const char *name)
{
    if (strncasecmp(name, PUBLIC_PREFIX, strlen(PUBLIC_PREFIX)) != 0) {
        return false;
    }
    const char *number = name + strlen(PUBLIC_PREFIX);
    return number[0] != '\0' && number[strspn(number, "0123456789")] == '\0';
}

static void add(Directory *directory, Room *room)
{
    directory->rooms = reallocate(directory->rooms, (size_t)directory->count + 1, sizeof(Room *));
    directory->rooms[directory->count++] = room;
}

/* There are never more rooms than clients may connect, so at that limit one of them is empty. */
static Room *longest_empty(const Directory *directory)
{
    Room *longest = NULL;

    for (int i = 0; i < directory->count; i++) {
        Room *room = directory->rooms[i];
        if (room->player_count == 0 &&
            (longest == NULL || room->emptied_at_ticks < longest->emptied_at_ticks)) {
            longest = room;
        }
    }
    return longest;
}

Room *directory_open(Directory *directory, Charter charter)
{
    if (directory->count == directory->house->def.max_clients) {
        directory_close(directory, longest_empty(directory));
    }
    if (charter.is_public) {
        do {
            (void)snprintf(charter.name, sizeof charter.name, PUBLIC_PREFIX "%u",
                           ++directory->public_rooms_opened % PUBLIC_NUMBER_LIMIT);
        } while (directory_find(directory, charter.name) != NULL);
    }
    Room *room = room_create(directory->house, &charter);
    room_begin_run(room);
    add(directory, room);
    return room;
}

bool directory_adopt(Directory *directory, Room *room)
{
    if (directory->count == directory->house->def.max_clients ||
        directory_find(directory, room->charter.name) != NULL) {
        return false;
    }
    add(directory, room);
    return true;
}

void directory_show_in(Directory *directory, Guest *guest, Room *room, bool as_spectator)
{
    LIST_REMOVE(guest, company);
    directory->people++;
    room->is_from_last_start = false;
    if (as_spectator) {
        seats_add_spectator(room, guest);
    } else {
        seats_add_player(room, guest);
    }
}

void directory_forget(Directory *directory, Guest *guest)
{
    if (guest->room != NULL) {
        directory->people--;
        seats_remove(guest->room, guest);
    } else {
        LIST_REMOVE(guest, company);
    }
    free(guest);
}

void directory_drop(Directory *directory, Guest *guest, Farewell farewell)
{
    guest->transport->drop(guest->transport->context, guest->peer, farewell);
    directory_forget(directory, guest);
}

static void drop_all(Directory *directory, GuestList *guests, Farewell farewell)
{
    for (Guest *guest = LIST_FIRST(guests), *next; guest != NULL; guest = next) {
        next = LIST_NEXT(guest, company);
        directory_drop(directory, guest, farewell);
    }
}

void directory_close(Directory *directory, Room *room)
{
    int index = 0;

    recorder_close(room);
    drop_all(directory, &room->guests, FAREWELL_ROOM_CLOSED);
    while (directory->rooms[index] != room) {
        index++;
    }
    directory->count--;
    memmove(&directory->rooms[index], &directory->rooms[index + 1],
            (size_t)(directory->count - index) * sizeof(Room *));
    room_destroy(room);
}

void directory_sweep(Directory *directory)
{
    uint64_t now = directory->house->ticks;

    for (Guest *guest = LIST_FIRST(&directory->hallway), *next; guest != NULL; guest = next) {
        next = LIST_NEXT(guest, company);
        if (now >= guest->leave_by_ticks) {
            directory_drop(directory, guest,
                           guest->ticket == 0 ? FAREWELL_NO_HELLO : FAREWELL_TOO_SLOW);
        }
    }
    for (int i = directory->count - 1; i >= 0; i--) {
        Room *room = directory->rooms[i];
        if (room->player_count == 0 && now - room->emptied_at_ticks > EMPTY_ROOM_TICKS) {
            directory_close(directory, room);
        } else {
            seats_release_expired(room);
        }
    }
}

void directory_free(Directory *directory)
{
    drop_all(directory, &directory->hallway, FAREWELL_SERVER_STOPPING);
    for (int i = 0; i < directory->count; i++) {
        Room *room = directory->rooms[i];

        /* All that an empty room has unsaved is a restored crew's leaving: let that be undone. */
        if (!LIST_EMPTY(&room->guests)) {
            recorder_suspend(room);
            drop_all(directory, &room->guests, FAREWELL_SERVER_STOPPING);
        }
        room_destroy(room);
    }
    free(directory->rooms);
}
