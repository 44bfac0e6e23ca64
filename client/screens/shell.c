#include "client/screens/screens.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SAVE_DELAY_US = 500000, SLIDE_TICKS = 8 };

static Tick ticks_of(Microseconds time)
{
    return (Tick)(time * TICKS_PER_SECOND / 1000000);
}

static Screen *top_screen(const Shell *shell)
{
    for (int i = shell->screen_count - 1; i >= 0; i--) {
        if (!shell->screens[i]->closed) {
            return shell->screens[i];
        }
    }
    return NULL;
}

void *screen_open(Shell *shell, const ScreenKind *kind, size_t size)
{
    Screen *screen = allocate(1, size);

    assert(shell->screen_count < SCREEN_MAX);
    *screen = (Screen){.kind = kind, .shell = shell, .opened = shell->now};
    shell->screens[shell->screen_count++] = screen;
    shell->crown = (Crown){0};
    return screen;
}

bool screen_is_on_top(const Screen *screen)
{
    return top_screen(screen->shell) == screen;
}

Screen *screen_above(const Screen *screen)
{
    const Shell *shell = screen->shell;

    for (int i = 1; i < shell->screen_count; i++) {
        if (shell->screens[i - 1] == screen) {
            return shell->screens[i];
        }
    }
    return NULL;
}

void screen_unwind(Screen *screen)
{
    for (; screen != NULL; screen = screen_above(screen)) {
        screen->closed = true;
    }
}

Tick screen_age(const Screen *screen)
{
    return ticks_of(screen->shell->now - screen->opened);
}

static void free_closed_screens(Shell *shell)
{
    int kept = 0;

    for (int i = 0; i < shell->screen_count; i++) {
        Screen *screen = shell->screens[i];
        if (!screen->closed) {
            shell->screens[kept++] = screen;
            continue;
        }
        if (screen->kind->release != NULL) {
            screen->kind->release(screen);
        }
        free(screen);
    }
    shell->screen_count = kept;
}

void shell_play(const Shell *shell, FeedbackKind feedback_kind)
{
    if (feedback_kind != FEEDBACK_COUNT) {
        feedback_play(&shell->feedback, feedback_kind);
    }
}

const char *shell_player_name(const Shell *shell)
{
    return shell->given_name != NULL ? shell->given_name : shell->settings.name;
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

static void launch(Shell *shell, const Launch *options)
{
    JoinChoice join_choice = {.spectate = options->join.spectate};

    shell->given_name = options->join.name;
    shell->ends_on_failure = options->replay != NULL || options->server != NULL;
    if (options->replay != NULL) {
        open_replay_file(shell, options->replay);
    } else if (options->server != NULL) {
        destination_choose(&shell->destination, options->server);
        COPY_TEXT(shell->destination.password, or_empty(options->join.password));
        COPY_TEXT(join_choice.room, or_empty(options->join.room));
        COPY_TEXT(join_choice.mode, or_empty(options->join.mode));
        COPY_TEXT(join_choice.level, or_empty(options->join.level));
        COPY_TEXT(join_choice.room_password, or_empty(options->join.room_password));
        open_joining(shell, &join_choice);
    }
}

Shell *shell_open(const ShellDef *def, Microseconds now)
{
    Shell *shell = allocate(1, sizeof *shell);
    char problems[2][SENTENCE_BYTES] = {"", ""};

    shell->now = now;
    shell->feedback = def->feedback;
    shell->key_label = def->key_label;
    shell->settings = settings_defaults();
    if (def->folder != NULL) {
        shell->folder = places_join(def->folder, "player");
        /* If this fails, key_file_claim() reports it. */
        (void)places_make_folder(shell->folder);
        shell->settings_path = places_join(shell->folder, "settings.json");
        shell->settings_damaged =
            !settings_read(shell->settings_path, &shell->settings, problems[0]);
    }
    shell->saved = shell->settings;
    shell->key_file = key_file_claim(shell->folder, problems[1]);
    destination_open(&shell->destination, shell->folder, shell->key_file.number);

    open_home(shell);
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        if (problems[i][0] != '\0') {
            open_notice(shell, i == 0 ? "Settings" : "Player key", problems[i]);
        }
    }
    launch(shell, &def->launch);
    return shell;
}

static bool settings_have_changed(const Shell *shell)
{
    return memcmp((const char *)&shell->settings, (const char *)&shell->saved, sizeof(Settings)) !=
           0;
}

