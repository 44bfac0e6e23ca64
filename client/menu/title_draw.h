/* title_draw.h: the first screen: the game's name, over a row of pictures to choose from. */
#pragma once

#include "client/render/frame.h"

typedef enum TitleButton {
    TITLE_PLAY,
    TITLE_JOIN,
    TITLE_SCORES,
    TITLE_REPLAYS,
    TITLE_SETTINGS,
    TITLE_QUIT,
    TITLE_COUNT,
} TitleButton;

Box title_button_box(TitleButton button);
/* `highlight_x` is the left of the selected button's box, or on its way there. */
void title_draw(Frame *frame, TitleButton chosen, int highlight_x, const char *caption, Tick now);
/* In the sky, on either side of the crown. */
void title_draw_best(Frame *frame, const char *game, uint64_t score);
