/* timeline_items.h: what a timeline shows of a level: each command, each enemy of a wave, and
 * all that a Repeat or a Random holds. */
#pragma once

#include "tools/editor/model/level_json.h"

/* For an entry whose type is not known. */
#define COMMAND_UNKNOWN COMMAND_KIND_COUNT

/* Its pointers last until the level changes. */
typedef struct TimelineItem {
    cJSON *level_entry;
    int entry_number;
    cJSON *json;     /* the entry, or an enemy or a command within it */
    cJSON *position; /* NULL unless it has a place on the field */
    CommandKind kind;
    const char *name; /* of its enemy or power-up; else "" */
    Point at;
    int count; /* of its group */
    double interval;
    Formation formation;
    bool is_in_wave;
    bool is_copy;    /* in a later round of a Repeat */
    bool is_skipped; /* in a choice that the dry run does not take */
    double seconds;  /* on the timeline's clock */

    /* These two are filled in by axis_lay_out(). */
    double played;      /* seconds of play before it, which waits add to */
    double wait_length; /* seconds for which it stops the clock */
} TimelineItem;

/* In the order in which they run. */
GArray *timeline_items_list(const cJSON *level);
bool timeline_item_is_wait(const TimelineItem *item);
/* What a click on it selects: its command, or its whole wave. */
cJSON *timeline_item_selectable(const TimelineItem *item);
/* Seconds from the item to this enemy of its group, counted from 0. */
double timeline_item_delay(const TimelineItem *item, int enemy);

#define FOR_EACH_TIMELINE_ITEM(item, items)                                                  \
    for (TimelineItem *item##_first = (TimelineItem *)(items)->data, *(item) = item##_first; \
         (item) != NULL && (item) < item##_first + (items)->len; (item)++)

CommandKind command_kind_of(const cJSON *command);
