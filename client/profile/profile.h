/* profile.h: a player's settings and bests, kept in step with their files and with other windows.
 */
#pragma once

#include "client/platform/platform.h"
#include "client/profile/bests_file.h"
#include "client/profile/settings.h"

typedef enum ProfilePart { PROFILE_SETTINGS, PROFILE_BESTS, PROFILE_PART_COUNT } ProfilePart;

typedef struct ProfileFile {
    char *path; /* NULL if nothing is kept */
    SyncOutcome outcome;
    char problem[SENTENCE_BYTES]; /* while it is damaged or unwritable */
} ProfileFile;

/* Whatever is changed in `settings` and `bests` is saved. */
typedef struct Profile {
    Settings *settings; /* borrowed */
    Settings synced_settings;
    Bests bests, synced_bests;
    ProfileFile files[PROFILE_PART_COUNT];
    Microseconds synced_at;
} Profile;

/* `folder` may be NULL. A damaged file leaves its part at the defaults. */
void profile_open(Profile *profile, Settings *settings, const char *folder, Microseconds now);
/* Saves what is still unsaved. */
void profile_close(Profile *profile);
/* Call it often. Twice a second it saves changes, and takes in those of other windows. */
void profile_update(Profile *profile, Microseconds now);
/* The same, at once. */
void profile_sync(Profile *profile);
/* Renames a damaged file, so that saving goes on. `sentence` tells how it went. */
void profile_set_aside(Profile *profile, ProfilePart part, char sentence[static SENTENCE_BYTES]);
