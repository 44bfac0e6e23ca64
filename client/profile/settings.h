/* settings.h: what a player has chosen, and the file that keeps it. See docs/playing.md. */
#pragma once

#include "client/profile/json_file.h"
#include "client/render/palette.h"
#include "client/session/address.h"
#include "proto/protocol.h"

typedef enum Action {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_SPECIAL,
    ACTION_SHIFT,
    ACTION_PAUSE,
    ACTION_COUNT,
} Action;

enum {
    SENSITIVITY_MIN = 25,
    SENSITIVITY_MAX = 400,
    VOLUME_MAX = 10,
    SCALE_MIN = 4,
    SCALE_MAX = 32,
    KEY_POSITION_MIN = 4,
    KEY_POSITION_MAX = 511,
    RECENT_MAX = 8,
    ADDRESS_TEXT_SIZE = HOST_BYTES_MAX + sizeof ":65535",
};

typedef struct Settings {
    char name[NAME_BYTES_MAX + 1]; /* "" leaves it to the server */
    int sensitivity_percent;
    bool invert;
    int keys[ACTION_COUNT]; /* positions: USB's usage numbers, which are SDL's scancodes */
    int volume;
    int music_volume;
    bool haptics;
    int scale;
    bool full_screen;
    int palette; /* a Palette */
    bool pixel_grid;
    bool reduced_flashing;
    bool network_readout;
    bool has_played;
    char recent[RECENT_MAX][ADDRESS_TEXT_SIZE]; /* newest first; "" past the last */
} Settings;

Settings settings_defaults(void);
/* A missing file gives the defaults. So does a damaged one, with false and a sentence. */
bool settings_read(const char *path, Settings *settings, char problem[static SENTENCE_BYTES]);
/* Replaces the whole file, whatever it holds. On false, errno is the cause. */
bool settings_write(const char *path, const Settings *settings);
/* Saves what has changed since `synced`, and takes in what other windows have changed. */
SyncOutcome settings_sync(const char *path, Settings *settings, Settings *synced,
                          char problem[static SENTENCE_BYTES]);

/* An action that already has this key takes the other's old one, so none is left without. */
void settings_bind(Settings *settings, Action action, int position);
void settings_remember_server(Settings *settings, const char *address);
