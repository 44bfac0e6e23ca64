#include "client/feedback/music.h"

Music music_of_view(const View *view)
{
    static const SongId mode_songs[MODE_COUNT] = {
        [MODE_ENDLESS] = SONG_ENDLESS,   [MODE_RHYTHM] = SONG_RHYTHM,
        [MODE_SURVIVAL] = SONG_SURVIVAL, [MODE_CAMPAIGN] = SONG_CAMPAIGN,
        [MODE_CLASSIC] = SONG_CLASSIC,
    };
    const RunStatus *run = &view->scene->run;
    SongId song = run_mode(run) < MODE_COUNT ? mode_songs[run_mode(run)] : SONG_ENDLESS;

    /* These have a jingle, in a key of its own. */
    if (run->phase == PHASE_LEVEL_CLEAR || run->phase == PHASE_DEFEAT ||
        run->phase == PHASE_VICTORY) {
        return (Music){NO_SONG, BEAT_NONE};
    }
    song = run->boss_health != 0 ? SONG_BOSS : song;
    if (run->phase != PHASE_PLAYING || view->paused || run->cutscene != 0) {
        return (Music){song, BEAT_REST};
    }
    return (Music){song, song == SONG_RHYTHM && run->beat <= BEAT_PEAK ? run->beat : BEAT_NONE};
}
