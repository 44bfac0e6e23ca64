/* play_screen.c: a game on a server, from looking up its name until the connection ends. */
#include "client/net/connection.h"
#include "client/render/renderer.h"
#include "client/sdl/lookup.h"
#include "client/sdl/screen.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct PlayScreen {
    Screen screen;
    const Settings *settings;
    Microseconds opened;
    Lookup *lookup;
    Connection *connection; /* NULL until the name is found */
    Controls controls;
    Renderer renderer;
} PlayScreen;

static const View *view_of(const Screen *screen)
{
    return screen->client != NULL ? client_view(screen->client) : NULL;
}

static void apply(Screen *screen, Gesture gesture)
{
    controls_apply(&((PlayScreen *)screen)->controls, gesture);
}

static Screen *update(Screen *screen, Microseconds now)
{
    PlayScreen *play = (PlayScreen *)screen;

    if (play->connection == NULL) {
        const LookupResult *result = lookup_result(play->lookup);
        if (result == NULL) {
            return screen;
        }
        if (!result->found) {
            return failure_screen_create("Cannot join", result->problem, now);
        }
        play->connection = connection_open(&result->address, &play->settings->join, now);
    }

    connection_update(play->connection, controls_pilot(&play->controls), now);
    screen->client = connection_client(play->connection);
    if (connection_state(play->connection) == CONNECTION_ENDED) {
        return failure_screen_create(view_of(screen) != NULL ? "Disconnected" : "Cannot join",
                                     connection_sentence(play->connection), now);
    }
    return screen;
}

static void draw(Screen *screen, Microseconds now, Frame *frame)
{
    PlayScreen *play = (PlayScreen *)screen;
    const View *view = view_of(screen);

    if (view != NULL) {
        Overlay overlay = {play->controls.shopping.row, play->controls.asking_pause,
                           play->controls.shopping.order_ticks > 0};
        render_view(&play->renderer, view, overlay, frame);
        return;
    }
    const Address *server = &play->settings->server;
    char text[SENTENCE_BYTES];
    (void)snprintf(text, sizeof text, "%s\n%s:%d",
                   screen->client != NULL ? "Joining" : "Connecting to", server->host,
                   server->port);
    render_notice("Crownfire", text, ticks_between(play->opened, now), frame);
}

static void destroy(Screen *screen)
{
    PlayScreen *play = (PlayScreen *)screen;
    connection_close(play->connection);
    lookup_release(play->lookup);
    free(play);
}

Screen *play_screen_create(const Settings *settings, Microseconds now)
{
    PlayScreen *play = allocate(1, sizeof *play);

    play->screen = (Screen){apply, update, draw, destroy, .exit_status = EXIT_SUCCESS};
    play->settings = settings;
    play->opened = now;
    play->lookup = lookup_start(&settings->server);
    play->controls.settings = settings->crown;
    return &play->screen;
}
