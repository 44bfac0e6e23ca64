/* filesystem.c: folders, links and locked files. Without a callback, libuv needs no loop. */
#include "client/platform/platform.h"
#include "shared/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <uv.h>

/* Releases the request. A failure gives -1, and sets errno. */
static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    if (result < 0) {
        errno = -result;
        return -1;
    }
    return result;
}

bool path_exists(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_access(NULL, &request, path, F_OK, NULL)) == 0;
}

bool path_link_folder(const char *link, const char *target)
{
    uv_fs_t request;
    int result = uv_fs_symlink(NULL, &request, target, link, UV_FS_SYMLINK_DIR, NULL);
    return finish(&request, result) == 0;
}

FolderListing folder_list(const char *path)
{
    uv_fs_t request;
    uv_dirent_t entry;
    FolderListing listing = {0};
    int count = uv_fs_scandir(NULL, &request, path, 0, NULL);

    if (count > 0) {
        listing.names = (char **)allocate((size_t)count, sizeof *listing.names);
        while (uv_fs_scandir_next(&request, &entry) == 0) {
            size_t size = strlen(entry.name) + 1;
            if (entry.name[0] != '.') {
                listing.names[listing.count++] = memcpy(allocate(size, 1), entry.name, size);
            }
        }
    }
    uv_fs_req_cleanup(&request);
    return listing;
}

void folder_listing_free(FolderListing *listing)
{
    for (int i = 0; i < listing->count; i++) {
        free(listing->names[i]);
    }
    free((void *)listing->names);
    *listing = (FolderListing){0};
}

LockOutcome locked_file_open(LockedFile *file, const char *path)
{
    uv_fs_t request;

    file->descriptor = finish(
        &request, uv_fs_open(NULL, &request, path, UV_FS_O_RDWR | UV_FS_O_CREAT, 0600, NULL));
    if (file->descriptor < 0) {
        return LOCK_FAILED;
    }
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) == 0) {
        return LOCK_ACQUIRED;
    }
    int cause = errno;
    locked_file_close(*file);
    errno = cause;
    return cause == EWOULDBLOCK ? LOCK_BUSY : LOCK_FAILED;
}

LockOutcome locked_file_open_beside(LockedFile *file, const char *path)
{
    char lock_path[PATH_MAX];

    (void)snprintf(lock_path, sizeof lock_path, "%s.lock", path);
    return locked_file_open(file, lock_path);
}

void locked_file_close(LockedFile file)
{
    uv_fs_t request;
    (void)finish(&request, uv_fs_close(NULL, &request, file.descriptor, NULL));
}

int locked_file_read(LockedFile file, char *buffer, size_t size)
{
    uv_fs_t request;
    uv_buf_t space = uv_buf_init(buffer, (unsigned)size);
    return finish(&request, uv_fs_read(NULL, &request, file.descriptor, &space, 1, 0, NULL));
}

/* libuv reports a write that fails part of the way as a short one; the next gives the cause. */
static bool write_all(int descriptor, Bytes contents)
{
    uv_fs_t request;

    for (size_t done = 0; done < contents.size;) {
        uv_buf_t rest = uv_buf_init((char *)contents.data + done, (unsigned)(contents.size - done));
        int size = finish(&request,
                          uv_fs_write(NULL, &request, descriptor, &rest, 1, (int64_t)done, NULL));
        if (size <= 0) {
            return false;
        }
        done += (size_t)size;
    }
    return finish(&request, uv_fs_fsync(NULL, &request, descriptor, NULL)) == 0;
}

bool locked_file_fill(LockedFile file, Bytes contents)
{
    uv_fs_t request;

    if (write_all(file.descriptor, contents)) {
        return true;
    }
    int cause = errno;
    (void)finish(&request, uv_fs_ftruncate(NULL, &request, file.descriptor, 0, NULL));
    errno = cause;
    return false;
}
