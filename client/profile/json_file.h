/* json_file.h: a small JSON file that several windows, and the player's editor, may all change. */
#pragma once

#include "client/session/address.h"
#include "shared/json/value.h"

#include <cJSON.h>

typedef enum SyncOutcome {
    SYNC_DONE,
    SYNC_BUSY,       /* another window is saving: try again soon */
    SYNC_DAMAGED,    /* or unreadable. It is never written over. */
    SYNC_UNWRITABLE, /* what it holds has been read */
} SyncOutcome;

typedef struct JsonFile {
    const char *path;
    const Shape *shape;
    void *context;
    /* Takes what the file holds, and reports what its shape cannot. `root` is NULL if it is
     * missing. */
    void (*read)(void *context, const Value *root, Report *report);
    /* Changes the file's own object, so that comments stay. NULL only reads. */
    void (*write)(void *context, cJSON *object);
} JsonFile;

/* Reads and then writes, with no other window between. Never waits. A failure fills in `problem`.
 */
SyncOutcome json_file_sync(const JsonFile *file, char problem[static SENTENCE_BYTES]);
/* Whatever the file holds. On false, errno is the cause. */
bool json_file_replace(const char *path, const cJSON *object);
/* Takes over `member`. One of that name keeps its place. */
void json_file_set(cJSON *object, const char *key, cJSON *member);
