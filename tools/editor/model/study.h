/* study.h: what the loader and the simulation make of a document's text. Any thread may make one.
 */
#pragma once

#include "server/content/level.h"
#include "tools/authoring/outline.h"
#include "tools/editor/model/pieces.h"
#include "tools/editor/model/projector.h"

typedef struct Study {
    char *text;
    Report report; /* all that `crownfire-tool check` would say */
    Level *level;  /* never NULL: the parts that have errors are left out of it */
    Outline outline;
    GArray *waits; /* for axis_lay_out() */
    Projector *projector;
} Study;

/* `path` need not exist: it names the level, and its folder has the maps. */
Study *study_create(const Catalogue *catalogue, const char *path, const char *text);
/* Accepts NULL. */
void study_destroy(Study *study);

/* The course on which the piece's first enemy or power-up sets out; NULL if it never did. */
const Motion *study_first_motion(const Study *study, const Piece *piece);

/* NULL for a piece that has none. */
const Sprite *study_sprite(const Study *study, const Piece *piece);
