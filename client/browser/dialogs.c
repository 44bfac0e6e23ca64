/* dialogs.c: the pause menu, passwords and notices, which the page shows as HTML. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"

/* Stands on the shell's stack while a dialog is open, so that the screen beneath waits. */
typedef struct Dialog {
    Screen screen;
    char *password; /* takes the answer; NULL for the menu */
} Dialog;

static void apply(Screen *screen, Gesture gesture)
{
    (void)screen, (void)gesture;
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    if (!screen->shows_screen_below) {
        draw_backdrop(screen, frame, sidebar);
    }
}

static const ScreenKind kind = {.input = INPUT_MENU, .apply = apply, .draw = draw};

void open_pause_menu(Screen *play)
{
    Dialog *dialog = screen_open(play->shell, &kind, sizeof *dialog);

    dialog->screen.shows_screen_below = true;
    page_show_menu();
}

void ask_password(Screen *asker, bool for_room, char password[static PASSWORD_SIZE])
{
    Dialog *dialog = screen_open(asker->shell, &kind, sizeof *dialog);

    dialog->password = password;
    page_ask_password(for_room ? "Room password" : "Password",
                      for_room ? "Whoever opened this room has set one."
                               : "The host of this server has set one.");
}

void browser_close_dialog(const char *answer)
{
    Screen *top = page_shell->screens[page_shell->screen_count - 1];

    if (top->kind != &kind || top->closed) {
        return;
    }
    if (((Dialog *)top)->password != NULL) {
        (void)snprintf(((Dialog *)top)->password, PASSWORD_SIZE, "%s", answer);
    }
    top->closed = true;
}

void browser_leave(void)
{
    Screen *screen = screen_above(page_shell->screens[0]);

    if (screen != NULL && screen->kind->input == INPUT_FLYING) {
        play_leave(screen);
    } else {
        screen_unwind(screen);
    }
}

void browser_command(uint32_t command_kind, const char *player)
{
    Screen *screen = screen_above(page_shell->screens[0]);
    RoomCommand command = {.kind = command_kind};

    if (screen != NULL && screen->kind->input == INPUT_FLYING) {
        COPY_TEXT(command.player, player);
        play_command(screen, command);
    }
}

void open_notice(Shell *shell, const char *title, const char *sentence)
{
    shell_play(shell, FEEDBACK_NOTICE);
    page_show_notice(title, sentence);
}

void open_failure(Shell *shell, const char *title, const char *sentence)
{
    shell_play(shell, FEEDBACK_NOTICE);
    page_show_failure(title, sentence);
}
