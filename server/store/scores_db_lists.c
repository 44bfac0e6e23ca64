/* scores_db_lists.c: boards, scores and bans, as the API shows them. */
#include "proto/names.h"
#include "server/sim/checkpoint.h"
#include "server/store/scores_db.h"
#include "server/store/standing_codec.h"

#include <stdlib.h>
#include <string.h>

enum { MS_PER_SECOND = 1000 };

_Static_assert(BOARD_SIZE == 100, "the statements name it");

/* How the rows of boards and of runs both begin. */
enum { ID, MODE, LEVEL, SEED, RULES, CONTENT, CREW_SIZE, TIME, SHARED_COLUMNS };

static BoardCriteria read_board_criteria(const SqlValue *values)
{
    BoardCriteria criteria = {
        .level = sql_value_text(values[LEVEL]),
        .seed = (uint64_t)values[SEED].integer,
        .rules_version = (uint32_t)values[RULES].integer,
        .content_hash = sql_value_key(values[CONTENT]),
        .crew_size = (int)values[CREW_SIZE].integer,
        .has_earlier_rules = values[RULES].integer < RULES_VERSION,
    };
    mode_from_name(sql_value_text(values[MODE]), &criteria.mode);
    return criteria;
}

/* For boards and for runs, which keep the board's id in different columns. */
#define MATCHES_FILTER(board_id) \
    "$1 IN (0, " board_id        \
    ") AND $2 IN ('', mode) AND ($3 = 0 OR level = $4) AND $5 IN (0, crew_size)"
#define FILTER_ARGS(filter, limit, offset)                                                     \
    sql_unsigned((filter)->id), sql_text((filter)->has_mode ? mode_name((filter)->mode) : ""), \
        sql_integer((filter)->level != NULL),                                                  \
        sql_text((filter)->level == NULL ? "" : (filter)->level),                              \
        sql_integer((filter)->crew_size), sql_integer(limit), sql_integer(offset),             \
        viewer_value(&(filter)->viewer)

/* For runs. A standing holds the key of each player. The argument is a viewer_value(). */
#define IS_VISIBLE(viewer) "(is_private = 0 OR \"position\"(standing, " viewer ") > 0)"
/* Within a statement that takes FILTER_ARGS. */
#define ENTRIES_OF_BOARD "runs WHERE verdict = 2 AND board = boards.id AND " IS_VISIBLE("$8")

/* No bytes are found in every standing, and NULL in none. */
static SqlValue viewer_value(const Viewer *viewer)
{
    if (!viewer->is_visitor) {
        return sql_bytes((Bytes){viewer->identity.bytes, 0});
    }
    return key_is_set(&viewer->identity) ? sql_key(&viewer->identity) : (SqlValue){0};
}

void scores_db_list_boards(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer)
{
    enum { IS_CURRENT = SHARED_COLUMNS, BEST_SCORE, ENTRIES, HAS_BOTS };
    // clang-format off
    static const char statement[] =
        "SELECT id, mode, level, seed, rules, content, crew_size, played_at,"
        " id IN " CURRENT_BOARDS("$9", "$10", "$11") " AS is_current,"
        " (SELECT max(score) FROM " ENTRIES_OF_BOARD "),"
        " (SELECT count(*) FROM (SELECT 1 FROM " ENTRIES_OF_BOARD " LIMIT 100) AS entries),"
        " has_bots FROM boards"
        " WHERE EXISTS (SELECT 1 FROM " ENTRIES_OF_BOARD ") AND " MATCHES_FILTER("id")
        " ORDER BY has_bots, is_current DESC, played_at DESC, id LIMIT $6 OFFSET $7";
    // clang-format on
    const SqlRow *row = sql_run(
        sql, statement, SQL_ARGS(FILTER_ARGS(filter, limit, filter->offset), CURRENT_BOARDS_ARGS));
    BoardInfo *board = arena_allocate(sql_arena(sql), sql_count(row), sizeof *board);

    answer->count = sql_count(row);
    for (answer->boards = board; row != NULL; row = row->next) {
        *board++ = (BoardInfo){
            .id = (BoardId)row->values[ID].integer,
            .criteria = read_board_criteria(row->values),
            .has_bots = row->values[HAS_BOTS].integer != 0,
            .is_current = row->values[IS_CURRENT].integer != 0,
            .entries = (int)row->values[ENTRIES].integer,
            .best_score = (uint64_t)row->values[BEST_SCORE].integer,
            .played_at = row->values[TIME].integer / MS_PER_SECOND,
        };
    }
}

