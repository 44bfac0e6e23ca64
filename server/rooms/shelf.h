/* shelf.h: the repertoires in use, so that rooms with the same content share one. */
#pragma once

#include "server/content/content.h"
#include "server/journal/repertoire.h"

/* What a room plays. */
typedef struct Programme {
    Mode mode;
    char level[LEVEL_NAME_BYTES_MAX + 1]; /* one level again and again, or "" for the whole mode */
} Programme;

/* Starts as {0}. */
typedef struct Shelf {
    struct ShelfItem *items;
    size_t count;
} Shelf;

/* These two lend their result until the shelf is cleared. NULL if there is no such thing. */
Repertoire *shelf_find(Shelf *shelf, const Content *content, const Programme *programme);
Repertoire *shelf_read(Shelf *shelf, Bytes bytes);
/* Before the content that it was given goes. */
void shelf_clear(Shelf *shelf);

/* The capabilities that a client needs to play it. */
uint64_t repertoire_needs(const Repertoire *repertoire);
