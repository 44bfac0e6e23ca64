#include "client/sdl/pads.h"

/* A pad has a heavy motor and a light one. */
static const struct {
    int heavy_percent, light_percent;
    Uint32 ms;
} rumbles[FEEDBACK_COUNT] = {
    [FEEDBACK_KILL] = {0, 35, 60},           [FEEDBACK_SPECIAL] = {25, 50, 160},
    [FEEDBACK_PICKUP] = {0, 50, 100},        [FEEDBACK_DAMAGE] = {70, 50, 200},
    [FEEDBACK_DEATH] = {100, 100, 450},      [FEEDBACK_BOSS_ARRIVAL] = {35, 0, 700},
    [FEEDBACK_BOSS_DEATH] = {100, 60, 1100}, [FEEDBACK_NOTICE] = {0, 40, 150},
};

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

/* A rumble replaces the one before, so a light one must not cut a heavy one short. */
static void rumble(void *context, FeedbackKind feedback_kind)
{
    Pads *pads = context;
    int heavy = rumbles[feedback_kind].heavy_percent;
    int light = rumbles[feedback_kind].light_percent;

    if (!pads->haptics || rumbles[feedback_kind].ms == 0 ||
        (heavy + light < pads->strength && SDL_GetTicks64() < pads->until_ms)) {
        return;
    }
    pads->strength = heavy + light;
    pads->until_ms = SDL_GetTicks64() + rumbles[feedback_kind].ms;
    for (int i = 0; i < PAD_MAX; i++) {
        if (pads->open[i] != NULL) {
            SDL_GameControllerRumble(pads->open[i], (Uint16)(heavy * UINT16_MAX / 100),
                                     (Uint16)(light * UINT16_MAX / 100), rumbles[feedback_kind].ms);
        }
    }
}

FeedbackOutput pads_output(Pads *pads)
{
    return (FeedbackOutput){pads, rumble};
}
