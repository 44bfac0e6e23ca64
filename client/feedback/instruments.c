#include "client/feedback/instruments.h"

#include <math.h>

enum { ATTACK_SAMPLES = SAMPLES_PER_SECOND / 500, RELEASE_SAMPLES = SAMPLES_PER_SECOND / 70 };

typedef enum Waveform { WAVEFORM_PULSE, WAVEFORM_TRIANGLE } Waveform;

typedef struct Instrument {
    Waveform waveform;
    float level, noise_level;
    float sustain; /* the part of its level that is left after `decay_seconds` */
    float decay_seconds;
    float drop;    /* it starts this many times its pitch higher, and falls as it decays */
    float vibrato; /* of its pitch, once it has decayed */
} Instrument;

static const Instrument instruments[INSTRUMENT_COUNT] = {
    [INSTRUMENT_MELODY] = {WAVEFORM_PULSE, 0.13F, 0, 0.6F, 0.2F, .vibrato = 0.006F},
    [INSTRUMENT_DOUBLE] = {WAVEFORM_PULSE, 0.07F, 0, 0.6F, 0.2F, .vibrato = 0.009F},
    [INSTRUMENT_ARPEGGIO] = {WAVEFORM_PULSE, 0.06F, 0, 0.2F, .decay_seconds = 0.12F},
    [INSTRUMENT_BASS] = {WAVEFORM_TRIANGLE, 0.26F, 0, 0.7F, .decay_seconds = 0.15F},
    [INSTRUMENT_KICK] = {WAVEFORM_TRIANGLE, 0.34F, 0.02F, 0, 0.13F, .drop = 3},
    [INSTRUMENT_SNARE] = {WAVEFORM_TRIANGLE, 0.1F, 0.2F, 0, 0.15F, .drop = 0.5F},
    [INSTRUMENT_HI_HAT] = {WAVEFORM_TRIANGLE, 0, 0.08F, 0, .decay_seconds = 0.12F},
};

InstrumentNote instrument_note(int pitch, int length_samples, int pulse_percent)
{
    enum { A4 = 69, A4_HZ = 440 };

    return (InstrumentNote){.hz = A4_HZ * exp2f((float)(pitch - A4) / 12),
                            .loudness = 1,
                            .pulse = (float)pulse_percent / 100,
                            .length = length_samples};
}

/* From -1 to 1 and back, for each whole `phase`. */
static float triangle(float phase)
{
    return 1 - 4 * fabsf(phase - (float)(int)phase - 0.5F);
}

/* Its edges take two samples, or high notes would alias. It has no offset at any width. */
static float pulse(float phase, float width, float step)
{
    float beyond_edge = (triangle(phase) - 1 + 2 * width) / (4 * step);
    return fminf(fmaxf(beyond_edge, -1), 1) + 1 - 2 * width;
}

float instrument_sample(InstrumentId id, InstrumentNote *note, Random *random)
{
    enum { VIBRATO_HZ = 6, NOISE_STEPS = 1024 };
    const Instrument *instrument = &instruments[id];

    if (note->sample >= note->length) {
        return 0;
    }
    float seconds = (float)note->sample / SAMPLES_PER_SECOND;
    float left = fmaxf(1 - seconds / instrument->decay_seconds, 0);
    float edge = fminf((float)note->sample / ATTACK_SAMPLES,
                       (float)(note->length - note->sample) / RELEASE_SAMPLES);
    float level = (instrument->sustain + (1 - instrument->sustain) * left * left) * fminf(edge, 1);
    float bend = left > 0 ? instrument->drop * left * left * left
                          : instrument->vibrato * triangle(seconds * VIBRATO_HZ);
    float step = note->hz * (1 + bend) / SAMPLES_PER_SECOND;

    note->sample++;
    note->phase += step;
    note->phase -= (float)(int)note->phase;
    if (instrument->noise_level > 0 && note->sample % 2 == 0) {
        note->noise = (float)random_below(random, 2 * NOISE_STEPS + 1) / NOISE_STEPS - 1;
    }
    /* The triangle is overdriven, so that small speakers have overtones to play. */
    float wave = instrument->waveform == WAVEFORM_PULSE
                     ? pulse(note->phase, note->pulse, step)
                     : fminf(fmaxf(2 * triangle(note->phase), -1), 1) * 0.8F;
    return note->loudness * level *
           (instrument->level * wave + instrument->noise_level * note->noise);
}
