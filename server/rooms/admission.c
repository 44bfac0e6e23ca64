#include "server/rooms/admission.h"

#include "proto/names.h"
#include "server/rooms/blocked_words.h"
#include "server/rooms/eviction.h"
#include "server/rooms/placement.h"
#include "server/rooms/queries.h"
#include "server/rooms/seats.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct Admission {
    Lobby *lobby;
    Connection *connection;
    const Hello *hello;
    IpAddress address;
    Room *seated_in;   /* where it holds a seat, or NULL */
    RoomConfig wanted; /* the room that it would open */
} Admission;

/* Seat holders skip the throttle, since they may share an address with somebody guessing. */
static DisconnectReason check_password(const Admission *admission, const Proof *proof,
                                       const Key *expected, DisconnectReason refusal)
{
    Throttle *throttle = &admission->lobby->wrong_passwords;
    uint64_t now = admission->lobby->context.ticks;
    bool is_returning = admission->seated_in != NULL && refusal == DISCONNECT_PASSWORD;

    if (!key_is_set(expected)) {
        return ADMITTED;
    }
    if (!key_is_set(&proof->key)) {
        return refusal;
    }
    if (!is_returning && !throttle_allows(throttle, admission->address, now)) {
        return DISCONNECT_TOO_MANY_TRIES;
    }
    if (key_equal(&proof->key, expected) && proof_holds(proof, &admission->connection->challenge)) {
        return ADMITTED;
    }
    throttle_charge(throttle, admission->address, now);
    return refusal;
}

static bool takes_classic_for_endless(const Hello *hello)
{
    return (hello->capabilities & CAPABILITY_CLASSIC_AND_DAILY) == 0 && hello->level[0] == '\0' &&
           strcmp(hello->mode, mode_name(MODE_ENDLESS)) == 0;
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
    selection->is_daily = def->daily_seeds;
    if (strcasecmp(hello->mode, DAILY_NAME) == 0) {
        selection->mode = MODE_ENDLESS;
        selection->is_daily = true;
        return level[0] == '\0';
    }
    if (def->mode == MODE_CLASSIC && takes_classic_for_endless(hello)) {
        return true;
    }
    return hello->mode[0] == '\0' || (mode_from_name(hello->mode, &selection->mode) &&
                                      (level[0] == '\0' || selection->mode == MODE_CAMPAIGN));
}

static bool matches_selection(const Admission *admission, const Room *room)
{
    return (admission->hello->mode[0] == '\0' && admission->hello->level[0] == '\0') ||
           game_selection_equal(&room->config.selection, &admission->wanted.selection);
}

/* A client may ask for a room by the mode that it was shown. */
static bool passes_for_selection(const Admission *admission, const Room *room)
{
    Mode mode = room->config.selection.mode;
    return takes_classic_for_endless(admission->hello) &&
           (mode == MODE_ENDLESS || mode == MODE_CLASSIC);
}

static bool lacks_capabilities(const Admission *admission, const ContentBundle *bundle)
{
    return (content_bundle_capabilities(bundle) & ~admission->hello->capabilities) != 0;
}

static DisconnectReason check_entry(const Admission *admission, const Room *room)
{
    if (room == admission->seated_in) {
        return ADMITTED;
    }
    DisconnectReason refusal = check_password(admission, &admission->hello->room_password,
                                              &room->config.password, DISCONNECT_ROOM_PASSWORD);
    return refusal != ADMITTED ? refusal
                               : moderation_refusal(room, &admission->connection->identity);
}

static DisconnectReason spectate(const Admission *admission, Room *room)
{
    if (room == NULL) {
        return DISCONNECT_NO_SUCH_ROOM;
    }
    if (lacks_capabilities(admission, room->run.bundle)) {
        return DISCONNECT_CLIENT_LACKS_FEATURE;
    }
    if (room->spectator_count == SPECTATOR_MAX) {
        return DISCONNECT_ROOM_FULL;
    }
    room_table_join(&admission->lobby->table, admission->connection, room, true);
    return ADMITTED;
}

/* A player who takes a seat gives up their last. */
static void release_old_seat(Admission *admission)
{
    if (admission->seated_in != NULL) {
        seats_release(admission->seated_in,
                      seats_find(admission->seated_in, &admission->connection->identity));
        admission->seated_in = NULL;
    }
}

static DisconnectReason join(Admission *admission, Room *room)
{
    if (lacks_capabilities(admission, room->run.bundle)) {
        return DISCONNECT_CLIENT_LACKS_FEATURE;
    }
    if (room != admission->seated_in) {
        if (seats_free_count(room) == 0) {
            return DISCONNECT_ROOM_FULL;
        }
        release_old_seat(admission);
    }
    room_table_join(&admission->lobby->table, admission->connection, room, false);
    return ADMITTED;
}

static bool is_held_by_others(const Admission *admission, const Room *room)
{
    return room->context->def.room_size - seats_free_count(room) > (room == admission->seated_in);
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
    if (lacks_capabilities(admission, bundle)) {
        return DISCONNECT_CLIENT_LACKS_FEATURE;
    }
    if (replaced != NULL && is_held_by_others(admission, replaced)) {
        return DISCONNECT_ROOM_PLAYS_OTHER;
    }
    if (lobby->is_draining) {
        return DISCONNECT_DRAINING;
    }
    release_old_seat(admission);
    if (replaced != NULL) {
        room_table_close(&lobby->table, replaced);
    }
    return join(admission, room_table_open(&lobby->table, admission->wanted));
}

/* A restored public room may play a mode that the host has since changed. Redials name theirs. */
static bool should_keep_seat(const Admission *admission)
{
    const Room *seated_in = admission->seated_in;

    if (seated_in != NULL && seated_in->is_restored && seated_in->config.is_public) {
        return game_selection_equal(&seated_in->config.selection, &admission->wanted.selection);
    }
    return seated_in != NULL && matches_selection(admission, seated_in);
}

