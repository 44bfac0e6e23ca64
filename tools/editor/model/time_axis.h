/*
 * time_axis.h: two kinds of time. Timestamps are on a clock that waits stop; the timeline is drawn
 * in played time, in which a wait has a length. An axis is an array of WaitSpan, in order.
 */
#pragma once

#include "tools/editor/model/timeline_items.h"

typedef struct WaitSpan {
    double clock, played; /* when it begins */
    double seconds;
} WaitSpan;

/* Gives each item its played time. `waits` has a length in seconds for each wait, in order. */
void axis_lay_out(GArray *items, const GArray *waits);
/* Leaves out the waits among `without`, a set of entries, which may be NULL. */
GArray *axis_create(const GArray *items, GHashTable *without);

double axis_clock(const GArray *axis, double played);
/* The first moment at which the clock shows this. */
double axis_played(const GArray *axis, double clock);
