/* files.h: whole files in and out. On false, errno is the cause. */
#pragma once

#include "shared/bytes.h"

#include <stdbool.h>

/* free() the data, which is followed by a zero byte. A file over `size_max` is EFBIG. */
bool file_read(const char *path, size_t size_max, Bytes *contents);
/* In place, so `path` may also be a pipe or a device. */
bool file_write(const char *path, Bytes contents);
/* For its owner alone. A failure leaves the old file as it was. */
bool file_replace(const char *path, Bytes contents);
