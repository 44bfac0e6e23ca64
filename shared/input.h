/* input.h: what a player wants during one tick. Each part is a state, so repeating it is safe. */
#pragma once

#include <stdint.h>

typedef enum Button {
    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_SPECIAL = 1 << 4, /* acts at most twice a second while held */
    BUTTON_SHIFT = 1 << 5,   /* likewise */
    BUTTON_READY = 1 << 6,   /* held for as long as the player is ready to start */
    BUTTON_PAUSE = 1 << 7,   /* held for as long as the player asks for a pause */
} Button;

enum { AIM_DIRECTIONS = 64 };

typedef struct Input {
    uint8_t buttons;
    uint8_t crown;     /* 0, or 1 + the y to fly to, at most GRID_HEIGHT; up and down override it */
    uint8_t aim;       /* 0 for the nearest enemy, or 1 + Angle / 4 */
    uint8_t buy_item;  /* a ShopItem */
    uint8_t buy_level; /* 0, or the level wanted: only the next one up is sold, so never twice */
} Input;
