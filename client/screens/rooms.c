/* rooms.c: one server's menu, and its rooms: to join, to watch or to open. */
#include "client/screens/request.h"
#include "client/screens/room_order.h"
#include "client/screens/screens.h"
#include "shared/daily.h"

#include <inttypes.h>

enum { REFRESH_US = 5000000 };

typedef struct JoinChoiceScreen {
    MenuScreen base;
    JoinChoice join_choice;
} JoinChoiceScreen;

typedef struct RoomsScreen {
    RequestScreen base;
    Microseconds sorted_at; /* when the reply came that is in order */
    char selected_room[NAME_BYTES_MAX + 1];
    int selected_row; /* where that was last shown */
} RoomsScreen;

typedef struct GameSelectionScreen {
    RequestScreen base;
    JoinChoice *join_choice; /* of the screen beneath */
} GameSelectionScreen;

static const char *game_selection_of(const char *mode, const char *level)
{
    return level[0] != '\0' ? level : mode;
}

static void lay_out_room(MenuScreen *screen, Menu *menu, Shell *shell)
{
    JoinChoice *join_choice = &((JoinChoiceScreen *)screen)->join_choice;

    menu_begin(menu, join_choice->room);
    bool joins = menu_button(menu, "Join", "", "Takes a seat. You arrive shielded.");
    join_choice->spectate = menu_button(menu, "Watch", "", "Takes no seat.");
    if (joins || join_choice->spectate) {
        screen->screen.closed = true;
        open_joining(shell, join_choice);
    }
    add_name_row(screen);
}

static void describe_room(Sidebar *sidebar, const cJSON *room)
{
    Label selection =
        mode_label(game_selection_of(json_text(room, "mode"), json_text(room, "level")));
    Label seats = label_of("%" PRIu64 " seats free", json_count(room, "free_seats"));

    sidebar_add(sidebar, LINE_HEADING, json_text(room, "name"),
                json_flag(room, "locked")     ? "locked"
                : json_flag(room, "password") ? "password"
                                              : "");
    if (json_flag(room, "private")) {
        sidebar_add(sidebar, LINE_DETAIL, selection.text, "private");
        sidebar_add(sidebar, LINE_DETAIL, seats.text, "");
        return;
    }
    sidebar_add(sidebar, LINE_DETAIL, selection.text,
                json_flag(room, "paused")
                    ? "paused"
                    : label_of("wave %" PRIu64, json_count(room, "wave")).text);
    sidebar_add(sidebar, LINE_DETAIL, seats.text,
                label_of("%" PRIu64 " watching", json_count(room, "spectators")).text);
    sidebar_add_players(sidebar, room);
}

static void add_room(Menu *menu, Shell *shell, const cJSON *room)
{
    const char *name = json_text(room, "name");
    Label value =
        label_of("%s%c%d", json_flag(room, "password") ? label_of("%c ", ICON_LOCK).text : "",
                 ICON_PERSON, cJSON_GetArraySize(json_list(room, "players")));

    if (json_flag(room, "private")) {
        value = label_of("%c", ICON_LOCK);
    }
    if (menu_button(menu, label_of_name(name).text, value.text, NULL)) {
        JoinChoiceScreen *screen =
            menu_screen_open(shell, (MenuDef){sizeof *screen, lay_out_room, NULL});
        COPY_TEXT(screen->join_choice.room, name);
    }
    if (json_count(room, "free_seats") == 0 || json_flag(room, "locked")) {
        menu_fade_row(menu);
    }
    if (menu_row_is_selected(menu)) {
        describe_room(&menu->sidebar, room);
    }
}

/* The selection stays with its room, so that a refresh never changes what a press would join. */
static void take_new_rooms(RoomsScreen *rooms, Menu *menu)
{
    const ApiRequest *request = &rooms->base.request;

    rooms->sorted_at = request->finished_at;
    room_order_sort(request->json);
    int row = room_order_find(request->json, rooms->selected_room);
    if (row >= 0 && row < MENU_ROW_MAX - 1 && menu->selected == rooms->selected_row) {
        menu->selected = row;
    }
}

