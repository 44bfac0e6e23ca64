/* score_routes.c: boards, scores, recent runs and replays, as the store answers for them. */
#include "proto/names.h"
#include "server/ops/routes.h"
#include "server/rooms/ranking.h"
#include "shared/daily.h"
#include "shared/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DISPOSITION_BYTES = 96, OFFSET_MAX = 100000, CONTENT_DIGITS = 8 };

typedef struct ScoreFilter {
    uint64_t board, crew, limit, offset;
    Mode mode; /* MODE_COUNT for any */
} ScoreFilter;

static const Option parameters[] = {
    {"board", OPTION_WHOLE, offsetof(ScoreFilter, board), .min = 1, .max = INT64_MAX},
    {"mode", OPTION_MODE, .offset = offsetof(ScoreFilter, mode)},
    {"crew", OPTION_WHOLE, offsetof(ScoreFilter, crew), .min = 1, .max = SEAT_MAX},
    {"limit", OPTION_WHOLE, offsetof(ScoreFilter, limit), .min = 1, .max = INT32_MAX},
    {"offset", OPTION_WHOLE, offsetof(ScoreFilter, offset), .max = OFFSET_MAX},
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

typedef void StoreList(Store *store, const BoardFilter *filter, int limit, StoreReply reply);

static void ask_for_list(Call *call, StoreList *list, int limit_max,
                         void (*answer)(void *call, const StoreAnswer *answer))
{
    ScoreFilter query;
    char level[PARAMETER_BYTES];
    char player[PARAMETER_BYTES];
    char *folded_player = NULL;

    if (!read_query(call, limit_max, &query)) {
        return;
    }
    if (call_parameter(call, "player", player)) {
        folded_player = name_fold(player);
        if (folded_player == NULL) {
            call_fail(call, HTTP_BAD_REQUEST, "The player must be UTF-8.");
            return;
        }
    }
    BoardFilter filter = {
        .id = query.board,
        .has_mode = query.mode != MODE_COUNT,
        .mode = query.mode,
        .level = call_parameter(call, "level", level) ? level : NULL,
        .crew_size = (int)query.crew,
        .player = folded_player,
        .offset = (int)query.offset,
        .viewer = call->viewer,
    };
    list(call->api->store, &filter, (int)query.limit, (StoreReply){call, answer});
    free(folded_player);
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
    char content[KEY_TEXT_SIZE];

    key_to_text(&criteria->content_hash, content);
    content[CONTENT_DIGITS] = '\0';
    cJSON_AddStringToObject(json, "mode", mode_name(criteria->mode));
    cJSON_AddStringToObject(json, "level", criteria->level);
    cJSON_AddStringToObject(json, "content", content);
    if (criteria->seed == RANKING_ANY_SEED) {
        cJSON_AddStringToObject(json, "seed", "random");
    } else {
        json_add_id(json, "seed", criteria->seed);
    }
    cJSON_AddStringToObject(json, "day", daily_date(criteria->seed).text);
    json_add_integer(json, "crew", (uint64_t)criteria->crew_size);
    json_add_integer(json, "rules_version", criteria->rules_version);
    cJSON_AddBoolToObject(json, "earlier_rules", criteria->has_earlier_rules);
}

static cJSON *run_json(const RunInfo *run)
{
    cJSON *json = cJSON_CreateObject();

    json_add_id(json, "id", run->id);
    if (run->board == 0) {
        cJSON_AddStringToObject(json, "board", "");
    } else {
        json_add_id(json, "board", run->board);
    }
    json_add_unranked_reasons(json, run->unranked_reasons);
    json_add_integer(json, "rank", (uint64_t)run->rank);
    add_board_criteria(json, &run->criteria);
    cJSON_AddStringToObject(json, "room", run->room);
    json_add_integer(json, "score", run->score);
    json_add_integer(json, "wave", run->wave);
    json_add_integer(json, "ticks", run->ticks);
    cJSON_AddBoolToObject(json, "bots", run->has_bots);
    cJSON_AddBoolToObject(json, "private", run->is_private);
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
        cJSON_AddBoolToObject(json, "bots", board->has_bots);
        cJSON_AddBoolToObject(json, "current", board->is_current);
        json_add_integer(json, "entries", (uint64_t)board->entries);
        json_add_integer(json, "best_score", board->best_score);
        json_add_integer(json, "played_at", (uint64_t)board->played_at);
    }
    call_succeed(call, boards);
}

void route_boards(Call *call)
{
    ask_for_list(call, store_list_boards, STORE_LIST_MAX, on_boards);
}

static void on_runs(void *call, const StoreAnswer *answer)
{
    if (!call_check_store(call, answer)) {
        return;
    }
    cJSON *runs = cJSON_CreateArray();
    for (size_t i = 0; i < answer->count; i++) {
        cJSON_AddItemToArray(runs, run_json(&answer->runs[i]));
    }
    call_succeed(call, runs);
}

void route_scores(Call *call)
{
    ask_for_list(call, store_best_runs, BOARD_SIZE, on_runs);
}

void route_runs(Call *call)
{
    ask_for_list(call, store_recent_runs, BOARD_SIZE, on_runs);
}

static bool read_run_id(const Call *call, RunId *id)
{
    static const Option whole = {"id", OPTION_WHOLE, .min = 1, .max = INT64_MAX};
    char problem[OPTION_PROBLEM_BYTES];
    return option_set(&whole, call->tail, id, problem);
}

static void on_run(void *call, const StoreAnswer *answer)
{
    if (call_check_store(call, answer)) {
        call_succeed(call, run_json(answer->runs));
    }
}

void route_run(Call *call)
{
    RunId id = 0;

    if (read_run_id(call, &id)) {
        store_find_run(call->api->store, id, &call->viewer, (StoreReply){call, on_run});
    } else {
        call_fail(call, HTTP_NOT_FOUND, "There is no such run.");
    }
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
        store_replay(call->api->store, id, &call->viewer, (StoreReply){call, on_replay});
    } else {
        call_fail(call, HTTP_NOT_FOUND, "There is no such run.");
    }
}
