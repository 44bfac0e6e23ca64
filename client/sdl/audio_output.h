/* audio_output.h: the synthesiser, on the sound card. Without one the game plays on in silence. */
#pragma once

#include "client/feedback/synth.h"

#include <SDL.h>
#include <stdatomic.h>

typedef struct AudioOutput {
    SDL_AudioDeviceID device; /* 0 for none */
    Synth synth;
    atomic_int master_percent, music_percent;
} AudioOutput;

/* `audio` starts as {0}, and has to stay where it is until the close. */
FeedbackOutput audio_output_open(AudioOutput *audio);
void audio_output_close(AudioOutput *audio);
