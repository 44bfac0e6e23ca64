#include "client/screens/screens.h"
#include "proto/names.h"
#include "shared/daily.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <assert.h>
#include <stdlib.h>

enum { SLIDE_TICKS = 8 };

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

uint32_t shell_today(void)
{
    return (uint32_t)(daily_seed(clock_unix_seconds()) - DAILY_SEED_BASE);
}

const char *shell_player_name(const Shell *shell)
{
    char normal[NAME_BYTES_MAX + 1];

    if (shell->given_name != NULL) {
        return shell->given_name;
    }
    /* 0.1.0 saved names with nothing visible in them. */
    return name_normalise(shell->settings.name, normal) ? shell->settings.name : "";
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

static void tell_of_damage(Shell *shell)
{
    for (ProfilePart part = 0; part < PROFILE_PART_COUNT; part++) {
        const ProfileFile *file = &shell->profile.files[part];
        char sentence[SENTENCE_BYTES];
        if (file->outcome == SYNC_DAMAGED) {
            (void)snprintf(sentence, sizeof sentence,
                           "%.460s The file is kept, and the defaults are used.", file->problem);
            open_notice(shell, part == PROFILE_BESTS ? "Bests" : "Settings", sentence);
        }
    }
}

Shell *shell_open(const ShellDef *def, Microseconds now)
{
    Shell *shell = allocate(1, sizeof *shell);
    char key_problem[SENTENCE_BYTES] = "";

    shell->now = now;
    shell->feedback = def->feedback;
    shell->key_label = def->key_label;
    shell->copy_text = def->copy_text;

    if (def->folder != NULL) {
        shell->folder = places_join(def->folder, "player");
        /* If this fails, key_file_claim() reports it. */
        (void)places_make_folder(shell->folder);
    }
    profile_open(&shell->profile, &shell->settings, shell->folder, now);
    shell->key_file = key_file_claim(shell->folder, key_problem);
    destination_open(&shell->destination, shell->folder, shell->key_file.number);

    open_home(shell);
    tell_of_damage(shell);
    if (key_problem[0] != '\0') {
        open_notice(shell, "Player key", key_problem);
    }
    launch(shell, &def->launch);
    return shell;
}

int shell_close(Shell *shell)
{
    int status = shell->exit_status;

    screen_unwind(shell->screen_count > 0 ? shell->screens[0] : NULL);
    free_closed_screens(shell);
    profile_close(&shell->profile);
    destination_close(&shell->destination);
    key_file_release(&shell->key_file);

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

    profile_update(&shell->profile, now);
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

bool shell_keeps_display_on(const Shell *shell)
{
    const Screen *screen = top_screen(shell);
    return screen != NULL && screen->keeps_display_on;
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