static void lay_out_rooms(MenuScreen *screen, Menu *menu, Shell *shell)
{
    RoomsScreen *rooms = (RoomsScreen *)screen;
    ApiRequest *request = &rooms->base.request;
    const cJSON *room = NULL;

    menu_begin(menu, "Rooms");
    if (!request_screen_await((RequestScreen *)screen)) {
        return;
    }
    if (request->finished && request->finished_at != rooms->sorted_at) {
        take_new_rooms(rooms, menu);
    }
    if (request->finished && shell->now - request->finished_at > REFRESH_US) {
        request_renew(request);
    }
    cJSON_ArrayForEach (room, json_list(request->json, NULL)) {
        if (menu->count < MENU_ROW_MAX) {
            add_room(menu, shell, room);
        }
        if (menu_row_is_selected(menu)) {
            COPY_TEXT(rooms->selected_room, json_text(room, "name"));
            rooms->selected_row = menu->selected;
        }
    }
    if (menu->count == 0) {
        menu_show_empty(menu, "Nobody is playing here just now.");
    }
}

/* Returns the one that was pressed, or NULL. */
static const char *add_game_selections(Menu *menu, const cJSON *names, const char *kind)
{
    const char *pressed = NULL;
    const cJSON *item = NULL;

    cJSON_ArrayForEach (item, names) {
        const char *name = cJSON_GetStringValue(item);
        if (name == NULL || menu->count == MENU_ROW_MAX) {
            continue;
        }
        if (menu_button(menu, label_of_name(name).text, kind, NULL)) {
            pressed = name;
        }
        if (menu_row_is_selected(menu)) {
            sidebar_explain(&menu->sidebar, name,
                            kind[0] == '\0' ? mode_help(name) : "One level, again and again.");
        }
    }
    return pressed;
}

static void lay_out_game_selections(MenuScreen *screen, Menu *menu, Shell *shell)
{
    GameSelectionScreen *own = (GameSelectionScreen *)screen;

    (void)shell;
    menu_begin(menu, "What to play");
    if (!request_screen_await(&own->base)) {
        return;
    }
    const char *mode = add_game_selections(menu, json_list(own->base.request.json, "modes"), "");
    if (json_text(own->base.request.json, "daily")[0] != '\0' &&
        menu_button(menu, "Daily", "", mode_help(DAILY_NAME))) {
        mode = DAILY_NAME;
    }
    const char *level =
        add_game_selections(menu, json_list(own->base.request.json, "levels"), "Level");

    if (mode != NULL || level != NULL) {
        COPY_TEXT(own->join_choice->mode, mode != NULL ? mode : "");
        COPY_TEXT(own->join_choice->level, level != NULL ? level : "");
        menu->leaving = true;
    }
    if (menu->count == 0) {
        menu_show_empty(menu, "The server offers no choice.");
    }
}

static bool accept_room_name(Screen *asker, const char *text, char problem[static SENTENCE_BYTES])
{
    const char *fault =
        text[0] == '\0' ? "A room needs a name." : join_problem(&(JoinDef){.room = text});

    if (fault != NULL) {
        (void)snprintf(problem, SENTENCE_BYTES, "%s", fault);
        return false;
    }
    COPY_TEXT(((JoinChoiceScreen *)asker)->join_choice.room, text);
    return true;
}

