#include "client/feedback/sequencer.h"

#include <math.h>
#include <string.h>

enum { STEPS_PER_SECTION = STEPS_PER_BAR * BARS_PER_SECTION, ECHO_STEPS = 3 };

/* Pitches. A chord's root is played in the octave from the first two up. */
enum { BASS_FROM = 38, ARPEGGIO_FROM = 55, KICK = 33, SNARE = 54 };

/* What a beat changes in a section's groove. NULL leaves a part as it is written. */
static const struct {
    Groove groove;
    bool has_melody, doubles_melody;
    int louder_percent;
} arrangements[] = {
    [BEAT_NONE] = {.has_melody = true},
    [BEAT_REST] = {.groove = {"1--------------.", "1-5-8-5-3-5-8-5-", "................",
                              "................"},
                   .louder_percent = -35},
    [BEAT_BUILD] = {{.drums = "K...h...K...h.h."}, .has_melody = true},
    [BEAT_PEAK] = {{.arpeggio = "1358135813581358", .drums = "KhohShohKhohShoS"}, true, true, 25},
};

static int step_samples(const Song *song)
{
    return SAMPLES_PER_SECOND * 60 / STEPS_PER_BEAT / song->beats_per_minute;
}

static void advance_section(Sequencer *sequencer)
{
    int *place = &sequencer->places[sequencer->music.song];

    *place = (*place + 1) % (int)strlen(songs[sequencer->music.song].order);
    sequencer->step = 0;
}

void sequencer_play(Sequencer *sequencer, Music music)
{
    if (music.song != sequencer->music.song) {
        if (sequencer->step > STEPS_PER_SECTION / 2) {
            advance_section(sequencer);
        }
        sequencer->step = sequencer->samples_left = 0;
        for (InstrumentId id = 0; id < INSTRUMENT_COUNT; id++) {
            InstrumentNote *note = &sequencer->notes[id];
            note->length = min_int(note->length, note->sample + SAMPLES_PER_SECOND / 20);
        }
    }
    sequencer->music = music;
}

static void sound(Sequencer *sequencer, InstrumentId id, int pitch, int steps)
{
    const Song *song = &songs[sequencer->music.song];

    sequencer->notes[id] = instrument_note(pitch, steps * step_samples(song),
                                           id == INSTRUMENT_MELODY ? song->pulse_percent : 50);
    sequencer->notes[id].loudness +=
        (float)arrangements[sequencer->music.beat].louder_percent / 100;
}

static void play_chord_part(Sequencer *sequencer, InstrumentId id, const char *bar, int lowest)
{
    const char *at = bar + sequencer->step % STEPS_PER_BAR;
    int interval = chord_interval(sequencer->chord, *at);
    int root = lowest + (sequencer->chord.root + OCTAVE - lowest % OCTAVE) % OCTAVE;

    if (interval >= 0) {
        sound(sequencer, id, root + interval, 1 + (int)strspn(at + 1, "-"));
    }
}

static void play_drums(Sequencer *sequencer, const char *bar)
{
    char drum = bar[sequencer->step % STEPS_PER_BAR];

    if (drum == 'K' || (drum == 'S' && sequencer->music.beat == BEAT_PEAK)) {
        sound(sequencer, INSTRUMENT_KICK, KICK, 2);
    }
    if (drum == 'S') {
        sound(sequencer, INSTRUMENT_SNARE, SNARE, 2);
    } else if (drum == 'h' || drum == 'o') {
        sound(sequencer, INSTRUMENT_HI_HAT, SNARE, 2);
        sequencer->notes[INSTRUMENT_HI_HAT].length /= drum == 'h' ? 6 : 1;
    }
}

/* It is read on while it is not heard, so that it can come in at any note. */
static void play_melody(Sequencer *sequencer)
{
    MelodyNote *note = &sequencer->note;

    if (--sequencer->note_steps_left > 0 || sequencer->melody == NULL ||
        !notation_read_note(&sequencer->melody, note)) {
        return;
    }
    sequencer->note_steps_left = note->steps;
    if (note->pitch != REST && arrangements[sequencer->music.beat].has_melody) {
        sound(sequencer, INSTRUMENT_MELODY, note->pitch, note->steps);
    }
    if (note->pitch != REST && arrangements[sequencer->music.beat].doubles_melody) {
        sound(sequencer, INSTRUMENT_DOUBLE, note->pitch - OCTAVE, note->steps);
    }
}

static const char *either(const char *first, const char *second)
{
    return first != NULL ? first : second;
}

static void play_step(Sequencer *sequencer)
{
    const Song *song = &songs[sequencer->music.song];
    int place = sequencer->places[sequencer->music.song];
    const Section *section = &song->sections[song->order[place] - 'A'];
    const Groove *written = section->groove;
    const Groove *changed = &arrangements[sequencer->music.beat].groove;

    if (sequencer->step == 0) {
        sequencer->chords = section->chords;
        sequencer->melody = section->melody;
        sequencer->note_steps_left = 0;
    }
    if (sequencer->step % STEPS_PER_BAR == 0) {
        notation_read_chord(&sequencer->chords, &sequencer->chord);
    }
    play_melody(sequencer);
    play_chord_part(sequencer, INSTRUMENT_BASS, either(changed->bass, written->bass), BASS_FROM);
    play_chord_part(sequencer, INSTRUMENT_ARPEGGIO, either(changed->arpeggio, written->arpeggio),
                    ARPEGGIO_FROM);
    play_drums(sequencer, sequencer->step < STEPS_PER_SECTION - STEPS_PER_BAR
                              ? either(changed->drums, written->drums)
                              : either(changed->fill, written->fill));
    sequencer->samples_left = step_samples(song);
    if (++sequencer->step == STEPS_PER_SECTION) {
        advance_section(sequencer);
    }
}

static float add_echo(Sequencer *sequencer, float dry)
{
    float *echo = &sequencer->echo[sequencer->echo_at++];
    /* It has to reach zero, as tiny floats are slow. */
    float wet = dry + (fabsf(*echo) > 1e-5F ? *echo / 4 : 0);

    *echo = wet;
    if (sequencer->echo_at == ECHO_SAMPLES_MAX ||
        (sequencer->music.song != NO_SONG &&
         sequencer->echo_at >= ECHO_STEPS * step_samples(&songs[sequencer->music.song]))) {
        sequencer->echo_at = 0;
    }
    return wet;
}

float sequencer_sample(Sequencer *sequencer)
{
    float high = 0;
    float low = 0;

    if (sequencer->music.song != NO_SONG && --sequencer->samples_left <= 0) {
        play_step(sequencer);
    }
    for (InstrumentId id = 0; id < INSTRUMENT_COUNT; id++) {
        *(id < INSTRUMENT_BASS ? &high : &low) +=
            instrument_sample(id, &sequencer->notes[id], &sequencer->random);
    }
    return add_echo(sequencer, high) + low;
}
