/* menu_screen.c: a screen that is one menu. */
#include "client/screens/screen.h"

static void lay_out(MenuScreen *screen)
{
    screen->def.lay_out(screen, &screen->menu, screen->screen.shell);
    menu_end(&screen->menu);
    screen->was_covered = !screen_is_on_top(&screen->screen);
    screen->screen.closed |= screen->menu.leaving;
}

static void apply(Screen *screen, Gesture gesture)
{
    MenuScreen *own = (MenuScreen *)screen;

    if (screen_age(screen) < own->ignore_press_ticks) {
        return;
    }
    /* Two gestures can come before any update, and the second may be for a new screen. */
    if (own->menu.title.text[0] == '\0' || own->was_covered) {
        lay_out(own);
    }
    if (screen_is_on_top(screen)) {
        shell_play(screen->shell, menu_apply(&own->menu, gesture));
        lay_out(own);
    }
}

static void update(Screen *screen)
{
    MenuScreen *own = (MenuScreen *)screen;

    if (screen_is_on_top(screen)) {
        lay_out(own);
    } else {
        own->was_covered = true;
    }
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    Menu *menu = &((MenuScreen *)screen)->menu;

    menu_draw(menu, screen_age(screen), frame);
    if (!screen->shows_screen_below) {
        sidebar_append(sidebar, &menu->sidebar);
    }
}

static void release(Screen *screen)
{
    MenuScreen *own = (MenuScreen *)screen;

    if (own->def.release != NULL) {
        own->def.release(own);
    }
}

void *menu_screen_open(Shell *shell, MenuDef def)
{
    static const ScreenKind kind = {INPUT_MENU, apply, update, draw, release};
    MenuScreen *screen = screen_open(shell, &kind, def.size);

    screen->def = def;
    return screen;
}
