#include "client/sdl/app.h"

#include "client/sdl/audio_output.h"
#include "client/sdl/devices.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>

struct App {
    Shell *shell;
    Window *window;
    Devices devices;
    AudioOutput audio;
    WindowContents contents;
};

static void explain_failure(void)
{
    (void)fprintf(stderr, "crownfire: Cannot open a window. %s\n", SDL_GetError());
}

static void copy_text(const char *text)
{
    (void)SDL_SetClipboardText(text);
}

App *app_open(const Launch *launch, const char *folder, Microseconds now)
{
    if (!window_start_video()) {
        explain_failure();
        SDL_Quit();
        return NULL;
    }
    /* If this fails, the game goes on without gamepads. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    App *app = allocate(1, sizeof *app);
    ShellDef def = {
        .launch = *launch, .folder = folder, .key_label = key_label, .copy_text = copy_text};
    feedback_attach(&def.feedback, audio_output_open(&app->audio));
    feedback_attach(&def.feedback, pads_output(&app->devices.pads));
    app->shell = shell_open(&def, now);
    app->devices.keys = shell_settings(app->shell)->keys;
    app->window = window_open(shell_settings(app->shell));
    if (app->window == NULL) {
        explain_failure();
        app_close(app);
        return NULL;
    }
    return app;
}

int app_close(App *app)
{
    /* The window goes first, since a local server may be slow to stop. */
    if (app->window != NULL) {
        window_close(app->window);
    }
    atomic_store(&app->audio.master_percent, 0);
    int status = shell_close(app->shell);

    audio_output_close(&app->audio);
    devices_close(&app->devices);
    SDL_Quit();
    free(app);
    return status;
}

static void apply(App *app, Gesture gesture, Microseconds now)
{
    if (gesture.kind != GESTURE_POINT && gesture.kind != GESTURE_RELEASE_ALL) {
        app->contents.shows_buttons = gesture.device == DEVICE_TOUCH;
    }
    shell_apply(app->shell, gesture);
    devices_prepare(&app->devices, shell_input_mode(app->shell), now);
}

/* False if the player has closed the window. */
static bool take_events(App *app, Microseconds now)
{
    SDL_Event event;
    Gesture gesture;

    devices_prepare(&app->devices, shell_input_mode(app->shell), now);
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (event.type == SDL_WINDOWEVENT || event.type == SDL_RENDER_DEVICE_RESET) {
            window_invalidate(app->window);
        }
        if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_F11) {
            shell_settings(app->shell)->full_screen ^= !event.key.repeat;
        } else if (devices_translate(&app->devices, app->window, &event, &gesture)) {
            apply(app, gesture, now);
        }
    }
    while (devices_poll(&app->devices, &gesture)) {
        apply(app, gesture, now);
    }
    return true;
}

bool app_step(App *app, Microseconds now)
{
    const Settings *settings = shell_settings(app->shell);

    atomic_store(&app->audio.master_percent, settings->volume * 100 / VOLUME_MAX);
    atomic_store(&app->audio.music_percent, settings->music_volume * 100 / VOLUME_MAX);
    app->devices.pads.haptics = settings->haptics;
    if (!take_events(app, now) || !shell_update(app->shell, now)) {
        return false;
    }
    if (shell_keeps_display_on(app->shell) && !app_is_hidden(app)) {
        SDL_DisableScreenSaver();
    } else {
        SDL_EnableScreenSaver();
    }
    if (app_is_hidden(app)) {
        return true;
    }
    shell_draw(app->shell, &app->contents.frame, &app->contents.sidebar);
    app->contents.held_buttons = touch_held_buttons(&app->devices.touch);
    window_show(app->window, &app->contents, settings);
    return true;
}

bool app_is_hidden(const App *app)
{
    return window_is_hidden(app->window);
}

Shell *app_shell(App *app)
{
    return app->shell;
}

const WindowContents *app_contents(const App *app)
{
    return &app->contents;
}
