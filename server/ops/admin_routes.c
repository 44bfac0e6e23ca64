/* admin_routes.c: what the holder of the token may see and do. Every action is logged. */
#include "server/ops/routes.h"
#include "shared/log.h"
#include "shared/printable.h"

#include <string.h>

static void add_address(cJSON *object, IpAddress address)
{
    char text[IP_ADDRESS_TEXT_BYTES];
    cJSON_AddStringToObject(object, "address", ip_address_format(address, text));
}

static void add_identity(cJSON *object, const Key *identity)
{
    char text[KEY_TEXT_SIZE];
    key_to_text(identity, text);
    cJSON_AddStringToObject(object, "identity", text);
}

static void confirm(Call *call)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddTrueToObject(json, "done");
    call_succeed(call, json);
}

/* A key that a body may have. Its value is text. */
typedef struct BodyProperty {
    const char *key;
    bool is_required;
    const char *text; /* NULL if it was left out */
} BodyProperty;

/* This and the next end the call when they return false. A misspelt key must not go unnoticed. */
static bool read_properties(Call *call, BodyProperty *properties, size_t count)
{
    for (cJSON *member = call->body->child; member != NULL; member = member->next) {
        BodyProperty *property = properties;
        while (property < properties + count && strcmp(property->key, member->string) != 0) {
            property++;
        }
        if (property == properties + count || property->text != NULL) {
            call_fail(call, HTTP_BAD_REQUEST, "The key \"%.60s\" is unknown or repeated.",
                      member->string);
            return false;
        }
        if (!cJSON_IsString(member) || strlen(member->valuestring) > ANNOUNCEMENT_BYTES_MAX) {
            call_fail(call, HTTP_BAD_REQUEST, "\"%s\" must be text of up to %d bytes.",
                      property->key, ANNOUNCEMENT_BYTES_MAX);
            return false;
        }
        property->text = make_printable(member->valuestring);
    }
    for (const BodyProperty *property = properties; property < properties + count; property++) {
        if (property->is_required && (property->text == NULL || property->text[0] == '\0')) {
            call_fail(call, HTTP_BAD_REQUEST, "The body needs some \"%s\".", property->key);
            return false;
        }
    }
    return true;
}

typedef struct BanTarget {
    Ban who;
    const char *text; /* the identity or the address, as it was given */
    const char *reason;
} BanTarget;

static bool read_target(Call *call, BanTarget *target)
{
    BodyProperty properties[] = {{.key = "identity"}, {.key = "address"}, {.key = "reason"}};

    if (!read_properties(call, properties, COUNT_OF(properties))) {
        return false;
    }
    const char *identity = properties[0].text;
    const char *address = properties[1].text;
    Ban *who = &target->who;
    *target = (BanTarget){.text = identity != NULL ? identity : address,
                          .reason = properties[2].text != NULL ? properties[2].text : ""};

    if ((identity == NULL) == (address == NULL)) {
        call_fail(call, HTTP_BAD_REQUEST, "The body needs \"identity\" or \"address\", not both.");
        return false;
    }
    if (identity != NULL
            ? !key_from_text(identity, &who->identity) || !key_is_set(&who->identity)
            : !ip_address_parse(address, &who->address) || !ip_address_is_set(who->address) ||
                  ip_address_equal(who->address, ip_address_from_v4(0))) {
        call_fail(call, HTTP_BAD_REQUEST, "\"%s\" is not %s. The list of players shows both.",
                  target->text,
                  identity != NULL ? "an identity of 64 hexadecimal digits" : "an IP address");
        return false;
    }
    return true;
}

