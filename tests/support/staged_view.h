/* staged_view.h: a View that a test arranges by hand, with solid boxes for sprites. */
#pragma once

#include "client/core/view.h"

#include <string.h>

enum { STAGED_SHIP, STAGED_BULLET, STAGED_BOSS, STAGED_SPRITE_COUNT };

typedef struct StagedView {
    View view;
    Scene scene;
    Assets assets;
    Sprite sprites[STAGED_SPRITE_COUNT];
    uint8_t pixels[GRID_WIDTH * GRID_HEIGHT];
} StagedView;

/* A run in play, with the own ship in seat 0 at (4, 24) and nothing else. */
static inline void stage_view(StagedView *staged)
{
    memset(staged, 0, sizeof *staged);
    memset(staged->pixels, 1, sizeof staged->pixels);
    staged->sprites[STAGED_SHIP] = (Sprite){9, 5, 1, 1, .pixels = staged->pixels};
    staged->sprites[STAGED_BULLET] = (Sprite){3, 2, 1, 1, .pixels = staged->pixels};
    staged->sprites[STAGED_BOSS] = (Sprite){20, 22, 1, 1, .pixels = staged->pixels};
    staged->assets = (Assets){
        .title = "Staged",
        .background = NO_SPRITE,
        .ship = STAGED_SHIP,
        .sprites = staged->sprites,
        .sprite_count = STAGED_SPRITE_COUNT,
    };
    staged->scene.run.phase = PHASE_PLAYING;
    staged->scene.seats[0] = (SeatStatus){.state = SEAT_FLYING, .lives = 3};
    staged->view.assets = &staged->assets;
    staged->view.terrain.assets = &staged->assets;
    staged->view.scene = &staged->scene;
    staged->view.tick = 1000;
    staged->view.ships[0].visible = true;
    staged->view.ships[0].pose.position = (Point){4, 24};
}
