/*
 * edits.h: what an author does to entries. Each is one step of history. A list that was in time
 * order stays so; any other keeps the order that its author gave it.
 */
#pragma once

#include "tools/editor/model/document.h"

/* Those that give a bool say whether they changed anything. */

/* The selection, paths included. It stops where its first or last entry meets the time's limit. */
bool edit_move(Document *document, double seconds, int pixels_down);
bool edit_delete(Document *document);

/* The selection as a level of its own. Release it with g_free(). */
char *edit_copy(const Document *document);
/*
 * Adds and selects the entries of a level, or one bare entry, with the first at `seconds`. NULL,
 * or why it did not.
 */
const char *edit_paste(Document *document, const char *text, double seconds);

/* A point of an item's path, in the order of timeline_items_list(). */
typedef struct Waypoint {
    guint item;
    int index; /* 0 is its position, and 1 the first of its path */
} Waypoint;

bool edit_move_waypoint(Document *document, Waypoint waypoint, Point to);
/* Those from `waypoint` on move up by one. A path takes the place of a pattern. */
bool edit_add_waypoint(Document *document, Waypoint waypoint, Point at);
bool edit_remove_waypoint(Document *document, Waypoint waypoint);

/* For edits made elsewhere: document_begin() and document_commit(), with the lists kept in order.
 */
typedef struct Edit {
    Document *document;
    bool commands_in_order, waves_in_order;
} Edit;

Edit edit_begin(Document *document);
bool edit_commit(Edit edit);
/* Turns a bare list of commands into an object, which can hold more. */
void edit_make_object(Edit edit);
/* A new setting belongs with the others, not beneath a thousand commands. */
void edit_move_timeline_last(Edit edit);
