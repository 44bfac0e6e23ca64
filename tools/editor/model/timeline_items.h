/* timeline_items.h: what a timeline shows of a level: each command, and each enemy of a wave. */
#pragma once

#include "tools/editor/model/level_json.h"

/* For a record whose type is not known. */
#define COMMAND_UNKNOWN COMMAND_KIND_COUNT

/* Its pointers last until the level changes. */
typedef struct TimelineItem {
    cJSON *level_entry;
    int entry_number;
    cJSON *json;     /* the record, or one enemy of it */
    cJSON *position; /* NULL unless it has a place on the field */
    CommandKind kind;
    const char *name; /* of its enemy or power-up; else "" */
    Point at;
    int count; /* of its group */
    double interval;
    double seconds; /* on the timeline's clock */

    /* These two are filled in by axis_lay_out(). */
    double played; /* seconds of play before it, which waits add to */
    double stall;  /* seconds for which it stops the clock */
} TimelineItem;

/* In the order in which they run. */
GArray *timeline_items_list(const cJSON *level);
bool timeline_item_is_wait(const TimelineItem *piece);

#define FOR_EACH_TIMELINE_ITEM(piece, pieces)                                                    \
    for (TimelineItem *piece##_first = (TimelineItem *)(pieces)->data, *(piece) = piece##_first; \
         (piece) != NULL && (piece) < piece##_first + (pieces)->len; (piece)++)

CommandKind command_kind_of(const cJSON *command);
