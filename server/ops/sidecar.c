#include "server/ops/sidecar.h"

#include "server/ops/fetch.h"
#include "shared/log.h"
#include "shared/numbers.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_MS = 1000, LINE_BYTES = 96 };

static const char rooms_path[] = "/v1beta1/counters/rooms";

static void note_outcome(Sidecar *sidecar, const Fetch *request, const Fetched *fetched)
{
    bool is_unreachable = fetched->status == 0;

    if (is_unreachable && !sidecar->is_unreachable) {
        log_line(LOG_WARNING, "no answer from the Agones sidecar on port %u: %s; play goes on",
                 sidecar->port, fetched->problem);
    } else if (!is_unreachable && sidecar->is_unreachable) {
        log_line(LOG_INFO, "the Agones sidecar answers");
    }
    sidecar->is_unreachable = is_unreachable;
    if (!is_unreachable && fetched->status != 200 && fetched->status != sidecar->refused_status) {
        sidecar->refused_status = fetched->status;
        log_line(LOG_WARNING, "the Agones sidecar refused %s %s with %d: %.200s", request->method,
                 request->url, fetched->status, fetched->body);
    }
}

/* `answer` may be NULL. Otherwise it gets the JSON, or NULL, for the caller to delete. */
static bool send_request(Sidecar *sidecar, const char *method, const char *path, const char *json,
                         cJSON **answer)
{
    char url[LINE_BYTES];
    Fetch request = {method, url, json, .timeout_ms = TIMEOUT_MS};

    (void)snprintf(url, sizeof url, "http://127.0.0.1:%u%s", sidecar->port, path);
    Fetched fetched = fetch(&request);
    note_outcome(sidecar, &request, &fetched);
    if (answer != NULL) {
        *answer = cJSON_Parse(fetched.body);
    }
    free(fetched.body);
    return fetched.status == 200 && (answer == NULL || cJSON_IsObject(*answer));
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Like any empty field, a count of 0 may be left out. */
static const char *member_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text == NULL ? "" : text;
}

static GameServerState state_named(const char *name)
{
    static const char *const starting[] = {"PortAllocation", "Creating", "Starting", "Scheduled"};

    for (size_t i = 0; i < COUNT_OF(starting); i++) {
        if (strcmp(name, starting[i]) == 0) {
            return GAME_SERVER_STARTING;
        }
    }
    if (strcmp(name, "Ready") == 0 || strcmp(name, "Reserved") == 0) {
        return GAME_SERVER_READY;
    }
    return strcmp(name, "Allocated") == 0 ? GAME_SERVER_ALLOCATED : GAME_SERVER_OTHER;
}

bool sidecar_post(Sidecar *sidecar, const char *path)
{
    return send_request(sidecar, "POST", path, "{}", NULL);
}

bool sidecar_read_game_server(Sidecar *sidecar, GameServer *server)
{
    cJSON *json = NULL;
    bool agreed = send_request(sidecar, "GET", "/gameserver", NULL, &json);
    const cJSON *status = member(json, "status");
    const char *host = member_text(status, "address");
    const cJSON *port = member(cJSON_GetArrayItem(member(status, "ports"), 0), "port");
    const cJSON *annotations = member(member(json, "object_meta"), "annotations");

    server->state = state_named(member_text(status, "state"));
    (void)snprintf(server->last_allocated, sizeof server->last_allocated, "%s",
                   member_text(annotations, "agones.dev/last-allocated"));
    server->address[0] = '\0';
    if (host[0] != '\0' && port != NULL) {
        (void)snprintf(server->address, sizeof server->address, "%s:%d", host, port->valueint);
    }
    cJSON_Delete(json);
    return agreed;
}

bool sidecar_read_rooms(Sidecar *sidecar, Counter *rooms)
{
    cJSON *json = NULL;
    bool agreed = send_request(sidecar, "GET", rooms_path, NULL, &json);

    rooms->count = strtoll(member_text(json, "count"), NULL, 10);
    rooms->capacity = strtoll(member_text(json, "capacity"), NULL, 10);
    cJSON_Delete(json);
    return agreed;
}

bool sidecar_change_rooms(Sidecar *sidecar, int64_t difference)
{
    char json[LINE_BYTES];

    (void)snprintf(json, sizeof json, "{\"countDiff\":\"%" PRId64 "\"}", difference);
    return send_request(sidecar, "PATCH", rooms_path, json, NULL);
}
