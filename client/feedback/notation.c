#include "client/feedback/notation.h"

#include <stdlib.h>
#include <string.h>

static bool take(const char **text, char wanted)
{
    bool is_there = **text == wanted;
    *text += is_there;
    return is_there;
}

static bool read_name(const char **text, int *semitones)
{
    static const int from_a[] = {9, 11, 0, 2, 4, 5, 7};

    if (**text < 'A' || **text > 'G') {
        return false;
    }
    *semitones = from_a[*(*text)++ - 'A'];
    *semitones += take(text, '#');
    *semitones -= take(text, 'b');
    return true;
}

bool notation_read_chord(const char **text, Chord *chord)
{
    *text += strspn(*text, " ");
    if (!read_name(text, &chord->root)) {
        return false;
    }
    chord->is_minor = take(text, 'm');
    return true;
}

bool notation_read_note(const char **text, MelodyNote *note)
{
    *text += strspn(*text, " |");
    if (take(text, 'r')) {
        note->pitch = REST;
    } else if (read_name(text, &note->pitch) && **text >= '1' && **text <= '7') {
        note->pitch += OCTAVE * (*(*text)++ - '0' + 1);
    } else {
        return false;
    }
    if (take(text, ':')) {
        char *end = NULL;
        note->steps = (int)strtol(*text, &end, 10);
        *text = end;
    }
    return note->steps > 0;
}

int chord_interval(Chord chord, char degree)
{
    switch (degree) {
    case '1':
        return 0;
    case '3':
        return chord.is_minor ? 3 : 4;
    case '5':
        return 7;
    case '8':
        return OCTAVE;
    default:
        return -1;
    }
}
