/* play_here.c: the menu for a game on this computer. */
#include "client/screens/screens.h"
#include "client/screens/wingmen.h"

typedef struct PlayHere {
    MenuScreen base;
    int skipped_levels; /* of the campaign */
    int known_levels;   /* how many had been reached when that was last set */
} PlayHere;

/* The daily run is always ranked, so it is flown without them. */
static int wingmen_of(const PlayHereChoice *choice)
{
    return choice->game == GAME_DAILY ? 0 : choice->wingmen;
}

/* Classic and the campaign are there to be learnt, so they stay the same from run to run. */
static ChildDef server_for(const PlayHereChoice *choice, int skipped_levels)
{
    Mode mode = choice->game == GAME_DAILY ? MODE_ENDLESS : (Mode)choice->game;

    return (ChildDef){
        .mode = mode,
        .is_daily = choice->game == GAME_DAILY,
        .draws_seeds = wingmen_of(choice) > 0 || (mode != MODE_CLASSIC && mode != MODE_CAMPAIGN),
        .ranks_drawn_seeds = wingmen_of(choice) == 0,
        .skipped_waves = (uint32_t)skipped_levels,
        .open_to_lan = choice->open_to_lan,
    };
}

static void start(Shell *shell, int skipped_levels)
{
    const PlayHereChoice *choice = &shell->play_here;
    /* In a solo game, Start means a new run, and not the one that was just left. */
    JoinChoice join_choice = {.with_fresh_key = !choice->open_to_lan,
                              .wingmen = wingmen_of(choice)};

    COPY_TEXT(join_choice.mode, game_name(choice->game));
    destination_set_up_here(&shell->destination, server_for(choice, skipped_levels));
    destination_choose_here(&shell->destination);
    open_joining(shell, &join_choice);
}

/* For rooms and levels that the player picks, from their start and without wingmen. */
static void set_up_plain_server(Shell *shell)
{
    PlayHereChoice plain = shell->play_here;

    plain.wingmen = 0;
    destination_set_up_here(&shell->destination, server_for(&plain, 0));
    destination_choose_here(&shell->destination);
}

static void add_game_rows(PlayHere *own, Menu *menu, Shell *shell)
{
    PlayHereChoice *choice = &shell->play_here;
    int game = choice->game;
    const char *name = game_name(game);
    int skipped = game == MODE_CAMPAIGN ? own->skipped_levels : 0;

    if (menu_button(menu, skipped > 0 ? "Continue" : "Start",
                    skipped > 0 ? label_of("Level %d", skipped + 1).text : "", mode_help(name))) {
        start(shell, skipped);
    }
    bool shows_best = menu_row_is_selected(menu);
    menu_choice(menu, "Mode", &choice->game, GAME_COUNT, name, mode_help(name));
    if (shows_best || menu_row_is_selected(menu)) {
        sidebar_add_best(&menu->sidebar, shell, game);
    }
    if (game == MODE_CAMPAIGN && own->known_levels > 1) {
        menu_choice(menu, "From level", &own->skipped_levels, own->known_levels,
                    label_of("%d", skipped + 1).text,
                    "Any that you have reached. Only a run from the first is ranked.");
    }
    if (game != GAME_DAILY) {
        menu_choice(menu, "Wingmen", &choice->wingmen, WINGMEN_MAX + 1,
                    choice->wingmen > 0 ? label_of("%d", choice->wingmen).text : "None",
                    "Bots that fly with you. The run is then unranked, and sets no best.");
    } else if (menu_button(menu, "Daily board", "", "The best daily runs on this computer.")) {
        set_up_plain_server(shell);
        open_daily_boards(shell);
    }
}

static void lay_out(MenuScreen *screen, Menu *menu, Shell *shell)
{
    PlayHere *own = (PlayHere *)screen;
    int reached = (int)(shell->profile.bests.campaign_level % INT32_MAX);

    if (reached != own->known_levels) {
        own->known_levels = reached;
        own->skipped_levels = max_int(reached - 1, 0);
    }
    menu_begin(menu, "Play here");
    add_game_rows(own, menu, shell);
    if (menu_switch(
            menu, "Open to LAN", &shell->play_here.open_to_lan,
            "Anyone on your network can join, until you switch this off or quit. They choose "
            "Join a game, then Find LAN games.")) {
        set_up_plain_server(shell);
    }
    add_name_row(screen);
    if (menu_button(menu, "Rooms and levels", "",
                    "Open a room of your own, or play a single level.")) {
        set_up_plain_server(shell);
        open_server_menu(shell);
    }
}

void open_play_here(Shell *shell)
{
    menu_screen_open(shell, (MenuDef){sizeof(PlayHere), lay_out, NULL});
}
