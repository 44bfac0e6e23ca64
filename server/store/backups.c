#include "server/store/backups.h"

#include "server/store/data_folder.h"
#include "server/store/scores_db.h"
#include "shared/log.h"
#include "shared/places.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TIME_PATTERN "+([0-9])-+([0-9])-+([0-9])"
#define SCHEDULED_ENDING "-scheduled.db"

/* Their names hold the time, so the oldest comes first. */
typedef struct Listing {
    const char **paths;
    size_t count;
    Arena arena;
} Listing;

static Listing list(const char *folder, const char *pattern)
{
    char *backups = places_join(folder, BACKUPS_FOLDER);
    struct dirent **entries = NULL;
    int count = scandir(backups, &entries, NULL, alphasort);
    Listing listing = {0};

    listing.paths = arena_allocate(&listing.arena, count < 0 ? 0 : (size_t)count, sizeof(char *));
    for (int i = 0; i < count; i++) {
        if (fnmatch(pattern, entries[i]->d_name, FNM_EXTMATCH | FNM_PERIOD) == 0) {
            char *path = places_join(backups, entries[i]->d_name);
            listing.paths[listing.count++] = arena_copy_text(&listing.arena, path);
            free(path);
        }
        free(entries[i]);
    }
    free(entries);
    free(backups);
    return listing;
}

static Listing list_scheduled(const char *folder)
{
    return list(folder, "scores-" TIME_PATTERN SCHEDULED_ENDING);
}

static bool copy_to_file(Sql *scores_db, const char *path)
{
    Sql *copy = sql_for_sqlite(path, &scores_db_schema);
    uint64_t runs = 0;
    bool is_copied = sql_connect(copy) == SQL_CONNECTED && scores_db_copy(scores_db, copy, &runs) &&
                     sql_sqlite_merge_wal(copy);

    if (!is_copied) {
        log_line(LOG_ERROR, "cannot write %s: %s", path, sql_problem(copy));
    }
    sql_free(copy);
    return is_copied && !sql_has_failed(scores_db);
}

/* Written under another name first, so that a file with a backup's name is whole. */
const char *backups_write(const char *folder, Sql *scores_db, BackupKind kind)
{
    char *backups = places_join(folder, BACKUPS_FOLDER);
    char *unfinished = places_join(backups, "unfinished");
    char *path = data_folder_name_by_time(backups, "scores",
                                          kind == BACKUP_MANUAL ? ".db" : SCHEDULED_ENDING);
    char absolute[PATH_MAX];
    const char *kept = NULL;

    (void)places_make_folder(backups);
    sql_sqlite_remove(unfinished);
    if (copy_to_file(scores_db, unfinished)) {
        if (rename(unfinished, path) == 0 && realpath(path, absolute) != NULL) {
            kept = arena_copy_text(sql_arena(scores_db), absolute);
        } else {
            log_line(LOG_ERROR, "cannot write %s: %s", path, strerror(errno));
        }
    }
    sql_sqlite_remove(unfinished);
    free(path);
    free(unfinished);
    free(backups);
    return kept;
}

/* If the clock has gone back, the one just written is not the last by its name. */
void backups_prune(const char *folder, size_t kept, const char *spared)
{
    Listing scheduled = list_scheduled(folder);

    for (size_t i = 0, left = scheduled.count; i < scheduled.count && left > kept; i++) {
        if (strcmp(basename(scheduled.paths[i]), basename(spared)) == 0) {
            continue;
        }
        left--;
        if (unlink(scheduled.paths[i]) != 0) {
            log_line(LOG_WARNING, "cannot delete %s: %s", scheduled.paths[i], strerror(errno));
        }
    }
    arena_free(&scheduled.arena);
}

size_t backups_count(const char *folder)
{
    Listing all = list(folder, "*");

    arena_free(&all.arena);
    return all.count;
}

int64_t backups_last_scheduled_at(const char *folder)
{
    Listing scheduled = list_scheduled(folder);
    struct stat status;
    bool is_found = scheduled.count > 0 && stat(scheduled.paths[scheduled.count - 1], &status) == 0;

    arena_free(&scheduled.arena);
    return is_found ? status.st_mtime : 0;
}

char *backups_newest(const char *folder)
{
    Listing all = list(folder, "scores-" TIME_PATTERN "@(.db|" SCHEDULED_ENDING ")");
    char *path = all.count == 0 ? NULL : strdup(all.paths[all.count - 1]);

    arena_free(&all.arena);
    return path;
}
