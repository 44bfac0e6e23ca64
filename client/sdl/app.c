#include "client/sdl/app.h"

#include "client/sdl/devices.h"
#include "client/sdl/screen.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct App {
    Settings settings;
    Window *window;
    Devices devices;
    Screen *screen;
    Frame frame;
    bool window_is_stale;
};

App *app_open(const Settings *settings, Microseconds now)
{
    Window *window = window_open(settings->scale);
    if (window == NULL) {
        (void)fprintf(stderr, "crownfire: cannot open a window. %s\n", SDL_GetError());
        return NULL;
    }
    /* If this fails, the game goes on without gamepads. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    App *app = allocate(1, sizeof *app);
    app->settings = *settings;
    app->window = window;
    app->window_is_stale = true;
    app->screen = play_screen_create(&app->settings, now);
    return app;
}

int app_close(App *app)
{
    int status = app->screen->exit_status;

    app->screen->destroy(app->screen);
    devices_close(&app->devices);
    window_close(app->window);
    SDL_Quit();
    free(app);
    return status;
}

/* False if the player has asked to quit. */
static bool take_events(App *app)
{
    SDL_Event event;
    Gesture gesture;

    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        app->window_is_stale |= event.type == SDL_WINDOWEVENT;
        if (devices_translate(&app->devices, app->window, &event, &gesture)) {
            app->screen->apply(app->screen, gesture);
        }
    }
    return true;
}

/* The picture changes once a tick at most, so a fast display costs no more than a slow one. */
static void show(App *app, Microseconds now)
{
    Frame frame;

    app->screen->draw(app->screen, now, &frame);
    if (app->window_is_stale || memcmp(&frame, &app->frame, sizeof frame) != 0) {
        app->frame = frame;
        app->window_is_stale = false;
        window_show(app->window, &frame, app->settings.palette);
    }
}

bool app_step(App *app, Microseconds now)
{
    Screen *next = take_events(app) ? app->screen->update(app->screen, now) : NULL;
    if (next == NULL) {
        return false;
    }
    if (next != app->screen) {
        app->screen->destroy(app->screen);
        app->screen = next;
    }
    show(app, now);
    return true;
}

const Frame *app_frame(const App *app)
{
    return &app->frame;
}

const Client *app_client(const App *app)
{
    return app->screen->client;
}
