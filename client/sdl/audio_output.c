#include "client/sdl/audio_output.h"

enum { BUFFER_SAMPLES = 512 }; /* 11 ms */

static void fill_buffer(void *context, Uint8 *buffer, int size)
{
    AudioOutput *audio = context;
    Volumes volumes = {atomic_load(&audio->master_percent), atomic_load(&audio->music_percent)};

    synth_render(&audio->synth, volumes, (void *)buffer, size / (int)sizeof(int16_t));
}

static void play(void *context, FeedbackKind feedback_kind)
{
    AudioOutput *audio = context;

    if (audio->device != 0) {
        SDL_LockAudioDevice(audio->device);
        synth_play(&audio->synth, feedback_kind);
        SDL_UnlockAudioDevice(audio->device);
    }
}

static void play_music(void *context, Music music)
{
    AudioOutput *audio = context;

    if (audio->device != 0) {
        SDL_LockAudioDevice(audio->device);
        synth_play_music(&audio->synth, music);
        SDL_UnlockAudioDevice(audio->device);
    }
}

FeedbackOutput audio_output_open(AudioOutput *audio)
{
    SDL_AudioSpec wanted = {
        .freq = SAMPLES_PER_SECOND,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = BUFFER_SAMPLES,
        .callback = fill_buffer,
        .userdata = audio,
    };

    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        audio->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(audio->device, 0);
    }
    return (FeedbackOutput){audio, play, play_music};
}

void audio_output_close(AudioOutput *audio)
{
    SDL_CloseAudioDevice(audio->device);
    audio->device = 0;
}
