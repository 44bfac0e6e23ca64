#include "server/content/pack.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define SEPARATORS "/\\" /* PowerShell writes the second */

bool pack_has_suffix(const char *path)
{
    return fnmatch("*" PACK_SUFFIX, path, FNM_CASEFOLD) == 0;
}

/* The path in the form of PackFile's `name`, or NULL if it leads outside. free() it. */
static char *plain_name(const char *path)
{
    if (strspn(path, SEPARATORS) != 0) {
        return NULL;
    }
    char *name = allocate(strlen(path) + 2, 1);
    size_t end = 0;

    for (const char *part = path; *part != '\0'; part += strspn(part, SEPARATORS)) {
        size_t length = strcspn(part, SEPARATORS);
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            if (end == 0) {
                free(name);
                return NULL;
            }
            const char *slash = memrchr(name, '/', end - 1);
            end = slash == NULL ? 0 : (size_t)(slash + 1 - name);
        } else if (length != 1 || part[0] != '.') {
            memcpy(name + end, part, length);
            end += length;
            name[end++] = '/';
        }
        part += length;
    }
    name[end == 0 ? 0 : end - 1] = '\0';
    return name;
}

bool pack_path_stays_inside(const char *path)
{
    char *name = plain_name(path);
    bool stays = name != NULL;

    free(name);
    return stays;
}

/* NULL for NULL, or if it is not UTF-8. free() it. */
static char *key_of(const char *name)
{
    return name == NULL ? NULL : (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
}

PackFile *pack_find(Pack *pack, const char *path)
{
    char *name = plain_name(path);
    char *key = key_of(name);
    PackFile *found = NULL;

    for (uint32_t i = 0; key != NULL && found == NULL && i < pack->count; i++) {
        found = strcmp(pack->files[i].key, key) == 0 ? &pack->files[i] : NULL;
    }
    free(key);
    free(name);
    return found;
}

const char *pack_add_problem(Pack *pack, const char *path, uint64_t size)
{
    if (pack_find(pack, path) != NULL) {
        return "another file in the pack has this name, in the same letter case or another";
    }
    if (pack->count == PACK_FILES_MAX) {
        return "the pack is over the limit of 1000 files";
    }
    return size > PACK_UNPACKED_BYTES_MAX - pack->bytes
               ? "the pack is over the limit of 32 MiB unpacked"
               : NULL;
}

static void append(Pack *pack, const char *name, const char *key, Bytes contents)
{
    uint8_t *copy =
        memcpy(arena_allocate(&pack->arena, contents.size + 1, 1), contents.data, contents.size);

    pack->files = reallocate(pack->files, pack->count + 1, sizeof *pack->files);
    pack->files[pack->count++] = (PackFile){.name = arena_copy_text(&pack->arena, name),
                                            .key = arena_copy_text(&pack->arena, key),
                                            .contents = {copy, contents.size}};
    pack->bytes += contents.size;
}

const char *pack_add(Pack *pack, const char *path, Bytes contents)
{
    const PackFile *same = pack_find(pack, path);
    if (same != NULL && same->contents.size == contents.size &&
        memcmp(same->contents.data, contents.data, contents.size) == 0) {
        return NULL;
    }
    char *name = plain_name(path);
    char *key = key_of(name);
    const char *problem = name == NULL  ? "the path leads out of the pack"
                          : key == NULL ? "the name is not UTF-8 text"
                                        : pack_add_problem(pack, path, contents.size);

    if (problem == NULL) {
        append(pack, name, key, contents);
    }
    free(key);
    free(name);
    return problem;
}

Bytes pack_file_use(PackFile *file)
{
    size_t size = file->contents.size;

    file->is_used = true;
    return (Bytes){memcpy(allocate(size + 1, 1), file->contents.data, size), size};
}

void pack_free(Pack *pack)
{
    free(pack->files);
    arena_free(&pack->arena);
    *pack = (Pack){0};
}
