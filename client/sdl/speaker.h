/* speaker.h: the synthesiser, on the sound card. Without one the game plays on in silence. */
#pragma once

#include "client/feedback/synth.h"

#include <SDL.h>
#include <stdatomic.h>

typedef struct Speaker {
    SDL_AudioDeviceID device; /* 0 for none */
    Synth synth;
    atomic_int volume_percent;
} Speaker;

/* `speaker` starts as {0}, and has to stay where it is until the close. */
Backend speaker_open(Speaker *speaker);
void speaker_close(Speaker *speaker);
