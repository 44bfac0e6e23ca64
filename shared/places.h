/* places.h: where files are, whatever the working directory. Release each result with free(). */
#pragma once

#include <stdbool.h>

/* share/crownfire/levels beside the program's own folder, in a build tree as in an installation. */
char *places_shipped_levels(void);
/* `name` in the program's own folder. */
char *places_beside_program(const char *name);
/* The user's XDG data folder for Crownfire, which may not exist yet. NULL without a home. */
char *places_data(void);
/* "folder/name". */
char *places_join(const char *folder, const char *name);

/* With any parents that are missing. False, with errno set, unless the folder is there after. */
bool places_make_folder(const char *path);
