/* screens.h: how to open each screen, by the file that holds it. */
#pragma once

#include "client/screens/screen.h"
#include "client/session/session.h"

#include <stdio.h>

enum { PASSWORD_CHARACTERS_MAX = 64 };

/* Which game to join. An empty text leaves the choice to the server. */
typedef struct JoinChoice {
    char room[NAME_BYTES_MAX + 1];
    char mode[LEVEL_NAME_BYTES_MAX + 1];
    char level[LEVEL_NAME_BYTES_MAX + 1];
    char room_password[PASSWORD_SIZE];
    bool spectate;
    int wingmen;
    bool with_fresh_key; /* under a fresh key, for which no seat is held */
} JoinChoice;

#define COPY_TEXT(array, text) (void)snprintf(array, sizeof(array), "%s", text)

/* home.c */
void open_home(Shell *shell);

/* bests_sidebar.c */
/* Nothing if there is no best yet. */
void sidebar_add_best(Sidebar *sidebar, const Shell *shell, int game);

/* play_here.c */
void open_play_here(Shell *shell);

/* servers.c */
void open_join(Shell *shell);
/* Asks which server, unless there is only this computer's, and then calls `open`. */
void choose_server(Shell *shell, const char *title, void (*open)(Shell *shell));
/* "Endless" for "endless". */
Label mode_label(const char *name);
/* A sentence about it. */
const char *mode_help(const char *name);

/* rooms.c */
void open_server_menu(Shell *shell);

/* joining.c: on the shell's destination. */
void open_joining(Shell *shell, const JoinChoice *join_choice);

/* play.c: takes over a session that has a view. */
void open_play(Shell *shell, Session *session, const JoinChoice *join_choice);
/* Gives up the seat, which closing the window does not. */
void play_leave(Screen *play);
/* False in a pause, and also while one that needs nobody else is about to begin. */
bool play_goes_on(const Screen *play);
void play_command(Screen *play, RoomCommand command);

/* pause_menu.c */
void open_pause_menu(Screen *play);

/* room_menu.c */
void open_room_menu(Screen *play);

/* invite.c */
void open_invite(Shell *shell, const char *room);

/* leaderboards.c */
void open_boards(Shell *shell);
/* Only those of daily runs. */
void open_daily_boards(Shell *shell);
void open_recent_runs(Shell *shell);

/* replay_list.c */
void open_replay_list(Shell *shell);
/* Keeps a download, and plays it. `name` is safe in a path. */
void save_replay(Shell *shell, const char *name, Bytes contents);
void open_replay_file(Shell *shell, const char *path);

/* replay.c: takes over the bytes. If they are no replay, it says so. */
void open_replay(Shell *shell, const char *name, Bytes contents);

/* settings_menus.c */
void open_settings(Shell *shell);
void add_name_row(MenuScreen *screen);

/* prompts.c */
typedef struct Prompt {
    const char *title, *help; /* borrowed */
    const char *text;         /* to start from */
    int characters_max;
    bool secret;
    Screen *asker;
    /* On false, `problem` is shown and the player goes on typing. */
    bool (*accept)(Screen *asker, const char *text, char problem[static SENTENCE_BYTES]);
} Prompt;

void open_prompt(Prompt prompt);
/* Puts the answer into `password`, which belongs to `asker` or outlives it. */
void ask_password(Screen *asker, bool for_room, char password[static PASSWORD_SIZE]);
/* Both also write the sentence to standard error. `title` is borrowed. */
void open_notice(Shell *shell, const char *title, const char *sentence);
/* A game or a replay cannot go on. If the program was started for it, the program ends. */
void open_failure(Shell *shell, const char *title, const char *sentence);
