/* settings_menus.c: the settings, and choosing keys. */
#include "client/screens/screens.h"

#include <string.h>

typedef struct KeyBindingScreen {
    Screen screen;
    Action action;
} KeyBindingScreen;

static const char *const action_names[ACTION_COUNT] = {
    [ACTION_UP] = "Up",       [ACTION_DOWN] = "Down",       [ACTION_LEFT] = "Left",
    [ACTION_RIGHT] = "Right", [ACTION_SPECIAL] = "Special", [ACTION_SHIFT] = "Shift",
    [ACTION_PAUSE] = "Menu",
};

static bool accept_name(Screen *asker, const char *text, char problem[static SENTENCE_BYTES])
{
    const char *fault = join_problem(&(JoinDef){.name = text});

    if (fault != NULL) {
        (void)snprintf(problem, SENTENCE_BYTES, "%s", fault);
        return false;
    }
    COPY_TEXT(asker->shell->settings.name, text);
    asker->shell->given_name = NULL;
    return true;
}

void add_name_row(MenuScreen *screen)
{
    const char *name = shell_player_name(screen->screen.shell);
    const char *help = "Shown to your crew and on leaderboards, from the next game that you join.";

    if (menu_button(&screen->menu, "Name", name[0] != '\0' ? label_of_name(name).text : "...",
                    help)) {
        open_prompt((Prompt){"Your name", "Up to 16 characters, in any script.", name,
                             NAME_CHARACTERS_MAX, .asker = &screen->screen, .accept = accept_name});
    }
    if (menu_row_is_selected(&screen->menu)) {
        sidebar_add(&screen->menu.sidebar, LINE_STRONG, name, "");
    }
}

static void apply_to_binding(Screen *screen, Gesture gesture)
{
    bool chosen = gesture.kind == GESTURE_KEY && gesture.position >= KEY_POSITION_MIN &&
                  gesture.position <= KEY_POSITION_MAX;

    if (chosen) {
        settings_bind(&screen->shell->settings, ((KeyBindingScreen *)screen)->action,
                      gesture.position);
    }
    if (chosen || gesture.kind == GESTURE_BACK || gesture.kind == GESTURE_ACT ||
        gesture.kind == GESTURE_TAP) {
        shell_play(screen->shell, chosen ? FEEDBACK_MENU_CHOOSE : FEEDBACK_MENU_BACK);
        screen->closed = true;
    }
}

static void draw_binding(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    const char *action = action_names[((KeyBindingScreen *)screen)->action];

    menu_draw_title(frame, 0, "Keys");
    text_draw_centred(frame, 15, "Press a key for", TONE_FAINT);
    text_draw_title(frame, 25, action, TONE_INK);
    sidebar_explain(sidebar, action, "Press the key. Esc or a click keeps the old one.");
}

static void lay_out_keys(MenuScreen *screen, Menu *menu, Shell *shell)
{
    static const ScreenKind kind = {INPUT_BINDING, apply_to_binding, NULL, draw_binding, NULL};

    (void)screen;
    menu_begin(menu, "Keys");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Label key = shell->key_label(shell->settings.keys[action]);
        if (menu_button(menu, action_names[action], label_of_name(key.text).text, NULL)) {
            KeyBindingScreen *binding = screen_open(shell, &kind, sizeof *binding);
            binding->action = action;
        }
        if (menu_row_is_selected(menu)) {
            sidebar_add(&menu->sidebar, LINE_HEADING, action_names[action], key.text);
            sidebar_add(
                &menu->sidebar, LINE_NOTE,
                "Keys go by position, whatever the layout. The arrows, Enter and Esc work too.",
                "");
        }
    }
    if (menu_button(menu, "Reset all", "", "Puts the keys back as they came.")) {
        memcpy(shell->settings.keys, settings_defaults().keys, sizeof shell->settings.keys);
    }
}

