/* instruments.h: the voices that play the music, a note at a time each. */
#pragma once

#include "shared/numbers.h"

enum { SAMPLES_PER_SECOND = 48000 };

typedef enum InstrumentId {
    INSTRUMENT_MELODY,
    INSTRUMENT_DOUBLE, /* the melody again, an octave down */
    INSTRUMENT_ARPEGGIO,
    INSTRUMENT_BASS,
    INSTRUMENT_KICK,
    INSTRUMENT_SNARE,
    INSTRUMENT_HI_HAT,
    INSTRUMENT_COUNT,
} InstrumentId;

/* A note as it sounds. {0} is silence. */
typedef struct InstrumentNote {
    float hz;
    float loudness; /* 1 is the instrument's own */
    float pulse;    /* the part of a pulse wave's cycle that is high */
    int sample, length;
    float phase, noise;
} InstrumentNote;

/* `pitch` is MIDI's number. */
InstrumentNote instrument_note(int pitch, int length_samples, int pulse_percent);
/* Full scale is 1. */
float instrument_sample(InstrumentId id, InstrumentNote *note, Random *random);