void route_players(Call *call)
{
    const Lobby *lobby = call->api->lobby;
    int count = lobby_status(lobby).rooms;
    cJSON *people = cJSON_CreateArray();
    RoomReport room;

    for (int i = 0; i < count; i++) {
        lobby_report_room(lobby, i, &room);
        for (const PersonReport *person = room.people; person < room.people + room.person_count;
             person++) {
            cJSON *json = json_append_object(people);
            cJSON_AddStringToObject(json, "name", person->name);
            cJSON_AddStringToObject(json, "room", room.name);
            add_identity(json, &person->identity);
            add_address(json, person->address);
            cJSON_AddBoolToObject(json, "spectator", person->is_spectator);
            json_add_integer(json, "score", person->score);
            json_add_integer(json, "ping_ms", (uint64_t)person->round_trip_ms);
        }
    }
    call_succeed(call, people);
}

void route_kick(Call *call)
{
    BanTarget target;

    if (!read_target(call, &target)) {
        return;
    }
    int count = lobby_kick(call->api->lobby, target.who);
    if (count == 0) {
        call_fail(call, HTTP_NOT_FOUND, "Nobody here is %s.", target.text);
        return;
    }
    log_line(LOG_INFO, "admin: kicked %s (%d connected) %s", target.text, count, target.reason);
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "kicked", (uint64_t)count);
    call_succeed(call, json);
}

static void on_bans(void *call, const StoreAnswer *answer)
{
    if (!call_check_store(call, answer)) {
        return;
    }
    cJSON *bans = cJSON_CreateArray();
    for (const BanInfo *ban = answer->bans; ban < answer->bans + answer->count; ban++) {
        cJSON *json = json_append_object(bans);
        if (ip_address_is_set(ban->who.address)) {
            add_address(json, ban->who.address);
        } else {
            add_identity(json, &ban->who.identity);
        }
        cJSON_AddStringToObject(json, "reason", ban->reason);
        json_add_integer(json, "banned_at", (uint64_t)ban->banned_at);
    }
    call_succeed(call, bans);
}

void route_bans(Call *call)
{
    store_list_bans(call->api->store, (StoreReply){call, on_bans});
}

static void on_stored(void *call, const StoreAnswer *answer)
{
    if (call_check_store(call, answer)) {
        confirm(call);
    }
}

void route_ban(Call *call)
{
    BanTarget target;

    if (read_target(call, &target)) {
        log_line(LOG_INFO, "admin: banning %s %s", target.text, target.reason);
        store_add_ban(call->api->store, target.who, target.reason, (StoreReply){call, on_stored});
    }
}

void route_unban(Call *call)
{
    BanTarget target;

    if (read_target(call, &target)) {
        log_line(LOG_INFO, "admin: unbanning %s %s", target.text, target.reason);
        store_remove_ban(call->api->store, target.who, (StoreReply){call, on_stored});
    }
}

void route_announce(Call *call)
{
    BodyProperty properties[] = {{"text", .is_required = true}, {.key = "room"}};

    if (!read_properties(call, properties, COUNT_OF(properties))) {
        return;
    }
    const char *room = properties[1].text;
    if (!lobby_announce(call->api->lobby, room, properties[0].text) && room != NULL) {
        call_fail(call, HTTP_NOT_FOUND, "There is no room \"%s\".", room);
        return;
    }
    log_line(LOG_INFO, "admin: announced to %s: %s", room == NULL ? "all" : room,
             properties[0].text);
    confirm(call);
}

void route_close(Call *call)
{
    BodyProperty room = {"room", .is_required = true};

    if (!read_properties(call, &room, 1)) {
        return;
    }
    if (!lobby_close_room(call->api->lobby, room.text)) {
        call_fail(call, HTTP_NOT_FOUND, "There is no room \"%s\".", room.text);
        return;
    }
    log_line(LOG_INFO, "admin: closed the room %s", room.text);
    confirm(call);
}

static void on_backed_up(void *call, const StoreAnswer *answer)
{
    if (call_check_store(call, answer)) {
        log_line(LOG_INFO, "admin: backed up to %s", answer->path);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "path", answer->path);
        call_succeed(call, json);
    }
}

void route_backup(Call *call)
{
    store_backup(call->api->store, (StoreReply){call, on_backed_up});
}
