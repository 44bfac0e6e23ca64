/* wingmen.h: bots that fly in the player's room. They are clients too, and leave with the player.
 */
#pragma once

#include "client/autopilot/autopilot.h"
#include "client/screens/screen.h"
#include "client/session/session.h"

enum { WINGMEN_MAX = 3 };

typedef struct Wingman {
    Session *session; /* NULL until it dials */
    Autopilot autopilot;
    bool asks_for_pause;
} Wingman;

/* Starts as {.count = ...}. */
typedef struct Wingmen {
    int count;
    Wingman members[WINGMEN_MAX];
} Wingmen;

/* `view` is the player's, and may be NULL. They never hold up a pause that the player asks for. */
void wingmen_update(Wingmen *wingmen, Shell *shell, const View *view, bool asks_for_pause);
void wingmen_leave(Wingmen *wingmen);
