#include "server/ops/api.h"

#include "server/content/pack.h"
#include "server/ops/routes.h"
#include "server/ops/token.h"
#include "shared/json/json.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

#define ADMIN "/api/v1/admin/"

typedef enum Exposure {
    FOR_HOST,     /* on the HTTP port only */
    FOR_PLAYERS,  /* on every port, but behind the server's password on the public ones */
    FOR_ANYBODY,  /* on every port */
    FOR_BROWSERS, /* on both HTTP ports */
} Exposure;

static const unsigned ports_of[] = {
    [FOR_HOST] = API_PORT_HTTP,
    [FOR_PLAYERS] = API_PORT_HTTP | API_PORT_WEB | API_PORT_GAME,
    [FOR_ANYBODY] = API_PORT_HTTP | API_PORT_WEB | API_PORT_GAME,
    [FOR_BROWSERS] = API_PORT_HTTP | API_PORT_WEB,
};

typedef struct Route {
    const char *method;
    const char *path;
    void (*answer)(Call *call);
    bool is_prefix;
    bool asks_store;
    bool takes_pack; /* as its body, in place of JSON */
    Exposure exposure;
} Route;

/* The first match is used. Whatever is under ADMIN needs the token. */
static const Route routes[] = {
    {"GET", "/healthz", .answer = route_health},
    {"GET", "/metrics", .answer = route_metrics},
    {"GET", "/api/v1/server", route_server, .exposure = FOR_ANYBODY},
    {"GET", "/api/v1/rooms", route_rooms, .exposure = FOR_PLAYERS},
    {"GET", "/api/v1/levels", route_levels, .exposure = FOR_PLAYERS},
    {"GET", "/api/v1/boards", route_boards, .asks_store = true, .exposure = FOR_PLAYERS},
    {"GET", "/api/v1/scores", route_scores, .asks_store = true, .exposure = FOR_PLAYERS},
    {"GET", "/api/v1/runs", route_runs, .asks_store = true, .exposure = FOR_PLAYERS},
    {"GET", "/api/v1/runs/", route_run, .asks_store = true, .is_prefix = true,
     .exposure = FOR_PLAYERS},
    {"GET", "/api/v1/replays/", route_replay, .asks_store = true, .is_prefix = true,
     .exposure = FOR_PLAYERS},
    {"GET", ADMIN "players", .answer = route_players},
    {"GET", ADMIN "bans", .answer = route_bans},
    {"GET", ADMIN "visitors", .answer = route_visitors},
    {"POST", ADMIN "crew", .answer = route_crew},
    {"POST", ADMIN "remove-run", .answer = route_remove_run},
    {"POST", ADMIN "erase", .answer = route_erase},
    {"POST", ADMIN "kick", .answer = route_kick},
    {"POST", ADMIN "ban", .answer = route_ban},
    {"POST", ADMIN "unban", .answer = route_unban},
    {"POST", ADMIN "announce", .answer = route_announce},
    {"POST", ADMIN "close", .answer = route_close},
    {"POST", ADMIN "reload", .answer = route_reload},
    {"POST", ADMIN "upload", route_upload, .takes_pack = true},
    {"POST", ADMIN "backup", .answer = route_backup},
    {"GET", "/play", route_play_page, .is_prefix = true, .exposure = FOR_BROWSERS},
    {"GET", "/", route_page, .is_prefix = true, .exposure = FOR_BROWSERS},
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const Route *find_route(const char *path, ApiPort port)
{
    if (port != API_PORT_HTTP && starts_with(path, ADMIN)) {
        return NULL;
    }
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if ((ports_of[route->exposure] & port) != 0 &&
            (route->is_prefix ? starts_with(path, route->path) : strcmp(path, route->path) == 0)) {
            return route;
        }
    }
    return NULL;
}

static void fail_with_header(Call *call, Response response, const char *header, const char *value)
{
    response.header = header;
    response.header_value = value;
    call_respond(call, response);
}

/* These three end the call when they return false. */
static bool check_token(Call *call, const Request *request)
{
    const char *token = call->api->admin_token;

    if (token == NULL) {
        call_fail(call, HTTP_FORBIDDEN, "Admin is switched off on this server.");
        return false;
    }
    if (!token_matches(token, request->authorization)) {
        const char *sentence = "This needs the token in the server's " TOKEN_FILE " file.";
        fail_with_header(call, error_response(HTTP_UNAUTHORIZED, sentence), "WWW-Authenticate",
                         "Bearer");
        return false;
    }
    return true;
}

static bool check_method(Call *call, const Request *request, const Route *route)
{
    if (strcmp(request->method, route->method) == 0) {
        return true;
    }
    const char *sentence = "This path does not take that method.";
    fail_with_header(call, error_response(HTTP_METHOD_NOT_ALLOWED, sentence), "Allow",
                     route->method);
    return false;
}

