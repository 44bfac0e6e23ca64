/* joining.c: the wait from choosing a game until its world has arrived, passwords included. */
#include "client/screens/key_question.h"
#include "client/screens/screens.h"

typedef struct Joining {
    MenuScreen base;
    JoinChoice join_choice;
    Session *session; /* NULL until the server has been found */
    char *asked_for;  /* the password that the player is typing, or NULL */
    char sentence[SENTENCE_BYTES];
} Joining;

static const char *or_null(const char *text)
{
    return text[0] != '\0' ? text : NULL;
}

static Input keep_still(void *context, const View *view)
{
    (void)context, (void)view;
    return (Input){0};
}

static void give_up(Joining *joining, const char *sentence)
{
    joining->base.screen.closed = true;
    open_failure(joining->base.screen.shell, "Cannot join", sentence);
}

static void dial(Joining *joining, Shell *shell)
{
    const JoinChoice *join_choice = &joining->join_choice;
    DestinationState server = destination_reach(&shell->destination);
    JoinDef join = {
        .name = or_null(shell_player_name(shell)),
        .room = or_null(join_choice->room),
        .mode = or_null(join_choice->mode),
        .level = or_null(join_choice->level),
        .password = or_null(shell->destination.password),
        .room_password = or_null(join_choice->room_password),
        .identity = join_choice->with_fresh_key ? (Key){{0}} : shell->key_file.seed,
        .spectate = join_choice->spectate,
    };

    if (server.problem != NULL) {
        give_up(joining, server.problem);
    } else if (server.address != NULL) {
        joining->session = session_open(destination_transport(&shell->destination), server.address,
                                        &join, shell->now);
    }
}

static void take_refusal(Joining *joining, Shell *shell)
{
    uint32_t reason = session_disconnect_reason(joining->session);
    bool for_room = reason == DISCONNECT_ROOM_PASSWORD;

    COPY_TEXT(joining->sentence, session_sentence(joining->session));
    session_close(joining->session);
    joining->session = NULL;
    if (!for_room && reason != DISCONNECT_PASSWORD) {
        give_up(joining, joining->sentence);
        return;
    }
    joining->asked_for =
        for_room ? joining->join_choice.room_password : shell->destination.password;
    bool was_wrong = joining->asked_for[0] != '\0';
    joining->asked_for[0] = '\0';
    ask_password(&joining->base.screen, for_room, joining->asked_for);
    if (was_wrong) {
        open_notice(shell, "Wrong password", joining->sentence);
    }
}

static bool has_key_changed(const Joining *joining)
{
    return joining->session != NULL &&
           session_disconnect_reason(joining->session) == DISCONNECT_KEY_CHANGED;
}

static void advance(Joining *joining, Shell *shell)
{
    if (joining->asked_for != NULL && joining->asked_for[0] == '\0') {
        give_up(joining, joining->sentence);
        return;
    }
    joining->asked_for = NULL;
    if (joining->session == NULL) {
        dial(joining, shell);
        return;
    }
    session_update(joining->session, (Pilot){NULL, keep_still}, shell->now);
    const Client *client = session_client(joining->session);

    if (has_key_changed(joining)) {
        return;
    }
    if (session_state(joining->session) == SESSION_ENDED) {
        take_refusal(joining, shell);
    } else if (client != NULL && client_view(client) != NULL) {
        if (!shell->destination.is_here) {
            settings_remember_server(&shell->settings, shell->destination.name);
        }
        if (session_protocol(joining->session) == PROTOCOL_PLAIN) {
            (void)fputs("crownfire: This game is not encrypted: the server is an old one.\n",
                        stderr);
        }
        joining->base.screen.closed = true;
        open_play(shell, joining->session, &joining->join_choice);
        joining->session = NULL;
    }
}

static void lay_out(MenuScreen *screen, Menu *menu, Shell *shell)
{
    Joining *joining = (Joining *)screen;
    bool answered = joining->session != NULL && session_client(joining->session) != NULL;

    menu_begin(menu, answered ? "Joining" : "Connecting");
    if (has_key_changed(joining)) {
        if (key_question_lay_out(menu, session_server_key(joining->session))) {
            session_trust_server(joining->session);
            session_close(joining->session);
            joining->session = NULL;
        }
        return;
    }
    menu_message(menu, shell->destination.name);
    menu->busy = true;
    menu->leaving |= menu_button(menu, "Cancel", "", NULL);
    if (!menu->leaving) {
        advance(joining, shell);
    }
}

static void release(MenuScreen *screen)
{
    session_close(((Joining *)screen)->session);
}

void open_joining(Shell *shell, const JoinChoice *join_choice)
{
    Joining *joining = menu_screen_open(shell, (MenuDef){sizeof *joining, lay_out, release});

    joining->join_choice = *join_choice;
    /* The second half of a double click must not cancel. */
    joining->base.ignore_press_ticks = TICKS_PER_SECOND / 3;
}
