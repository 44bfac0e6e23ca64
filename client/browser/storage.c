/* storage.c: the client's files, all of them texts, kept in the browser's storage by their paths.
 */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "shared/files.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A page locks one file: its key. */
static char locked_path[PATH_MAX];

char *places_join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = allocate(size, 1);

    (void)snprintf(path, size, "%s/%s", folder, name);
    return path;
}

bool places_make_folder(const char *path)
{
    (void)path;
    return true;
}

bool file_read(const char *path, size_t size_max, Bytes *contents)
{
    char *text = page_storage_read(path);

    *contents = (Bytes){0};
    if (text == NULL || strlen(text) > size_max) {
        errno = text == NULL ? ENOENT : EFBIG;
        free(text);
        return false;
    }
    *contents = (Bytes){(const uint8_t *)text, strlen(text)};
    return true;
}

bool file_replace(const char *path, Bytes contents)
{
    errno = ENOSPC;
    return page_storage_write(path, contents.data, contents.size);
}

LockOutcome locked_file_open(LockedFile *file, const char *path)
{
    *file = (LockedFile){0};
    COPY_TEXT(locked_path, path);
    return page_storage_lock(path) ? LOCK_ACQUIRED : LOCK_BUSY;
}

/* A tab reads and replaces a text in one go, and keeps its one lock for its key. */
LockOutcome locked_file_open_beside(LockedFile *file, const char *path)
{
    (void)path;
    *file = (LockedFile){0};
    return LOCK_ACQUIRED;
}

/* Only for waiting on such a lock, which is never busy. A page cannot sleep. */
void clock_sleep_ms(unsigned ms)
{
    (void)ms;
}

/* The lock lasts until the tab closes, or takes another. */
void locked_file_close(LockedFile file)
{
    (void)file;
}

int locked_file_read(LockedFile file, char *buffer, size_t size)
{
    char *text = page_storage_read(locked_path);
    size_t length = text != NULL ? strnlen(text, size) : 0;

    (void)file;
    if (text != NULL) {
        memcpy(buffer, text, length);
    }
    free(text);
    return (int)length;
}

bool locked_file_fill(LockedFile file, Bytes contents)
{
    (void)file;
    return file_replace(locked_path, contents);
}
