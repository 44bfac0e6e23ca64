/* level_file.h: a document's file: what was last read or written, and its state on disk. */
#pragma once

#include "tools/editor/model/document.h"

/* Starts as {0}: no file. */
typedef struct LevelFile {
    char *path;
    char *seen;       /* a checksum of the bytes last read or written; NULL if there were none */
    char *saved_text; /* the document's at that time */
    GHashTable *maps_seen; /* see map_files.h; may be NULL */
} LevelFile;

typedef enum DiskState {
    DISK_SAME, /* as last seen */
    DISK_MISSING,
    DISK_CHANGED,
    DISK_BROKEN, /* unreadable, or not JSON that could be a level */
} DiskState;

typedef struct DiskFile {
    DiskState state;
    cJSON *level;  /* if changed */
    char *problem; /* if broken: its place and cause */
    char *checksum;
} DiskFile;

/* A file that is missing or broken gives an empty level. */
Document *level_file_open(LevelFile *file, const char *path);
void level_file_free(LevelFile *file);
/* Its path, or a stand-in if the level has no file yet. */
const char *level_file_path(const LevelFile *file);
bool level_file_is_saved(const LevelFile *file, const Document *document);

DiskFile level_file_look(const LevelFile *file);
void disk_free(DiskFile *disk);
/* Puts a changed file in the document's place, as a step that can be undone. */
void level_file_reload(LevelFile *file, DiskFile *disk, Document *document);
/* Lets the next save replace a changed file. It does nothing for a broken one. */
void level_file_overrule(LevelFile *file, const DiskFile *disk);

/*
 * The painted maps and then the level, each atomically, whatever the level's problems, but never
 * over a broken file or a change that has not been overruled. NULL, or why it did not; release that
 * with g_free().
 */
char *level_file_save(LevelFile *file, Document *document);
/* Likewise, but any file. It takes the old one's place behind any link, and its permissions. */
char *level_file_write(const char *path, GBytes *contents);
