/* pack_make.h: packs a saved level or campaign, with every file that it names. */
#pragma once

#include "server/content/catalogue.h"
#include "shared/bytes.h"

/* Both report the level's problems, and return false, having made nothing, if one is an error. */

/* free() the archive's data. */
bool pack_make(const Catalogue *catalogue, const char *level_path, Bytes *archive, Report *report);
bool pack_write(const Catalogue *catalogue, const char *level_path, const char *zip_path,
                Report *report);
