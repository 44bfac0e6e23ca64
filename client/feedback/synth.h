/* synth.h: the game's sounds, mixed with its music. It makes samples, and knows no sound card. */
#pragma once

#include "client/feedback/feedback.h"
#include "client/feedback/sequencer.h"

typedef struct Voice {
    bool sounding;
    int note;
    int sample; /* within the note */
    uint32_t phase;
    int detune_percent;
} Voice;

/* Starts as {0}, with the title's music. Each FeedbackKind has one voice, so repeats do not add up.
 */
typedef struct Synth {
    Voice voices[FEEDBACK_COUNT];
    Random random;
    Sequencer sequencer;
    float envelope; /* of the mix, for the limiter */
} Synth;

/* Perceived loudness, not amplitude. The master's applies to the music too. */
typedef struct Volumes {
    int master_percent, music_percent;
} Volumes;

void synth_play(Synth *synth, FeedbackKind feedback_kind);
void synth_play_music(Synth *synth, Music music);
/* Mono, and never above -3 dBFS. */
void synth_render(Synth *synth, Volumes volumes, int16_t *samples, int count);
