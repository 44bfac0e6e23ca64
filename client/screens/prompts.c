/* prompts.c: the small screens that ask for a text or tell of a problem. */
#include "client/menu/keypad.h"
#include "client/screens/screens.h"
#include "shared/printable.h"

#include <stdlib.h>
#include <string.h>

enum { NOTICE_IGNORE_PRESS_TICKS = TICKS_PER_SECOND / 2, LAST_NOTICE_TICKS = 6 * TICKS_PER_SECOND };

typedef struct PromptScreen {
    Screen screen;
    Prompt prompt;
    char *password; /* takes the text, if the prompt has no `accept` */
    Keypad keypad;
} PromptScreen;

typedef struct Notice {
    MenuScreen base;
    const char *title;
    char sentence[SENTENCE_BYTES];
    bool is_last;
} Notice;

static void accept(PromptScreen *own)
{
    char problem[SENTENCE_BYTES] = "";

    if (own->password != NULL) {
        (void)snprintf(own->password, PASSWORD_SIZE, "%s", own->keypad.text);
        own->screen.closed = true;
    } else if (own->prompt.accept(own->prompt.asker, own->keypad.text, problem)) {
        own->screen.closed = true;
    } else {
        open_notice(own->screen.shell, own->prompt.title, problem);
    }
}

/* Spaces at either end are dropped, except from a password. */
static void trim(char *text)
{
    size_t start = strspn(text, " ");
    size_t length = strlen(text + start);

    memmove(text, text + start, length + 1);
    while (length > 0 && text[length - 1] == ' ') {
        text[--length] = '\0';
    }
}

static void apply_to_prompt(Screen *screen, Gesture gesture)
{
    PromptScreen *own = (PromptScreen *)screen;

    shell_play(screen->shell, keypad_apply(&own->keypad, gesture));
    screen->closed = own->keypad.outcome == KEYPAD_CANCELLED;
    if (own->keypad.outcome == KEYPAD_DONE) {
        own->keypad.outcome = KEYPAD_EDITING;
        if (!own->prompt.secret) {
            trim(own->keypad.text);
        }
        accept(own);
    }
}

static void draw_prompt(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    const PromptScreen *own = (PromptScreen *)screen;
    char shown[KEYPAD_TEXT_SIZE];

    keypad_draw(&own->keypad, own->prompt.title, screen_age(screen), frame);
    keypad_shown_text(&own->keypad, shown);
    sidebar_explain(sidebar, own->prompt.title, own->prompt.help);
    sidebar_add(sidebar, LINE_STRONG, shown, "");
    sidebar_add(sidebar, LINE_HEADING, "Type, or pick keys", "");
    sidebar_add(sidebar, LINE_DETAIL, "Done", "Enter")->icon = ICON_TICK;
    sidebar_add(sidebar, LINE_DETAIL, "Erase", "Backspace")->icon = ICON_ERASE;
    sidebar_add(sidebar, LINE_DETAIL, "Cancel", "Esc")->icon = ICON_CROSS;
    sidebar_add(sidebar, LINE_DETAIL, "Capitals", own->keypad.capitals ? "on" : "off")->icon = '^';
}

static PromptScreen *start_prompt(Prompt prompt)
{
    static const ScreenKind kind = {INPUT_TYPING, apply_to_prompt, NULL, draw_prompt, NULL};
    PromptScreen *own = screen_open(prompt.asker->shell, &kind, sizeof *own);

    own->prompt = prompt;
    own->keypad = keypad_make(prompt.text, prompt.characters_max, prompt.secret);
    return own;
}

void open_prompt(Prompt prompt)
{
    start_prompt(prompt);
}

void ask_password(Screen *asker, bool for_room, char password[static PASSWORD_SIZE])
{
    Prompt prompt = {
        .title = for_room ? "Room password" : "Password",
        .help = for_room ? "Whoever opens a room sets its password."
                         : "The host of this server has set one.",
        .text = "",
        .characters_max = PASSWORD_CHARACTERS_MAX,
        .secret = true,
        .asker = asker,
    };
    start_prompt(prompt)->password = password;
}

static void lay_out_notice(MenuScreen *screen, Menu *menu, Shell *shell)
{
    const Notice *notice = (Notice *)screen;

    menu_begin(menu, notice->title);
    menu_message(menu, notice->sentence);
    menu->leaving |= menu_button(menu, notice->is_last ? "Quit" : "OK", "", NULL);
    if (notice->is_last && (menu->leaving || screen_age(&screen->screen) >= LAST_NOTICE_TICKS)) {
        screen_unwind(shell->screens[0]);
    }
}

static Notice *start_notice(Shell *shell, const char *title, const char *sentence)
{
    Notice *notice = menu_screen_open(shell, (MenuDef){sizeof *notice, lay_out_notice, NULL});

    notice->base.ignore_press_ticks = NOTICE_IGNORE_PRESS_TICKS;
    notice->title = title;
    COPY_TEXT(notice->sentence, sentence);
    (void)fprintf(stderr, "crownfire: %s\n", make_printable(notice->sentence));
    shell_play(shell, FEEDBACK_NOTICE);
    return notice;
}

void open_notice(Shell *shell, const char *title, const char *sentence)
{
    start_notice(shell, title, sentence);
}

void open_failure(Shell *shell, const char *title, const char *sentence)
{
    start_notice(shell, title, sentence)->is_last = shell->ends_on_failure;
    shell->exit_status = shell->ends_on_failure ? EXIT_FAILURE : EXIT_SUCCESS;
}
