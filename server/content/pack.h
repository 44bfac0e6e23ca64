/* pack.h: the files of a pack, in memory. Nothing of a pack is ever unpacked onto the disk. */
#pragma once

#include "shared/bytes.h"
#include "shared/memory.h"

#include <stdbool.h>

#define PACK_SUFFIX ".zip"

enum { PACK_BYTES_MAX = 16 << 20, PACK_UNPACKED_BYTES_MAX = 32 << 20, PACK_FILES_MAX = 1000 };

typedef struct PackFile {
    const char *name; /* with "/" between its parts, none of which is "." or ".." */
    const char *key;  /* the name without its letter case and Unicode form */
    Bytes contents;   /* followed by a NUL */
    bool is_used;
} PackFile;

/* Starts as {0}. */
typedef struct Pack {
    PackFile *files;
    uint32_t count;
    size_t bytes;
    Arena arena;
} Pack;

/* True if the name ends in PACK_SUFFIX. */
bool pack_has_suffix(const char *path);
/* False for a path that is absolute, or that climbs out of the folder where it starts. */
bool pack_path_stays_inside(const char *path);

/* Why a new file of this name and size cannot be added, or NULL. */
const char *pack_add_problem(Pack *pack, const char *path, uint64_t size);
/* Copies both. Returns why it could not, or NULL. The same file again changes nothing. */
const char *pack_add(Pack *pack, const char *path, Bytes contents);
/* As Windows and macOS would find it: in any letter case and Unicode form. NULL if it is absent. */
PackFile *pack_find(Pack *pack, const char *path);
/* Marks the file as used, and gives a copy of its contents. free() the data. */
Bytes pack_file_use(PackFile *file);
void pack_free(Pack *pack);
