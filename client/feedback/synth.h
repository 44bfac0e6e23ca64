/* synth.h: the game's sounds, as square waves. It makes samples, and knows no sound card. */
#pragma once

#include "client/feedback/feedback.h"

enum { SAMPLES_PER_SECOND = 48000 };

typedef struct Voice {
    bool sounding;
    int note;
    int sample; /* within the note */
    uint32_t phase;
    int detune_percent;
} Voice;

/* Starts as {0}. One voice for each FeedbackKind, so repeats do not add up in volume.
 */
typedef struct Synth {
    Voice voices[FEEDBACK_COUNT];
    Random random;
} Synth;

void synth_play(Synth *synth, FeedbackKind feedback_kind);
/* Mono. `volume_percent` is perceived loudness, not amplitude. */
void synth_render(Synth *synth, int volume_percent, int16_t *samples, int count);
