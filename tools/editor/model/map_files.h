/* map_files.h: the PNGs of a document's maps, on disk beside its file. */
#pragma once

#include "tools/editor/model/level_file.h"

/* Release it with g_free(). */
char *map_files_path(const LevelFile *file, const char *name);
/*
 * The map as painted, or else as on disk, which is then noted as seen. NULL if there is no such
 * file in the level's folder. Release it with g_bytes_unref().
 */
GBytes *map_files_read(LevelFile *file, const Document *document, const char *name);
/* Makes every map a painting, so that a save to another file takes them along. */
void map_files_take_along(LevelFile *file, LevelFile *other, Document *document);
/* Forgets each painting that the disk has too, so that another program's changes show again. */
void map_files_drop_saved(const LevelFile *file, Document *document);

/* The names of the level's maps that are painted. They last until the document changes. */
GPtrArray *map_files_unsaved(const Document *document);
/* The first of those whose file has changed since it was seen, or NULL. */
const char *map_files_find_changed(const LevelFile *file, const Document *document);
/* Lets the next save replace it. */
void map_files_overrule(LevelFile *file, const char *name);
/* For level_file_save(), and like it. */
char *map_files_save(LevelFile *file, const Document *document);

/* A checksum, or NULL if no file has been seen. */
const char *map_files_seen(const LevelFile *file, const char *name);
void map_files_set_seen(LevelFile *file, const char *name, const char *checksum);
