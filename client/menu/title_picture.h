/* title_picture.h: the first screen: the game's name, over a row of pictures to choose from. */
#pragma once

#include "client/render/frame.h"

typedef enum Emblem {
    EMBLEM_PLAY,
    EMBLEM_JOIN,
    EMBLEM_SCORES,
    EMBLEM_REPLAYS,
    EMBLEM_SETTINGS,
    EMBLEM_QUIT,
    EMBLEM_COUNT,
} Emblem;

Box emblem_box(Emblem emblem);
/* `highlight_x` is the left of the chosen emblem's box, or on its way there. */
void title_draw(Frame *frame, Emblem chosen, int highlight_x, const char *caption, Tick now);
