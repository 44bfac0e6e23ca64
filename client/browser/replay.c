/* replay.c: fetches a run's replay from the server and plays it. The page has the controls. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "client/screens/request.h"
#include "shared/memory.h"

#include <string.h>

enum { SEEKING_TICKS = TICKS_PER_SECOND };

typedef struct ReplayScreen {
    Screen screen;
    ApiRequest request;
    bool has_asked_password;
    ReplayPlayer player;
} ReplayScreen;

ReplayPlayer *page_replay;
static Tick seeking_until;

static void apply(Screen *screen, Gesture gesture)
{
    if (gesture.kind == GESTURE_PAUSE) {
        open_pause_menu(screen);
    } else if (gesture.kind == GESTURE_ACT) {
        browser_replay_toggle();
    }
}

static void ask_again(ReplayScreen *replay, Shell *shell)
{
    char *password = shell->destination.password;

    if (password[0] != '\0') {
        open_notice(shell, "Wrong password", replay->request.problem);
    }
    password[0] = '\0';
    replay->has_asked_password = true;
    ask_password(&replay->screen, false, password);
    request_renew(&replay->request);
}

/* Over the game's connection, which proves the password where HTTP cannot. */
static void fetch(ReplayScreen *replay, Shell *shell)
{
    ApiRequest *request = &replay->request;

    if (replay->has_asked_password && shell->destination.password[0] == '\0') {
        replay->screen.closed = true;
        return;
    }
    request_update(request, shell);
    if (request->needs_password) {
        ask_again(replay, shell);
    } else if (request->problem[0] != '\0') {
        replay->screen.closed = true;
        open_failure(shell, "Replay", request->problem);
    } else if (request->finished) {
        size_t size = request->file.size;
        Bytes copy = {memcpy(allocate(size + 1, 1), request->file.data, size), size};

        request_close(request);
        replay->screen.closed = !replay_player_open(&replay->player, shell, "This run", copy);
        replay->player.updated = screen_age(&replay->screen);
        page_replay = &replay->player;
    }
}

static void update(Screen *screen)
{
    ReplayScreen *replay = (ReplayScreen *)screen;

    if (page_replay != NULL) {
        replay_player_update(&replay->player, screen, false);
    } else if (screen_is_on_top(screen)) {
        fetch(replay, screen->shell);
    }
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    if (page_replay == NULL) {
        draw_backdrop(screen, frame, sidebar);
        text_draw_centred(frame, GRID_HEIGHT - 2 * LINE_HEIGHT, "Fetching the replay", TONE_FAINT);
        return;
    }
    replay_player_draw(page_replay, &screen->shell->settings, page_replay->updated < seeking_until,
                       sidebar);
    *frame = page_replay->frame;
}

static void release(Screen *screen)
{
    ReplayScreen *replay = (ReplayScreen *)screen;

    request_close(&replay->request);
    replay_player_close(&replay->player);
    page_replay = NULL;
    seeking_until = 0;
}

/* In the page, a replay's path is its run's id. */
void open_replay_file(Shell *shell, const char *path)
{
    static const ScreenKind kind = {
        .input = INPUT_MENU, .apply = apply, .update = update, .draw = draw, .release = release};
    ReplayScreen *replay = screen_open(shell, &kind, sizeof *replay);

    replay->request.wants_file = true;
    (void)snprintf(replay->request.path, PATH_SIZE, "/api/v1/replays/%s", path);
}

void browser_replay_toggle(void)
{
    if (page_replay != NULL) {
        replay_player_toggle(page_replay);
    }
}

void browser_replay_seek(uint32_t tick)
{
    if (page_replay != NULL) {
        replay_player_seek(page_replay, (int64_t)tick * QUARTERS);
        seeking_until = page_replay->updated + SEEKING_TICKS;
    }
}

void browser_replay_set_speed(int speed)
{
    if (page_replay != NULL) {
        page_replay->speed = clamp_int(speed, 0, SPEED_COUNT - 1);
    }
}
