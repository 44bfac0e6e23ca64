/* servers.c: where to play: on this computer, on the LAN, or at an address. */
#include "client/net/lan.h"
#include "client/screens/request.h"
#include "client/screens/screens.h"

#include <ctype.h>
#include <string.h>

enum { SEARCH_TIMEOUT_TICKS = 4 * TICKS_PER_SECOND };

typedef struct LanScreen {
    MenuScreen base;
    LanSearch *search;
} LanScreen;

typedef struct ServerChoice {
    MenuScreen base;
    const char *title;
    void (*open)(Shell *shell);
} ServerChoice;

Label mode_label(const char *name)
{
    Label label = label_of("%s", name);
    label.text[0] = (char)toupper((unsigned char)label.text[0]);
    return label;
}

const char *mode_help(const char *name)
{
    static const char *const games[GAME_COUNT] = {
        [MODE_ENDLESS] = ("Endless: grow your gun, keep the chain alive and rescue your crew, "
                          "against ever harder waves."),
        [MODE_RHYTHM] = "Rhythm: endless, paced into peaks and rests that the music follows.",
        [MODE_SURVIVAL] =
            "Survival: they hunt you from all sides. Spend your points in the shop between waves.",
        [MODE_CAMPAIGN] = "Campaign: levels in order, each with a boss. Your gun grows on the way.",
        [MODE_CLASSIC] = "Classic: the plain endless waves, with one gun and no chains or rescues.",
        [GAME_DAILY] =
            "Daily: endless, with the same waves for everybody and a new board each UTC day.",
    };

    for (int game = 0; game < GAME_COUNT; game++) {
        if (strcmp(name, game_name(game)) == 0) {
            return games[game];
        }
    }
    return "A mode of this server's own.";
}

static bool open_server(Shell *shell, const char *text, void (*open)(Shell *shell),
                        char problem[static SENTENCE_BYTES])
{
    Address address;

    if (!address_parse(&address, text, problem)) {
        return false;
    }
    destination_choose(&shell->destination, &address);
    open(shell);
    return true;
}

/* For addresses that were checked when they came in. */
static void open_known_server(Shell *shell, const char *text, void (*open)(Shell *shell))
{
    char problem[SENTENCE_BYTES];
    open_server(shell, text, open, problem);
}

static void add_lan_server(Menu *menu, Shell *shell, const LanServer *server)
{
    cJSON *status = cJSON_Parse(server->status);
    Label players = label_of_count(json_count(status, "players"), COUNT_WIDTH_MIN);

    if (menu_button(menu, server->host, label_of("%c%s", ICON_PERSON, players.text).text, NULL)) {
        open_known_server(shell, server->host, open_server_menu);
    }
    if (menu_row_is_selected(menu)) {
        sidebar_add(&menu->sidebar, LINE_HEADING, server->host, "");
        sidebar_add(&menu->sidebar, LINE_PLAIN, "Mode", mode_label(json_text(status, "mode")).text);
        sidebar_add(&menu->sidebar, LINE_PLAIN, "Players", players.text);
        sidebar_add(&menu->sidebar, LINE_PLAIN, "Version", json_text(status, "version"));
    }
    cJSON_Delete(status);
}

static void lay_out_lan(MenuScreen *screen, Menu *menu, Shell *shell)
{
    const LanFindings *found = lan_search_update(((LanScreen *)screen)->search, shell->now);

    menu_begin(menu, "LAN games");
    for (int i = 0; i < found->count; i++) {
        add_lan_server(menu, shell, &found->servers[i]);
    }
    if (!found->has_network) {
        menu_show_empty(menu, "This computer is on no network.");
    } else if (found->count == 0) {
        bool tired = screen_age(&screen->screen) >= SEARCH_TIMEOUT_TICKS;
        menu_message(menu, tired ? "None yet. Still looking" : "Looking");
        menu->busy = true;
        menu->leaving |= menu_button(menu, "Cancel", "", NULL);
        sidebar_explain(&menu->sidebar, "To host one",
                        "Choose Play here, switch on Open to LAN, and start. A firewall has to let "
                        "UDP port 8448 in.");
    }
}

static void release_lan(MenuScreen *screen)
{
    lan_search_close(((LanScreen *)screen)->search);
}

static bool accept_address(Screen *asker, const char *text, char problem[static SENTENCE_BYTES])
{
    return open_server(asker->shell, text, open_server_menu, problem);
}

static void add_recent_servers(Menu *menu, Shell *shell, void (*open)(Shell *shell))
{
    for (int i = 0; i < RECENT_MAX && shell->settings.recent[i][0] != '\0'; i++) {
        if (menu_button(menu, shell->settings.recent[i], "", "You have played here before.")) {
            open_known_server(shell, shell->settings.recent[i], open);
        }
    }
}

static void lay_out_join(MenuScreen *screen, Menu *menu, Shell *shell)
{
    const Destination *last = &shell->destination;

    menu_begin(menu, "Join a game");
    if (menu_button(menu, "Find LAN games", "",
                    "Asks the computers on your network who is hosting.")) {
        LanScreen *lan = menu_screen_open(shell, (MenuDef){sizeof *lan, lay_out_lan, release_lan});
        lan->search = lan_search_open();
    }
    if (menu_button(menu, "Type an address", "", "For a server anywhere.")) {
        open_prompt((Prompt){"Address", "A name or an IPv4 address, and :PORT unless that is 8448.",
                             last->is_here ? "" : last->name, ADDRESS_TEXT_SIZE - 1,
                             .asker = &screen->screen, .accept = accept_address});
    }
    add_recent_servers(menu, shell, open_server_menu);
}

void open_join(Shell *shell)
{
    menu_screen_open(shell, (MenuDef){sizeof(MenuScreen), lay_out_join, NULL});
}

static void lay_out_choice(MenuScreen *screen, Menu *menu, Shell *shell)
{
    const ServerChoice *choice = (ServerChoice *)screen;

    menu_begin(menu, choice->title);
    if (menu_button(menu, "This computer", "", "The games that you started with Play here.")) {
        destination_choose_here(&shell->destination);
        choice->open(shell);
    }
    add_recent_servers(menu, shell, choice->open);
}

void choose_server(Shell *shell, const char *title, void (*open)(Shell *shell))
{
    if (shell->settings.recent[0][0] == '\0') {
        destination_choose_here(&shell->destination);
        open(shell);
        return;
    }
    ServerChoice *choice = menu_screen_open(shell, (MenuDef){sizeof *choice, lay_out_choice, NULL});
    choice->title = title;
    choice->open = open;
}
