#include "tools/editor/model/time_axis.h"

#include <math.h>

void axis_lay_out(GArray *items, const GArray *waits)
{
    double waited = 0;
    guint next = 0;

    FOR_EACH_TIMELINE_ITEM (item, items) {
        bool is_wait = timeline_item_is_wait(item) && next < waits->len;
        item->played = item->seconds + waited;
        item->wait_length = is_wait ? g_array_index(waits, double, next++) : 0;
        waited += item->wait_length;
    }
}

GArray *axis_create(const GArray *items, GHashTable *without)
{
    GArray *axis = g_array_new(FALSE, FALSE, sizeof(WaitSpan));
    double waited = 0;

    FOR_EACH_TIMELINE_ITEM (item, items) {
        if (item->wait_length > 0 &&
            (without == NULL || !g_hash_table_contains(without, item->json))) {
            WaitSpan span = {item->seconds, item->seconds + waited, item->wait_length};
            g_array_append_val(axis, span);
            waited += item->wait_length;
        }
    }
    return axis;
}

/* The last span whose member at `offset` is below `limit`, or NULL. */
static const WaitSpan *last_before(const GArray *axis, size_t offset, double limit)
{
    guint low = 0;

    for (guint high = axis->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (G_STRUCT_MEMBER(double, &g_array_index(axis, WaitSpan, middle), offset) < limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low == 0 ? NULL : &g_array_index(axis, WaitSpan, low - 1);
}

double axis_clock(const GArray *axis, double played)
{
    const WaitSpan *span = last_before(axis, offsetof(WaitSpan, played), played);
    return span == NULL ? played : span->clock + fmax(played - span->played - span->seconds, 0);
}

double axis_played(const GArray *axis, double clock)
{
    const WaitSpan *span = last_before(axis, offsetof(WaitSpan, clock), clock);
    return span == NULL ? clock : span->played + span->seconds + clock - span->clock;
}
