/* level_routes.c: has the levels read again, takes a pack, and tells the admin how that went. */
#include "server/content/pack_install.h"
#include "server/ops/routes.h"
#include "server/rooms/lobby_admin.h"
#include "shared/log.h"

#include <stdlib.h>

/* A pack on its way to the disk. A worker has it between on_work() and on_installed(). */
typedef struct Upload {
    uv_work_t work;
    Call *call;
    Content *content;
    char name[PARAMETER_BYTES];
    PackInstall install;
    InstallResult result;
    Report report;
} Upload;

static void add_problems(cJSON *json, const Report *report)
{
    cJSON *problems = cJSON_AddArrayToObject(json, "problems");

    for (size_t i = 0; i < report->count; i++) {
        const Problem *problem = &report->problems[i];
        size_t count = report_count_alike(report, i);
        if (count == 0) {
            continue;
        }
        cJSON *item = json_append_object(problems);
        cJSON_AddStringToObject(item, "severity",
                                problem->severity == SEVERITY_ERROR ? "error" : "warning");
        cJSON_AddStringToObject(item, "file", problem->file);
        cJSON_AddStringToObject(item, "place", problem->place);
        cJSON_AddStringToObject(item, "cause", problem->cause);
        json_add_integer(item, "count", count);
    }
    json_add_integer(json, "unlisted_problems", report_unlisted(report));
}

static void reload_then(Call *call, void (*reloaded)(Call *, bool, const Report *))
{
    Api *api = call->api;

    call->reloaded = reloaded;
    call->next = api->awaiting_reload;
    api->awaiting_reload = call;
    api->reload(api->context);
}

void api_reloaded(Api *api, bool is_valid, const Report *report)
{
    while (api->awaiting_reload != NULL) {
        Call *call = api->awaiting_reload;
        api->awaiting_reload = call->next;
        call->reloaded(call, is_valid, report);
    }
}

static void answer_reload(Call *call, bool is_valid, const Report *report)
{
    cJSON *json = cJSON_CreateObject();
    bool has_errors = !is_valid || report->found[SEVERITY_ERROR] > 0;

    if (has_errors) {
        cJSON_AddStringToObject(json, "error",
                                is_valid ? "Reloaded, but for the files with errors."
                                         : "Not reloaded. The old levels stay.");
    }
    cJSON_AddBoolToObject(json, "reloaded", is_valid);
    add_problems(json, report);
    call_respond(call, json_response(has_errors ? HTTP_UNPROCESSABLE : HTTP_OK, json));
}

void route_reload(Call *call)
{
    log_line(LOG_INFO, "admin: reloading the levels");
    reload_then(call, answer_reload);
}

static void fail_with_problems(Call *call, HttpStatus status, const char *sentence,
                               const Report *report)
{
    cJSON *json = cJSON_CreateObject();

    cJSON_AddStringToObject(json, "error", sentence);
    add_problems(json, report);
    call_respond(call, json_response(status, json));
}

/* The problems of other files are no part of the answer, unless they keep the pack from use. */
static void answer_upload(Call *call, bool is_valid, const Report *report)
{
    if (is_valid) {
        call_succeed(call, cJSON_Duplicate(call->body, true));
    } else {
        fail_with_problems(call, HTTP_UNPROCESSABLE,
                           "The pack is saved, and will be offered once these are mended.", report);
    }
}

static void offer(const Upload *upload)
{
    Call *call = upload->call;

    log_line(LOG_INFO, "admin: uploaded the pack %s (%zu bytes)", upload->name,
             upload->install.archive.size);
    call->body = cJSON_CreateObject(); /* kept there until the pack can be played */
    cJSON_AddStringToObject(call->body, "level", upload->name);
    cJSON_AddBoolToObject(call->body, "replaced", upload->result == INSTALL_REPLACED);
    add_problems(call->body, &upload->report);
    reload_then(call, answer_upload);
}

static void conclude(const Upload *upload)
{
    Call *call = upload->call;

    if (call->api->is_stopped) {
        call_fail(call, HTTP_UNAVAILABLE, "The server is stopping.");
    } else if (upload->result == INSTALL_BAD_NAME) {
        call_fail(call, HTTP_BAD_REQUEST,
                  "A pack needs a ?name= of up to %d bytes, with no slash and no dot in front.",
                  PACK_NAME_BYTES_MAX);
    } else if (upload->result == INSTALL_NAME_TAKEN) {
        call_fail(call, HTTP_CONFLICT,
                  "A level that is not a pack is called \"%s\" already. Rename the pack.",
                  upload->name);
    } else if (upload->result == INSTALL_INVALID) {
        fail_with_problems(call, HTTP_UNPROCESSABLE, "The pack has errors. Nothing has changed.",
                           &upload->report);
    } else if (upload->result == INSTALL_NOT_SAVED) {
        report_log(&upload->report);
        fail_with_problems(call, HTTP_UNAVAILABLE, "The pack is not saved. Nothing has changed.",
                           &upload->report);
    } else {
        offer(upload);
    }
}

static void on_work(uv_work_t *work)
{
    Upload *upload = work->data;

    upload->result = pack_install(&upload->install, &upload->report);
    free((void *)upload->install.archive.data);
}

static void on_installed(uv_work_t *work, int status)
{
    Upload *upload = work->data;

    (void)status;
    conclude(upload);
    content_release(upload->content);
    report_free(&upload->report);
    free(upload);
}

void route_upload(Call *call)
{
    Api *api = call->api;
    Upload *upload = allocate(1, sizeof *upload);

    *upload = (Upload){
        .work.data = upload, .call = call, .content = content_retain(lobby_content(api->lobby))};
    (void)call_parameter(call, "name", upload->name);
    upload->install = (PackInstall){api->sources, upload->content, upload->name, call->file};
    uv_queue_work(api->loop, &upload->work, on_work, on_installed);
}
