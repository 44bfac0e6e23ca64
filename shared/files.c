#include "shared/files.h"

#include "shared/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0, or the cause. */
static int read_stream(FILE *file, size_t size_max, Bytes *contents)
{
    struct stat status;

    if (fstat(fileno(file), &status) != 0) {
        return errno;
    }
    if ((uintmax_t)status.st_size > size_max) {
        return EFBIG;
    }
    uint8_t *data = allocate((size_t)status.st_size + 1, 1);
    size_t size = fread(data, 1, (size_t)status.st_size, file);
    if (ferror(file)) {
        int cause = errno;
        free(data);
        return cause;
    }
    *contents = (Bytes){data, size};
    return 0;
}

bool file_read(const char *path, size_t size_max, Bytes *contents)
{
    FILE *file = fopen(path, "rb");

    *contents = (Bytes){0};
    if (file == NULL) {
        return false;
    }
    int cause = read_stream(file, size_max, contents);
    (void)fclose(file);
    errno = cause;
    return contents->data != NULL;
}

static bool write_all(int file, Bytes contents)
{
    for (size_t done = 0; done < contents.size;) {
        ssize_t size = write(file, contents.data + done, contents.size - done);
        if (size < 0) {
            return false;
        }
        done += (size_t)size;
    }
    return true;
}

bool file_write(const char *path, Bytes contents)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) {
        return false;
    }
    bool written = write_all(file, contents);
    int cause = errno;
    (void)close(file);
    errno = cause;
    return written;
}

bool file_replace(const char *path, Bytes contents)
{
    char draft[PATH_MAX];

    (void)snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    if (file < 0) {
        return false;
    }
    bool replaced = write_all(file, contents) && fsync(file) == 0 && rename(draft, path) == 0;
    int cause = errno;
    if (!replaced) {
        (void)unlink(draft);
    }
    (void)close(file);
    errno = cause;
    return replaced;
}
