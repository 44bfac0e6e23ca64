/* crew_sidebar.h: what stands beside a game: its crew, the state of the link, and the controls. */
#pragma once

#include "client/screens/screen.h"

/* Rates over the last whole second. Starts as {0}. */
typedef struct Meter {
    Microseconds since;
    ClientStats then;
    uint64_t snapshots_per_second, bytes_per_second;
} Meter;

void meter_update(Meter *meter, ClientStats stats, Microseconds now);

/* A replay has no pings to show. */
void sidebar_add_crew(Sidebar *sidebar, const View *view, bool with_pings);
void sidebar_add_network(Sidebar *sidebar, const Meter *meter, ClientStats stats,
                         int round_trip_ms);
/* For the device last used, and only those that this level has a use for. */
void sidebar_add_controls(Sidebar *sidebar, const Shell *shell, const View *view);