#define SELECT_RUNS                                                                        \
    "SELECT id, mode, level, seed, rules, runs.content, crew_size, ended_at, board, room," \
    " verdict, standing, run IS NOT NULL, recordings.content IS NULL"                      \
    " FROM runs LEFT JOIN recordings ON run = id"

enum { BOARD = SHARED_COLUMNS, ROOM, VERDICT, STANDING, IS_RECORDED, HAS_REPLAY_FILE };

static RunInfo read_run(Arena *arena, const SqlValue *values)
{
    Standing standing = standing_decode(values[STANDING].bytes);
    Verification verification = (Verification)values[VERDICT].integer;
    bool can_build_replay =
        values[RULES].integer <= RULES_VERSION && verification != VERIFICATION_FAILED;

    return (RunInfo){
        .id = (RunId)values[ID].integer,
        .board = (BoardId)values[BOARD].integer,
        .unranked_reasons = values[BOARD].integer == 0 ? standing.unranked_reasons : 0,
        .criteria = read_board_criteria(values),
        .room = sql_value_text(values[ROOM]),
        .score = standing.score,
        .wave = standing.wave,
        .ticks = standing.ticks,
        .is_victory = standing.is_victory,
        .is_private = standing.is_private,
        .has_bots = standing.has_bots,
        .ended_at = values[TIME].integer / MS_PER_SECOND,
        .verification = verification,
        .has_replay =
            values[IS_RECORDED].integer && (values[HAS_REPLAY_FILE].integer || can_build_replay),
        .player_count = standing.player_count,
        .players = arena_copy(arena, standing.players, (size_t)standing.player_count,
                              sizeof(PlayerStanding)),
    };
}

static bool has_player(const SqlValue *values, const char *folded_part)
{
    Standing standing = standing_decode(values[STANDING].bytes);
    bool is_found = false;

    for (int i = 0; !is_found && i < standing.player_count; i++) {
        char *name = name_fold(standing.players[i].name);
        is_found = name != NULL && strstr(name, folded_part) != NULL;
        free(name);
    }
    return is_found;
}

typedef struct RunList {
    const char *statement; /* takes FILTER_ARGS, and then `floor` */
    bool is_ranking;
    int64_t floor; /* of what it is sorted by: nothing below is read */
} RunList;

/* Names are inside a standing, where SQL cannot see them, so a search is paged here. */
static void list_runs(Sql *sql, RunList list, const BoardFilter *filter, int limit,
                      StoreAnswer *answer)
{
    bool is_search = filter->player != NULL;
    int place = is_search ? 0 : filter->offset;
    int matches_to_skip = filter->offset - place;
    const SqlRow *row =
        sql_run(sql, list.statement,
                SQL_ARGS(FILTER_ARGS(filter, is_search ? STORE_SEARCH_RUNS_MAX : limit, place),
                         sql_integer(list.floor)));
    RunInfo *runs = arena_allocate(sql_arena(sql), (size_t)limit, sizeof *runs);
    int count = 0;

    for (; row != NULL && count < limit; row = row->next) {
        place++;
        if ((!is_search || has_player(row->values, filter->player)) && matches_to_skip-- <= 0) {
            runs[count] = read_run(sql_arena(sql), row->values);
            runs[count++].rank = list.is_ranking ? place : 0;
        }
    }
    answer->runs = runs;
    answer->count = (size_t)count;
}

/*
 * A score that a hundred runs reach: the hundredth board's best, or a board's own hundredth. It
 * takes a few steps in an index for each board, however many runs there are.
 */
