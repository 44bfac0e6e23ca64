#include "client/profile/profile.h"

#include "shared/places.h"
#include "shared/printable.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SYNC_EVERY_US = 500000, CLOSE_RETRY_MS = 10, CLOSE_RETRIES = 200 };

static SyncOutcome sync_bests(Profile *profile, ProfileFile *file)
{
    bool saves = memcmp(&profile->bests, &profile->synced_bests, sizeof(Bests)) != 0;
    SyncOutcome outcome = bests_sync(file->path, &profile->bests, saves, file->problem);

    if (outcome == SYNC_DONE) {
        profile->synced_bests = profile->bests;
    }
    return outcome;
}

static void sync_part(Profile *profile, ProfilePart part)
{
    ProfileFile *file = &profile->files[part];
    SyncOutcome before = file->outcome;

    if (file->path == NULL) {
        return;
    }
    file->outcome = part == PROFILE_BESTS ? sync_bests(profile, file)
                                          : settings_sync(file->path, profile->settings,
                                                          &profile->synced_settings, file->problem);
    if (file->outcome != before && file->outcome != SYNC_DONE && file->outcome != SYNC_BUSY) {
        (void)fprintf(stderr, "crownfire: %s\n", make_printable(file->problem));
    }
}

void profile_open(Profile *profile, Settings *settings, const char *folder, Microseconds now)
{
    *profile = (Profile){.settings = settings, .synced_at = now};
    *settings = settings_defaults();
    if (folder != NULL) {
        ProfileFile *file = &profile->files[PROFILE_SETTINGS];
        file->path = places_join(folder, "settings.json");
        file->outcome =
            settings_read(file->path, settings, file->problem) ? SYNC_DONE : SYNC_DAMAGED;
        file = &profile->files[PROFILE_BESTS];
        file->path = places_join(folder, "bests.json");
        file->outcome = sync_bests(profile, file);
    }
    profile->synced_settings = *settings;
}

void profile_close(Profile *profile)
{
    for (ProfilePart part = 0; part < PROFILE_PART_COUNT; part++) {
        sync_part(profile, part);
        for (int i = 0; i < CLOSE_RETRIES && profile->files[part].outcome == SYNC_BUSY; i++) {
            clock_sleep_ms(CLOSE_RETRY_MS);
            sync_part(profile, part);
        }
        free(profile->files[part].path);
    }
}

void profile_update(Profile *profile, Microseconds now)
{
    if (now - profile->synced_at >= SYNC_EVERY_US) {
        profile->synced_at = now;
        profile_sync(profile);
    }
}

void profile_sync(Profile *profile)
{
    for (ProfilePart part = 0; part < PROFILE_PART_COUNT; part++) {
        sync_part(profile, part);
    }
}

void profile_set_aside(Profile *profile, ProfilePart part, char sentence[static SENTENCE_BYTES])
{
    const char *path = profile->files[part].path;
    char aside[PATH_MAX];
    int number = 0;

    do {
        (void)snprintf(aside, sizeof aside, "%s.damaged-%d", path, ++number);
    } while (path_exists(aside));
    if (rename(path, aside) == 0) {
        (void)snprintf(sentence, SENTENCE_BYTES, "The damaged file is now %.400s.", aside);
    } else {
        (void)snprintf(sentence, SENTENCE_BYTES, "Cannot move %.400s: %s.", path, strerror(errno));
    }
    sync_part(profile, part);
}