static void lay_out_controls(MenuScreen *screen, Menu *menu, Shell *shell)
{
    Settings *settings = &shell->settings;

    (void)screen;
    menu_begin(menu, "Controls");
    menu_slider(menu, "Sensitivity", &settings->sensitivity_percent,
                (Range){SENSITIVITY_MIN, SENSITIVITY_MAX, 25, "%"},
                "How far the crown, or touch, moves the ship. At 100% a notch is 3 pixels. Press, "
                "turn, and press again.");
    menu_switch(menu, "Invert crown", &settings->invert,
                "Reverses the wheel and touch, in menus too.");
    if (menu_switch(menu, "Haptics", &settings->haptics, "A gamepad rumbles at hits and kills.")) {
        shell_play(shell, FEEDBACK_KILL);
    }
    if (menu_button(menu, "Keys", "", "Choose a key for each action.")) {
        menu_screen_open(shell, (MenuDef){sizeof(MenuScreen), lay_out_keys, NULL});
    }
}

static void lay_out_picture(MenuScreen *screen, Menu *menu, Shell *shell)
{
    Settings *settings = &shell->settings;

    (void)screen;
    menu_begin(menu, "Picture");
    menu_choice(menu, "Palette", &settings->palette, PALETTE_COUNT,
                palette_name((Palette)settings->palette),
                "Nokia green, or black and white for high contrast.");
    menu_switch(menu, "LCD grid", &settings->pixel_grid, "Fine gaps between the pixels.");
    menu_switch(menu, "Less flashing", &settings->reduced_flashing,
                "A hit only outlines an enemy, shifting world keeps the colours, and screens do "
                "not slide.");
    menu_switch(menu, "Full screen", &settings->full_screen, "F11 does this at any time.");
    menu_slider(
        menu, "Scale", &settings->scale, (Range){SCALE_MIN, SCALE_MAX, 1, "x"},
        "The window's size, in screen pixels to one of the game's. Press, turn, and press again.");
}

static void add_damage_row(Menu *menu, Shell *shell, ProfilePart part)
{
    const ProfileFile *file = &shell->profile.files[part];
    char sentence[SENTENCE_BYTES];

    if (file->outcome != SYNC_DAMAGED) {
        return;
    }
    if (menu_button(menu, part == PROFILE_BESTS ? "Start new bests" : "Start a new file", "",
                    "Nothing is saved over a damaged file. This moves it aside, so that changes "
                    "are kept again.")) {
        profile_set_aside(&shell->profile, part, sentence);
        open_notice(shell, "Settings", sentence);
    } else if (menu_row_is_selected(menu)) {
        sidebar_add(&menu->sidebar, LINE_NOTE, file->problem, "");
    }
}

static void lay_out_settings(MenuScreen *screen, Menu *menu, Shell *shell)
{
    SyncOutcome outcome = shell->profile.files[PROFILE_SETTINGS].outcome;

    menu_begin(menu, outcome == SYNC_DAMAGED || outcome == SYNC_UNWRITABLE ? "Settings: unsaved"
                                                                           : "Settings");
    add_damage_row(menu, shell, PROFILE_SETTINGS);
    add_damage_row(menu, shell, PROFILE_BESTS);
    add_name_row(screen);
    if (menu_button(menu, "Controls", "", "The crown, haptics and keys.")) {
        menu_screen_open(shell, (MenuDef){sizeof(MenuScreen), lay_out_controls, NULL});
    }
    if (menu_button(menu, "Picture", "", "Palette, flashing and the window's size.")) {
        menu_screen_open(shell, (MenuDef){sizeof(MenuScreen), lay_out_picture, NULL});
    }
    if (menu_slider(menu, "Volume", &shell->settings.volume, (Range){0, VOLUME_MAX, 1, ""},
                    "Press, turn, and press again.")) {
        shell_play(shell, FEEDBACK_PICKUP);
    }
    menu_slider(menu, "Music", &shell->settings.music_volume, (Range){0, VOLUME_MAX, 1, ""},
                "Its share of the volume. Press, turn, and press again.");
    menu_switch(menu, "Network data", &shell->settings.network_readout,
                "Shows the state of the link beside the game.");
}

void open_settings(Shell *shell)
{
    menu_screen_open(shell, (MenuDef){sizeof(MenuScreen), lay_out_settings, NULL});
}
