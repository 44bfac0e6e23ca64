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

double axis_clock(const GArray *axis, double played)
{
    for (guint i = axis->len; i-- > 0;) {
        const WaitSpan *span = &g_array_index(axis, WaitSpan, i);
        if (span->played <= played) {
            return span->clock + fmax(played - span->played - span->seconds, 0);
        }
    }
    return played;
}

double axis_played(const GArray *axis, double clock)
{
    for (guint i = axis->len; i-- > 0;) {
        const WaitSpan *span = &g_array_index(axis, WaitSpan, i);
        if (span->clock < clock) {
            return span->played + span->seconds + clock - span->clock;
        }
    }
    return clock;
}
