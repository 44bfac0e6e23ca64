/* room_menu.c: the part of the pause menu that kicks, votes, locks and starts. */
#include "client/screens/room_actions.h"
#include "client/screens/screens.h"

typedef struct RoomMenu {
    MenuScreen base;
    Screen *play;
    RoomCommand kick; /* that waits to be confirmed */
} RoomMenu;

static void lay_out_kick(MenuScreen *screen, Menu *menu, Shell *shell)
{
    RoomMenu *own = (RoomMenu *)screen;
    char question[SENTENCE_BYTES];

    (void)shell;
    menu_begin(menu, "Kick");
    (void)snprintf(question, sizeof question, "Remove %s?", own->kick.player);
    menu_message(menu, question);
    sidebar_add(&menu->sidebar, LINE_NOTE, "They can return in ten minutes.", "");
    menu->leaving |= menu_button(menu, "Cancel", "", NULL);
    if (menu_button(menu, "Yes, kick", "", NULL)) {
        play_command(own->play, own->kick);
        menu->leaving = true;
    }
}

static void take_action(RoomMenu *own, RoomCommand command)
{
    Screen *play = own->play;

    if (command.kind == ROOM_COMMAND_KICK) {
        RoomMenu *question =
            menu_screen_open(play->shell, (MenuDef){sizeof *question, lay_out_kick, NULL});
        question->play = play;
        question->kick = command;
        return;
    }
    play_command(play, command);
    if (command.kind == ROOM_COMMAND_START) {
        screen_unwind(screen_above(play));
    }
}

static void lay_out_room(MenuScreen *screen, Menu *menu, Shell *shell)
{
    RoomActions actions = room_actions(shell->client != NULL ? client_view(shell->client) : NULL);

    menu_begin(menu, "Room");
    for (RoomAction *action = actions.items; action < actions.items + actions.count; action++) {
        Label label = label_of_name(action->label);
        bool is_pressed = action->is_switch
                              ? menu_switch(menu, label.text, &action->is_on, NULL)
                              : menu_button(menu, label.text, action->value.text, NULL);
        if (menu_row_is_selected(menu)) {
            sidebar_explain(&menu->sidebar, action->label, action->help);
        }
        if (is_pressed) {
            take_action((RoomMenu *)screen, action->command);
        }
    }
    menu->leaving |= actions.count == 0;
}

void open_room_menu(Screen *play)
{
    RoomMenu *menu = menu_screen_open(play->shell, (MenuDef){sizeof *menu, lay_out_room, NULL});

    menu->play = play;
}