static bool read_body(Call *call, const Request *request, const Route *route)
{
    Bytes body = request->body;
    Report report = {0};

    if (route->takes_pack && request->body_owner != NULL) {
        call->file = body;
        *request->body_owner = NULL;
        return true;
    }
    call->body = body.size == 0 ? cJSON_CreateObject()
                                : json_parse("body", (const char *)body.data, body.size, &report);
    bool is_object = cJSON_IsObject(call->body);
    if (!is_object) {
        call_fail(call, HTTP_BAD_REQUEST, "The body must be a JSON object%s%s.",
                  report.count == 0 ? "" : ": ", report.count == 0 ? "" : report.problems[0].cause);
    }
    report_free(&report);
    return is_object;
}

/* False if its address has its share of the store already. */
static bool count_as_waiting(Call *call)
{
    Api *api = call->api;

    if (api->waiting_count == WAITING_CALLS_MAX ||
        (api->waiting_count >= WAITING_CALLS_SHARED &&
         address_counts_of(&api->waiting, call->address) >= WAITING_CALLS_FEW)) {
        return false;
    }
    call->is_counted = true;
    address_counts_add(&api->waiting, call->address, 1);
    api->waiting_count++;
    return true;
}

bool call_lacks_password(const Call *call)
{
    return call->port == API_PORT_WEB && call->api->has_password;
}

BodyLimit api_body_limit(const Api *api, const Request *request)
{
    _Static_assert(BODY_BYTES_MAX == 4096 && PACK_BYTES_MAX == 16 << 20, "the sentences name them");
    char path[TARGET_BYTES_MAX + 1];

    (void)snprintf(path, sizeof path, "%.*s", (int)strcspn(request->target, "?"), request->target);
    const Route *route = find_route(path, request->port);
    if (route == NULL || !route->takes_pack) {
        return (BodyLimit){BODY_BYTES_MAX, "A body may have 4 KiB."};
    }
    return api->admin_token != NULL && token_matches(api->admin_token, request->authorization)
               ? (BodyLimit){PACK_BYTES_MAX, "A pack may have 16 MiB."}
               : (BodyLimit){BODY_BYTES_MAX, NULL};
}

void api_handle(Api *api, const Request *request, Responder responder)
{
    Call *call = allocate(1, sizeof *call);

    *call = (Call){.api = api,
                   .responder = responder,
                   .port = request->port,
                   .viewer = {request->port != API_PORT_HTTP, request->identity},
                   .address = request->address,
                   .accepts_gzip = request->accepts_gzip,
                   .lacks_classic = request->lacks_classic,
                   .stays_here = request->stays_here};
    if (memccpy(call->path, request->target, '\0', sizeof call->path) == NULL) {
        call_fail(call, HTTP_URI_TOO_LONG, "A path may have %d bytes.", TARGET_BYTES_MAX);
        return;
    }
    char *query = call->path;
    (void)strsep(&query, "?");
    call->query = query == NULL ? "" : query;

    const Route *route = find_route(call->path, request->port);
    if (route == NULL) {
        call_fail(call, HTTP_NOT_FOUND, "There is nothing at this path.");
    } else if (route->exposure == FOR_PLAYERS && call_lacks_password(call)) {
        call_fail(call, HTTP_UNAUTHORIZED,
                  "This server has a password. Ask over a game connection, which proves it.");
    } else if (route->asks_store && call->port != API_PORT_HTTP && !count_as_waiting(call)) {
        call_fail(call, HTTP_UNAVAILABLE, "Too many questions at once. Try again soon.");
    } else if ((!starts_with(call->path, ADMIN) || check_token(call, request)) &&
               check_method(call, request, route) && read_body(call, request, route)) {
        call->tail = call->path + strlen(route->path);
        route->answer(call);
    }
}

static void answer_connection(void *lobby, uint64_t ticket, const Response *response)
{
    lobby_answer(lobby, ticket, (int)response->status, response->body);
    response_free(*response);
}

static void handle_game_port_query(void *context, uint64_t ticket, const char *path,
                                   uint64_t capabilities)
{
    Api *api = context;
    Request request = {.method = "GET",
                       .target = path,
                       .port = API_PORT_GAME,
                       .address = lobby_asker_address(api->lobby, ticket),
                       .identity = lobby_asker_identity(api->lobby, ticket),
                       .lacks_classic = (capabilities & CAPABILITY_CLASSIC_AND_DAILY) == 0,
                       .stays_here = (capabilities & CAPABILITY_REDIRECT) == 0};
    api_handle(api, &request, (Responder){api->lobby, ticket, answer_connection});
}

QueryHandler api_query_handler(Api *api)
{
    return (QueryHandler){api, handle_game_port_query};
}

void api_stop(Api *api)
{
    api->is_stopped = true;
    room_list_cache_clear(&api->room_lists);
    api_reloaded(api, false, &(Report){0});
}
