#include "client/screens/replay_player.h"

#include "client/screens/crew_sidebar.h"
#include "client/screens/screens.h"

#include <stdlib.h>

/* A long seek is spread out, to keep the controls responsive. */
enum { TICKS_PER_UPDATE = 20 * TICKS_PER_SECOND };

static const struct {
    int quarters;
    const char *name;
} speeds[SPEED_COUNT] = {{1, "1/4"}, {2, "1/2"}, {4, "1x"}, {8, "2x"}, {16, "4x"}, {32, "8x"}};

bool replay_player_open(ReplayPlayer *player, Shell *shell, const char *name, Bytes contents)
{
    char sentence[SENTENCE_BYTES];
    const char *problem = replay_file_read(contents, &player->file);

    player->contents = contents;
    player->speed = NORMAL_SPEED;
    if (problem != NULL) {
        (void)snprintf(sentence, sizeof sentence, "%.200s: %s", name, problem);
        open_failure(shell, "Replay", sentence);
        return false;
    }
    player->playback = playback_create(&player->file);
    return true;
}

void replay_player_close(ReplayPlayer *player)
{
    if (player->playback != NULL) {
        playback_destroy(player->playback);
    }
    free((void *)player->contents.data);
}

const char *replay_speed_name(int speed)
{
    return speeds[speed].name;
}

int64_t replay_player_end(const ReplayPlayer *player)
{
    return (int64_t)player->file.ticks * QUARTERS;
}

static void go_to(ReplayPlayer *player, int64_t position)
{
    int64_t end = replay_player_end(player);
    player->position = position < 0 ? 0 : position > end ? end : position;
}

void replay_player_seek(ReplayPlayer *player, int64_t position)
{
    go_to(player, position);
    player->tracker = (FeedbackTracker){0};
}

void replay_player_toggle(ReplayPlayer *player)
{
    player->paused = !player->paused;
    replay_player_seek(player,
                       player->position == replay_player_end(player) ? 0 : player->position);
}

void replay_player_update(ReplayPlayer *player, Screen *screen, bool is_held)
{
    Tick now = screen_age(screen);

    if (!player->paused && !is_held && screen_is_on_top(screen)) {
        go_to(player,
              player->position + (int64_t)(now - player->updated) * speeds[player->speed].quarters);
        player->paused = player->position == replay_player_end(player);
    }
    player->updated = now;

    uint32_t wanted = (uint32_t)(player->position / QUARTERS);
    uint32_t from = wanted < player->shown ? 0 : player->shown;
    player->shown = wanted - from > TICKS_PER_UPDATE ? from + TICKS_PER_UPDATE : wanted;
    if (!playback_seek(player->playback, player->shown)) {
        screen_unwind(screen);
        open_failure(screen->shell, "Replay", "The replay is damaged from here on.");
    } else if (player->shown == wanted && playback_view(player->playback) != NULL) {
        feedback_follow(&screen->shell->feedback, &player->tracker,
                        playback_view(player->playback));
    }
}

void replay_player_draw(ReplayPlayer *player, const Settings *settings, bool is_seeking,
                        Sidebar *sidebar)
{
    const View *view = playback_view(player->playback);
    bool may_be_fast = player->speed > NORMAL_SPEED || is_seeking;

    sidebar_add(sidebar, LINE_HEADING, "Replay",
                label_of("%.12s / %.12s",
                         label_of_duration((uint64_t)player->position / QUARTERS).text,
                         label_of_duration(player->file.ticks).text)
                    .text);
    if (view != NULL && player->shown == player->position / QUARTERS) {
        render_view(&player->renderer, view,
                    (Overlay){.reduced_flashing = may_be_fast || settings->reduced_flashing},
                    &player->frame);
    }
    if (view != NULL) {
        sidebar_add_crew(sidebar, view, false);
    }
}
