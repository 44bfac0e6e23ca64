/*
 * tree_edits.h: what an author does to the inspected line of an outline. Each is one step of
 * history, and leaves its result inspected. Each gives NULL, or why it did nothing.
 */
#pragma once

#include "server/content/catalogue.h"
#include "tools/editor/model/document.h"

/*
 * Takes `node`. It goes last in a branch, and after any other node. Two that would share one place,
 * such as a repeat's child, are put in a sequence.
 */
const char *tree_add(Document *document, cJSON *node);
/* Likewise, of a node as JSON. */
const char *tree_paste(Document *document, const char *text);
/* With all that it holds. An owner's first line is the whole definition. */
const char *tree_remove(Document *document);
/* Puts a new branch round the node. */
const char *tree_wrap(Document *document, NodeKind branch);
/* Puts a branch's children in its place, or a copy of a behaviour in the place of its name. */
const char *tree_unwrap(Document *document, const Catalogue *catalogue);

typedef enum TreePlace { TREE_BEFORE, TREE_AFTER, TREE_INTO } TreePlace;
/* `target` is another line of the same outline. */
const char *tree_move_to(Document *document, TreePlace place, cJSON *target);

/* Out goes after the branch that held it, and in goes last into the branch above it. */
typedef enum TreeStep { TREE_UP, TREE_DOWN, TREE_OUT, TREE_IN } TreeStep;
const char *tree_move(Document *document, TreeStep step);

/* A branch that takes over, for good, at half the health of the last such, and enters a phase. */
const char *tree_add_phase(Document *document);
/* A turret, on an enemy kind. */
const char *tree_add_part(Document *document);
