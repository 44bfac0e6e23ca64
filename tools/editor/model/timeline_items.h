/* timeline_items.h: what a timeline shows of a level: each command, and each enemy of a wave. */
#pragma once

#include "tools/editor/model/level_json.h"

/* For an entry whose type is not known. */
#define COMMAND_UNKNOWN COMMAND_KIND_COUNT

/* Its pointers last until the level changes. */
typedef struct TimelineItem {
    cJSON *level_entry;
    int entry_number;
    cJSON *json;     /* the entry, or one enemy of it */
    cJSON *position; /* NULL unless it has a place on the field */
    CommandKind kind;
    const char *name; /* of its enemy or power-up; else "" */
    Point at;
    int count; /* of its group */
    double interval;
    double seconds; /* on the timeline's clock */

    /* These two are filled in by axis_lay_out(). */
    double played;      /* seconds of play before it, which waits add to */
    double wait_length; /* seconds for which it stops the clock */
} TimelineItem;

/* In the order in which they run. */
GArray *timeline_items_list(const cJSON *level);
bool timeline_item_is_wait(const TimelineItem *item);

#define FOR_EACH_TIMELINE_ITEM(item, items)                                                  \
    for (TimelineItem *item##_first = (TimelineItem *)(items)->data, *(item) = item##_first; \
         (item) != NULL && (item) < item##_first + (items)->len; (item)++)

CommandKind command_kind_of(const cJSON *command);
