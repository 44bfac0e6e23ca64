#include "client/screens/rank_lookup.h"

#include "client/screens/screens.h"

#include <string.h>

enum { RETRY_US = 1000000 };

static bool is_own_run(const cJSON *run, const View *view)
{
    const cJSON *player = NULL;

    cJSON_ArrayForEach (player, json_list(run, "players")) {
        if (strcmp(json_text(player, "name"), view->ships[view->seat].name) == 0 &&
            json_count(player, "score") == view->scene->seats[view->seat].score) {
            return strcmp(json_text(run, "room"), view->room) == 0;
        }
    }
    return false;
}

/* A run is on its board a moment after it ends, once the server has verified it. */
static void look_for_run(RankLookup *rank_lookup, const View *view)
{
    const cJSON *run = NULL;
    char path[PATH_SIZE];

    cJSON_ArrayForEach (run, json_list(rank_lookup->request.json, NULL)) {
        if (is_own_run(run, view)) {
            break;
        }
    }
    if (run == NULL || strcmp(json_text(run, "check"), "waiting") == 0) {
        return;
    }
    COPY_TEXT(rank_lookup->run, json_id(run, "id"));
    (void)snprintf(path, sizeof path, "/api/v1/scores?board=%s", json_id(run, "board"));
    rank_lookup->settled = !json_flag(run, "verified") || json_id(run, "board")[0] == '\0';
    request_close(&rank_lookup->request);
    COPY_TEXT(rank_lookup->request.path, path);
}

static void look_for_rank(RankLookup *rank_lookup)
{
    const cJSON *run = NULL;

    cJSON_ArrayForEach (run, json_list(rank_lookup->request.json, NULL)) {
        if (strcmp(json_id(run, "id"), rank_lookup->run) == 0) {
            rank_lookup->rank = json_count(run, "rank");
        }
    }
    rank_lookup->settled = true;
}

void rank_lookup_follow(RankLookup *rank_lookup, Shell *shell, const View *view)
{
    uint32_t phase = view->scene->run.phase;
    ApiRequest *request = &rank_lookup->request;

    if ((phase != PHASE_DEFEAT && phase != PHASE_VICTORY) || view->seat < 0 ||
        view->seat >= SEAT_MAX) {
        rank_lookup_forget(rank_lookup);
        return;
    }
    if (request->path[0] == '\0') {
        *request =
            (ApiRequest){"/api/v1/runs?limit=20", .finished = true, .finished_at = shell->now};
    }
    if (rank_lookup->settled ||
        (request->finished && shell->now - request->finished_at < RETRY_US)) {
        return;
    }
    if (request->finished) {
        request_renew(request);
    }
    request_update(request, shell);
    if (request->finished && rank_lookup->run[0] == '\0') {
        look_for_run(rank_lookup, view);
    } else if (request->finished) {
        look_for_rank(rank_lookup);
    }
}

void rank_lookup_forget(RankLookup *rank_lookup)
{
    request_close(&rank_lookup->request);
    *rank_lookup = (RankLookup){0};
}
