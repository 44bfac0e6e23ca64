#include "server/rooms/admission.h"

#include "proto/names.h"
#include "server/rooms/seats.h"

#include <stdio.h>

enum { ASKER_MAX = 16, ANSWER_TICKS = 60 * TICKS_PER_SECOND };

typedef struct Caller {
    Lobby *lobby;
    Guest *guest;
    const Hello *hello;
    uint32_t address;
    Room *home;     /* where it holds a seat, or NULL */
    Charter wanted; /* the room that it would open */
} Caller;

static bool is_banned(const Caller *caller)
{
    for (size_t i = 0; i < caller->lobby->ban_count; i++) {
        if (ban_covers(&caller->lobby->bans[i], &caller->guest->identity, caller->address)) {
            return true;
        }
    }
    return false;
}

/* Many players may share a guesser's address, so those with a seat are not held up by it. */
static Farewell check_password(const Caller *caller, const Proof *proof, const Key *expected,
                               Farewell refusal)
{
    Throttle *wrong = &caller->lobby->wrong_passwords;
    uint64_t now = caller->lobby->house.ticks;
    bool is_returning = caller->home != NULL && refusal == FAREWELL_PASSWORD;

    if (!key_is_set(expected)) {
        return ADMITTED;
    }
    if (!key_is_set(&proof->key)) {
        return refusal;
    }
    if (!is_returning && !throttle_allows(wrong, caller->address, now)) {
        return FAREWELL_TOO_MANY_TRIES;
    }
    if (key_equal(&proof->key, expected) && proof_holds(proof, &caller->guest->challenge)) {
        return ADMITTED;
    }
    throttle_charge(wrong, caller->address, now);
    return refusal;
}

static Farewell ask(const Caller *caller)
{
    Lobby *lobby = caller->lobby;
    const Guest *other = NULL;
    int askers = 0;

    LIST_FOREACH (other, &lobby->directory.hallway, company) {
        askers += other->ticket != 0;
    }
    if (askers == ASKER_MAX) {
        return FAREWELL_SERVER_FULL;
    }
    caller->guest->ticket = ++lobby->tickets_given;
    caller->guest->leave_by_ticks = lobby->house.ticks + ANSWER_TICKS;
    if (lobby->desk.ask == NULL) {
        lobby_answer(lobby, caller->guest->ticket, 404, (Bytes){0});
    } else {
        lobby->desk.ask(lobby->desk.context, caller->guest->ticket, caller->hello->question);
    }
    return ADMITTED;
}

/* False for an unknown mode, or a level together with a mode that has none. */
static bool read_programme(const LobbyDef *def, const Hello *hello, Programme *programme)
{
    Playlist chosen = content_chosen_level(def->content);
    const char *level = hello->level;

    if (hello->mode[0] == '\0' && level[0] == '\0' && chosen.count != 0) {
        level = chosen.stages->id;
    }
    (void)snprintf(programme->level, sizeof programme->level, "%s", level);
    programme->mode = level[0] == '\0' ? def->mode : MODE_CAMPAIGN;
    return hello->mode[0] == '\0' || (mode_from_name(hello->mode, &programme->mode) &&
                                      (level[0] == '\0' || programme->mode == MODE_CAMPAIGN));
}

static bool suits(const Caller *caller, const Room *room)
{
    return (caller->hello->mode[0] == '\0' && caller->hello->level[0] == '\0') ||
           programme_equal(&room->charter.programme, &caller->wanted.programme);
}

static bool lacks_for(const Caller *caller, const Repertoire *repertoire)
{
    return (repertoire_needs(repertoire) & ~caller->hello->capabilities) != 0;
}

static Farewell check_room_password(const Caller *caller, const Room *room)
{
    return room == caller->home ? ADMITTED
                                : check_password(caller, &caller->hello->room_password,
                                                 &room->charter.password, FAREWELL_ROOM_PASSWORD);
}

static Farewell watch(const Caller *caller, Room *room)
{
    if (room == NULL) {
        return FAREWELL_NO_SUCH_ROOM;
    }
    if (lacks_for(caller, room->run.repertoire)) {
        return FAREWELL_CLIENT_LACKS_FEATURE;
    }
    if (room->spectator_count == SPECTATOR_MAX) {
        return FAREWELL_ROOM_FULL;
    }
    directory_show_in(&caller->lobby->directory, caller->guest, room, true);
    return ADMITTED;
}

/* A player holds one seat at most. */
static void leave_home(Caller *caller)
{
    if (caller->home != NULL) {
        seats_release(caller->home, seats_find(caller->home, &caller->guest->identity));
        caller->home = NULL;
    }
}