static int64_t lowest_listed_score(Sql *sql, const BoardFilter *filter)
{
    static const char statement[] =
        "SELECT id, best FROM (SELECT id,"
        " (SELECT max(score) FROM " ENTRIES_OF_BOARD ") AS best"
        " FROM boards WHERE " MATCHES_FILTER(
            "id") ") AS listed"
                  " WHERE best IS NOT NULL ORDER BY best DESC LIMIT $6 OFFSET $7";
    const SqlRow *boards = sql_run(sql, statement, SQL_ARGS(FILTER_ARGS(filter, BOARD_SIZE, 0)));
    int64_t lowest = 0;
    int place = 0;

    for (const SqlRow *board = boards; board != NULL && board->values[1].integer > lowest;
         board = board->next) {
        int64_t score =
            ++place == BOARD_SIZE
                ? board->values[1].integer
                : sql_number(sql,
                             "SELECT score FROM runs WHERE verdict = 2 AND board = $1"
                             " AND " IS_VISIBLE("$2") " ORDER BY score DESC LIMIT 1 OFFSET 99",
                             SQL_ARGS(board->values[0], viewer_value(&filter->viewer)));
        lowest = score > lowest ? score : lowest;
    }
    return lowest;
}

void scores_db_best_runs(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer)
{
    static const char statement[] =
        SELECT_RUNS " WHERE verdict = 2 AND board IN (SELECT id FROM boards WHERE " MATCHES_FILTER(
            "id") ")"
                  " AND " IS_VISIBLE(
                      "$8") " AND score >= $9 ORDER BY score DESC, ended_at, id LIMIT $6 OFFSET $7";

    list_runs(sql, (RunList){statement, true, lowest_listed_score(sql, filter)}, filter,
              min_int(limit, BOARD_SIZE), answer);
    /* A run that was pushed off its board is still verified. */
    while (answer->count > 0 && answer->runs[answer->count - 1].rank > BOARD_SIZE) {
        answer->count--;
    }
}

void scores_db_recent_runs(Sql *sql, const BoardFilter *filter, int limit, StoreAnswer *answer)
{
    static const char statement[] = SELECT_RUNS " WHERE ended_at >= $9 AND " IS_VISIBLE(
        "$8") " AND " MATCHES_FILTER("board") " ORDER BY ended_at DESC, id LIMIT $6 OFFSET $7";
    /* A filter that few runs pass must not make it read them all. */
    int64_t earliest =
        sql_number(sql, "SELECT ended_at FROM runs ORDER BY ended_at DESC LIMIT 1 OFFSET $1",
                   SQL_ARGS(sql_integer(STORE_SEARCH_RUNS_MAX - 1)));

    list_runs(sql, (RunList){statement, false, earliest}, filter, limit, answer);
}

bool scores_db_shows_run(Sql *sql, RunId id, const Viewer *viewer)
{
    return sql_run(sql, "SELECT 1 FROM runs WHERE id = $1 AND " IS_VISIBLE("$2"),
                   SQL_ARGS(sql_unsigned(id), viewer_value(viewer))) != NULL;
}

void scores_db_find_run(Sql *sql, RunId id, const Viewer *viewer, StoreAnswer *answer)
{
    const SqlRow *row = sql_run(sql, SELECT_RUNS " WHERE id = $1 AND " IS_VISIBLE("$2"),
                                SQL_ARGS(sql_unsigned(id), viewer_value(viewer)));

    if (row == NULL) {
        return;
    }
    RunInfo *run = arena_allocate(sql_arena(sql), 1, sizeof *run);
    *run = read_run(sql_arena(sql), row->values);
    int64_t rank = sql_number(
        sql,
        "SELECT place FROM (SELECT id, row_number() OVER (ORDER BY score DESC, ended_at, id)"
        " AS place FROM (SELECT id, score, ended_at FROM runs WHERE verdict = 2 AND board = $2"
        " AND " IS_VISIBLE(
            "$3") " ORDER BY score DESC, ended_at, id LIMIT 100) AS best) AS ranked WHERE id = $1",
        SQL_ARGS(sql_unsigned(id), sql_unsigned(run->board), viewer_value(viewer)));
    run->rank = (int)rank;
    answer->runs = run;
    answer->count = 1;
}
