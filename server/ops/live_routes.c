/* live_routes.c: what anybody may know of the server as it is now. */
#include "server/ops/routes.h"
#include "shared/daily.h"

static const char *const phase_names[] = {
    [PHASE_WAITING] = "waiting",         [PHASE_PLAYING] = "playing", [PHASE_SHOP] = "shop",
    [PHASE_LEVEL_CLEAR] = "level_clear", [PHASE_DEFEAT] = "defeat",   [PHASE_VICTORY] = "victory",
};

/* Every key stays, for the programs that expect them. */
static void hide_from_strangers(RoomReport *room)
{
    *room = (RoomReport){
        .name = room->name,
        .mode = room->mode,
        .level = "",
        .has_password = true,
        .free_seats = room->free_seats,
    };
}

static cJSON *room_json(const RoomReport *room, bool is_private)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *players = cJSON_CreateArray();
    uint64_t spectators = 0;

    for (const PersonReport *person = room->people; person < room->people + room->person_count;
         person++) {
        if (person->is_spectator) {
            spectators++;
            continue;
        }
        cJSON *player = json_append_object(players);
        cJSON_AddStringToObject(player, "name", person->name);
        json_add_integer(player, "score", person->score);
        json_add_integer(player, "lives", person->lives);
    }
    cJSON_AddStringToObject(json, "name", room->name);
    cJSON_AddStringToObject(json, "mode", mode_name(room->mode));
    cJSON_AddStringToObject(json, "level", room->level);
    cJSON_AddStringToObject(json, "day", daily_date(room->seed).text);
    cJSON_AddStringToObject(json, "phase", is_private ? "" : phase_names[room->phase]);
    json_add_integer(json, "wave", room->wave);
    json_add_integer(json, "tick", room->tick);
    cJSON_AddBoolToObject(json, "standing", room->is_standing);
    cJSON_AddBoolToObject(json, "public", room->is_public);
    cJSON_AddBoolToObject(json, "password", room->has_password);
    cJSON_AddBoolToObject(json, "private", is_private);
    cJSON_AddBoolToObject(json, "locked", room->is_locked);
    cJSON_AddBoolToObject(json, "paused", room->is_paused);
    json_add_integer(json, "free_seats", (uint64_t)room->free_seats);
    json_add_integer(json, "spectators", spectators);
    cJSON_AddItemToObject(json, "players", players);
    return json;
}

static cJSON *text_or_null(const char *text)
{
    return text == NULL ? cJSON_CreateNull() : cJSON_CreateString(text);
}

void route_server(Call *call)
{
    const Invitation *invitation = &call->api->invitation;
    const Directory *directory = call->api->directory;
    cJSON *json = cJSON_CreateObject();

    cJSON_AddStringToObject(json, "version", CROWNFIRE_VERSION);
    cJSON_AddBoolToObject(json, "password", call->api->has_password);
    cJSON_AddBoolToObject(json, "browser_client", has_browser_client());
    if (!call_lacks_password(call)) {
        cJSON_AddStringToObject(json, "name", call->api->name != NULL ? call->api->name : "");
        cJSON_AddStringToObject(json, "motd", call->api->motd != NULL ? call->api->motd : "");
        cJSON_AddItemToObject(json, "url", text_or_null(invitation->url));
        cJSON_AddItemToObject(json, "address", text_or_null(invitation->address));
        json_add_integer(json, "port", invitation->port);
        cJSON_AddItemToObject(json, "web_port",
                              invitation->web_port == 0 ? cJSON_CreateNull()
                                                        : cJSON_CreateNumber(invitation->web_port));
        cJSON_AddBoolToObject(json, "web_is_local", invitation->is_web_local);
        cJSON_AddItemToObject(json, "lan_url",
                              text_or_null(invitation->web_port != 0 ? invitation->lan_url : NULL));
        cJSON_AddBoolToObject(json, "fleet",
                              directory != NULL && directory_status(directory).servers > 1);
        json_add_unranked_reasons(json, lobby_unranked_reasons(call->api->lobby));
    }
    call_succeed(call, json);
}

