/* leaderboards.c: a server's leaderboards and recent runs, and fetching their replays. */
#include "client/screens/request.h"
#include "client/screens/screens.h"

#include <inttypes.h>
#include <string.h>

enum { SCORE_WIDTH = 27 };

typedef struct Boards {
    RequestScreen base;
    bool has_chosen;
    bool only_daily;
} Boards;

/* For a list of runs, or one run's replay. */
typedef struct RunChoice {
    RequestScreen base;
    char name[PATH_SIZE];
    bool ranked;
} RunChoice;

static void lay_out_download(MenuScreen *screen, Menu *menu, Shell *shell)
{
    RunChoice *own = (RunChoice *)screen;

    menu_begin(menu, "Replay");
    if (request_screen_await(&own->base)) {
        screen->screen.closed = true;
        save_replay(shell, own->name, own->base.request.file);
    }
}

static void open_download(Shell *shell, const cJSON *run)
{
    char path[PATH_SIZE];

    (void)snprintf(path, sizeof path, "/api/v1/replays/%s", json_id(run, "id"));
    RunChoice *download = request_screen_open(shell, sizeof *download, lay_out_download, path);
    download->base.request.wants_file = true;
    (void)snprintf(download->name, sizeof download->name, "%.16s-%" PRIu64 "-%s",
                   json_id(run, json_id(run, "level")[0] != '\0' ? "level" : "mode"),
                   json_count(run, "score"), json_id(run, "id"));
}

static Label crew_label(const cJSON *run)
{
    const cJSON *players = json_list(run, "players");
    Label first = label_of_name(json_text(cJSON_GetArrayItem(players, 0), "name"));
    int count = cJSON_GetArraySize(players);

    return count > 1 ? label_of("%.16s +%d", first.text, count - 1) : first;
}

static bool has_replay(const cJSON *run)
{
    return json_flag(run, "replay") && json_id(run, "id")[0] != '\0';
}

/* For a run or a board. */
static const char *game_selection_of(const cJSON *object)
{
    const char *level = json_text(object, "level");
    return level[0] != '\0' ? level : json_text(object, "mode");
}

static void describe_run(Sidebar *sidebar, const cJSON *run)
{
    uint64_t rank = json_count(run, "rank");

    sidebar_add(sidebar, LINE_HEADING,
                rank != 0 ? label_of("Number %" PRIu64, rank).text : json_text(run, "room"),
                label_of("%" PRIu64, json_count(run, "score")).text);
    sidebar_add(sidebar, LINE_DETAIL,
                label_of("%.16s, wave %" PRIu64, mode_label(game_selection_of(run)).text,
                         json_count(run, "wave"))
                    .text,
                label_of_duration(json_count(run, "ticks")).text);
    sidebar_add_players(sidebar, run);
    sidebar_explain(sidebar,
                    json_id(run, "board")[0] == '\0' ? "Unranked"
                    : json_flag(run, "verified")     ? "Verified"
                                                     : "Not verified",
                    has_replay(run) ? "Choose it to watch the replay." : "It has no replay.");
}

static void add_run(Menu *menu, Shell *shell, const cJSON *run, bool ranked)
{
    Label label = ranked ? label_of("%" PRIu64 " %s", json_count(run, "rank"), crew_label(run).text)
                         : crew_label(run);

    if (menu_button(menu, label.text, label_of_count(json_count(run, "score"), SCORE_WIDTH).text,
                    NULL)) {
        if (has_replay(run)) {
            open_download(shell, run);
        } else {
            open_notice(shell, "Replay", "The server has no replay of this run.");
        }
    }
    if (menu_row_is_selected(menu)) {
        describe_run(&menu->sidebar, run);
    }
}

static void lay_out_runs(MenuScreen *screen, Menu *menu, Shell *shell)
{
    RunChoice *own = (RunChoice *)screen;
    const cJSON *run = NULL;

    menu_begin(menu, own->name);
    if (!request_screen_await(&own->base)) {
        return;
    }
    cJSON_ArrayForEach (run, json_list(own->base.request.json, NULL)) {
        if (menu->count < MENU_ROW_MAX) {
            add_run(menu, shell, run, own->ranked);
        }
    }
    if (menu->count == 0) {
        menu_show_empty(menu, "No run has ended here yet.");
    }
}

void open_recent_runs(Shell *shell)
{
    RunChoice *runs = request_screen_open(shell, sizeof *runs, lay_out_runs, "/api/v1/runs");
    COPY_TEXT(runs->name, "Recent runs");
}

