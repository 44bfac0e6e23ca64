/* pack_zip.h: a pack as the bytes of a zip archive. */
#pragma once

#include "server/content/pack.h"
#include "shared/json/report.h"

/* Each returns false after reporting an error in `path`, which only the first one opens. */

/* free() the archive's data. */
bool pack_zip_read(const char *path, Bytes *archive, Report *report);
/* Adds the archive's JSON and PNG files to `pack`, and passes over the rest. */
bool pack_zip_decode(Pack *pack, const char *path, Bytes archive, Report *report);
/* The same files always give the same bytes. free() the archive's data. */
bool pack_zip_encode(const Pack *pack, const char *path, Bytes *archive, Report *report);
