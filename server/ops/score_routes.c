/* score_routes.c: boards, scores, recent runs and replays, as the store answers for them. */
#include "server/ops/routes.h"
#include "shared/daily.h"
#include "shared/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DISPOSITION_BYTES = 96 };

typedef struct ScoreFilter {
    uint64_t board, crew, limit;
    Mode mode; /* MODE_COUNT for any */
} ScoreFilter;

static const Option parameters[] = {
    {"board", OPTION_WHOLE, offsetof(ScoreFilter, board), .min = 1, .max = INT64_MAX},
    {"mode", OPTION_MODE, .offset = offsetof(ScoreFilter, mode)},
    {"crew", OPTION_WHOLE, offsetof(ScoreFilter, crew), .min = 1, .max = SEAT_MAX},
    {"limit", OPTION_WHOLE, offsetof(ScoreFilter, limit), .min = 1, .max = INT32_MAX},
};

/* Ends the call when it returns false. */
static bool read_query(Call *call, int limit_max, ScoreFilter *query)
{
    char value[PARAMETER_BYTES];
    char problem[OPTION_PROBLEM_BYTES];

    *query = (ScoreFilter){.mode = MODE_COUNT, .limit = (uint64_t)limit_max};
    for (const Option *row = parameters; row < parameters + COUNT_OF(parameters); row++) {
        if (call_parameter(call, row->name, value) && !option_set(row, value, query, problem)) {
            call_fail(call, HTTP_BAD_REQUEST, "The %s %s.", row->name, problem);
            return false;
        }
    }
    query->limit = (uint64_t)min_int((int)query->limit, limit_max);
    return true;
}

static BoardFilter filter_of(const ScoreFilter *query)
{
    bool has_mode = query->mode != MODE_COUNT;
    return (BoardFilter){query->board, has_mode, has_mode ? query->mode : MODE_ENDLESS,
                         .crew_size = (int)query->crew};
}

bool call_check_store(Call *call, const StoreAnswer *answer)
{
    if (answer->status != STORE_OK) {
        call_fail(call, answer->status == STORE_NOT_FOUND ? HTTP_NOT_FOUND : HTTP_UNAVAILABLE, "%s",
                  answer->problem);
    }
    return answer->status == STORE_OK;
}

static void add_board_criteria(cJSON *json, const BoardCriteria *criteria)
{
    cJSON_AddStringToObject(json, "mode", mode_name(criteria->mode));
    cJSON_AddStringToObject(json, "level", criteria->level);
    json_add_id(json, "seed", criteria->seed);
    cJSON_AddStringToObject(json, "day", daily_date(criteria->seed).text);
    json_add_integer(json, "crew", (uint64_t)criteria->crew_size);
    json_add_integer(json, "rules_version", criteria->rules_version);
    cJSON_AddBoolToObject(json, "earlier_rules", criteria->has_earlier_rules);
}

/* Without its rank. */
static cJSON *run_json(const RunInfo *run)
{
    cJSON *json = cJSON_CreateObject();

    json_add_id(json, "id", run->id);
    if (run->board == 0) {
        cJSON_AddStringToObject(json, "board", "");
    } else {
        json_add_id(json, "board", run->board);
    }
    add_board_criteria(json, &run->criteria);
    cJSON_AddStringToObject(json, "room", run->room);
    json_add_integer(json, "score", run->score);
    json_add_integer(json, "wave", run->wave);
    json_add_integer(json, "ticks", run->ticks);
    cJSON_AddBoolToObject(json, "victory", run->is_victory);
    cJSON_AddBoolToObject(json, "verified", run->verification == VERIFICATION_VERIFIED);
    cJSON_AddStringToObject(json, "check", verification_name(run->verification));
    cJSON_AddBoolToObject(json, "replay", run->has_replay);
    json_add_integer(json, "ended_at", (uint64_t)run->ended_at);

    cJSON *players = cJSON_AddArrayToObject(json, "players");
    for (int i = 0; i < run->player_count; i++) {
        cJSON *player = json_append_object(players);
        cJSON_AddStringToObject(player, "name", run->players[i].name);
        json_add_integer(player, "score", run->players[i].score);
    }
    return json;
}

static void on_boards(void *call, const StoreAnswer *answer)
{
    if (!call_check_store(call, answer)) {
        return;
    }
    cJSON *boards = cJSON_CreateArray();
    for (size_t i = 0; i < answer->count; i++) {
        const BoardInfo *board = &answer->boards[i];
        cJSON *json = json_append_object(boards);
        json_add_id(json, "id", board->id);
        add_board_criteria(json, &board->criteria);
        cJSON_AddBoolToObject(json, "current", board->is_current);
        json_add_integer(json, "entries", (uint64_t)board->entries);
        json_add_integer(json, "best_score", board->best_score);
        json_add_integer(json, "played_at", (uint64_t)board->played_at);
    }
    call_succeed(call, boards);
}

void route_boards(Call *call)
{
    ScoreFilter query;

    if (read_query(call, STORE_LIST_MAX, &query)) {
        BoardFilter filter = filter_of(&query);
        store_list_boards(call->api->store, &filter, (int)query.limit,
                          (StoreReply){call, on_boards});
    }
}

static void answer_runs(Call *call, const StoreAnswer *answer, bool is_ranking)
{
    if (!call_check_store(call, answer)) {
        return;
    }
    cJSON *runs = cJSON_CreateArray();
    for (size_t i = 0; i < answer->count; i++) {
        cJSON *json = run_json(&answer->runs[i]);
        json_add_integer(json, "rank", is_ranking ? i + 1 : 0);
        cJSON_AddItemToArray(runs, json);
    }
    call_succeed(call, runs);
}

static void on_scores(void *call, const StoreAnswer *answer)
{
    answer_runs(call, answer, true);
}

void route_scores(Call *call)
{
    ScoreFilter query;

    if (read_query(call, BOARD_SIZE, &query)) {
        BoardFilter filter = filter_of(&query);
        store_best_runs(call->api->store, &filter, (int)query.limit, (StoreReply){call, on_scores});
    }
}

static void on_runs(void *call, const StoreAnswer *answer)
{
    answer_runs(call, answer, false);
}

void route_runs(Call *call)
{
    ScoreFilter query;

    if (read_query(call, BOARD_SIZE, &query)) {
        store_recent_runs(call->api->store, (int)query.limit, (StoreReply){call, on_runs});
    }
}

static bool read_run_id(const Call *call, RunId *id)
{
    static const Option whole = {"id", OPTION_WHOLE, .min = 1, .max = INT64_MAX};
    char problem[OPTION_PROBLEM_BYTES];
    return option_set(&whole, call->tail, id, problem);
}

static void on_replay(void *call, const StoreAnswer *answer)
{
    char disposition[DISPOSITION_BYTES];
    RunId id = 0;

    if (call_check_store(call, answer)) {
        (void)read_run_id(call, &id);
        (void)snprintf(disposition, sizeof disposition,
                       "attachment; filename=\"crownfire-%" PRIu64 ".replay\"", id);
        call_respond(call, (Response){HTTP_OK, "application/octet-stream", "Content-Disposition",
                                      disposition, .body = answer->replay});
    }
}

void route_replay(Call *call)
{
    RunId id = 0;

    if (read_run_id(call, &id)) {
        store_replay(call->api->store, id, (StoreReply){call, on_replay});
    } else {
        call_fail(call, HTTP_NOT_FOUND, "There is no such run.");
    }
}