static bool is_daily(const cJSON *board)
{
    return json_text(board, "day")[0] != '\0';
}

/* A day's board goes by its month and day, since a week of them would all look alike. */
static Label board_name(const cJSON *board)
{
    const char *after_year = strchr(json_text(board, "day"), '-');

    return after_year != NULL ? label_of("Daily %.16s", label_of_name(after_year + 1).text)
                              : label_of_name(game_selection_of(board));
}

static void open_board(Shell *shell, const cJSON *board)
{
    char path[PATH_SIZE];

    (void)snprintf(path, sizeof path, "/api/v1/scores?board=%s&limit=100", json_id(board, "id"));
    RunChoice *runs = request_screen_open(shell, sizeof *runs, lay_out_runs, path);
    runs->ranked = true;
    (void)snprintf(runs->name, sizeof runs->name, "%.16s for %" PRIu64,
                   is_daily(board) ? "Daily" : board_name(board).text, json_count(board, "crew"));
}

static const char *board_age(const cJSON *board)
{
    if (json_flag(board, "current")) {
        return "";
    }
    return is_daily(board) && !json_flag(board, "earlier_rules") ? "earlier day" : "earlier rules";
}

static void add_board(Menu *menu, Shell *shell, const cJSON *board)
{
    Label crew = label_of_count(json_count(board, "crew"), COUNT_WIDTH_MIN);
    Label name =
        label_of("%s%.32s", json_flag(board, "bots") ? "Bots: " : "", board_name(board).text);

    if (menu_button(menu, name.text, label_of("%c%s", ICON_PERSON, crew.text).text, NULL)) {
        open_board(shell, board);
    }
    if (!json_flag(board, "current") || json_flag(board, "bots")) {
        menu_fade_row(menu);
    }
    if (menu_row_is_selected(menu)) {
        sidebar_add(&menu->sidebar, LINE_HEADING, game_selection_of(board), board_age(board));
        sidebar_add(&menu->sidebar, LINE_PLAIN,
                    json_flag(board, "bots") ? "Crew, with bots" : "Crew", crew.text);
        sidebar_add(&menu->sidebar, LINE_PLAIN, is_daily(board) ? "Day" : "Seed",
                    json_text(board, is_daily(board) ? "day" : "seed"));
        sidebar_add(&menu->sidebar, LINE_PLAIN, "Runs",
                    label_of("%" PRIu64, json_count(board, "entries")).text);
    }
}

static bool is_for_present_game(const Shell *shell, const cJSON *board)
{
    const View *view = shell->client != NULL ? client_view(shell->client) : NULL;
    uint64_t crew = 0;
    Mode mode = MODE_COUNT;

    for (int seat = 0; view != NULL && seat < SEAT_MAX; seat++) {
        crew += view->scene->seats[seat].state != SEAT_EMPTY;
    }
    return view != NULL && json_flag(board, "current") && json_count(board, "crew") == crew &&
           mode_from_name(json_text(board, "mode"), &mode) && mode == run_mode(&view->scene->run) &&
           is_daily(board) == view->is_daily;
}

static void lay_out_boards(MenuScreen *screen, Menu *menu, Shell *shell)
{
    Boards *own = (Boards *)screen;
    const cJSON *board = NULL;

    menu_begin(menu, own->only_daily ? "Daily boards" : "Leaderboards");
    if (!request_screen_await(&own->base)) {
        return;
    }
    const cJSON *boards = json_list(own->base.request.json, NULL);
    const cJSON *last = NULL;

    cJSON_ArrayForEach (board, boards) {
        if (own->only_daily && !is_daily(board)) {
            continue;
        }
        last = board;
        if (!own->has_chosen && is_for_present_game(shell, board)) {
            own->has_chosen = true;
            menu->selected = menu->count;
        }
        if (menu->count < MENU_ROW_MAX) {
            add_board(menu, shell, board);
        }
    }
    own->has_chosen = true;
    if (menu->count == 1 && !json_flag(last, "bots") && screen_is_on_top(&screen->screen)) {
        screen->screen.closed = true;
        open_board(shell, last);
    } else if (menu->count == 0) {
        menu_show_empty(menu, "No scores yet. Finish a run, and be the first!");
    }
}

void open_boards(Shell *shell)
{
    request_screen_open(shell, sizeof(Boards), lay_out_boards, "/api/v1/boards");
}

void open_daily_boards(Shell *shell)
{
    Boards *boards = request_screen_open(shell, sizeof *boards, lay_out_boards, "/api/v1/boards");
    boards->only_daily = true;
}