static DisconnectReason play_in_public(Admission *admission)
{
    Room *room =
        should_keep_seat(admission)
            ? admission->seated_in
            : room_table_find_public_seat(&admission->lobby->table, &admission->wanted.selection,
                                          &admission->connection->identity);

    admission->wanted.is_public = true;
    return room != NULL ? join(admission, room) : open_room(admission, NULL);
}

/* Whoever gives a password expects privacy. An open room that nobody else holds makes way. */
static DisconnectReason avoid_open_room(Admission *admission, Room *named)
{
    if (named == NULL || named->config.is_public || admission->hello->intent == INTENT_WATCH ||
        is_held_by_others(admission, named)) {
        return DISCONNECT_ROOM_IS_OPEN;
    }
    return open_room(admission, named);
}

static DisconnectReason find_room(Admission *admission)
{
    const RoomTable *table = &admission->lobby->table;
    const char *name = admission->wanted.name;
    Room *named = name[0] == '\0' ? NULL : room_table_find(table, name);
    DisconnectReason refusal = named == NULL ? ADMITTED : check_entry(admission, named);

    if (refusal != ADMITTED) {
        return refusal;
    }
    bool is_public_name = name[0] == '\0' || room_table_is_reserved_name(name);
    admission->wanted.password = admission->hello->room_password.key;
    if (key_is_set(&admission->wanted.password) &&
        (named != NULL ? !key_is_set(&named->config.password) : is_public_name)) {
        return avoid_open_room(admission, named);
    }
    if (admission->hello->intent == INTENT_WATCH) {
        return spectate(admission, name[0] == '\0' ? room_table_find_busiest_public(table) : named);
    }
    if (named != NULL && (named->standing != NULL || matches_selection(admission, named) ||
                          passes_for_selection(admission, named))) {
        return join(admission, named);
    }
    /* Someone who returns to a public room that has gone wants another, not one of that name. */
    if (is_public_name) {
        return play_in_public(admission);
    }
    if (blocked_words_match(table->context->def.blocked_words, name)) {
        return DISCONNECT_BLOCKED_WORD;
    }
    return open_room(admission, named);
}

/* After a change of port the old connection looks alive for some seconds more. */
static void displace_old_connection(const Admission *admission)
{
    if (admission->seated_in != NULL && admission->hello->intent == INTENT_PLAY) {
        Connection *old =
            admission->seated_in
                ->seats[seats_find(admission->seated_in, &admission->connection->identity)]
                .connection;
        if (old != NULL) {
            room_table_drop(&admission->lobby->table, old, DISCONNECT_REPLACED);
        }
    }
}

/* A proof in protocol 1 may have been passed on by another server that the player visited. */
static bool is_seat_protected(const Admission *admission)
{
    const Room *room = admission->seated_in;
    const Connection *connection = admission->connection;

    return room != NULL && room->seats[seats_find(room, &connection->identity)].protocol >
                               connection->challenge.protocol;
}

/* A room that was taken over may bring a second seat. The one in the room that is asked for counts.
 */
static Room *find_held_seat(const RoomTable *table, const Hello *hello)
{
    const Key *identity = &hello->identity.key;
    Room *any = room_table_find_holder(table, identity);
    char name[NAME_BYTES_MAX + 1];
    Room *named =
        any != NULL && name_normalise(hello->room, name) ? room_table_find(table, name) : NULL;

    return named != NULL && seats_find(named, identity) != NO_SEAT ? named : any;
}

DisconnectReason admission_decide(Lobby *lobby, Connection *connection, const Hello *hello)
{
    Admission admission = {lobby, connection, hello,
                           .address = connection_peer_info(connection).address};

    if (!proof_holds(&hello->identity, &connection->challenge)) {
        return DISCONNECT_BAD_PACKET;
    }
    connection->identity = hello->identity.key;
    connection->capabilities = hello->capabilities;
    if (lobby_is_banned(lobby, &connection->identity, admission.address)) {
        return DISCONNECT_BANNED;
    }
    admission.seated_in = find_held_seat(&lobby->table, hello);
    if (is_seat_protected(&admission)) {
        if (hello->intent == INTENT_PLAY) {
            return DISCONNECT_REPLACED;
        }
        admission.seated_in = NULL;
    }
    DisconnectReason refusal =
        check_password(&admission, &hello->password, &lobby->password, DISCONNECT_PASSWORD);
    if (refusal != ADMITTED) {
        return refusal;
    }
    if (hello->intent == INTENT_ASK) {
        return query_start(lobby, connection, hello);
    }
    if (!name_normalise(hello->name, connection->name) ||
        !name_normalise(hello->room, admission.wanted.name)) {
        return DISCONNECT_BAD_NAME;
    }
    if (blocked_words_match(lobby->context.def.blocked_words, connection->name)) {
        return DISCONNECT_BLOCKED_WORD;
    }
    if (!read_game_selection(&lobby->context.def, hello, &admission.wanted.selection)) {
        return DISCONNECT_UNKNOWN_MODE;
    }
    displace_old_connection(&admission);

    PlacementFacts facts = {hello, &admission.wanted, admission.seated_in,
                            should_keep_seat(&admission)};
    if (placement_hold(lobby, connection, &facts)) {
        return ADMITTED;
    }
    if (placement_must_redial(lobby, connection, admission.wanted.name)) {
        return DISCONNECT_SERVER_STOPPING;
    }
    return eviction_has_place(&lobby->table, connection->address, hello->intent)
               ? find_room(&admission)
               : DISCONNECT_SERVER_FULL;
}
