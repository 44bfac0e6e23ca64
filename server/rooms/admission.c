#include "server/rooms/admission.h"

#include "proto/names.h"
#include "server/rooms/seats.h"

#include <stdio.h>

enum { ASKER_MAX = 16, ANSWER_TICKS = 60 * TICKS_PER_SECOND };

typedef struct Admission {
    Lobby *lobby;
    Connection *connection;
    const Hello *hello;
    uint32_t address;
    Room *home;        /* where it holds a seat, or NULL */
    RoomConfig wanted; /* the room that it would open */
} Admission;

static bool is_banned(const Admission *admission)
{
    for (size_t i = 0; i < admission->lobby->ban_count; i++) {
        if (ban_covers(&admission->lobby->bans[i], &admission->connection->identity,
                       admission->address)) {
            return true;
        }
    }
    return false;
}

/* Many players may share a guesser's address, so those with a seat are not held up by it. */
static DisconnectReason check_password(const Admission *admission, const Proof *proof,
                                       const Key *expected, DisconnectReason refusal)
{
    Throttle *wrong = &admission->lobby->wrong_passwords;
    uint64_t now = admission->lobby->context.ticks;
    bool is_returning = admission->home != NULL && refusal == DISCONNECT_PASSWORD;

    if (!key_is_set(expected)) {
        return ADMITTED;
    }
    if (!key_is_set(&proof->key)) {
        return refusal;
    }
    if (!is_returning && !throttle_allows(wrong, admission->address, now)) {
        return DISCONNECT_TOO_MANY_TRIES;
    }
    if (key_equal(&proof->key, expected) && proof_holds(proof, &admission->connection->challenge)) {
        return ADMITTED;
    }
    throttle_charge(wrong, admission->address, now);
    return refusal;
}

static DisconnectReason ask(const Admission *admission)
{
    Lobby *lobby = admission->lobby;
    const Connection *other = NULL;
    int askers = 0;

    LIST_FOREACH (other, &lobby->table.pending_connections, siblings) {
        askers += other->ticket != 0;
    }
    if (askers == ASKER_MAX) {
        return DISCONNECT_SERVER_FULL;
    }
    admission->connection->ticket = ++lobby->tickets_given;
    admission->connection->leave_by_ticks = lobby->context.ticks + ANSWER_TICKS;
    if (lobby->query_handler.ask == NULL) {
        lobby_answer(lobby, admission->connection->ticket, 404, (Bytes){0});
    } else {
        lobby->query_handler.ask(lobby->query_handler.context, admission->connection->ticket,
                                 admission->hello->question);
    }
    return ADMITTED;
}

/* False for an unknown mode, or a level together with a mode that has none. */
static bool read_game_selection(const LobbyDef *def, const Hello *hello, GameSelection *selection)
{
    Playlist chosen = content_chosen_level(def->content);
    const char *level = hello->level;

    if (hello->mode[0] == '\0' && level[0] == '\0' && chosen.count != 0) {
        level = chosen.stages->id;
    }
    (void)snprintf(selection->level, sizeof selection->level, "%s", level);
    selection->mode = level[0] == '\0' ? def->mode : MODE_CAMPAIGN;
    return hello->mode[0] == '\0' || (mode_from_name(hello->mode, &selection->mode) &&
                                      (level[0] == '\0' || selection->mode == MODE_CAMPAIGN));
}

static bool suits(const Admission *admission, const Room *room)
{
    return (admission->hello->mode[0] == '\0' && admission->hello->level[0] == '\0') ||
           game_selection_equal(&room->config.selection, &admission->wanted.selection);
}

static bool lacks_for(const Admission *admission, const ContentBundle *bundle)
{
    return (content_bundle_capabilities(bundle) & ~admission->hello->capabilities) != 0;
}

static DisconnectReason check_room_password(const Admission *admission, const Room *room)
{
    return room == admission->home
               ? ADMITTED
               : check_password(admission, &admission->hello->room_password, &room->config.password,
                                DISCONNECT_ROOM_PASSWORD);
}

static DisconnectReason watch(const Admission *admission, Room *room)
{
    if (room == NULL) {
        return DISCONNECT_NO_SUCH_ROOM;
    }
    if (lacks_for(admission, room->run.bundle)) {
        return DISCONNECT_CLIENT_LACKS_FEATURE;
    }
    if (room->spectator_count == SPECTATOR_MAX) {
        return DISCONNECT_ROOM_FULL;
    }
    room_table_enter(&admission->lobby->table, admission->connection, room, true);
    return ADMITTED;
}

/* A player holds one seat at most. */
static void leave_home(Admission *admission)
{
    if (admission->home != NULL) {
        seats_release(admission->home,
                      seats_find(admission->home, &admission->connection->identity));
        admission->home = NULL;
    }
}

