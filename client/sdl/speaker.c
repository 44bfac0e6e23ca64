#include "client/sdl/speaker.h"

enum { BUFFER_SAMPLES = 512 }; /* 11 ms */

static void fill_buffer(void *context, Uint8 *buffer, int size)
{
    Speaker *speaker = context;
    synth_render(&speaker->synth, atomic_load(&speaker->volume_percent), (void *)buffer,
                 size / (int)sizeof(int16_t));
}

static void play(void *context, Moment moment)
{
    Speaker *speaker = context;

    if (speaker->device != 0) {
        SDL_LockAudioDevice(speaker->device);
        synth_play(&speaker->synth, moment);
        SDL_UnlockAudioDevice(speaker->device);
    }
}

Backend speaker_open(Speaker *speaker)
{
    SDL_AudioSpec wanted = {
        .freq = SAMPLES_PER_SECOND,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = BUFFER_SAMPLES,
        .callback = fill_buffer,
        .userdata = speaker,
    };

    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(speaker->device, 0);
    }
    return (Backend){speaker, play};
}

void speaker_close(Speaker *speaker)
{
    SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
}
