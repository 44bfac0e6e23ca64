/* admission.h: decides where a hello leads. */
#pragma once

#include "server/rooms/state.h"

#define ADMITTED FAREWELL_LOST

/* Shows the guest into a room, or puts its question. Otherwise gives the reason to drop it. */
Farewell admission_decide(Lobby *lobby, Guest *guest, const Hello *hello);
