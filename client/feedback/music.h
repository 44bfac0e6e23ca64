/* music.h: which music suits a moment of the game. */
#pragma once

#include "client/core/view.h"
#include "client/feedback/songs.h"

/* {0} is the title's. */
typedef struct Music {
    SongId song;
    Beat beat; /* BEAT_NONE plays the song as written */
} Music;

Music music_of_view(const View *view);
