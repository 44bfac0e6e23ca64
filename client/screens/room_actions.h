/* room_actions.h: what this player can do about the room, as both clients' menus offer it. */
#pragma once

#include "client/core/view.h"
#include "client/menu/sidebar.h"
#include "client/render/text.h"

typedef struct RoomAction {
    RoomCommand command;
    const char *label; /* a player's name lasts as long as the view */
    Label value;
    const char *help;
    bool is_switch, is_on;
} RoomAction;

typedef struct RoomActions {
    int count;
    RoomAction items[3 + SEAT_MAX];
} RoomActions;

/* Takes NULL. */
RoomActions room_actions(const View *view);
/* The owner, the lock and any votes. */
void sidebar_add_room_news(Sidebar *sidebar, const View *view);
