#include "client/sdl/window.h"

#include "client/sdl/side_panel.h"
#include "shared/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_GRID_SCALE_MIN = 4, PIXEL_GRID_ALPHA = 110 };

struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *grid, *panel;
    Typesetter *typesetter;
    bool spoilt;
    Settings settings; /* these three as last shown */
    WindowContents contents;
    PanelLook look;
};

/* In the renderer's pixels, which on a dense display are smaller than the window's units. */
typedef struct Layout {
    Point output;
    Point corner; /* of the grid */
    int scale;
} Layout;

/* With no display SDL falls back on a driver that shows nothing, and calls that a success. */
bool window_start_video(void)
{
    bool chosen = SDL_getenv("SDL_VIDEODRIVER") != NULL;

    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        if (chosen || (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0)) {
            return true;
        }
    } else if (chosen) {
        return false;
    }
    SDL_SetError("There is no display. Start the game from a desktop, or set DISPLAY.");
    return false;
}

/* No larger than the desktop, so that a saved scale cannot put the menus out of reach. */
static Point size_for(int scale, int display)
{
    SDL_Rect desktop = {0};

    if (SDL_GetDisplayUsableBounds(display, &desktop) == 0) {
        scale = min_int(scale,
                        max_int(min_int(desktop.w / LAYOUT_WIDTH, desktop.h / LAYOUT_HEIGHT), 1));
    }
    return (Point){LAYOUT_WIDTH * scale, LAYOUT_HEIGHT * scale};
}

Window *window_open(const Settings *settings)
{
    Window *window = allocate(1, sizeof *window);
    Point size = size_for(settings->scale, 0);

    window->settings = *settings;
    window->spoilt = true;
    window->typesetter = typesetter_open();
    window->handle = SDL_CreateWindow(
        "Crownfire", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
            (settings->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    /* No vsync: a hidden window may never get one, and the connection has to be served. */
    if (window->handle != NULL) {
        window->renderer = SDL_CreateRenderer(window->handle, -1, 0);
    }
    if (window->renderer != NULL) {
        window->grid = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_STREAMING, GRID_WIDTH, GRID_HEIGHT);
    }
    if (window->grid == NULL) {
        char cause[256];
        SDL_GetErrorMsg(cause, sizeof cause);
        window_close(window);
        SDL_SetError("%s", cause);
        return NULL;
    }
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetWindowMinimumSize(window->handle, LAYOUT_WIDTH, LAYOUT_HEIGHT);
    SDL_StopTextInput();
    return window;
}

void window_close(Window *window)
{
    /* The renderer takes its textures with it. */
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->handle);
    typesetter_close(window->typesetter);
    free(window);
}

static Layout layout_of(const Window *window)
{
    Point output = {0, 0};

    SDL_GetRendererOutputSize(window->renderer, &output.x, &output.y);
    int scale = max_int(min_int(output.x / LAYOUT_WIDTH, output.y / LAYOUT_HEIGHT), 1);
    Point corner = {(output.x - LAYOUT_WIDTH * scale) / 2 + LCD_MARGIN * scale,
                    (output.y - LAYOUT_HEIGHT * scale) / 2 + LCD_MARGIN * scale};
    return (Layout){output, corner, scale};
}

static SDL_Rect place(Layout layout, Box box)
{
    return (SDL_Rect){layout.corner.x + box.x * layout.scale,
                      layout.corner.y + box.y * layout.scale, box.width * layout.scale,
                      box.height * layout.scale};
}

static void use_colour(const Window *window, Colour colour, Uint8 alpha)
{
    SDL_SetRenderDrawColor(window->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour, alpha);
}

