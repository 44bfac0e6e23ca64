/* shell.h: the client without its devices: gestures in; a frame, a sidebar and feedback out. */
#pragma once

#include "client/controls/gesture.h"
#include "client/core/client.h"
#include "client/feedback/feedback.h"
#include "client/menu/sidebar.h"
#include "client/profile/settings.h"
#include "client/render/text.h"

typedef struct Shell Shell;

/* What the command line asked for. {0} opens the menus. Its texts are borrowed. */
typedef struct Launch {
    const Address *server; /* parsed; a game there starts at once */
    JoinDef join;
    const char *replay; /* a file to play */
} Launch;

typedef struct ShellDef {
    Launch launch;
    const char *folder; /* the data folder, in which it keeps player/; NULL keeps nothing */
    Feedback feedback;
    Label (*key_label)(int position);    /* in the player's layout */
    void (*copy_text)(const char *text); /* to the clipboard */
} ShellDef;

Shell *shell_open(const ShellDef *def, Microseconds now);
/* Returns the program's exit status. */
int shell_close(Shell *shell);

void shell_apply(Shell *shell, Gesture gesture);
/* False once the last screen has closed, after which only shell_close() may be called. */
bool shell_update(Shell *shell, Microseconds now);
void shell_draw(Shell *shell, Frame *frame, Sidebar *sidebar);

/* Otherwise the system may blank the display. */
bool shell_keeps_display_on(const Shell *shell);
InputMode shell_input_mode(const Shell *shell);
/* Whatever is changed through this is saved. */
Settings *shell_settings(Shell *shell);
/* NULL outside a game. Valid until the next update. */
const Client *shell_client(const Shell *shell);