static DisconnectReason join(Admission *admission, Room *room)
{
    if (lacks_for(admission, room->run.bundle)) {
        return DISCONNECT_CLIENT_LACKS_FEATURE;
    }
    if (room != admission->home) {
        if (seats_free_count(room) == 0) {
            return DISCONNECT_ROOM_FULL;
        }
        leave_home(admission);
    }
    room_table_enter(&admission->lobby->table, admission->connection, room, false);
    return ADMITTED;
}

static bool is_held_by_others(const Admission *admission, const Room *room)
{
    return room->context->def.room_size - seats_free_count(room) > (room == admission->home);
}

/* `replaced` has the name that is wanted, and plays something else. It may be NULL. */
static DisconnectReason open_room(Admission *admission, Room *replaced)
{
    Lobby *lobby = admission->lobby;
    const ContentBundle *bundle = content_cache_find(
        &lobby->context.content_cache, lobby->context.def.content, &admission->wanted.selection);

    if (bundle == NULL) {
        return DISCONNECT_UNKNOWN_LEVEL;
    }
    if (lacks_for(admission, bundle)) {
        return DISCONNECT_CLIENT_LACKS_FEATURE;
    }
    if (replaced != NULL && is_held_by_others(admission, replaced)) {
        return DISCONNECT_ROOM_PLAYS_OTHER;
    }
    if (lobby->is_draining) {
        return DISCONNECT_DRAINING;
    }
    leave_home(admission);
    if (replaced != NULL) {
        room_table_close(&lobby->table, replaced);
    }
    return join(admission, room_table_open(&lobby->table, admission->wanted));
}

/* A host who restarts with another mode means it for public play. Reconnecting names its room. */
static bool belongs_at_home(const Admission *admission)
{
    const Room *home = admission->home;

    if (home != NULL && home->is_from_last_start && home->config.is_public) {
        return game_selection_equal(&home->config.selection, &admission->wanted.selection);
    }
    return home != NULL && suits(admission, home);
}

static DisconnectReason play_in_public(Admission *admission)
{
    Room *room =
        belongs_at_home(admission)
            ? admission->home
            : room_table_find_public_seat(&admission->lobby->table, &admission->wanted.selection);

    admission->wanted.is_public = true;
    return room != NULL ? join(admission, room) : open_room(admission, NULL);
}

static DisconnectReason find_room(Admission *admission)
{
    const RoomTable *table = &admission->lobby->table;
    const char *name = admission->wanted.name;
    Room *named = name[0] == '\0' ? NULL : room_table_find(table, name);
    DisconnectReason refusal = named == NULL ? ADMITTED : check_room_password(admission, named);

    if (refusal != ADMITTED) {
        return refusal;
    }
    if (admission->hello->intent == INTENT_WATCH) {
        return watch(admission, name[0] == '\0' ? room_table_find_busiest_public(table) : named);
    }
    if (named != NULL && suits(admission, named)) {
        return join(admission, named);
    }
    /* Someone who returns to a public room that has gone wants another, not one of that name. */
    if (name[0] == '\0' || room_table_reserves(name)) {
        return play_in_public(admission);
    }
    admission->wanted.password = admission->hello->room_password.key;
    return open_room(admission, named);
}

/* After a change of port the old connection looks alive for some seconds more. */
static void displace_old_connection(const Admission *admission)
{
    if (admission->home != NULL && admission->hello->intent == INTENT_PLAY) {
        Connection *old =
            admission->home->seats[seats_find(admission->home, &admission->connection->identity)]
                .connection;
        if (old != NULL) {
            room_table_drop(&admission->lobby->table, old, DISCONNECT_REPLACED);
        }
    }
}

DisconnectReason admission_decide(Lobby *lobby, Connection *connection, const Hello *hello)
{
    Admission admission = {lobby, connection, hello,
                           .address = connection_facts(connection).address};

    if (!proof_holds(&hello->identity, &connection->challenge)) {
        return DISCONNECT_BAD_PACKET;
    }
    connection->identity = hello->identity.key;
    if (is_banned(&admission)) {
        return DISCONNECT_BANNED;
    }
    admission.home = room_table_find_holder(&lobby->table, &connection->identity);
    DisconnectReason refusal =
        check_password(&admission, &hello->password, &lobby->password, DISCONNECT_PASSWORD);
    if (refusal != ADMITTED) {
        return refusal;
    }
    if (hello->intent == INTENT_ASK) {
        return ask(&admission);
    }
    if (!name_normalise(hello->name, connection->name) ||
        !name_normalise(hello->room, admission.wanted.name)) {
        return DISCONNECT_BAD_NAME;
    }
    if (!read_game_selection(&lobby->context.def, hello, &admission.wanted.selection)) {
        return DISCONNECT_UNKNOWN_MODE;
    }
    displace_old_connection(&admission);
    return lobby->table.people == lobby->context.def.max_clients ? DISCONNECT_SERVER_FULL
                                                                 : find_room(&admission);
}
