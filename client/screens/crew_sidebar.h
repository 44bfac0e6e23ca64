/* crew_sidebar.h: the sidebar in a game: its crew, the network readout, and the controls. */
#pragma once

#include "client/screens/screen.h"

/* Rates over the last whole second. Starts as {0}. */
typedef struct NetworkRates {
    Microseconds since;
    ClientStats then;
    uint64_t snapshots_per_second, bytes_per_second;
} NetworkRates;

void network_rates_update(NetworkRates *rates, ClientStats stats, Microseconds now);

/* A replay has no pings to show. */
void sidebar_add_crew(Sidebar *sidebar, const View *view, bool with_pings);
void sidebar_add_network(Sidebar *sidebar, const NetworkRates *rates, ClientStats stats,
                         int round_trip_ms);
/* For the device last used, and only those that this level has a use for. */
void sidebar_add_controls(Sidebar *sidebar, const Shell *shell, const View *view);
