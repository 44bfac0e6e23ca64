/* named_file.h: reads a file that a level or a campaign names, in its own folder or below it. */
#pragma once

#include "server/content/pack.h"
#include "shared/json/value.h"

/* Where the files of one level or campaign come from. {0} is the disk. */
typedef struct FileSource {
    Pack *pack;         /* in place of the disk; or NULL */
    Pack *unsaved;      /* ahead of the disk, which has the rest; or NULL */
    Pack *copies;       /* gets each file that is read; or NULL */
    size_t root_length; /* of what each path has ahead of its name in those three */
    size_t cost_bytes;  /* of what has been read, decoded and compiled so far */
} FileSource;

typedef struct NamedFile {
    char *path;     /* in a pack, as if that were a folder */
    Bytes contents; /* followed by a NUL; no data after an error */
} NamedFile;

/* `name` is a text. Reports why, if it cannot be read. */
NamedFile named_file_read(FileSource *source, const Value *name, Report *report);
void named_file_free(NamedFile *file);

/*
 * True if `name` is, or would be, in the folder of the file `owner` or below it. Links are
 * followed, so that a level cannot show players any other file on the host.
 */
bool named_file_is_inside(const char *owner, const char *name);
/* The length of a path's folder, with its last slash. */
size_t path_folder_length(const char *path);
