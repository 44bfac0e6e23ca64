/* home.c: the screen under all others. The page offers what to do from here. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"

void draw_backdrop(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    (void)sidebar;
    draw_stars(frame, (Box){0, 0, GRID_WIDTH, GRID_HEIGHT}, screen_age(screen->shell->screens[0]));
    text_draw_title(frame, GRID_HEIGHT / 2 - GLYPH_HEIGHT, "Crownfire", TONE_INK);
}

static void apply(Screen *screen, Gesture gesture)
{
    (void)screen, (void)gesture;
}

void open_home(Shell *shell)
{
    static const ScreenKind kind = {.input = INPUT_MENU, .apply = apply, .draw = draw_backdrop};
    screen_open(shell, &kind, sizeof(Screen));
}
