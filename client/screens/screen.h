/* screen.h: what screens share. They form a stack: all are updated, and the top one is shown. */
#pragma once

#include "client/controls/crown.h"
#include "client/menu/menu.h"
#include "client/profile/key_file.h"
#include "client/profile/profile.h"
#include "client/screens/destination.h"
#include "client/screens/shell.h"

typedef struct Screen Screen;

typedef struct ScreenKind {
    InputMode input;
    void (*apply)(Screen *screen, Gesture gesture);
    void (*update)(Screen *screen); /* may be NULL */
    void (*draw)(Screen *screen, Frame *frame, Sidebar *sidebar);
    void (*release)(Screen *screen); /* what it holds besides its own memory; may be NULL */
} ScreenKind;

/* The first member of each kind's own struct. */
struct Screen {
    const ScreenKind *kind;
    Shell *shell;
    Microseconds opened;
    bool shows_screen_below; /* drawn over the screen beneath */
    bool keeps_display_on;   /* it is being played or watched, maybe with no key pressed */
    bool closed;             /* the shell frees it once the present call is over */
};

enum { SCREEN_MAX = 32 }; /* twice the deepest way through the menus */

/* What the Play here menu was left at. */
typedef struct PlayHereChoice {
    int game; /* a Mode, or GAME_DAILY */
    int wingmen;
    bool open_to_lan;
} PlayHereChoice;

typedef struct Transition {
    Frame from;
    Tick started;
    int direction; /* 0 at rest */
} Transition;

struct Shell {
    Microseconds now;
    Feedback feedback;
    Label (*key_label)(int position);
    void (*copy_text)(const char *text);
    Device device; /* the one last used */
    Crown crown;

    char *folder; /* NULL if nothing is kept */
    Settings settings;
    Profile profile;
    PlayHereChoice play_here;
    const char *given_name; /* by the command line, for this once */
    KeyFile key_file;

    Destination destination;
    const Client *client;
    bool ends_on_failure; /* it was started for one game, maybe by a script */
    int exit_status;

    Screen *screens[SCREEN_MAX];
    int screen_count;
    int drawn_count;
    Frame drawn;
    Transition transition;
};

/* Returns a zeroed struct of `size` bytes that starts with a Screen, and is now on top. */
void *screen_open(Shell *shell, const ScreenKind *kind, size_t size);
bool screen_is_on_top(const Screen *screen);
/* The one that was opened from it, or NULL. */
Screen *screen_above(const Screen *screen);
/* With all that are above it. */
void screen_unwind(Screen *screen);
Tick screen_age(const Screen *screen);

/* Takes FEEDBACK_COUNT for silence. */
void shell_play(const Shell *shell, FeedbackKind feedback_kind);
/* The UTC date, as YYYYMMDD. */
uint32_t shell_today(void);
/* "" leaves it to the server. */
const char *shell_player_name(const Shell *shell);

/* A screen that is one menu. Going back closes it. */
typedef struct MenuScreen MenuScreen;

typedef struct MenuDef {
    size_t size; /* of a struct that starts with a MenuScreen */
    /* Calls menu_begin(), and adds the rows. Called while it is on top. */
    void (*lay_out)(MenuScreen *screen, Menu *menu, Shell *shell);
    void (*release)(MenuScreen *screen); /* may be NULL */
} MenuDef;

struct MenuScreen {
    Screen screen;
    MenuDef def;
    Menu menu;
    bool was_covered;        /* by another screen, since it was last laid out */
    Tick ignore_press_ticks; /* a press this early was meant for the screen before */
};

void *menu_screen_open(Shell *shell, MenuDef def);
