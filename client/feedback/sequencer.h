/* sequencer.h: steps through a song, and gives its notes to the instruments. */
#pragma once

#include "client/feedback/instruments.h"
#include "client/feedback/music.h"
#include "client/feedback/notation.h"

enum { ECHO_SAMPLES_MAX = SAMPLES_PER_SECOND / 2 };

/* Starts as {0}, at the beginning of the title's song. */
typedef struct Sequencer {
    Music music;
    int places[SONG_COUNT]; /* in each one's order, so that a song goes on after a boss */
    int step;               /* the next, within the section */
    int samples_left;       /* until then */
    const char *chords, *melody;
    Chord chord;
    MelodyNote note;
    int note_steps_left;

    InstrumentNote notes[INSTRUMENT_COUNT];
    Random random;
    float echo[ECHO_SAMPLES_MAX];
    int echo_at;
} Sequencer;

/* Another song starts at once. Another beat keeps the place and the time. */
void sequencer_play(Sequencer *sequencer, Music music);
/* Full scale is 1. */
float sequencer_sample(Sequencer *sequencer);
