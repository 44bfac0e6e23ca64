/* pack_manifest.h: the file that gives a pack's version, and says which of its files it plays. */
#pragma once

#include "server/content/named_file.h"

/*
 * The level or campaign that the source's pack plays, whose own path is `path`. An archive that was
 * zipped by hand has no manifest, and plays its topmost level or campaign.
 */
NamedFile pack_manifest_read_main(FileSource *source, const char *path, Report *report);
/* Returns why it could not be added, or NULL. */
const char *pack_manifest_add(Pack *pack, const char *main_name);
