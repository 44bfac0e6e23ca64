/* notation.h: reads the text of a song, which songs.h describes. Pitches are MIDI's numbers. */
#pragma once

#include <stdbool.h>

enum { REST = 0, OCTAVE = 12 };

typedef struct MelodyNote {
    int pitch; /* or REST */
    int steps;
} MelodyNote;

typedef struct Chord {
    int root; /* semitones above C */
    bool is_minor;
} Chord;

/* Each takes one off the front of `*text`, and is false at the end or at a mistake. */
bool notation_read_chord(const char **text, Chord *chord);
/* `note` comes in as the one before. */
bool notation_read_note(const char **text, MelodyNote *note);

/* Semitones above the root, for a 1, 3, 5 or 8; else -1. */
int chord_interval(Chord chord, char degree);