/* Printed at once: as one tree, thousands of rooms overflow the CPU's cache and hold up ticks. */
static cJSON *as_raw_text(cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    cJSON *raw = cJSON_CreateRaw(text);

    cJSON_free(text);
    cJSON_Delete(json);
    return raw;
}

typedef struct RoomList {
    const Call *call;
    cJSON *rooms;
} RoomList;

/* `server` is NULL outside a fleet. */
static void add_room(const RoomList *list, RoomReport *room, bool is_private, const char *server)
{
    if (list->call->lacks_classic && room->mode == MODE_CLASSIC) {
        room->mode = MODE_ENDLESS;
    }
    if (is_private) {
        hide_from_strangers(room);
    }
    cJSON *json = room_json(room, is_private);
    if (server != NULL) {
        cJSON_AddStringToObject(json, "server", server);
    }
    cJSON_AddItemToArray(list->rooms, as_raw_text(json));
}

static void add_remote_room(void *list, RoomReport *room, const char *server)
{
    add_room(list, room, room->has_password, server);
}

static bool lists_fleet(const Call *call)
{
    const Directory *directory = call->api->directory;
    return directory != NULL && directory_status(directory).is_up && !call->stays_here;
}

static cJSON *rooms_json(const Call *call)
{
    const Lobby *lobby = call->api->lobby;
    const Directory *directory = call->api->directory;
    int count = lobby_status(lobby).rooms;
    RoomList list = {call, cJSON_CreateArray()};
    bool has_fleet = lists_fleet(call);
    RoomReport room;

    for (int i = 0; i < count; i++) {
        lobby_report_room(lobby, i, &room);
        if (!has_fleet || room.claim != CLAIM_DUPLICATE) {
            add_room(&list, &room, room.has_password && call->viewer.is_visitor,
                     directory == NULL ? NULL : directory_address(directory));
        }
    }
    if (has_fleet) {
        directory_visit_rooms(directory, add_remote_room, &list);
    }
    return list.rooms;
}

static void answer_with_rooms(void *call)
{
    room_list_cache_answer(call, rooms_json);
}

void route_rooms(Call *call)
{
    if (lists_fleet(call)) {
        directory_fetch_rooms(call->api->directory, call, answer_with_rooms);
    } else {
        answer_with_rooms(call);
    }
}

void route_levels(Call *call)
{
    const Content *content = lobby_content(call->api->lobby);
    Playlist playlist = content_levels(content);
    cJSON *json = cJSON_CreateObject();
    cJSON *modes = cJSON_AddArrayToObject(json, "modes");
    cJSON *levels = cJSON_AddArrayToObject(json, "levels");

    cJSON_AddStringToObject(json, "daily", daily_date(lobby_daily_seed(call->api->lobby)).text);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (content_mode(content, mode).count > 0 &&
            !(call->lacks_classic && mode == MODE_CLASSIC)) {
            cJSON_AddItemToArray(modes, cJSON_CreateString(mode_name(mode)));
        }
    }
    for (uint32_t i = 0; i < playlist.count; i++) {
        cJSON_AddItemToArray(levels, cJSON_CreateString(playlist.stages[i].id));
    }
    call_succeed(call, json);
}

/* A full disk is no reason to restart a server, so whoever gets an answer gets 200. */
void route_health(Call *call)
{
    cJSON *json = cJSON_CreateObject();
    StoreHealth health = store_health(call->api->store);

    cJSON_AddStringToObject(json, "status", "ok");
    cJSON_AddStringToObject(json, "version", CROWNFIRE_VERSION);
    cJSON_AddBoolToObject(json, "saving", health.is_saving);
    cJSON_AddBoolToObject(json, "database", health.is_database_up);
    if (call->api->directory != NULL) {
        cJSON_AddBoolToObject(json, "directory", directory_status(call->api->directory).is_up);
    }
    call_succeed(call, json);
}
