/* pause_menu.c: the menu that lies over a game. */
#include "client/screens/room_actions.h"
#include "client/screens/screens.h"

enum { PAUSE_MENU_LEFT = 38 };

typedef struct PauseMenu {
    MenuScreen base;
    Screen *play;
} PauseMenu;

/* For fingers and trackpads, with which holding and turning at once is awkward. */
static void lay_out_signals(MenuScreen *screen, Menu *menu, Shell *shell)
{
    Screen *play = ((PauseMenu *)screen)->play;

    (void)shell;
    menu_begin(menu, "Signal");
    for (Signal signal = SIGNAL_HELP; signal < SIGNAL_COUNT; signal++) {
        if (menu_button(menu, signal_word(signal), "", NULL)) {
            play->kind->apply(play, (Gesture){.kind = GESTURE_SIGNAL, .signal = signal});
            menu->leaving = true;
        }
    }
}

static void open_over_play(Screen *play, void (*lay_out)(MenuScreen *, Menu *, Shell *))
{
    PauseMenu *menu = menu_screen_open(play->shell, (MenuDef){sizeof *menu, lay_out, NULL});

    menu->play = play;
    menu->base.screen.shows_screen_below = true;
    menu->base.menu.left = PAUSE_MENU_LEFT;
}

static void lay_out_pause(MenuScreen *screen, Menu *menu, Shell *shell)
{
    Screen *play = ((PauseMenu *)screen)->play;
    const View *view = shell->client != NULL ? client_view(shell->client) : NULL;
    bool can_have_visitors =
        !shell->destination.is_here || shell->destination.child_def.open_to_lan;

    /* The run goes on until all of its players ask. */
    menu_begin(menu, play_goes_on(play) ? "Live!" : "Paused");
    menu->leaving |= menu_button(menu, "Resume", "", NULL);
    if (view != NULL && view->can_signal && view_has_teammates(view) &&
        menu_button(menu, "Signal", "", NULL)) {
        screen->screen.closed = true;
        open_over_play(play, lay_out_signals);
    }
    if (view != NULL && menu_button(menu, "Invite", "", NULL)) {
        open_invite(shell, view->room);
    }
    if (can_have_visitors && room_actions(view).count > 0 && menu_button(menu, "Room", "", NULL)) {
        open_room_menu(play);
    }
    if (menu_button(menu, "Scores", "", NULL)) {
        open_boards(shell);
    }
    if (menu_button(menu, "Settings", "", NULL)) {
        open_settings(shell);
    }
    if (menu_button(menu, "Leave", "", NULL)) {
        play_leave(play);
    }
}

void open_pause_menu(Screen *play)
{
    open_over_play(play, lay_out_pause);
}
