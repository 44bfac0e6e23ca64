/* admin_routes.c: what the holder of the token may see and do. Every action is logged. */
#include "server/ops/admin_body.h"
#include "server/ops/routes.h"
#include "shared/log.h"
#include "shared/options.h"

#include <inttypes.h>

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

void route_visitors(Call *call)
{
    cJSON *visitors = cJSON_CreateArray();
    const Visit *visit = NULL;

    for (int i = 0; (visit = visitors_at(lobby_visitors(call->api->lobby), i)) != NULL; i++) {
        cJSON *json = json_append_object(visitors);
        cJSON_AddStringToObject(json, "name", visit->name);
        cJSON_AddStringToObject(json, "room", visit->room);
        add_identity(json, &visit->identity);
        add_address(json, visit->address);
        cJSON_AddStringToObject(json, "event", visit_event_name(visit->event));
        cJSON_AddStringToObject(json, "reason", visit->reason);
        json_add_integer(json, "seen_at", (uint64_t)visit->unix_seconds);
    }
    call_succeed(call, visitors);
}

void route_kick(Call *call)
{
    BanTarget target;

    if (!admin_read_target(call, ACTION_KICK, &target)) {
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
        char text[KEY_TEXT_SIZE];
        cJSON_AddStringToObject(json, ip_address_is_set(ban->who.address) ? "address" : "identity",
                                ban_format(&ban->who, text));
        if (key_is_set(&ban->who.identity_hash)) {
            cJSON_AddTrueToObject(json, "erased");
        }
        cJSON_AddStringToObject(json, "reason", ban->reason);
        json_add_integer(json, "banned_at", (uint64_t)ban->banned_at);
        json_add_integer(json, "expires_at", ban->who.expires_at);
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

static void on_banned(void *call, const StoreAnswer *answer)
{
    if (call_check_store(call, answer)) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddTrueToObject(json, "done");
        json_add_integer(json, "kicked", (uint64_t)answer->kicked);
        call_succeed(call, json);
    }
}

void route_ban(Call *call)
{
    BanTarget target;

    if (admin_read_target(call, ACTION_BAN, &target)) {
        log_line(LOG_INFO, "admin: banning %s %s", target.text, target.reason);
        store_add_ban(call->api->store, target.who, target.reason, (StoreReply){call, on_banned});
    }
}

void route_unban(Call *call)
{
    BanTarget target;

    if (admin_read_target(call, ACTION_UNBAN, &target)) {
        log_line(LOG_INFO, "admin: unbanning %s %s", target.text, target.reason);
        store_remove_ban(call->api->store, target.who, (StoreReply){call, on_stored});
    }
}

void route_announce(Call *call)
{
    BodyProperty properties[] = {{"text", .is_required = true}, {.key = "room"}};

    if (!admin_read_properties(call, properties, COUNT_OF(properties))) {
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

    if (!admin_read_properties(call, &room, 1)) {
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

/* Ends the call when it returns false. */
static bool read_run_id(Call *call, const char *text, RunId *id)
{
    static const Option whole = {"run", OPTION_WHOLE, .min = 1, .max = INT64_MAX};
    char problem[OPTION_PROBLEM_BYTES];

    if (!option_set(&whole, text, id, problem)) {
        call_fail(call, HTTP_BAD_REQUEST, "A run's id %s.", problem);
        return false;
    }
    return true;
}

static void on_crew(void *call, const StoreAnswer *answer)
{
    if (!call_check_store(call, answer)) {
        return;
    }
    cJSON *players = cJSON_CreateArray();
    for (int i = 0; i < answer->runs->player_count; i++) {
        const PlayerStanding *player = &answer->runs->players[i];
        cJSON *json = json_append_object(players);
        cJSON_AddStringToObject(json, "name", player->name);
        add_identity(json, &player->identity);
        json_add_integer(json, "score", player->score);
    }
    call_succeed(call, players);
}

void route_crew(Call *call)
{
    BodyProperty run = {"run", .is_required = true};
    RunId id = 0;

    if (admin_read_properties(call, &run, 1) && read_run_id(call, run.text, &id)) {
        store_find_run(call->api->store, id, &call->viewer, (StoreReply){call, on_crew});
    }
}

void route_remove_run(Call *call)
{
    BodyProperty run = {"run", .is_required = true};
    RunId id = 0;

    if (admin_read_properties(call, &run, 1) && read_run_id(call, run.text, &id)) {
        log_line(LOG_INFO, "admin: removing the run %" PRIu64, id);
        store_remove_run(call->api->store, id, (StoreReply){call, on_stored});
    }
}

static void on_erased(void *call, const StoreAnswer *answer)
{
    if (call_check_store(call, answer)) {
        log_line(LOG_INFO, "admin: erased a player from %zu runs", answer->count);
        cJSON *json = cJSON_CreateObject();
        json_add_integer(json, "runs", answer->count);
        json_add_integer(json, "ended_runs", (uint64_t)answer->ended_runs);
        json_add_integer(json, "untouched_backups", answer->backup_count);
        call_succeed(call, json);
    }
}

/* It cannot be undone, so it takes only a whole identity. */
void route_erase(Call *call)
{
    BodyProperty given = {"identity", .is_required = true};
    Key identity;

    if (admin_read_properties(call, &given, 1) &&
        admin_read_identity(call, given.text, &identity)) {
        store_erase(call->api->store, &identity, (StoreReply){call, on_erased});
    }
}
