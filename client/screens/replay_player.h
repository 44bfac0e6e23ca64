/* replay_player.h: a replay's position, speed, picture and sound, whatever controls it. */
#pragma once

#include "client/core/playback.h"
#include "client/render/renderer.h"
#include "client/screens/screen.h"

enum { QUARTERS = 4, NORMAL_SPEED = 2, SPEED_COUNT = 6 };

typedef struct ReplayPlayer {
    Bytes contents;
    ReplayFile file;
    Playback *playback;
    int64_t position; /* in quarters of a tick */
    uint32_t shown;
    int speed; /* below SPEED_COUNT */
    bool paused;
    Tick updated;
    Renderer renderer;
    FeedbackTracker tracker;
    Frame frame;
} ReplayPlayer;

/* Takes over the bytes. False, after opening a failure that says why, if they are no replay. */
bool replay_player_open(ReplayPlayer *player, Shell *shell, const char *name, Bytes contents);
void replay_player_close(ReplayPlayer *player);

const char *replay_speed_name(int speed);
int64_t replay_player_end(const ReplayPlayer *player);
/* Skips there in silence. */
void replay_player_seek(ReplayPlayer *player, int64_t position);
/* At the end, it starts again. */
void replay_player_toggle(ReplayPlayer *player);

/* Time stands still while it `is_held`. Damage closes the screen that shows it. */
void replay_player_update(ReplayPlayer *player, Screen *screen, bool is_held);
/* The flash limit counts the run's ticks, so fast play and `is_seeking` reduce flashing. */
void replay_player_draw(ReplayPlayer *player, const Settings *settings, bool is_seeking,
                        Sidebar *sidebar);
