#include "client/sdl/window.h"

#include "shared/memory.h"

#include <SDL.h>
#include <stdlib.h>

enum { MARGIN = 1 }; /* of a new window, so that the HUD does not touch its edge */

struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
};

/* With no display SDL falls back on a driver that shows nothing, and calls that a success. */
static bool start_video(void)
{
    bool chosen = SDL_getenv("SDL_VIDEODRIVER") != NULL;

    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        if (chosen || (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0)) {
            return true;
        }
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    } else if (chosen) {
        return false;
    }
    SDL_SetError("There is no display. Start the game from a desktop, or set DISPLAY.");
    return false;
}

Window *window_open(int scale)
{
    if (!start_video()) {
        return NULL;
    }
    Window *window = allocate(1, sizeof *window);

    window->handle =
        SDL_CreateWindow("Crownfire", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                         (GRID_WIDTH + 2 * MARGIN) * scale, (GRID_HEIGHT + 2 * MARGIN) * scale,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    /* No vsync: a hidden window may never get one, and the connection has to be served. */
    if (window->handle != NULL) {
        window->renderer = SDL_CreateRenderer(window->handle, -1, 0);
    }
    if (window->renderer != NULL) {
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, GRID_WIDTH, GRID_HEIGHT);
    }
    if (window->texture == NULL) {
        char cause[256];
        SDL_GetErrorMsg(cause, sizeof cause);
        window_close(window);
        SDL_SetError("%s", cause);
        return NULL;
    }
    SDL_SetWindowMinimumSize(window->handle, GRID_WIDTH, GRID_HEIGHT);
    SDL_StopTextInput();
    return window;
}

void window_close(Window *window)
{
    /* The renderer takes its textures with it. */
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window);
}

/* In the renderer's pixels, which on a dense display are smaller than the window's units. */
static SDL_Rect grid_area(const Window *window, Point *output)
{
    SDL_GetRendererOutputSize(window->renderer, &output->x, &output->y);
    int scale = max_int(min_int(output->x / GRID_WIDTH, output->y / GRID_HEIGHT), 1);

    return (SDL_Rect){(output->x - GRID_WIDTH * scale) / 2, (output->y - GRID_HEIGHT * scale) / 2,
                      GRID_WIDTH * scale, GRID_HEIGHT * scale};
}

void window_show(Window *window, const Frame *frame, Palette palette)
{
    Colour pixels[GRID_HEIGHT * GRID_WIDTH];
    Colour border = palette_colour(palette, frame->dark, TONE_GHOST);
    Point output = {0, 0};
    SDL_Rect area = grid_area(window, &output);

    palette_paint(palette, frame, pixels);
    SDL_UpdateTexture(window->texture, NULL, pixels, GRID_WIDTH * sizeof pixels[0]);
    SDL_SetRenderDrawColor(window->renderer, (Uint8)(border >> 16), (Uint8)(border >> 8),
                           (Uint8)border, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, &area);
    SDL_RenderPresent(window->renderer);
}

Point window_to_grid(const Window *window, Point point)
{
    Point output = {0, 0};
    Point size = {0, 0};
    SDL_Rect area = grid_area(window, &output);

    SDL_GetWindowSize(window->handle, &size.x, &size.y);
    return (Point){(point.x * output.x / max_int(size.x, 1) - area.x) * GRID_WIDTH / area.w,
                   (point.y * output.y / max_int(size.y, 1) - area.y) * GRID_HEIGHT / area.h};
}