static void follow_settings(Window *window, const Settings *settings)
{
    const Settings *old = &window->settings;

    if (settings->full_screen != old->full_screen) {
        SDL_SetWindowFullscreen(window->handle,
                                settings->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (settings->scale != old->scale) {
        Point size = size_for(settings->scale, SDL_GetWindowDisplayIndex(window->handle));
        SDL_SetWindowSize(window->handle, size.x, size.y);
    }
    window->spoilt |= settings->palette != old->palette || settings->pixel_grid != old->pixel_grid;
    window->settings = *settings;
}

/* True if it had to be painted again. */
static bool refresh_panel(Window *window, const WindowContents *contents, PanelLook look)
{
    const Sidebar *sidebar = &contents->sidebar;
    const Sidebar *old = &window->contents.sidebar;

    if (!window->spoilt && look.scale == window->look.scale &&
        look.shows_buttons == window->look.shows_buttons &&
        look.held_buttons == window->look.held_buttons && sidebar->count == old->count &&
        memcmp(sidebar->lines, old->lines, (size_t)sidebar->count * sizeof(SidebarLine)) == 0) {
        return false;
    }
    SDL_Surface *surface = side_panel_paint(window->typesetter, sidebar, look);
    if (window->panel != NULL) {
        SDL_DestroyTexture(window->panel);
    }
    window->panel = SDL_CreateTextureFromSurface(window->renderer, surface);
    window->look = look;
    SDL_FreeSurface(surface);
    return true;
}

static void draw_pixel_grid(const Window *window, Layout layout, Colour colour)
{
    SDL_Rect area = place(layout, GRID_BOX);
    SDL_Rect gaps[GRID_WIDTH + GRID_HEIGHT];
    int width = max_int(layout.scale / 8, 1);

    for (int x = 0; x < GRID_WIDTH; x++) {
        gaps[x] = (SDL_Rect){area.x + x * layout.scale, area.y, width, area.h};
    }
    for (int y = 0; y < GRID_HEIGHT; y++) {
        gaps[GRID_WIDTH + y] = (SDL_Rect){area.x, area.y + y * layout.scale, area.w, width};
    }
    use_colour(window, colour, PIXEL_GRID_ALPHA);
    SDL_RenderFillRects(window->renderer, gaps, COUNT_OF(gaps));
}

static void present(const Window *window, Layout layout)
{
    const Frame *frame = &window->contents.frame;
    Palette palette = (Palette)window->settings.palette;
    Colour pixels[GRID_HEIGHT * GRID_WIDTH];
    Colour margin = palette_colour(palette, frame->dark, TONE_GHOST);
    SDL_Rect lcd =
        place(layout, (Box){-LCD_MARGIN, -LCD_MARGIN, GRID_WIDTH + 2 * LCD_MARGIN, LAYOUT_HEIGHT});
    SDL_Rect grid = place(layout, GRID_BOX);
    SDL_Rect panel = place(layout, (Box){PANEL_LEFT, -LCD_MARGIN, PANEL_WIDTH, LAYOUT_HEIGHT});

    palette_paint(palette, frame, pixels);
    SDL_UpdateTexture(window->grid, NULL, pixels, GRID_WIDTH * sizeof pixels[0]);
    use_colour(window, panel_colour(palette), SDL_ALPHA_OPAQUE);
    SDL_RenderClear(window->renderer);
    use_colour(window, margin, SDL_ALPHA_OPAQUE);
    SDL_RenderFillRect(window->renderer, &lcd);
    SDL_RenderCopy(window->renderer, window->grid, NULL, &grid);
    if (window->settings.pixel_grid && layout.scale >= PIXEL_GRID_SCALE_MIN) {
        draw_pixel_grid(window, layout, margin);
    }
    SDL_RenderCopy(window->renderer, window->panel, NULL, &panel);
    SDL_RenderPresent(window->renderer);
}

void window_show(Window *window, const WindowContents *contents, const Settings *settings)
{
    follow_settings(window, settings);
    Layout layout = layout_of(window);
    PanelLook look = {layout.scale, (Palette)settings->palette, contents->shows_buttons,
                      contents->held_buttons};

    if (refresh_panel(window, contents, look) ||
        memcmp(&contents->frame, &window->contents.frame, sizeof(Frame)) != 0) {
        window->contents = *contents;
        window->spoilt = false;
        present(window, layout);
    }
}

bool window_is_hidden(const Window *window)
{
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) != 0;
}

void window_invalidate(Window *window)
{
    window->spoilt = true;
}

SDL_FPoint window_finger_to_grid(const Window *window, SDL_FPoint fraction)
{
    Layout layout = layout_of(window);

    return (SDL_FPoint){
        (fraction.x * (float)layout.output.x - (float)layout.corner.x) / (float)layout.scale,
        (fraction.y * (float)layout.output.y - (float)layout.corner.y) / (float)layout.scale};
}

Point window_to_grid(const Window *window, Point point)
{
    Point size = {1, 1};

    SDL_GetWindowSize(window->handle, &size.x, &size.y);
    SDL_FPoint at =
        window_finger_to_grid(window, (SDL_FPoint){((float)point.x + 0.5F) / (float)size.x,
                                                   ((float)point.y + 0.5F) / (float)size.y});
    return (Point){(int)floorf(at.x), (int)floorf(at.y)};
}
