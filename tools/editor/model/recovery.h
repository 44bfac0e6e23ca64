/*
 * recovery.h: a copy of unsaved work on disk, which the next editor to open that level takes over
 * after a crash. An editor holds a lock on its copy, so that another leaves it alone.
 */
#pragma once

#include "tools/editor/model/drafts.h"
#include "tools/editor/model/level_file.h"

typedef struct Recovery Recovery;

/* The folder is made when first needed. With NULL, nothing is kept or found. */
Recovery *recovery_create(const char *folder);
/* Leaves any copy on disk, as a crash does. */
void recovery_destroy(Recovery *recovery);

/* Brings the copy up to date, and removes it once all is saved. False if it cannot be written. */
bool recovery_keep(Recovery *recovery, const LevelFile *file, const Document *document,
                   const GPtrArray *drafts, GError **error);
void recovery_discard(Recovery *recovery);
/*
 * For a file that has just been opened: puts a copy that was left behind in the document's place,
 * as a step that can be undone, and adds its drafts. False if there is none.
 */
bool recovery_restore(Recovery *recovery, LevelFile *file, Document *document, GPtrArray *drafts);