static void lay_out_new_room(MenuScreen *screen, Menu *menu, Shell *shell)
{
    JoinChoice *join_choice = &((JoinChoiceScreen *)screen)->join_choice;
    const char *selection = game_selection_of(join_choice->mode, join_choice->level);

    menu_begin(menu, "New room");
    if (menu_button(
            menu, "Open it", "",
            "The run starts when everyone in the room is ready. Friends find it under Rooms.")) {
        open_joining(shell, join_choice);
    }
    if (menu_button(menu, "Play", label_of_name(selection[0] != '\0' ? selection : "Default").text,
                    "A mode, or one of the server's levels.")) {
        GameSelectionScreen *choice =
            request_screen_open(shell, sizeof *choice, lay_out_game_selections, "/api/v1/levels");
        choice->join_choice = join_choice;
    }
    if (menu_button(menu, "Room", label_of_name(join_choice->room).text, join_choice->room)) {
        open_prompt((Prompt){"Room name", "Up to 16 characters.", join_choice->room,
                             NAME_CHARACTERS_MAX, .asker = &screen->screen,
                             .accept = accept_room_name});
    }
    if (menu_button(menu, "Password", join_choice->room_password[0] != '\0' ? "***" : "None",
                    "With one, only those who know it can join or watch.")) {
        ask_password(&screen->screen, true, join_choice->room_password);
    }
}

/* The room gets a default name, since typing with only a crown is slow. */
static void open_new_room(Shell *shell)
{
    static const char *const words[] = {"comet",  "ember",  "nova",   "orbit",
                                        "pulsar", "quasar", "rocket", "spark"};
    JoinChoiceScreen *screen =
        menu_screen_open(shell, (MenuDef){sizeof *screen, lay_out_new_room, NULL});
    Random random = {.seed = (uint64_t)shell->now};
    const char *word = words[random_below(&random, COUNT_OF(words))];

    COPY_TEXT(screen->join_choice.room,
              label_of("%s-%d", word, 10 + random_below(&random, 90)).text);
}

static void lay_out_daily(MenuScreen *screen, Menu *menu, Shell *shell)
{
    (void)screen;
    menu_begin(menu, "Daily");
    if (menu_button(menu, "Play today's", "", mode_help(DAILY_NAME))) {
        open_joining(shell, &(JoinChoice){.mode = DAILY_NAME});
    }
    if (menu_button(menu, "Daily board", "", "This server's best daily runs.")) {
        open_daily_boards(shell);
    }
    sidebar_add_best(&menu->sidebar, shell, GAME_DAILY);
}

static void lay_out_server(MenuScreen *screen, Menu *menu, Shell *shell)
{
    ApiRequest *request = &((RequestScreen *)screen)->request;

    /* The menu does not wait for this answer, and an old server has none. */
    if (screen->was_covered && request->json == NULL) {
        request_renew(request);
    }
    request_update(request, shell);
    const char *name = json_text(request->json, "name");
    const char *motd = json_text(request->json, "motd");

    menu_begin(menu, name[0] != '\0' ? name : shell->destination.name);
    if (name[0] != '\0') {
        sidebar_add(&menu->sidebar, LINE_HEADING, name, "");
    }
    if (motd[0] != '\0') {
        sidebar_add(&menu->sidebar, LINE_LOUD, motd, "");
    }
    if (menu_button(menu, "Play now", "", "Joins a public room that has a seat, or starts one.")) {
        open_joining(shell, &(JoinChoice){0});
    }
    if (menu_button(menu, "Daily", "", mode_help(DAILY_NAME))) {
        menu_screen_open(shell, (MenuDef){sizeof(MenuScreen), lay_out_daily, NULL});
    }
    if (menu_button(menu, "Rooms", "", "See who is playing, and join them or watch.")) {
        request_screen_open(shell, sizeof(RoomsScreen), lay_out_rooms, "/api/v1/rooms");
    }
    if (menu_button(menu, "New room", "",
                    "One for you and your friends, with any mode or level.")) {
        open_new_room(shell);
    }
    if (menu_button(menu, "Leaderboard", "", "This server's best runs, and their replays.")) {
        open_boards(shell);
    }
    add_name_row(screen);
}

void open_server_menu(Shell *shell)
{
    request_screen_open(shell, sizeof(RequestScreen), lay_out_server, "/api/v1/server");
}
