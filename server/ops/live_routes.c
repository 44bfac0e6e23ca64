/* live_routes.c: what anybody may know of the server as it is now. */
#include "server/ops/routes.h"

/* A full disk is no reason to restart a server, so whoever gets an answer gets 200. */
void route_health(Call *call)
{
    cJSON *json = cJSON_CreateObject();

    cJSON_AddStringToObject(json, "status", "ok");
    cJSON_AddStringToObject(json, "version", CROWNFIRE_VERSION);
    call_succeed(call, json);
}
