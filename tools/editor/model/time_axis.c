#include "tools/editor/model/time_axis.h"

#include <math.h>

void axis_lay_out(GArray *pieces, const GArray *waits)
{
    double stalled = 0;
    guint next = 0;

    FOR_EACH_TIMELINE_ITEM(piece, pieces)
    {
        bool stalls = timeline_item_is_wait(piece) && next < waits->len;
        piece->played = piece->seconds + stalled;
        piece->stall = stalls ? g_array_index(waits, double, next++) : 0;
        stalled += piece->stall;
    }
}

GArray *axis_create(const GArray *pieces, GHashTable *without)
{
    GArray *axis = g_array_new(FALSE, FALSE, sizeof(Stall));
    double stalled = 0;

    FOR_EACH_TIMELINE_ITEM(piece, pieces)
    {
        if (piece->stall > 0 &&
            (without == NULL || !g_hash_table_contains(without, piece->level_entry))) {
            Stall stall = {piece->seconds, piece->seconds + stalled, piece->stall};
            g_array_append_val(axis, stall);
            stalled += piece->stall;
        }
    }
    return axis;
}

double axis_clock(const GArray *axis, double played)
{
    for (guint i = axis->len; i-- > 0;) {
        const Stall *stall = &g_array_index(axis, Stall, i);
        if (stall->played <= played) {
            return stall->clock + fmax(played - stall->played - stall->seconds, 0);
        }
    }
    return played;
}

double axis_played(const GArray *axis, double clock)
{
    for (guint i = axis->len; i-- > 0;) {
        const Stall *stall = &g_array_index(axis, Stall, i);
        if (stall->clock < clock) {
            return stall->played + stall->seconds + clock - stall->clock;
        }
    }
    return clock;
}
