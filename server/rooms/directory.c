#include "server/rooms/directory.h"

#include "proto/names.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PUBLIC_NUMBER_LIMIT = 1000000000 }; /* keeps "public-N" within a name's length */

static void close_room(Directory *directory, int index)
{
    room_destroy(directory->rooms[index]);
    directory->count--;
    memmove(&directory->rooms[index], &directory->rooms[index + 1],
            (size_t)(directory->count - index) * sizeof(Room *));
}

/* There are never more rooms than clients may connect, so at that limit one of them is empty. */
static void close_longest_empty(Directory *directory)
{
    int longest = -1;

    for (int i = 0; i < directory->count; i++) {
        const Room *room = directory->rooms[i];
        if (room->guest_count == 0 &&
            (longest < 0 || room->emptied_at_ticks < directory->rooms[longest]->emptied_at_ticks)) {
            longest = i;
        }
    }
    close_room(directory, longest);
}

static Room *open_room(Directory *directory, const char *name, bool is_public,
                       const Programme *programme)
{
    if (directory->count == directory->house->def.max_clients) {
        close_longest_empty(directory);
    }
    directory->rooms = reallocate(directory->rooms, (size_t)directory->count + 1, sizeof(Room *));
    directory->rooms[directory->count] = room_create(directory->house, name, is_public, programme);
    return directory->rooms[directory->count++];
}

static int find_named(const Directory *directory, const char *name)
{
    for (int i = 0; i < directory->count; i++) {
        if (strcasecmp(directory->rooms[i]->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool plays(const Room *room, const Programme *programme)
{
    return room->programme.mode == programme->mode &&
           strcasecmp(room->programme.level, programme->level) == 0;
}

static bool has_free_seat(const Room *room)
{
    return room->guest_count < room->house->def.room_size;
}

/* Never an empty room: a stranger should get a fresh run, not the end of somebody else's. */
static Room *public_room(Directory *directory, const Programme *programme)
{
    char name[NAME_BYTES_MAX + 1];

    for (int i = 0; i < directory->count; i++) {
        Room *room = directory->rooms[i];
        if (room->is_public && room->guest_count > 0 && has_free_seat(room) &&
            plays(room, programme)) {
            return room;
        }
    }
    do {
        snprintf(name, sizeof name, "public-%u",
                 ++directory->public_rooms_opened % PUBLIC_NUMBER_LIMIT);
    } while (find_named(directory, name) >= 0);
    return open_room(directory, name, true, programme);
}

static Room *refuse(Farewell *refusal, Farewell reason)
{
    *refusal = reason;
    return NULL;
}

/* False for an unknown mode, or a level together with a mode that has none. */
static bool read_programme(const LobbyDef *def, const Hello *hello, Programme *programme)
{
    Playlist chosen = content_chosen_level(def->content);
    const char *level = hello->level;

    if (hello->mode[0] == '\0' && level[0] == '\0' && chosen.count != 0) {
        level = chosen.stages->id;
    }
    snprintf(programme->level, sizeof programme->level, "%s", level);
    programme->mode = level[0] == '\0' ? def->mode : MODE_CAMPAIGN;
    return hello->mode[0] == '\0' || (mode_from_name(hello->mode, &programme->mode) &&
                                      (level[0] == '\0' || programme->mode == MODE_CAMPAIGN));
}

static Room *join_named(Room *room, const Hello *hello, Farewell *refusal)
{
    if ((playlist_needs(room->playlist) & ~hello->capabilities) != 0) {
        return refuse(refusal, FAREWELL_CLIENT_LACKS_FEATURE);
    }
    return has_free_seat(room) ? room : refuse(refusal, FAREWELL_ROOM_FULL);
}

Room *directory_admit(Directory *directory, const Hello *hello, Farewell *refusal)
{
    const LobbyDef *def = &directory->house->def;
    Programme programme;

    if (!name_is_valid(hello->name) || !name_is_valid(hello->room)) {
        return refuse(refusal, FAREWELL_BAD_NAME);
    }
    if (!read_programme(def, hello, &programme)) {
        return refuse(refusal, FAREWELL_UNKNOWN_MODE);
    }
    bool is_choosy = hello->mode[0] != '\0' || hello->level[0] != '\0';
    int named = find_named(directory, hello->room);
    if (named >= 0 && (!is_choosy || plays(directory->rooms[named], &programme))) {
        return join_named(directory->rooms[named], hello, refusal);
    }

    Playlist playlist = programme_playlist(&programme, def->content);
    if (playlist.count == 0) {
        return refuse(refusal, FAREWELL_UNKNOWN_LEVEL);
    }
    if ((playlist_needs(playlist) & ~hello->capabilities) != 0) {
        return refuse(refusal, FAREWELL_CLIENT_LACKS_FEATURE);
    }
    if (named >= 0) {
        if (directory->rooms[named]->guest_count > 0) {
            return refuse(refusal, FAREWELL_ROOM_PLAYS_OTHER);
        }
        close_room(directory, named);
    }
    return hello->room[0] == '\0' ? public_room(directory, &programme)
                                  : open_room(directory, hello->room, false, &programme);
}

void directory_close_abandoned(Directory *directory, uint64_t before_ticks)
{
    for (int i = directory->count - 1; i >= 0; i--) {
        if (directory->rooms[i]->guest_count == 0 &&
            directory->rooms[i]->emptied_at_ticks < before_ticks) {
            close_room(directory, i);
        }
    }
}

void directory_free(Directory *directory)
{
    directory_close_abandoned(directory, UINT64_MAX);
    free(directory->rooms);
}