static void save_settings(Shell *shell)
{
    memcpy(&shell->saved, &shell->settings, sizeof(Settings));
    if (shell->settings_path == NULL || shell->settings_damaged) {
        return;
    }
    bool had_failed = shell->saving_failed;
    shell->saving_failed = !settings_write(shell->settings_path, &shell->settings);
    if (shell->saving_failed && !had_failed) {
        (void)fprintf(stderr, "crownfire: Cannot save %s: %s.\n", shell->settings_path,
                      strerror(errno));
    }
}

int shell_close(Shell *shell)
{
    int status = shell->exit_status;

    screen_unwind(shell->screen_count > 0 ? shell->screens[0] : NULL);
    free_closed_screens(shell);
    if (settings_have_changed(shell)) {
        save_settings(shell);
    }
    destination_close(&shell->destination);
    key_file_release(&shell->key_file);
    free(shell->settings_path);
    free(shell->folder);
    free(shell);
    return status;
}

void shell_apply(Shell *shell, Gesture gesture)
{
    Screen *screen = top_screen(shell);

    if (screen == NULL) {
        return;
    }
    if (gesture.kind != GESTURE_POINT && gesture.kind != GESTURE_RELEASE_ALL) {
        shell->device = gesture.device;
    }
    /* A list moves one row for each notch, whatever the sensitivity setting. */
    if (gesture.kind == GESTURE_TURN && screen->kind->input != INPUT_FLYING) {
        crown_turn(&shell->crown, shell->settings.invert ? -gesture.steps : gesture.steps);
        gesture.steps = (float)crown_take_rows(&shell->crown);
    }
    screen->kind->apply(screen, gesture);
    free_closed_screens(shell);
}

bool shell_update(Shell *shell, Microseconds now)
{
    shell->now = now;
    destination_update(&shell->destination);
    for (int i = 0; i < shell->screen_count; i++) {
        Screen *screen = shell->screens[i];
        if (!screen->closed && screen->kind->update != NULL) {
            screen->kind->update(screen);
        }
    }
    free_closed_screens(shell);

    /* Saving is delayed, so that a slider does not write the file at each step. */
    if (!settings_have_changed(shell)) {
        shell->unsaved_since = now;
    } else if (now - shell->unsaved_since >= SAVE_DELAY_US) {
        save_settings(shell);
    }
    return shell->screen_count > 0;
}

/* The new screen pushes the old one out: to the left on the way in, and to the right on the way
 * back. */
static void draw_transition(Transition *transition, Tick now, Frame *frame)
{
    int left = SLIDE_TICKS - (int)(now - transition->started);
    int offset = transition->direction * GRID_WIDTH * left * left / (SLIDE_TICKS * SLIDE_TICKS);
    Frame to = *frame;

    if (left <= 0 || transition->from.dark != frame->dark) {
        transition->direction = 0;
        return;
    }
    for (int y = 0; y < GRID_HEIGHT; y++) {
        for (int x = 0; x < GRID_WIDTH; x++) {
            int source = x - offset;
            const Frame *shown = source >= 0 && source < GRID_WIDTH ? &to : &transition->from;
            frame->tones[y][x] = shown->tones[y][(source + GRID_WIDTH) % GRID_WIDTH];
        }
    }
}

void shell_draw(Shell *shell, Frame *frame, Sidebar *sidebar)
{
    int first = shell->screen_count - 1;

    first -= shell->screens[first]->shows_screen_below;
    *frame = (Frame){0};
    sidebar->count = 0;
    for (int i = first; i < shell->screen_count; i++) {
        shell->screens[i]->kind->draw(shell->screens[i], frame, sidebar);
    }
    if (shell->drawn_count != 0 && first + 1 != shell->drawn_count &&
        !shell->settings.reduced_flashing) {
        shell->transition =
            (Transition){shell->drawn, ticks_of(shell->now), first < shell->drawn_count ? -1 : 1};
    }
    shell->drawn_count = first + 1;
    shell->drawn = *frame;
    if (shell->transition.direction != 0) {
        draw_transition(&shell->transition, ticks_of(shell->now), frame);
    }
}

InputMode shell_input_mode(const Shell *shell)
{
    const Screen *screen = top_screen(shell);
    return screen != NULL ? screen->kind->input : INPUT_MENU;
}

Settings *shell_settings(Shell *shell)
{
    return &shell->settings;
}

const Client *shell_client(const Shell *shell)
{
    return shell->client;
}