static Farewell join(Caller *caller, Room *room)
{
    if (lacks_for(caller, room->run.repertoire)) {
        return FAREWELL_CLIENT_LACKS_FEATURE;
    }
    if (room != caller->home) {
        if (seats_free_count(room) == 0) {
            return FAREWELL_ROOM_FULL;
        }
        leave_home(caller);
    }
    directory_show_in(&caller->lobby->directory, caller->guest, room, false);
    return ADMITTED;
}

static bool is_held_by_others(const Caller *caller, const Room *room)
{
    return room->house->def.room_size - seats_free_count(room) > (room == caller->home);
}

/* `replaced` has the name that is wanted, and plays something else. It may be NULL. */
static Farewell open_room(Caller *caller, Room *replaced)
{
    Lobby *lobby = caller->lobby;
    const Repertoire *repertoire =
        shelf_find(&lobby->house.shelf, lobby->house.def.content, &caller->wanted.programme);

    if (repertoire == NULL) {
        return FAREWELL_UNKNOWN_LEVEL;
    }
    if (lacks_for(caller, repertoire)) {
        return FAREWELL_CLIENT_LACKS_FEATURE;
    }
    if (replaced != NULL && is_held_by_others(caller, replaced)) {
        return FAREWELL_ROOM_PLAYS_OTHER;
    }
    if (lobby->is_draining) {
        return FAREWELL_DRAINING;
    }
    leave_home(caller);
    if (replaced != NULL) {
        directory_close(&lobby->directory, replaced);
    }
    return join(caller, directory_open(&lobby->directory, caller->wanted));
}

/* A host who restarts with another mode means it for public play. Reconnecting names its room. */
static bool belongs_at_home(const Caller *caller)
{
    const Room *home = caller->home;

    if (home != NULL && home->is_from_last_start && home->charter.is_public) {
        return programme_equal(&home->charter.programme, &caller->wanted.programme);
    }
    return home != NULL && suits(caller, home);
}

static Farewell play_in_public(Caller *caller)
{
    Room *room = belongs_at_home(caller) ? caller->home
                                         : directory_find_public_seat(&caller->lobby->directory,
                                                                      &caller->wanted.programme);

    caller->wanted.is_public = true;
    return room != NULL ? join(caller, room) : open_room(caller, NULL);
}

static Farewell find_room(Caller *caller)
{
    const Directory *directory = &caller->lobby->directory;
    const char *name = caller->wanted.name;
    Room *named = name[0] == '\0' ? NULL : directory_find(directory, name);
    Farewell refusal = named == NULL ? ADMITTED : check_room_password(caller, named);

    if (refusal != ADMITTED) {
        return refusal;
    }
    if (caller->hello->intent == INTENT_WATCH) {
        return watch(caller, name[0] == '\0' ? directory_find_busiest_public(directory) : named);
    }
    if (named != NULL && suits(caller, named)) {
        return join(caller, named);
    }
    /* Someone who returns to a public room that has gone wants another, not one of that name. */
    if (name[0] == '\0' || directory_reserves(name)) {
        return play_in_public(caller);
    }
    caller->wanted.password = caller->hello->room_password.key;
    return open_room(caller, named);
}

/* After a change of port the old connection looks alive for some seconds more. */
static void displace_old_connection(const Caller *caller)
{
    if (caller->home != NULL && caller->hello->intent == INTENT_PLAY) {
        Guest *old = caller->home->seats[seats_find(caller->home, &caller->guest->identity)].guest;
        if (old != NULL) {
            directory_drop(&caller->lobby->directory, old, FAREWELL_REPLACED);
        }
    }
}

Farewell admission_decide(Lobby *lobby, Guest *guest, const Hello *hello)
{
    Caller caller = {lobby, guest, hello, .address = guest_facts(guest).address};

    if (!proof_holds(&hello->identity, &guest->challenge)) {
        return FAREWELL_BAD_PACKET;
    }
    guest->identity = hello->identity.key;
    if (is_banned(&caller)) {
        return FAREWELL_BANNED;
    }
    caller.home = directory_find_holder(&lobby->directory, &guest->identity);
    Farewell refusal =
        check_password(&caller, &hello->password, &lobby->password, FAREWELL_PASSWORD);
    if (refusal != ADMITTED) {
        return refusal;
    }
    if (hello->intent == INTENT_ASK) {
        return ask(&caller);
    }
    if (!name_normalise(hello->name, guest->name) ||
        !name_normalise(hello->room, caller.wanted.name)) {
        return FAREWELL_BAD_NAME;
    }
    if (!read_programme(&lobby->house.def, hello, &caller.wanted.programme)) {
        return FAREWELL_UNKNOWN_MODE;
    }
    displace_old_connection(&caller);
    return lobby->directory.people == lobby->house.def.max_clients ? FAREWELL_SERVER_FULL
                                                                   : find_room(&caller);
}
