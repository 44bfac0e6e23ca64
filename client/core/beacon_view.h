/* beacon_view.h: the beacon of a player who is out, as pictures and sounds need it. */
#pragma once

#include "client/core/view.h"

/* NULL if the seat has none. It may be announced, and not yet have appeared. */
static inline const Body *view_beacon(const View *view, int seat)
{
    const SeatStatus *status = &view->scene->seats[seat];
    uint32_t id = status->beacon - 1;

    return status->state == SEAT_OUT && id >= FIRST_PICKUP && id < FIRST_PICKUP + PICKUP_MAX &&
                   scene_has(view->scene, (BodyId)id)
               ? &view->scene->bodies[id]
               : NULL;
}

/* Rounded up, and 0 once it is on the field. */
static inline int beacon_seconds_left(const View *view, const Body *beacon)
{
    int ticks = clamp_int(ticks_since(view->tick, beacon->appears), 0, 999 * TICKS_PER_SECOND);
    return (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}
