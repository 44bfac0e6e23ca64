/*
 * songs.h: the music, as text. A bar is 16 steps.
 *
 *   chords   One for each bar: "Am F C G". A root, then m for minor.
 *   melody   Bars end with |. A note is its name, octave and steps: "F#5:4". Without steps it is as
 *            long as the one before, and r is a rest.
 *   bass     A character for each step, the same in every bar. 1, 3, 5 and 8 are the notes of the
 *            bar's chord, - holds a note and . is silence. `arpeggio` is the same, further up.
 *   drums    K is the kick, S the snare, h the hi-hat and o the open one. `fill` ends each section.
 */
#pragma once

enum { STEPS_PER_BEAT = 4, STEPS_PER_BAR = 16, BARS_PER_SECTION = 8, SECTION_MAX = 5 };

typedef enum SongId {
    SONG_TITLE,
    SONG_ENDLESS,
    SONG_RHYTHM,
    SONG_SURVIVAL,
    SONG_CAMPAIGN,
    SONG_CLASSIC,
    SONG_BOSS,
    SONG_COUNT,
    NO_SONG = SONG_COUNT,
} SongId;

typedef struct Groove {
    const char *bass, *arpeggio, *drums, *fill;
} Groove;

typedef struct Section {
    const Groove *groove;
    const char *chords;
    const char *melody; /* NULL for none */
} Section;

typedef struct Song {
    int beats_per_minute;
    int pulse_percent; /* the melody's tone: 50 is round, and less is thinner */
    const char *order; /* of its sections, A being the first; then it begins again */
    Section sections[SECTION_MAX];
} Song;

extern const Song songs[SONG_COUNT];
