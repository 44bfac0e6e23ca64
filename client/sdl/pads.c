#include "client/sdl/pads.h"

void pads_add(Pads *pads, int device_index)
{
    for (int i = 0; i < PAD_MAX; i++) {
        if (pads->open[i] == NULL) {
            pads->open[i] = SDL_GameControllerOpen(device_index);
            return;
        }
    }
}

void pads_remove(Pads *pads, SDL_JoystickID instance)
{
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(instance);

    for (int i = 0; i < PAD_MAX && pad != NULL; i++) {
        if (pads->open[i] == pad) {
            SDL_GameControllerClose(pad);
            pads->open[i] = NULL;
        }
    }
}

void pads_close(Pads *pads)
{
    for (int i = 0; i < PAD_MAX; i++) {
        if (pads->open[i] != NULL) {
            SDL_GameControllerClose(pads->open[i]);
        }
    }
    *pads = (Pads){0};
}

static void play(void *context, FeedbackKind feedback_kind)
{
    Pads *pads = context;
    Rumble rumble = rumble_start(&pads->motors, feedback_kind, SDL_GetTicks64());

    for (int i = 0; i < PAD_MAX && pads->haptics && rumble.ms != 0; i++) {
        if (pads->open[i] != NULL) {
            SDL_GameControllerRumble(pads->open[i],
                                     (Uint16)(rumble.heavy_percent * UINT16_MAX / 100),
                                     (Uint16)(rumble.light_percent * UINT16_MAX / 100), rumble.ms);
        }
    }
}

FeedbackOutput pads_output(Pads *pads)
{
    return (FeedbackOutput){pads, play, NULL};
}
