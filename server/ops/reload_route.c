/* reload_route.c: has the levels read again, and tells the admin how that went. */
#include "server/ops/routes.h"
#include "shared/log.h"

void route_reload(Call *call)
{
    Api *api = call->api;

    log_line(LOG_INFO, "admin: reloading the levels");
    call->next = api->awaiting_reload;
    api->awaiting_reload = call;
    api->reload(api->context);
}

static Response describe(bool is_valid, const Report *report)
{
    cJSON *json = cJSON_CreateObject();
    bool has_errors = !is_valid || report->found[SEVERITY_ERROR] > 0;

    if (has_errors) {
        cJSON_AddStringToObject(json, "error",
                                is_valid ? "Reloaded, but for the files with errors."
                                         : "Not reloaded. The old levels stay.");
    }
    cJSON_AddBoolToObject(json, "reloaded", is_valid);
    cJSON *problems = cJSON_AddArrayToObject(json, "problems");
    for (size_t i = 0; i < report->count; i++) {
        const Problem *problem = &report->problems[i];
        cJSON *item = json_append_object(problems);
        cJSON_AddStringToObject(item, "severity",
                                problem->severity == SEVERITY_ERROR ? "error" : "warning");
        cJSON_AddStringToObject(item, "file", problem->file);
        cJSON_AddStringToObject(item, "place", problem->place);
        cJSON_AddStringToObject(item, "cause", problem->cause);
        json_add_integer(item, "count", problem->count);
    }
    json_add_integer(json, "unlisted_problems", report_unlisted(report));
    return json_response(has_errors ? HTTP_UNPROCESSABLE : HTTP_OK, json);
}

void api_reloaded(Api *api, bool is_valid, const Report *report)
{
    while (api->awaiting_reload != NULL) {
        Call *call = api->awaiting_reload;
        api->awaiting_reload = call->next;
        call_respond(call, describe(is_valid, report));
    }
}
